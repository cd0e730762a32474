package device

import (
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// fallback is a GPU's back end that becomes the CPU's at its first failure. Nothing is lost,
// because weights and optimiser state live on the host.
type fallback struct {
	tensor.Backend
	device *Device
}

func (f *fallback) End() error {
	err := f.Backend.End()
	if err == nil {
		return nil
	}
	f.device.giveUp(err)
	// A failed GPU may well fail to close too.
	_ = f.Backend.Close()
	f.Backend = cpu.New()
	return tensor.ErrRestarted
}

func (f *fallback) Close() error { return f.device.unlessGivenUp(f.Backend.Close()) }
