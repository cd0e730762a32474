package device_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/policy/internal/cuda"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

var (
	config    = policy.DefaultConfig(synthetic.Features)
	heavyWork = device.Work{BatchEdges: 1 << 20}
)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func TestMachineWithoutAGPU(t *testing.T) {
	gpu, err := cuda.Open("")
	if err == nil {
		suite.Require(t, gpu.Close())
	}
	if !errors.Is(err, cuda.ErrNoGPU) {
		t.Skip("this machine has a GPU")
	}
	_, err = device.Choose(device.Options{Device: "cuda"})
	wantError(t, err, "cannot use CUDA: no NVIDIA GPU")

	chosen, err := device.Choose(device.Options{Work: heavyWork, Warn: func(message string) { t.Errorf("warned: %s", message) }})
	suite.Require(t, err)
	if chosen.OnGPU() || !strings.HasPrefix(chosen.Name(), "cpu") {
		t.Errorf("auto chose %s", chosen.Name())
	}
	suite.Require(t, chosen.Close())
}

func TestBadOptionsAreNamed(t *testing.T) {
	_, err := device.Choose(device.Options{Device: "tpu"})
	wantError(t, err, `unknown device "tpu"`)
	if cuda.Supported {
		_, err = device.Choose(device.Options{Device: "cuda", LibraryFolder: filepath.Join(t.TempDir(), "absent")})
		wantError(t, err, "absent")
	}
}
