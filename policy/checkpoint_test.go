package policy_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/internal/suite"
	"github.com/seapearl/seapearl-go/policy/internal/synthetic"
	"github.com/seapearl/seapearl-go/weights"
)

func saved(t *testing.T, checkpoint policy.Checkpoint) string {
	path := filepath.Join(t.TempDir(), "network.safetensors")
	suite.Require(t, checkpoint.Save(path))
	return path
}

func TestNetworkSurvivesAFile(t *testing.T) {
	network := synthetic.NewSource(1).Network(policy.ThesisConfig(synthetic.Features))
	loaded, err := policy.Load(saved(t, policy.Checkpoint{Network: network}))
	suite.Require(t, err)
	if loaded.Adam != nil || loaded.Network.Config() != network.Config() || !reflect.DeepEqual(loaded.Network.Tensors(), network.Tensors()) {
		t.Error("another network came back")
	}
	suite.Require(t, loaded.Network.Accepts(synthetic.Features))
	wantError(t, loaded.Network.Accepts(policy.Features{Layout: "newer"}), `layout "synthetic" (16+4 features), not "newer"`)
}

func TestResumedTrainingTakesTheSameStep(t *testing.T) {
	source := synthetic.NewSource(2)
	best := source.Network(config)
	adam, size := policy.NewAdam(best, 0.01), len(best.NewGradient())
	adam.MaxNorm = 3
	suite.Require(t, adam.Step(source.Numbers(size)))
	loaded, err := policy.Load(saved(t, policy.Checkpoint{Network: best, Adam: adam, Trainer: `{"episode":7}`}))
	suite.Require(t, err)

	gradient := source.Numbers(size)
	suite.Require(t, errors.Join(adam.Step(gradient), loaded.Adam.Step(gradient)))
	if !reflect.DeepEqual(loaded.Adam.Network().Tensors(), adam.Network().Tensors()) {
		t.Error("the resumed optimiser took another step")
	}
	if loaded.Trainer != `{"episode":7}` || !reflect.DeepEqual(loaded.Network.Tensors(), best.Tensors()) {
		t.Error("the best network or the trainer's text changed")
	}
}

func TestInconsistentFilesAreRefused(t *testing.T) {
	network := synthetic.NewSource(3).Network(config)
	path := saved(t, policy.Checkpoint{Network: network, Adam: policy.NewAdam(network, 0.1)})
	for text, spoil := range map[string]func(*weights.File){
		"network configuration":        func(f *weights.File) { f.Config = "[" },
		"network sizes":                func(f *weights.File) { f.Config = `{"node_features":16,"width":1000000000,"head_width":64}` },
		"layout has no name":           func(f *weights.File) { f.FeatureLayout = "" },
		"convolution2.bias is missing": func(f *weights.File) { delete(f.Tensors, "convolution2.bias") },
		"has shape [1 1], want [1 64]": func(f *weights.File) { f.Tensors["value.hidden.bias"] = f.Tensors["value.output.bias"] },
		"optimiser settings":           func(f *weights.File) { f.Optimiser = "?" },
		"negative":                     func(f *weights.File) { f.Tensors["adam.second.value.output.bias"].Data[0] = -1 },
	} {
		file, err := weights.Read(path)
		suite.Require(t, err)
		spoil(file)
		_, err = policy.FromFile(file)
		wantError(t, err, text)
	}
}
