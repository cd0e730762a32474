//go:build !nocuda && (amd64 || arm64)

package cuda

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// openModule searches the system's folders and PATH, but never the working directory.
func openModule(path string) (uintptr, error) {
	const safeFolders = windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS
	if filepath.IsAbs(path) {
		module, err := windows.LoadLibraryEx(path, 0, safeFolders|windows.LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR)
		return uintptr(module), err
	}
	module, err := windows.LoadLibraryEx(path, 0, safeFolders)
	if err == nil {
		return uintptr(module), nil
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if full := filepath.Join(folder, path); filepath.IsAbs(full) {
			if _, missing := os.Stat(full); missing == nil {
				return openModule(full)
			}
		}
	}
	return 0, err
}

func findSymbol(module uintptr, name string) (uintptr, error) {
	return windows.GetProcAddress(windows.Handle(module), name)
}
