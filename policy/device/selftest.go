package device

import (
	"errors"
	"fmt"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/cuda"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

func openTested(folder string) (*cuda.GPU, error) {
	gpu, err := cuda.Open(folder)
	if err != nil {
		return nil, err
	}
	if err := selfTest(gpu); err != nil {
		return nil, errors.Join(fmt.Errorf("%s failed its self-test: %w", gpu.Name(), err), gpu.Close())
	}
	return gpu, nil
}

// selfTest runs every operation, forwards and backwards, and compares with the CPU.
func selfTest(gpu *cuda.GPU) error {
	source := synthetic.NewSource(1)
	config := policy.DefaultConfig(synthetic.Features)
	network := source.Network(config)
	samples, _ := source.Mixed(config)
	want, err := synthetic.Compute(policy.NewEvaluator(network, cpu.New()), network, samples)
	if err != nil {
		return err
	}
	backend, err := gpu.NewBackend()
	if err != nil {
		return err
	}
	evaluator := policy.NewEvaluator(network, backend)
	got, err := synthetic.Compute(evaluator, network, samples)
	if err := errors.Join(err, evaluator.Close()); err != nil {
		return err
	}
	if distance := want.Distance(got); !(distance <= synthetic.Tolerance) {
		return fmt.Errorf("its results differ from the CPU's by %.2g", distance)
	}
	return nil
}
