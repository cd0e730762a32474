package engine_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// idler lets its time pass.
type idler struct {
	w       *engine.Worker
	promise float64
	starts  int
}

func (s *idler) Search(deadline int64) { s.w.Store.Ticks = deadline }

func (s *idler) Promise() float64 { return s.promise }

func (s *idler) start(w *engine.Worker) engine.Strategy {
	s.w = w
	s.starts++
	return s
}

func wantWeight(t *testing.T, when string, arm *engine.Arm, want float64) {
	t.Helper()
	if got := arm.Weight(); got != want {
		t.Errorf("%s: the weight is %v, want %v", when, got, want)
	}
}

func TestAnArmsWeightFollowsItsTerms(t *testing.T) {
	const headStart, trial = 100, 1 << 20
	board := newBoard(pigeons(2, 2))
	s := &idler{}
	terms := engine.Terms{HeadStart: engine.Span{Ticks: headStart}, Least: 1, Most: 5, OnTrial: 2, Trial: engine.Span{Ticks: trial}}
	arm := &engine.Arm{Board: board, Terms: terms, Start: s.start}
	wantWeight(t, "in the head start", arm, 0)
	board.Elapse(headStart)
	wantWeight(t, "before a turn", arm, 2)
	arm.Turn(trial / 2)
	wantWeight(t, "on trial", arm, 2)
	arm.Turn(trial)
	wantWeight(t, "without promise", arm, 1)
	s.promise = 0.5
	wantWeight(t, "with some promise", arm, 3)
	s.promise = 7
	wantWeight(t, "with too much promise", arm, 5)
	wantWeight(t, "boosted", arm.Boost(func() float64 { return 2 }), 10)
	s.promise = engine.Resting
	wantWeight(t, "resting", arm, 0)
}

func TestAnArmWaitsForWhatItNeeds(t *testing.T) {
	for _, c := range []struct {
		need          engine.Need
		goal          model.Goal
		before, after float64
	}{
		{engine.Nothing, model.Satisfy, 1, 1},
		{engine.AnObjective, model.Satisfy, 0, 0},
		{engine.AnObjective, model.Minimize, 1, 1},
		{engine.AnIncumbent, model.Satisfy, 0, 0},
		{engine.AnIncumbent, model.Minimize, 0, 1},
		{engine.NoSolution, model.Minimize, 1, 0},
	} {
		board := newBoard(optimizing(pigeons(2, 9), c.goal))
		arm := &engine.Arm{Board: board, Terms: engine.Terms{Needs: c.need, Least: 1, Most: 1}}
		wantWeight(t, "before a solution", arm, c.before)
		engine.NewWorker(board, 1).Complete(model.Assignment{1, 5, 1})
		wantWeight(t, "after a solution", arm, c.after)
	}
}

func TestAnArmStartsOnceAndPaysForItsWorker(t *testing.T) {
	const ticks = 1000
	board := newBoard(pigeons(2, 2))
	s := &idler{}
	arm := &engine.Arm{Board: board, Start: s.start}
	first := arm.Turn(ticks)
	second := arm.Turn(ticks)
	if s.starts != 1 || first < ticks+board.LoadTicks() || second != ticks {
		t.Errorf("it started %d times, and its turns took %d and %d ticks", s.starts, first, second)
	}
}

func TestAnArmThatDoesNotSuitTheModelRetires(t *testing.T) {
	arm := &engine.Arm{Board: newBoard(pigeons(2, 2)), Terms: engine.Fixed(1), Start: func(*engine.Worker) engine.Strategy { return nil }}
	wantWeight(t, "before its turn", arm, 1)
	arm.Turn(1000)
	wantWeight(t, "after its turn", arm, 0)
}

func TestYieldForgetsOldRewards(t *testing.T) {
	const ticks = 1000
	var early, late engine.Yield
	early.Record(1, ticks, ticks)
	early.Record(0, ticks, ticks)
	late.Record(0, ticks, ticks)
	late.Record(1, ticks, ticks)
	if ratio := late.Rate() / early.Rate(); ratio < 1.9 || ratio > 2.1 {
		t.Errorf("a reward is worth %v times as much as one that is a half-life older", ratio)
	}
}
