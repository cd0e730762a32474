package minizinc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/seapearl/seapearl-go/msc"
	"github.com/seapearl/seapearl-go/mznlib"
)

// Session runs MiniZinc with this executable's own library, whether or not that is installed.
type Session struct {
	// Dir is a folder for the caller's files too, until Close.
	Dir    string
	driver string
}

// NewSession returns a session that must be closed. Its FlatZinc is text.
func NewSession() (*Session, error) {
	dir, err := os.MkdirTemp("", msc.Name)
	if err != nil {
		return nil, err
	}
	s := &Session{Dir: dir}
	if s.driver, err = prepare(dir, false); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close removes the folder.
func (s *Session) Close() { _ = os.RemoveAll(s.Dir) } // what is left is in the temporary folder

// Libraries returns the files that any model can include: this solver's, and the standard ones.
func (s *Session) Libraries(ctx context.Context) ([]fs.FS, error) {
	text, err := s.Run(ctx, nil, "--config-dirs")
	if err != nil {
		return nil, err
	}
	var dirs struct {
		Standard string `json:"mznStdlibDir"`
	}
	if err := json.Unmarshal(text, &dirs); err != nil {
		return nil, fmt.Errorf("minizinc --config-dirs: %w", err)
	}
	return []fs.FS{mznlib.Files, os.DirFS(filepath.Join(dirs.Standard, "std"))}, nil
}

// Run returns MiniZinc's standard output. The error has all that it wrote to standard error.
func (s *Session) Run(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, s.driver, args...)
	command.Env = append(os.Environ(), "MZN_SOLVER_PATH="+s.Dir)
	command.Stdin = bytes.NewReader(input)
	command.WaitDelay = time.Second
	var messages strings.Builder
	command.Stderr = &messages
	output, err := command.Output()
	if err != nil {
		return nil, cmp.Or(ctx.Err(), errors.New(cmp.Or(strings.TrimSpace(messages.String()), err.Error())))
	}
	return output, nil
}
