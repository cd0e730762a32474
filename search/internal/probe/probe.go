// Package probe tries single decisions at the root, both ways. One that fails is ruled out, and
// what follows either way holds. The findings reach the other provers through the exchange.
package probe

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// At one finding in fruitfulTicks the arm has its most weight.
	fruitfulTicks = 1 << 14
	memory        = 1 << 20
)

var terms = engine.Terms{HeadStart: engine.Span{Ticks: 1 << 23, Loads: 20}, Least: 0.02, Most: 0.5, OnTrial: 0.5}

type search struct {
	w     *engine.Worker
	yield engine.Yield
	next  int // the Var.Index to probe

	findings float64
	// bounds has, by signed variable, what the first side of a probe implied.
	bounds []bound
	probes int64
	common []kernel.Atom
}

type bound struct{ low, probe int64 }

// New returns the arm, which has weight once a run has lasted a while.
func New(board *engine.Board, seed uint64) *engine.Arm {
	return &engine.Arm{Name: "probing", Board: board, Seed: seed, Terms: terms, Start: start}
}

func start(w *engine.Worker) engine.Strategy {
	if hasUnbounded(w.Store) {
		return nil
	}
	return &search{w: w}
}

// hasUnbounded rules probing out: its conclusions are not analysed, so they could rest unnoticed on such a variable's limit.
func hasUnbounded(s *kernel.Store) bool {
	return slices.ContainsFunc(s.Primaries(), func(v kernel.Var) bool { return s.Endless(v) || s.Endless(v.Neg()) })
}

// Booleans probes each Boolean of a worker's model once, for at most so many ticks.
// It is for the root's fixpoint, and returns there unless the run is over, which it reports as false.
func Booleans(w *engine.Worker, ticks int64) bool {
	s, deadline := w.Store, w.Store.Ticks+ticks
	if hasUnbounded(s) {
		return true
	}
	a := &search{w: w}
	for _, v := range s.Primaries() {
		if s.Ticks < deadline && s.IsBool(v) && !s.Fixed(v.Int()) && !a.probeVariable(v.Int()) {
			return false
		}
	}
	return true
}

// Promise follows the rate of findings.
func (a *search) Promise() float64 { return a.yield.Rate() * fruitfulTicks }

func (a *search) Search(deadline int64) {
	s, start := a.w.Store, a.w.Clock()
	a.findings = 0
	for running := a.w.Restart(); running && s.Ticks < deadline; s.Ticks++ {
		a.next = (a.next + 1) % s.NumVars()
		if x := kernel.Var(2 * a.next).Int(); !s.Fixed(x) {
			running = a.probeVariable(x)
		}
	}
	a.yield.Record(a.findings, s.Ticks-start, memory)
}

// probeVariable reports false when the run is over.
func (a *search) probeVariable(x kernel.Int) bool {
	s := a.w.Store
	if s.IsBool(x.Var) {
		return a.probe(kernel.Lit(x.Var).Atom())
	}
	// Each end of an integer is shaved by slices that grow while they fail.
	for _, y := range [...]kernel.Int{x, x.Neg()} {
		for slice := int64(1); !s.Fixed(y) && slice < kernel.MaxOffset; slice *= 2 {
			end := y.AtMost(s.Min(y) + min(slice, s.Size(y)/2) - 1)
			if !a.probe(end) {
				return false
			}
			if !s.Excluded(end) {
				break
			}
		}
	}
	return true
}

// probe tries an open atom and its opposite, and reports false when the run is over.
func (a *search) probe(decision kernel.Atom) bool {
	w, s := a.w, a.w.Store
	if !a.survives(decision) {
		return w.Restart()
	}
	a.probes++
	a.bounds = append(a.bounds, make([]bound, max(0, 2*s.NumVars()-len(a.bounds)))...)
	for i := range s.Events() {
		v := s.Changed(i)
		a.bounds[v] = bound{s.Low(v), a.probes}
	}
	s.Backtrack(0)
	if s.Holds(decision) || s.Excluded(decision) || !a.survives(decision.Not()) {
		return w.Restart()
	}
	a.common = a.common[:0]
	for i := range s.Events() {
		v := s.Changed(i)
		if int(v) >= len(a.bounds) {
			continue
		}
		if either := v.AtLeast(min(s.Low(v), a.bounds[v].low)); a.bounds[v].probe == a.probes && !s.HoldsAtRoot(either) {
			a.common = append(a.common, either)
		}
	}
	s.Ticks += int64(s.Events())
	s.Backtrack(0)
	if len(a.common) == 0 {
		return true
	}
	var worth float64
	for _, either := range a.common {
		worth = max(worth, worthOf(s, either))
	}
	a.findings += worth
	for _, either := range a.common {
		s.Require(either)
	}
	return w.Restart()
}

// survives opens a level on a decision. If that fails, it learns why.
func (a *search) survives(decision kernel.Atom) bool {
	w, s := a.w, a.w.Store
	worth := worthOf(s, decision.Not())
	w.Decide(decision)
	outcome := w.Propagate()
	if outcome == kernel.Conflict && s.ConflictLevel() > 0 {
		a.findings += worth
		s.Learn(0)
		s.Require(decision.Not())
	}
	return outcome == kernel.Fixpoint
}

// worthOf rates a new bound from 0 to 1, so that slivers off a wide domain count for little.
func worthOf(s *kernel.Store, bound kernel.Atom) float64 {
	const fullShare = 0.05
	low, high := float64(s.Low(bound.Var)), -float64(s.Low(bound.Var.Neg()))
	return min((float64(bound.Min)-low)/(high-low+1)/fullShare, 1)
}
