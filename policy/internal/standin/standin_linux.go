// Package standin builds, for tests, a library that imitates the driver, cuBLAS and cuDNN on the CPU.
package standin

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/seapearl/seapearl-go/policy/internal/suite"
)

// source is the library's C file, seen from the root of the module.
const source = "policy/internal/cuda/testdata/standin.c"

// Controls is the library's own struct. Touch it only while no call is running.
type Controls struct {
	DriverVersion, DNNRuntimeVersion, NoDevice, WrongProducts int64
	// The call that brings Calls to FailingCall fails.
	Calls, FailingCall                           int64
	Misuses, LiveObjects, DeviceBytes, BytesSent int64
}

// Library is one loaded copy, with state of its own.
type Library struct {
	*Controls
	// Folder is laid out like pip's nvidia folder.
	Folder string
}

var build = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "standin")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "standin.so")
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return nil, err
	}
	compiler := exec.Command("gcc", "-O2", "-shared", "-fPIC", "-pthread", "-o", path, source, "-lm")
	compiler.Dir = filepath.Dir(string(module))
	compiler.Stderr = os.Stderr
	if err := compiler.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
})

// New installs a copy under all the libraries' names, and fails the test if it is ever misused.
func New(tb testing.TB) Library {
	if _, err := exec.LookPath("gcc"); err != nil {
		tb.Skip("the stand-in needs gcc")
	}
	content, err := build()
	suite.Require(tb, err)
	folder := tb.TempDir()
	driver := filepath.Join(folder, "libcuda.so.1")
	suite.Require(tb, os.WriteFile(driver, content, 0o700))
	for _, name := range []string{
		"cublas/lib/libcublas.so.12", "cublas/lib/libcublasLt.so.12",
		"cudnn/lib/libcudnn.so.9", "cudnn/lib/libcudnn_ops.so.9", "cudnn/lib/libcudnn_graph.so.9",
	} {
		path := filepath.Join(folder, name)
		suite.Require(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		suite.Require(tb, os.Symlink(driver, path))
	}
	module, err := purego.Dlopen(driver, purego.RTLD_NOW|purego.RTLD_LOCAL)
	suite.Require(tb, err)
	var controls func() *Controls
	purego.RegisterLibFunc(&controls, module, "standin_controls")
	library := Library{Controls: controls(), Folder: folder}
	tb.Cleanup(func() {
		if library.Misuses > 0 {
			tb.Errorf("%d calls broke the libraries' rules", library.Misuses)
		}
	})
	return library
}

// Remove deletes one library from the folder. It skips the test where the system has the real one.
func (l Library) Remove(tb testing.TB, path string) {
	if _, err := purego.Dlopen(filepath.Base(path), purego.RTLD_LAZY); err == nil {
		tb.Skipf("%s is installed", filepath.Base(path))
	}
	suite.Require(tb, os.Remove(filepath.Join(l.Folder, path)))
}
