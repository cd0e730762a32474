package subgraph_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
)

func TestGraphs(t *testing.T) {
	for _, name := range proptest.GraphGlobals() {
		t.Run(name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) { g.AddGraph(name) })
		})
	}
}
