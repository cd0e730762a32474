package cores_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/cores"
)

func TestGreedyDivesLoseNoOptimum(t *testing.T) {
	armtest.ProveOn(t, func(g *proptest.Gen) {
		weight := g.Variable(model.Span(-3, 12), false)
		g.AddGraph(rapid.SampledFrom(proptest.GraphGlobals()).Draw(g.T, "name"))
		chosen := g.Variables(true)
		g.Add("bool_lin_eq", g.Consts(int64(len(chosen)), -2, 4), g.Model.NewArray(chosen), weight)
	}, cores.New)
}
