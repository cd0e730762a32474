package mcts

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func TestTheTreeStaysNearItsCap(t *testing.T) {
	const variables, values, maxNodes = 7, 4, 50
	var text strings.Builder
	for i := range variables {
		fmt.Fprintf(&text, "var 1..%d: x%d :: output_var;\n", values, i)
	}
	m, err := flatzinc.ReadText(t.Context(), "", strings.NewReader(text.String()+"solve satisfy;"))
	if err != nil {
		t.Fatal(err)
	}
	solutions := 0
	board := engine.NewBoard(proptest.Prepare(t, m).Structure, func(*engine.Incumbent) { solutions++ })
	board.Enumerate = true
	w, settings := engine.NewWorker(board, 0), Default()
	settings.MaxNodes = maxNodes
	tree := NewTree(settings)
	tree.Search(w, branch.NewPlan(w, branch.Settings{}), advice.New(w, nil, 0))
	if exhausted, err := board.Result(); !exhausted || solutions != 1<<(2*variables) {
		t.Errorf("listed %d solutions; exhausted: %t, error: %v", solutions, exhausted, err)
	}
	if limit := maxNodes + variables*values; len(tree.nodes) > limit {
		t.Errorf("the tree grew to %d nodes, want at most %d", len(tree.nodes), limit)
	}
}
