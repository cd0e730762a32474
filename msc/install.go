package msc

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/seapearl/seapearl-go/mznlib"
)

// All that Install writes, but for the twin. The folder's name differs from the executable's, which may lie beside it.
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
// If it fails, the earlier version stays.
func Install(dir string, command Command) error {
	if err := checkOwn(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".tmp-"+libraryFolder)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	// Everything that takes space is written before the earlier library is touched.
	fresh := filepath.Join(staging, "fresh")
	if err := os.CopyFS(fresh, mznlib.Files); err != nil {
		return err
	}
	if command.PrefersJSON {
		if err := writeTwinLibrary(filepath.Join(fresh, twinLibrary)); err != nil {
			return err
		}
	}
	if err := writeConfigs(dir, newConfig(command)); err != nil {
		return err
	}
	library := filepath.Join(dir, libraryFolder)
	err = os.Rename(library, filepath.Join(staging, "earlier"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(fresh, library)
}

func writeConfigs(dir string, c config) error {
	path := filepath.Join(dir, configFile)
	if !c.PrefersJSON {
		if err := c.write(path); err != nil {
			return err
		}
		return removeTwins(dir)
	}
	// The twin goes first, for the file systems that list by age.
	twin := twinName(dir)
	if err := c.twin().write(filepath.Join(dir, twin)); err != nil {
		return err
	}
	if err := c.write(path); err != nil {
		return err
	}
	return listTwinFirst(dir, twin)
}

// checkOwn refuses a folder in which something else has one of the names that Install writes.
func checkOwn(dir string) error {
	config := filepath.Join(dir, configFile)
	text, err := os.ReadFile(config)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(text) > 0 && !bytes.Contains(text, []byte(`"`+ID+`"`)) {
		return fmt.Errorf("will not touch %s: it is not a configuration of %s", config, ID)
	}
	library := filepath.Join(dir, libraryFolder)
	info, err := os.Stat(library)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("will not touch %s: it is not a library folder", library)
	}
	return nil
}

// Uninstall removes from dir what Install wrote, and reports whether the solver was registered there.
func Uninstall(dir string) (found bool, err error) {
	if err := checkOwn(dir); err != nil {
		return false, err
	}
	if err := removeTwins(dir); err != nil {
		return false, err
	}
	err = os.Remove(filepath.Join(dir, configFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	return err == nil, os.RemoveAll(filepath.Join(dir, libraryFolder))
}
