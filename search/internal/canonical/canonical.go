// Package canonical is the arm that searches only one of each set of symmetric solutions. It does so on a board of its
// own, so the other arms, the model's search and its hints keep the whole model.
package canonical

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/model/symmetry"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

var terms = engine.Terms{HeadStart: engine.Span{Ticks: 1 << 21, Loads: 80}, Least: 0.05, Most: 2, OnTrial: 1}

// detection is how long symmetries are looked for.
var detection = engine.Span{Ticks: 1 << 23, Loads: 30}

const (
	// leastBits is the least symmetry that pays for a worker, and fullBits the least that earns the most time.
	leastBits, fullBits = 3, 16
	// leastReach passes over symmetries in a corner of the model.
	leastReach = 0.25
	// mostValue keeps the search clear of the integer limit, as an inner board does not say if its proof rests on that.
	mostValue = 1 << 53
)

// Provers returns arms that can finish a board. The first always has weight.
type Provers func(board *engine.Board, seed uint64) []*engine.Arm

// New returns the arm, which runs the provers on the reduced model.
func New(board *engine.Board, seed uint64, provers Provers) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		if slices.ContainsFunc(w.Model.Variables, isVast) {
			return nil
		}
		reduction := symmetry.Reduce(w.Model.Model, detection.On(board))
		w.Store.Ticks += reduction.Ticks
		if reduction.Model == nil || reduction.Bits < leastBits || reduction.Reach < leastReach {
			return nil
		}
		s := &search{w: w, strength: min(reduction.Bits/fullBits, 1) * reduction.Reach * reduction.Reach}
		s.inner = board.Within(structure.Of(reduction.Model), s.export)
		s.importer = engine.NewWorkerAs(s.inner, engine.Outsider, seed)
		s.provers = provers(s.inner, seed)
		s.debts = make([]float64, len(s.provers))
		return s
	}
	return &engine.Arm{Name: "canonical", Board: board, Role: engine.Outsider, Seed: seed, Terms: terms, Start: start}
}

func isVast(v model.Variable) bool { return v.Domain.Min() < -mostValue || v.Domain.Max() > mostValue }

type search struct {
	w        *engine.Worker
	strength float64
	inner    *engine.Board
	// importer hands the inner board the best solution of the outer one. That may break the new
	// constraints, which does no harm to a prover: it is only steered by it, and asked for better.
	importer *engine.Worker
	provers  []*engine.Arm
	// debts has the time of each prover, divided by its weight.
	debts []float64
}

func (s *search) export(solution *engine.Incumbent) {
	if solution.Cost < s.w.Board.Cost() {
		s.w.Offer(solution.Values)
	}
}

func (s *search) Search(deadline int64) {
	w, board := s.w, s.w.Board
	if best := board.Best(); best != nil && best.Cost < s.inner.Cost() && !s.inner.Stopped() {
		s.importer.Offer(best.Values)
	}
	if !s.inner.Stopped() {
		s.turn(deadline - w.Clock())
	}
	if board.Optimizes() {
		w.RaiseBound(s.inner.Bound())
	}
	if s.hasProof() {
		w.Exhausted()
	}
}

// turn runs the prover that is furthest behind. A scheduler would end the whole run if its first arm ran out of memory.
func (s *search) turn(ticks int64) {
	next := 0
	for i, prover := range s.provers {
		if prover.Weight() > 0 && s.debts[i] < s.debts[next] {
			next = i
		}
	}
	weight := s.provers[next].Weight()
	spent := s.provers[next].Turn(ticks)
	s.debts[next] += float64(spent) / weight
	s.inner.Elapse(spent)
	s.w.Delegated += spent
}

// hasProof is false while the board withholds the optimum, which the model's search is to find.
func (s *search) hasProof() bool {
	exhausted, _ := s.inner.Result()
	return exhausted && s.w.Board.Cost() <= s.inner.Cost()
}

func (s *search) Promise() float64 {
	if s.inner.Stopped() && !s.hasProof() {
		return engine.Resting
	}
	// While solutions keep improving, a proof is far off.
	return s.strength / float64(max(s.w.Board.LateGains(), 1)) * s.patience()
}

// patience falls with the arm's time while there is no solution, and sooner while the bound is not even
// halfway to the best cost, on a scale too fine to walk.
func (s *search) patience() float64 {
	const unsolvedTicks, ticks, leastGap = 1 << 25, 1 << 24, 8
	board := s.w.Board
	if board.Best() == nil {
		return min(unsolvedTicks/float64(s.w.Clock()+1), 1)
	}
	cost := float64(board.Cost())
	if gap := cost - float64(board.Bound()); !board.Optimizes() || gap < max(math.Abs(cost)/2, leastGap) {
		return 1
	}
	return min(ticks/float64(s.w.Clock()+1), 1)
}
