// Package tests runs the built executable, alone and through the real MiniZinc driver.
// The environment variable MINIZINC names a driver other than the one on PATH.
package tests

import (
	"cmp"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// sandbox holds the executable and its registration. It is also the home folder of
// every command, so that the user's own solvers are neither seen nor touched.
var sandbox string

func TestMain(m *testing.M) {
	var err error
	if sandbox, err = os.MkdirTemp("", "seapearl tests "); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(sandbox)
	m.Run()
}

func driver() string { return cmp.Or(os.Getenv("MINIZINC"), "minizinc") }

func solverFolder() string { return filepath.Join(sandbox, "solvers") }

// executable returns the solver's path, having built and registered it on the first call.
func executable(t *testing.T) string {
	t.Helper()
	path, err := buildAndInstall()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

var buildAndInstall = sync.OnceValues(func() (string, error) {
	if err := dependOnSources(); err != nil {
		return "", err
	}
	// Windows needs the suffix, and no other system minds it.
	path := filepath.Join(sandbox, "seapearl-go.exe")
	for _, command := range []*exec.Cmd{
		exec.Command("go", "build", "-pgo=off", "-buildvcs=false", "-o", path, "../cmd/seapearl-go"),
		exec.Command(path, "install", "--dir", solverFolder()),
	} {
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", command, err, output)
		}
	}
	return path, nil
})

// dependOnSources lists the project's folders. The test cache cannot see what a
// child process reads, and would otherwise miss changes to the solver.
func dependOnSources() error {
	return fs.WalkDir(os.DirFS(".."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(path, ".") {
			return fs.SkipDir
		}
		return err
	})
}
