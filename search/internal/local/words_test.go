package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
)

// Each person works one run of exactly four days, so no single change, and few swaps, keep a word valid.
func TestRespellingCoversADemandThatShiftsCanMeetExactly(t *testing.T) {
	const people, days, run = 12, 24, 4
	random, b := rand.New(rand.NewPCG(1, 1)), model.NewBuilder()
	next := [][]int64{{0, 1}, {model.Reject, 2}, {model.Reject, 3}, {model.Reject, 4}, {4, model.Reject}}
	columns, demands := make([][]model.Expr, days), make([]int64, days)
	for range people {
		duties, planted := b.Ints("", days, 0, 1), random.IntN(days-run+1)
		b.Automaton(duties, next, 0, run)
		for day, duty := range duties {
			columns[day] = append(columns[day], duty)
		}
		for day := range run {
			demands[planted+day]++
		}
	}
	var misses []model.Expr
	for day, column := range columns {
		misses = append(misses, b.Abs(model.Sum(column...).Offset(-demands[day])))
	}
	b.Minimize(model.Sum(misses...))
	board := boardFor(t, b)
	arm := New(board, 1, Style{})
	for turn := 0; turn < 16 && board.Cost() > 0; turn++ {
		arm.Turn(1 << 17)
	}
	if board.Cost() != 0 {
		t.Errorf("the cost is %d", board.Cost())
	}
}
