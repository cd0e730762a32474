package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
)

// Of so many items, hardly a single move lowers the greatest, or raises the least.
func TestAnnealingSeesPastTheGreatestItem(t *testing.T) {
	const n, width = 200, 20
	for _, maximises := range []bool{false, true} {
		b := model.NewBuilder()
		var items []model.Expr
		for i, aim := range draws(rand.New(rand.NewPCG(1, 2)), n, 0, width) {
			distance := b.Abs(b.Int("", 0, width).Offset(-aim))
			if maximises {
				distance = distance.Times(-1)
			}
			items = append(items, distance.Offset(int64(i%2)))
		}
		want := int64(1)
		if maximises {
			b.Maximize(b.Min(items...))
			want = 0
		} else {
			b.Minimize(b.Max(items...))
		}
		board := boardFor(t, b)
		arm := New(board, 1, Style{})
		for range 16 {
			arm.Turn(1 << 21)
		}
		if got := board.Objective(board.Cost()); got != want {
			t.Errorf("maximising: %t; the objective is %d, want %d", maximises, got, want)
		}
	}
}
