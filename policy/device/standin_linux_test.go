//go:build !nocuda

package device_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/policy/internal/cuda"
	"github.com/seapearl/seapearl-go/policy/internal/standin"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

func TestChecksPassOnTheStandIn(t *testing.T) { checkGPU(t, standin.New(t).Folder, 100) }

func TestAutoTakesTheGPUOnlyForHeavyWork(t *testing.T) {
	for options, want := range map[*device.Options]string{
		{Device: "auto", Work: heavyWork}:                    "cuda (Stand-in)",
		{Device: "cuda"}:                                     "cuda (Stand-in)",
		{Device: "cpu", Work: heavyWork}:                     "cpu",
		{Device: "auto", Work: device.Work{BatchEdges: 550}}: "cpu",
		{Device: "auto", Work: device.Work{BatchEdges: 1 << 20, Duration: time.Second}}: "cpu",
	} {
		library := standin.New(t)
		options.LibraryFolder = library.Folder
		chosen, err := device.Choose(*options)
		suite.Require(t, err)
		if !strings.HasPrefix(chosen.Name(), want) || (want == "cpu") != (library.Calls == 0) {
			t.Errorf("%+v chose %s after %d calls, want %s", options, chosen.Name(), library.Calls, want)
		}
		suite.Require(t, chosen.Close())
	}
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	for text, spoil := range map[string]func(*testing.T, standin.Library){
		"the driver is missing: cannot load libcuda.so.1": func(t *testing.T, l standin.Library) { l.Remove(t, "libcuda.so.1") },
		"cuBLAS is missing: cannot load libcublas.so.12": func(t *testing.T, l standin.Library) {
			l.DriverVersion = 12040
			l.Remove(t, "cublas/lib/libcublas.so.12")
		},
		"cuDNN 9 is missing: cannot load libcudnn_ops.so.9": func(t *testing.T, l standin.Library) { l.Remove(t, "cudnn/lib/libcudnn_ops.so.9") },
		"the driver sees no device":                         func(_ *testing.T, l standin.Library) { l.NoDevice = 1 },
		"runs CUDA 11, and 12 or later is needed":           func(_ *testing.T, l standin.Library) { l.DriverVersion = 11080 },
		"built for CUDA 13, but the driver runs CUDA 12":    func(_ *testing.T, l standin.Library) { l.DriverVersion, l.DNNRuntimeVersion = 12040, 13000 },
		"cuInit failed with CUDA_ERROR_LAUNCH_FAILED (719)": func(_ *testing.T, l standin.Library) { l.FailingCall = 1 },
		"failed its self-test: its results differ":          func(_ *testing.T, l standin.Library) { l.WrongProducts = 1 },
	} {
		t.Run(text, func(t *testing.T) {
			library := standin.New(t)
			spoil(t, library)
			_, err := device.Choose(device.Options{Device: "cuda", LibraryFolder: library.Folder})
			wantError(t, err, text)
			wantWarning := !errors.Is(err, cuda.ErrNoGPU)

			library.Calls = 0
			warned := false
			chosen, err := device.Choose(device.Options{
				LibraryFolder: library.Folder, Work: heavyWork, Warn: func(message string) { warned = strings.Contains(message, text) },
			})
			suite.Require(t, err)
			if chosen.OnGPU() || warned != wantWarning || library.LiveObjects != 0 {
				t.Errorf("auto chose %s, warned %v, and left %d objects", chosen.Name(), warned, library.LiveObjects)
			}
		})
	}
}

// TestAnyFailedCallIsSurvived fails each call of a run in turn, so it also shows that every status is checked.
func TestAnyFailedCallIsSurvived(t *testing.T) {
	library, source := standin.New(t), synthetic.NewSource(1)
	small := policy.Config{Features: synthetic.Features, Width: 4, HeadWidth: 4, SelfWeights: true}
	network := source.Network(small)
	samples, _ := source.Mixed(small)
	want := suite.Compute(t, suite.Evaluator(t, network, cpu.New()), network, samples)

	for call := int64(1); ; call++ {
		warnings := 0
		chosen, err := device.Choose(device.Options{Device: "cuda", LibraryFolder: library.Folder, Warn: func(string) { warnings++ }})
		suite.Require(t, err)
		library.FailingCall = library.Calls + call
		evaluator := policy.NewEvaluator(network, chosen.NewBackend())
		distance := want.Distance(suite.Compute(t, evaluator, network, samples))
		failed := library.Calls >= library.FailingCall
		library.FailingCall = 0
		suite.Require(t, errors.Join(evaluator.Close(), chosen.Close()))
		if !failed {
			t.Logf("a run makes %d calls", call-1)
			return
		}
		if !(distance <= synthetic.Tolerance) || warnings != 1 || library.LiveObjects != 0 || !strings.Contains(chosen.Name(), "then cpu") {
			t.Fatalf("call %d: distance %g, %d warnings, %d objects left, device %s", call, distance, warnings, library.LiveObjects, chosen.Name())
		}
	}
}

func TestSeveralFailuresWarnOnce(t *testing.T) {
	library := standin.New(t)
	source := synthetic.NewSource(2)
	warnings := 0
	chosen, err := device.Choose(device.Options{Device: "cuda", LibraryFolder: library.Folder, Warn: func(string) { warnings++ }})
	suite.Require(t, err)
	t.Cleanup(func() { suite.Require(t, chosen.Close()) })
	network := source.Network(config)
	samples, _ := source.Mixed(config)
	for _, evaluator := range []*policy.Evaluator{suite.Evaluator(t, network, chosen.NewBackend()), suite.Evaluator(t, network, chosen.NewBackend())} {
		library.FailingCall = library.Calls + 20
		suite.Compute(t, evaluator, network, samples)
	}
	if warnings != 1 || chosen.OnGPU() {
		t.Errorf("%d warnings on %s", warnings, chosen.Name())
	}
}
