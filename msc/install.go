package msc

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/seapearl/seapearl-go/mznlib"
)

// All that Install writes. The folder's name differs from the executable's, which may lie beside it.
const (
	configFile    = Name + ".msc"
	libraryFolder = Name + "-mznlib"
)

// UserDir returns the folder in which MiniZinc looks for the current user's solvers.
func UserDir() (string, error) {
	if runtime.GOOS == "windows" {
		appData, err := os.UserConfigDir()
		return filepath.Join(appData, "MiniZinc", "solvers"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".minizinc", "solvers"), err
}

// Install writes the configuration and the library into dir, replacing any earlier version whole.
func Install(dir string, command Command) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // MiniZinc 2.6.4 does not read \u escapes
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(newConfig(command)); err != nil {
		return err
	}
	library := filepath.Join(dir, libraryFolder)
	if err := os.RemoveAll(library); err != nil {
		return err
	}
	if err := os.CopyFS(library, mznlib.Files); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, configFile), text.Bytes(), 0o644)
}

// Uninstall removes from dir what Install wrote, and reports whether the solver was registered there.
func Uninstall(dir string) (found bool, err error) {
	err = os.Remove(filepath.Join(dir, configFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return err == nil, os.RemoveAll(filepath.Join(dir, libraryFolder))
}
