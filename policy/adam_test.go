package policy_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
)

func TestAdamFollowsTheWorkedExample(t *testing.T) {
	// With derivatives 1 then -2, the corrected moments are (1, 1), then (-0.11/0.19, 0.004999/0.001999).
	// Clipped to length 1 they are 1 then -1, and the second moments are (-0.01/0.19, 1).
	for maxNorm, want := range map[float64]float64{
		0: -0.1 + 0.1*(0.11/0.19)/math.Sqrt(0.004999/0.001999),
		1: -0.1 + 0.1*(0.01/0.19),
	} {
		network, err := policy.NewNetwork(config, 1)
		suite.Require(t, err)
		adam, gradient := policy.NewAdam(network, 0.1), network.NewGradient()
		adam.MaxNorm = maxNorm
		for _, derivative := range []float32{1, -2} {
			network.GradientTensors(gradient)["value.output.bias"].Data[0] = derivative
			suite.Require(t, adam.Step(gradient))
		}
		if got := adam.Network().Tensors()["value.output.bias"].Data[0]; math.Abs(float64(got)-want) > 1e-6 {
			t.Errorf("max norm %v: bias %v, want %v", maxNorm, got, want)
		}
		if got := network.Tensors()["value.output.bias"].Data; !slices.Equal(got, []float32{0}) {
			t.Errorf("the first network changed to %v", got)
		}
	}
}

func TestAdamRefusesARuinousGradient(t *testing.T) {
	network := synthetic.NewSource(1).Network(config)
	adam, gradient := policy.NewAdam(network, 0.1), network.NewGradient()
	for _, derivative := range []float64{math.NaN(), math.Inf(1), 1e30} {
		gradient[0] = float32(derivative)
		if err := adam.Step(gradient); !errors.Is(err, policy.ErrNotFinite) || adam.Network() != network || adam.Steps() != 0 {
			t.Errorf("derivative %v: error %v after %d steps", derivative, err, adam.Steps())
		}
	}
	suite.Require(t, adam.Step(network.NewGradient()))
}
