package search

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

var backtrackingTerms = engine.Terms{
	HeadStart: engine.Span{Ticks: 1 << 23, Loads: 32}, Least: 0.02, Most: 3, OnTrial: 0.25, Trial: engine.Span{Ticks: 1 << 20},
}

// The arm has its full promise if it expects to end within as long again as the run so far, and gives up beyond hopeless times that.
const hopeless = 1 << 16

// backtracking walks the model's search without learning. Where nogoods prune little, as in many
// puzzles, that is several times as fast. Its promise follows from the share of the tree that it has done.
type backtracking struct {
	*tree
	trial int64
	ended bool
	// The pace is measured from the earlier of two marks, as a first solution's bound prunes much at once.
	earlier, later milestone
}

// milestone is the share of the tree that was done at a reading of the worker's clock.
type milestone struct {
	clock int64
	done  float64
}

// backtrackingArm returns the arm. Its solutions count as those of the model's search, unless that restarts.
func backtrackingArm(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		plan := branch.NewPlan(w, settings)
		w.FollowsModel = plan.Restarts == nil && plan.Relaxation == nil && !board.Enumerate
		t := newTree(w, withOutputs(w, plan), false)
		t.progress = &progress{shares: []float64{1}}
		return &backtracking{tree: t, trial: w.Clock() + backtrackingTerms.Trial.On(board)}
	}
	return &engine.Arm{Name: "backtracking", Board: board, Seed: seed, Terms: backtrackingTerms, Start: start}
}

func (b *backtracking) Promise() float64 {
	done := b.progress.done
	remaining := float64(b.w.Clock()-b.earlier.clock+1) * (1 - done) / (done - b.earlier.done)
	runs := remaining / float64(b.w.Board.Elapsed())
	if b.ended || !(runs <= hopeless) && b.w.Clock() > b.trial {
		return engine.Finished
	}
	if !(runs <= hopeless) {
		return 0
	}
	return math.Pow(max(runs, 1), -1.5)
}

func (b *backtracking) Search(deadline int64) {
	w := b.w
	if 2*w.Clock() > 3*b.later.clock {
		b.earlier = b.later
		b.later = milestone{w.Clock(), b.progress.done}
	}
	for {
		switch b.descend(deadline) {
		case engine.Stopped, engine.Paused:
			return
		case engine.Solved:
			// To go on past a solution that the board has not taken would prove too much.
			b.ended = w.Accept().Cost < w.Board.Cost() || !w.Board.Optimizes()
		case engine.Failed:
		}
		if b.ended {
			return
		}
		b.progress.done += b.progress.shares[w.Store.Level()]
		if !b.advance(w.Store.Level()) {
			w.Exhausted()
			return
		}
	}
}

// progress estimates the share of a tree that lies to the left of the path, as if all values of a variable were alike.
type progress struct {
	shares []float64 // by level, of the subtree there
	done   float64
}

// left notes a decision that is about to be made.
func (p *progress) left(s *kernel.Store, a kernel.Atom) {
	p.shares = append(p.shares[:s.Level()+1], p.shares[s.Level()]*shareOf(s, a))
}

// right notes that the decision at a level gives way to its opposite, at that level or the one before.
func (p *progress) right(from, to int) {
	p.shares[to] = p.shares[from-1] - p.shares[from]
}

func shareOf(s *kernel.Store, a kernel.Atom) float64 {
	if x := a.Var.Int(); !s.IsBool(a.Var) {
		return (float64(s.Max(x)) - float64(a.Min) + 1) / (float64(s.Max(x)) - float64(s.Min(x)) + 1)
	}
	if _, equals := s.Meaning(a.Var); equals && a.Var == a.Var.Positive() {
		return 1 / float64(s.Size(s.Owner(a.Var).Int()))
	}
	return 0.5
}
