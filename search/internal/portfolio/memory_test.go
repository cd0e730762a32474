package portfolio_test

import (
	"errors"
	"testing"

	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
)

// hungry runs out of memory in a given turn, or never for 0.
type hungry struct{ starvesIn, turns int }

func (h *hungry) Weight() float64 { return 1 }

func (*hungry) Price() int64 { return 0 }

func (h *hungry) Turn(ticks int64) int64 {
	h.turns++
	if h.turns == h.starvesIn {
		panic(engine.Starved{Err: memory.ErrLimit})
	}
	return ticks
}

func runArms(limit *memory.Limit, arms ...*hungry) error {
	board := engine.NewBoard(structure.Of(model.New(0)), func(*engine.Incumbent) {})
	board.TickLimit = 1 << 24
	board.Memory = limit
	portfolio.New(board, arms).Run(1)
	_, err := board.Result()
	return err
}

func TestAStarvedArmIsDroppedAndTheOthersGoOn(t *testing.T) {
	first, second := &hungry{}, &hungry{starvesIn: 3}
	if err := runArms(nil, first, second); err != nil || second.turns != 3 || first.turns < 10 {
		t.Errorf("%d and %d turns, error %v", first.turns, second.turns, err)
	}
}

func TestAStarvedFirstArmEndsTheRun(t *testing.T) {
	if err := runArms(nil, &hungry{starvesIn: 3}, &hungry{}); !errors.Is(err, memory.ErrLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
}

func TestNoArmStartsNearTheLimit(t *testing.T) {
	first, second := &hungry{}, &hungry{}
	if err := runArms(memory.NewLimit(1), first, second); err != nil || second.turns != 0 || first.turns < 10 {
		t.Errorf("%d and %d turns, error %v", first.turns, second.turns, err)
	}
}
