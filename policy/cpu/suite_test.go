package cpu_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

func TestSuite(t *testing.T) {
	for _, set := range cpu.InstructionSets() {
		t.Run(set.Name, func(t *testing.T) {
			suite.Run(t, func(testing.TB) tensor.Backend { return cpu.NewWith(set) })
		})
	}
}

func TestSteadyInferenceDoesNotAllocate(t *testing.T) {
	source := synthetic.NewSource(1)
	for _, set := range cpu.InstructionSets() {
		for _, config := range []policy.Config{policy.DefaultConfig(synthetic.Features), policy.ThesisConfig(synthetic.Features)} {
			evaluator := suite.Evaluator(t, source.Network(config), cpu.NewWith(set))
			states := []*policy.State{source.State(source.Colouring(150), config, 0.3, 8), source.State(source.Colouring(20), config, 0.3, 1)}
			outputs := make([]policy.Output, len(states))
			if count := testing.AllocsPerRun(3, func() { suite.Require(t, evaluator.Evaluate(states, outputs)) }); count > 0 {
				t.Errorf("%s, width %d: %v allocations", set.Name, config.Width, count)
			}
		}
	}
}
