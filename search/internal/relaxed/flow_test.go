package relaxed_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

// roster has words of one automaton, some of whose letters are counted.
func roster(g *proptest.Gen) {
	first, symbols, states, length := g.Between(-1, 1), g.Between(2, 3), g.Between(2, 4), g.Between(2, 3)
	transitions := g.Array(states*symbols, func() flatzinc.Expr { return proptest.Number(g.Between(1, states+1) % (states + 1)) })
	start, final := g.Const(1, states), g.Set(1, states)
	var letters []flatzinc.Expr
	for range g.Between(1, 3) {
		word := g.Ints(length, first, first+symbols-1)
		g.Add("seapearl_regular", word, proptest.Number(first), proptest.Number(symbols), transitions, start, final)
		letters = append(letters, g.Model.Array(word)[1:]...)
	}
	g.Add("seapearl_global_cardinality", g.Model.NewArray(letters), g.Consts(1, first, first+1), g.Ints(1, 0, 3))
}

func TestTheFlowOfWordsLosesNoOptimum(t *testing.T) { armtest.ProveOn(t, roster, relaxed.New) }

func TestTheFlowRefutesARosterByCounting(t *testing.T) {
	const people, days = 30, 12
	b := model.NewBuilder()
	columns := make([][]model.Expr, days)
	for range people {
		duties := b.Ints("", days, 0, 1)
		b.Automaton(duties, [][]int64{{0, 1}, {0, 2}, {0, model.Reject}}, 0, 0, 1, 2) // no three days of work in a row
		for day, duty := range duties {
			columns[day] = append(columns[day], duty)
		}
	}
	for _, column := range columns {
		b.Require(model.Sum(column...).Ge(model.Const(2*people/3 + 1)))
	}
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	board := engine.NewBoard(structure.Of(compiled.Model), func(*engine.Incumbent) { t.Error("there is a solution") })
	relaxed.New(board, 1, branch.Settings{}).Turn(1 << 21)
	if proved, err := board.Result(); !proved || board.Tally().Conflicts > 1 {
		t.Errorf("proved: %t after %d conflicts, error %v", proved, board.Tally().Conflicts, err)
	}
}
