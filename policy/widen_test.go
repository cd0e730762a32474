package policy

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWideningKeepsEveryNumberInItsPlace(t *testing.T) {
	narrow, err := NewNetwork(DefaultConfig(Features{Layout: "narrow", NodeFeatures: 3, PairFeatures: 2}), 1)
	if err != nil {
		t.Fatal(err)
	}
	adam, gradient, random := NewAdam(narrow, 0.1), narrow.NewGradient(), rand.New(rand.NewPCG(1, 0))
	for i := range gradient {
		gradient[i] = random.Float32()
	}
	if err := adam.Step(gradient); err != nil {
		t.Fatal(err)
	}
	features := Features{Layout: "wide", NodeFeatures: 5, PairFeatures: 7}
	wide := Checkpoint{Network: narrow, Adam: adam}.Widen(features)
	if err := wide.Adam.Network().Accepts(features); err != nil || wide.Adam.Steps() != 1 {
		t.Fatalf("%v after %d steps", err, wide.Adam.Steps())
	}
	for _, vectors := range [][2][]float32{
		{narrow.parameters, wide.Network.parameters}, {adam.network.parameters, wide.Adam.network.parameters},
		{adam.first, wide.Adam.first}, {adam.second, wide.Adam.second},
	} {
		widened := wide.Network.GradientTensors(vectors[1])
		for name, old := range narrow.GradientTensors(vectors[0]) {
			got := widened[name]
			if want := slices.Concat(old.Data, make([]float32, len(got.Data)-len(old.Data))); got.Shape[1] != old.Shape[1] || !slices.Equal(got.Data, want) {
				t.Errorf("%s of shape %v became %v, or its numbers moved", name, old.Shape, got.Shape)
			}
		}
	}
}
