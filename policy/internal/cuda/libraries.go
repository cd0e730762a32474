package cuda

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	oldestCUDA, newestCUDA = 12, 13
	dnnVersion             = 9
)

// subfolders are where toolkits, conda and pip put libraries, seen from their root,
// from site-packages or from its nvidia folder.
var subfolders = []string{
	".", "lib", "lib64", "bin", "bin/x64", "*/lib", "*/bin", "*/bin/x86_64", "nvidia/*/lib", "nvidia/*/bin", "nvidia/*/bin/x86_64",
}

// library stays loaded until the process ends: NVIDIA's run threads of their own.
type library struct {
	path   string
	module uintptr
}

// finder loads libraries from the user's folder, if any, and else from the loader's path.
type finder struct{ folder string }

func newFinder(folder string) (finder, error) {
	if folder == "" {
		return finder{}, nil
	}
	if _, err := os.ReadDir(folder); err != nil {
		return finder{}, fmt.Errorf("the CUDA library folder: %w", err)
	}
	absolute, err := filepath.Abs(folder)
	return finder{absolute}, err
}

func fileName(stem string, version int) string {
	if runtime.GOOS == "windows" {
		return fmt.Sprintf("%s64_%d.dll", stem, version)
	}
	return fmt.Sprintf("lib%s.so.%d", stem, version)
}

func (f finder) driver() (library, error) {
	if runtime.GOOS == "windows" {
		return f.open("nvcuda.dll")
	}
	return f.open("libcuda.so.1")
}

// blas takes the newest cuBLAS that the driver can run, preferring any in the folder.
func (f finder) blas(driverMajor int) (library, error) {
	var inFolder, elsewhere []int
	for major := min(driverMajor, newestCUDA); major >= oldestCUDA; major-- {
		if f.inFolder(fileName("cublas", major)) != "" {
			inFolder = append(inFolder, major)
		} else {
			elsewhere = append(elsewhere, major)
		}
	}
	var failures []string
	for _, major := range append(inFolder, elsewhere...) {
		blas, err := f.open(fileName("cublasLt", major), fileName("cublas", major))
		if err == nil {
			return blas, nil
		}
		failures = append(failures, err.Error())
	}
	return library{}, errors.New(strings.Join(failures, "; "))
}

// dnn loads cuDNN's parts itself, because cuDNN aborts the process when it misses one later.
func (f finder) dnn() (library, error) {
	return f.open(fileName("cudnn_graph", dnnVersion), fileName("cudnn_ops", dnnVersion), fileName("cudnn", dnnVersion))
}

// open loads the libraries in order, dependencies first, and returns the last.
func (f finder) open(names ...string) (library, error) {
	var last library
	for _, name := range names {
		last.path = cmp.Or(f.inFolder(name), name)
		var err error
		last.module, err = openModule(last.path)
		if err != nil {
			return library{}, fmt.Errorf("cannot load %s: %s", last.path, strings.TrimPrefix(err.Error(), last.path+": "))
		}
	}
	return last, nil
}

// inFolder returns the library's path in the user's folder, or "".
func (f finder) inFolder(name string) string {
	if f.folder == "" {
		return ""
	}
	for _, subfolder := range subfolders {
		if matches, err := fs.Glob(os.DirFS(f.folder), path.Join(subfolder, name)); err == nil && len(matches) > 0 {
			return filepath.Join(f.folder, matches[0])
		}
	}
	return ""
}
