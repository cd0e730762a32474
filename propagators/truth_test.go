package propagators_test

import (
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
)

func TestTruthOfEachGlobal(t *testing.T) {
	for _, row := range flatzinc.Predicates() {
		if !strings.HasSuffix(row.Name, "_truth") {
			continue
		}
		t.Run(row.Name, func(t *testing.T) {
			proptest.Check(t, func(g *proptest.Gen) {
				if strings.Contains(row.Name, "table") {
					g.Add(row.Name, g.Ints(2, -1, 1), g.Consts(2*g.Between(0, 4), -1, 1), g.Bool(), g.Bool())
				} else {
					g.AddTyped(row)
				}
			})
		})
	}
}
