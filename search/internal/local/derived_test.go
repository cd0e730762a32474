package local

import (
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Each of x and y follows the other, so the network has to search a variable that the run's solutions lack.
func TestASolutionIsAdoptedWhereDerivedDefinitionsFormACycle(t *testing.T) {
	b := model.NewBuilder()
	times, lags := b.Ints("times", 2, 0, 50), b.Ints("lags", 2, 0, 9)
	b.AllDifferent(lags...)
	b.Require(model.Sum(times[0], lags[0]).Ge(times[1].Offset(5)))
	b.Require(model.Sum(times[1], lags[1]).Ge(times[0].Offset(3)))
	b.Minimize(model.Sum(lags...))
	board := boardFor(t, b)
	late := newSearch(engine.NewWorkerAs(board, engine.Outsider, 1), nil)
	if len(late.walk.vars) == len(board.Model.Variables) {
		t.Fatal("nothing was derived")
	}
	New(board, 2, Style{}).Turn(1 << 18)
	if board.Best() == nil {
		t.Fatal("no solution")
	}
	late.Search(1 << 18)
	if board.Cost() != 8 {
		t.Errorf("the cost is %d, want 8", board.Cost())
	}
}
