package portfolio

import (
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

type fixedArm struct {
	weight float64
	spent  int64
	turn   func()
}

func (a *fixedArm) Weight() float64 { return a.weight }

func (*fixedArm) Price() int64 { return 0 }

func (a *fixedArm) Turn(ticks int64) int64 {
	a.spent += ticks
	a.turn()
	return ticks
}

func TestTimeFollowsWeight(t *testing.T) {
	board := engine.NewBoard(structure.Of(model.New(0)), nil)
	turn := func() {
		if board.Elapsed() > 1000*longestTurn {
			board.Stop()
		}
	}
	first, light, idle := &fixedArm{weight: 1, turn: turn}, &fixedArm{weight: 0.25, turn: turn}, &fixedArm{turn: turn}
	New(board, []*fixedArm{first, light, idle}).Run(1)
	if ratio := float64(first.spent) / float64(light.spent); ratio < 3.9 || ratio > 4.1 || idle.spent > 0 {
		t.Errorf("weights 1, 0.25 and 0 got %d, %d and %d ticks", first.spent, light.spent, idle.spent)
	}
}

func TestAFaultEndsTheRunWithoutAProof(t *testing.T) {
	board := engine.NewBoard(structure.Of(model.New(0)), nil)
	New(board, []*fixedArm{{weight: 1, turn: func() {}}, {weight: 1, turn: func() { panic("broken") }}}).Run(3)
	if proved, err := board.Result(); proved || err == nil || !strings.Contains(err.Error(), "TestAFaultEnds") {
		t.Errorf("proved: %t, error %v", proved, err)
	}
}
