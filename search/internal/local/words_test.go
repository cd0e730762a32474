package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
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

func TestRowsAreSortedAfterTheSearch(t *testing.T) {
	const rows, columns = 12, 6
	b := model.NewBuilder()
	var matrix [][]model.Expr
	var codes []model.Expr
	for i := range rows {
		row := b.Ints("", columns, 0, 1)
		matrix, codes = append(matrix, row), append(codes, model.WeightedSum([]int64{1, 2, 4, 8, 16, 32}, row))
		if i > 0 {
			b.LexAtMost(matrix[i-1], row)
		}
	}
	b.AllDifferent(codes...)
	b.Minimize(model.Sum(codes...))
	board := boardFor(t, b)
	s := newSearch(engine.NewWorkerAs(board, engine.Outsider, 1), nil)
	s.Search(1 << 20)
	s.offer()
	if want := int64(rows * (rows - 1) / 2); board.Cost() != want || len(s.walk.suspended) != rows-1 {
		t.Errorf("cost %d with %d orders ignored; want %d", board.Cost(), len(s.walk.suspended), want)
	}
}
