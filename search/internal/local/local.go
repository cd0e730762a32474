// Package local is local search on the model itself, without a store. It starts from a greedy
// assignment, changes one or two variables at a time until no constraint is violated, and goes on
// from there to better solutions.
package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/construct"
	"github.com/seapearl/seapearl-go/search/internal/derive"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

const (
	// ticksPerOffer, for each variable, pass between two solutions that are handed in, as each is checked and printed.
	ticksPerOffer = 64
	// seeking is the most promise without a solution.
	seeking = 0.25
	// leastSeeking is the least without one, as a walk often ends long after its last gain.
	leastSeeking = 0.08
	// One turn in trialEvery goes to the way of improving that is behind.
	trialEvery = 6
)

var (
	terms        = engine.Terms{HeadStart: engine.Span{Ticks: 1 << 23, Loads: 10}, Least: 0.02, Most: 3, OnTrial: 1, Trial: engine.Span{Ticks: 1 << 19, Loads: 3}}
	leadingTerms = engine.Terms{Least: 0.1, Most: 4, OnTrial: 4}
)

type search struct {
	w      *engine.Worker
	walk   *walk
	seeker *seeker
	style  Style

	annealing *annealing // nil until there is a solution
	adopted   *engine.Incumbent
	nextOffer int64
	standing

	parts                     *parts // nil unless the model is large
	annealingYield, partYield engine.Yield
	turns                     int
}

// Style is what training tunes. The zero value suits most models.
type Style struct {
	// Prompt starts the arm as soon as the others.
	Prompt bool
	// Picking draws the variables that annealing moves by a network, and teaches one.
	Picking picking.Source
}

// New returns the arm, which has weight once a run has lasted a while.
func New(board *engine.Board, seed uint64, style Style) *engine.Arm {
	arm := newArm(board, seed, terms, nil, style)
	if style.Prompt {
		arm.Terms.HeadStart = engine.Span{}
	}
	return arm
}

// NewLeading returns the arm for a large model. It starts at once, and also has small parts of the model solved.
func NewLeading(board *engine.Board, seed uint64, solver Solver, style Style) *engine.Arm {
	return newArm(board, seed, leadingTerms, &parts{solver, firstPart}, style)
}

func newArm(board *engine.Board, seed uint64, terms engine.Terms, parts *parts, style Style) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		if s := newSearch(w, parts); s != nil {
			s.style = style
			return s
		}
		return nil
	}
	return &engine.Arm{Name: "local search", Board: board, Role: engine.Outsider, Seed: seed, Terms: terms, Start: start}
}

// newSearch returns nil if the numbers are too large.
func newSearch(w *engine.Worker, parts *parts) *search {
	var values model.Assignment
	if best := w.Board.Best(); best != nil {
		values = best.Values
	} else {
		var ticks int64
		values, ticks = construct.Assignment(w.Model, w.Random)
		w.Store.Ticks += ticks
	}
	m := w.Model
	if parts == nil {
		m = derive.Functions(m)
		w.Store.Ticks += w.Board.LoadTicks() / 4
	}
	n := newNetwork(m, padded(values, m), parts != nil)
	if n == nil {
		return nil
	}
	w.Store.Ticks += int64(10*len(n.vars) + 30*len(n.nodes))
	s := &search{w: w, walk: &walk{state: newState(n), random: w.Random}, parts: parts}
	s.walk.suspendValueOrders()
	s.seeker = newSeeker(s.walk, w.Clock())
	return s
}

// padded adds zeros for the variables that a restated model has derived. One of them is searched if its definition lies on a cycle.
func padded(values model.Assignment, m *structure.Structure) model.Assignment {
	return slices.Concat(values, make(model.Assignment, len(m.Variables)-len(values)))
}

// Promise fades as the last fall in violation, or in cost, recedes into the past.
func (s *search) Promise() float64 {
	switch {
	case s.w.Board.Irrefutable() || len(s.walk.searched) == 0:
		return engine.Resting
	case s.w.Board.Best() != nil:
		return s.promise(s.w, s.annealing)
	}
	recency := s.seeker.recency(s.w.Clock())
	if s.parts != nil {
		return recency
	}
	return max(seeking*recency, leastSeeking)
}

func (s *search) Search(deadline int64) {
	s.rivalry.Begin(s.w)
	defer s.rivalry.End(s.w)
	s.catchUp()
	for s.annealing == nil && s.running(deadline) && len(s.walk.violated) > 0 {
		s.seeker.step(s.w.Clock())
	}
	if s.annealing == nil && len(s.walk.violated) == 0 {
		s.annealing = newAnnealing(s.walk)
		s.annealing.pickBy(s.style.Picking)
		s.offer()
	}
	if s.annealing == nil {
		return
	}
	if s.w.Board.Optimizes() {
		s.improve(deadline)
	}
	if s.w.Clock() >= s.nextOffer || s.w.Board.Stopped() {
		s.offer()
	}
}

// improve gives the turn to annealing or to parts: mostly to the one that has lately gained faster.
func (s *search) improve(deadline int64) {
	a, start := s.annealing, s.w.Clock()
	before := a.bestCost
	byParts := s.parts != nil && s.partYield.Rate() > s.annealingYield.Rate() != (s.turns%trialEvery == trialEvery-1)
	s.turns++
	for s.running(deadline) {
		if byParts && len(a.violated) == 0 {
			s.w.Delegated += s.parts.improve(s.w, a)
		} else {
			a.step()
		}
	}
	yield := &s.annealingYield
	if byParts {
		yield = &s.partYield
	}
	yield.Record(float64(before)-float64(a.bestCost), s.w.Clock()-start, s.w.Clock()-start)
}

// running moves the work so far to the worker's clock, and reports whether the turn goes on.
func (s *search) running(deadline int64) bool {
	s.w.Store.Ticks += s.walk.Ticks
	s.walk.Ticks = 0
	return s.w.Clock() < deadline && !s.w.Board.Stopped() && len(s.walk.searched) > 0
}

// catchUp goes on from another arm's solution if that is better.
func (s *search) catchUp() {
	best := s.w.Board.Best()
	if best == nil || best == s.adopted || s.annealing != nil && (s.annealing.bestCost <= best.Cost || s.annealing.isHot()) {
		return
	}
	s.adopted = best
	s.walk.adopt(padded(best.Values, s.walk.model))
	switch {
	case len(s.walk.violated) > 0: // a value is past what the network holds, or was padded
		s.annealing = nil
	case s.annealing != nil:
		s.annealing.keepAsBest()
	}
}

func (s *search) offer() {
	a := s.annealing
	if a.bestCost >= s.w.Board.Cost() {
		return
	}
	s.nextOffer = s.w.Clock() + ticksPerOffer*int64(len(a.best))
	solution := s.walk.relabelled(a.best)
	if solution != nil && solution.Of(a.cost) == a.bestCost {
		s.w.Offer(solution[:len(s.w.Model.Variables)])
		s.wins++
		return
	}
	// The values are not interchangeable after all.
	s.walk.resumeValueOrders()
	s.annealing = nil
	s.adopted = nil
}
