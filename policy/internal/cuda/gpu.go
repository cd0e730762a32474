// Package cuda runs the tensor operations on an NVIDIA GPU. It loads the driver, cuBLAS and
// cuDNN when Open is called, and needs none of them before. See docs/gpu.md.
package cuda

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
)

// ErrNoGPU marks a machine without a driver or a GPU, unlike one whose installation is incomplete.
var ErrNoGPU = errors.New("no NVIDIA GPU")

// GPU is the first visible device, with our kernels loaded. Goroutines may share it.
type GPU struct {
	driver driverAPI
	blas   blasAPI
	dnn    dnnAPI

	name     string
	device   int32
	context  handle
	kernels  kernels
	cleanups cleanups
}

// cleanups release resources in the reverse order of their making.
type cleanups []func() error

func (c *cleanups) run() error {
	var err error
	for _, cleanup := range slices.Backward(*c) {
		err = errors.Join(err, cleanup())
	}
	*c = nil
	return err
}

// Open looks for the libraries in folder, if it is not empty, and then on the loader's path.
func Open(folder string) (*GPU, error) {
	if !Supported {
		return nil, fmt.Errorf("%w: this %s/%s build has no CUDA back end", ErrNoGPU, runtime.GOOS, runtime.GOARCH)
	}
	libraries, err := newFinder(folder)
	if err != nil {
		return nil, err
	}
	g := &GPU{}
	major, err := g.loadDriver(libraries)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(g.loadBLAS(libraries, major), g.loadDNN(libraries, major)); err != nil {
		return nil, err
	}
	if err := g.driver.PrimaryCtxRetain(&g.context, g.device); err != nil {
		return nil, err
	}
	if err := g.inContext(g.loadKernels); err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

// loadDriver returns the newest major version of CUDA that the driver runs.
func (g *GPU) loadDriver(libraries finder) (int, error) {
	driver, err := libraries.driver()
	if err != nil {
		return 0, fmt.Errorf("%w: the driver is missing: %w", ErrNoGPU, err)
	}
	if err := bind(&g.driver, driver, g.driver.statusName); err != nil {
		return 0, err
	}
	if err := g.driver.Init(0); err != nil {
		if refusal, ok := errors.AsType[*statusError](err); ok && refusal.status == errorNoDevice {
			return 0, fmt.Errorf("%w: the driver sees no device", ErrNoGPU)
		}
		return 0, err
	}
	var version int32
	if err := g.driver.DriverGetVersion(&version); err != nil {
		return 0, err
	}
	major := int(version / 1000)
	if major < oldestCUDA {
		return 0, fmt.Errorf("the NVIDIA driver runs CUDA %d, and %d or later is needed", major, oldestCUDA)
	}
	if err := g.driver.DeviceGet(&g.device, 0); err != nil {
		return 0, err
	}
	var name [256]byte
	err = g.driver.DeviceGetName(&name[0], int32(len(name)-1), g.device)
	g.name = cString(&name[0])
	return major, err
}

func (g *GPU) loadBLAS(libraries finder, driverMajor int) error {
	blas, err := libraries.blas(driverMajor)
	if err != nil {
		return fmt.Errorf("cuBLAS is missing: %w", err)
	}
	return bind(&g.blas, blas, func(status int32) string { return g.blas.GetStatusName(status) })
}

func (g *GPU) loadDNN(libraries finder, driverMajor int) error {
	dnn, err := libraries.dnn()
	if err != nil {
		return fmt.Errorf("cuDNN %d is missing: %w", dnnVersion, err)
	}
	if err := bind(&g.dnn, dnn, func(status int32) string { return g.dnn.GetErrorString(status) }); err != nil {
		return err
	}
	if major := int(g.dnn.GetCudartVersion() / 1000); major > driverMajor {
		return fmt.Errorf("%s is built for CUDA %d, but the driver runs CUDA %d", dnn.path, major, driverMajor)
	}
	return nil
}

func (g *GPU) loadKernels() error {
	var module handle
	if err := g.driver.ModuleLoadData(&module, ptx); err != nil {
		return err
	}
	g.cleanups = append(g.cleanups, func() error { return g.driver.ModuleUnload(module) })
	for name, kernel := range g.kernels.byName() {
		if err := g.driver.ModuleGetFunction(kernel, module, name); err != nil {
			return err
		}
	}
	return nil
}

// enter pins the goroutine, since a context is current on a thread. Call leave even after an error.
func (g *GPU) enter() error {
	runtime.LockOSThread()
	return g.driver.CtxSetCurrent(g.context)
}

func (g *GPU) leave() { runtime.UnlockOSThread() }

func (g *GPU) inContext(work func() error) error {
	defer g.leave()
	if err := g.enter(); err != nil {
		return err
	}
	return work()
}

// Name is the model of the device.
func (g *GPU) Name() string { return g.name }

// FreeMemory is the device's unused memory, in bytes.
func (g *GPU) FreeMemory() (uint64, error) {
	var free, total uint64
	err := g.inContext(func() error { return g.driver.MemGetInfo(&free, &total) })
	return free, err
}

// Close releases the device. Its back ends must be closed first.
func (g *GPU) Close() error {
	if g.context == 0 {
		return nil
	}
	err := errors.Join(g.inContext(g.cleanups.run), g.driver.PrimaryCtxRelease(g.device))
	g.context = 0
	return err
}
