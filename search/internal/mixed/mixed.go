// Package mixed searches a model that has continuous variables. It is branch and cut with clause
// learning: it fixes the discrete variables, halves the ranges of non-linear floats, and
// takes the rest from a vertex of the LP.
package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/propagators/lp/continuous"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/probe"
)

const (
	restartScale = 100
	// firstConflicts scales the dives before the first solution.
	firstConflicts = 20
)

var probing = engine.Span{Ticks: 1 << 20, Loads: 4}

// Options say how to search.
type Options struct {
	Tolerance float64
	// Free leaves the model's search aside, and Fixed uses nothing else. With neither, a
	// satisfaction model follows it, and any other does in some dives.
	Free, Fixed bool
}

type searcher struct {
	Options
	w      *engine.Worker
	store  *kernel.Store
	system *model.Reals
	lp     *continuous.Program
	plan   *branch.Plan
	// ranges are those of the columns before any solution has narrowed them.
	ranges []interval.Interval
	// follows says that the dive under way takes the model's search first.
	follows bool
	// away says that the LP has left the root's basis.
	away  bool
	begun bool
	// costStep and costGrid are those of a float objective, if it has them.
	costStep, costGrid float64
	// toBeat is the best cost when the present leaf was reached. Another thread may have lowered it since.
	toBeat int64
	// onSolution, if set, sees each solution while the store holds it.
	onSolution func(point []float64)

	brancher
	cutting
	listing
	bounding
	neighbourhood
	descending
}

// SystemOf returns the continuous part of a model, or nil.
func SystemOf(m *model.Model) *model.Reals {
	for i := len(m.Constraints) - 1; i >= 0; i-- {
		if system, is := m.Constraints[i].Relation.(*model.Reals); is {
			return system
		}
	}
	return nil
}

// Search works on one thread until the run is over.
func Search(w *engine.Worker, plan *branch.Plan, options Options) {
	if prepareRoot(w) {
		newSearcher(w, plan, options).Search(math.MaxInt64)
	}
}

// prepareRoot narrows the bounds by probing, as they decide how tight the LP's conditional rows are.
// It reports false when the run is over.
func prepareRoot(w *engine.Worker) bool {
	return w.Restart() && probe.Booleans(w, probing.On(w.Board))
}

// newSearcher is for the root's fixpoint.
func newSearcher(w *engine.Worker, plan *branch.Plan, options Options) *searcher {
	m := &searcher{Options: options, w: w, store: w.Store, system: SystemOf(w.Model.Model), plan: plan}
	m.costStep = objectiveStep(m.system)
	m.costGrid = objectiveGrid(m.system, w.Model.Goal)
	m.findDiscrete()
	m.lp = w.Continuous(m.system, m.splitColumns())
	for j := range int32(len(m.system.Columns)) {
		m.ranges = append(m.ranges, m.lp.Number(j).Bounds(m.store))
	}
	m.prepareBranching()
	m.prepareListing()
	m.prepareDescents()
	return m
}

// Search implements engine.Strategy. It ends the step in which the deadline passes.
func (m *searcher) Search(deadline int64) {
	if !m.begun && m.restart() {
		m.begun = true
		m.follows = !m.Free
		m.style = branching.Upwards
		m.leapAndDive(firstConflicts)
	}
	for !m.w.Board.Stopped() && m.w.Clock() < deadline {
		m.step()
	}
}

// step is one run from the root.
func (m *searcher) step() {
	switch {
	case !m.Fixed && m.owesCuts():
		m.cut()
	case !m.Fixed && m.owesNeighbourhood():
		m.searchNeighbourhood()
	case !m.Fixed && m.owesTree():
		m.growTree()
	case m.restart():
		m.searchTree()
	}
}

func (m *searcher) searchTree() {
	m.noteRoot()
	m.follows = m.followsModel()
	m.style = branching.Proving
	conflicts := branch.Luby(restartScale)(m.dives)
	if m.w.Board.Best() == nil {
		m.style = branching.Style(m.dives % int64(branching.Styles))
		conflicts = branch.Luby(firstConflicts)(m.dives / int64(branching.Styles))
	}
	m.leapAndDive(conflicts)
	m.dives++
}

func (m *searcher) followsModel() bool {
	const modelEvery = 4
	return !m.Free && (m.Fixed || !m.w.Board.Optimizes() || m.dives%modelEvery == modelEvery-1)
}

// splitColumns lists the floats that get decisions of their own, beside those of functions.
func (m *searcher) splitColumns() (columns []int32) {
	for _, split := range m.splits() {
		columns = append(columns, split.Column)
	}
	for _, hint := range m.system.Hints {
		columns = append(columns, hint.Column)
	}
	for _, reset := range m.system.Resets {
		columns = append(columns, reset.Column)
	}
	for j, c := range m.system.Columns {
		if c.Shown && m.w.Board.Enumerate {
			columns = append(columns, int32(j))
		}
	}
	return columns
}

// splits returns the model's search on floats. An optimum is better taken from the LP.
func (m *searcher) splits() []model.Split {
	if m.Free || m.w.Board.Optimizes() {
		return nil
	}
	return m.system.Splits
}

// restart reports false when the run is over.
func (m *searcher) restart() bool {
	if m.store.Level() > 0 {
		m.w.Restarts++
		m.store.Backtrack(0)
		m.away = true
	}
	if m.away && !m.lp.Idle {
		m.lp.ReturnToRoot()
		m.away = false
	}
	m.lp.Wake()
	alive := m.w.Restart()
	if alive && m.lp.Solved() && len(m.system.Functions) == 0 {
		m.lp.MarkRoot()
	}
	if bound := m.lp.Bound(); alive && m.hasFloatCost() && !math.IsInf(bound, 0) {
		m.w.RaiseBound(m.costOf(bound))
	}
	return alive
}

func (m *searcher) hasFloatCost() bool {
	return m.system.Objective != model.NoColumn && !m.system.Columns[m.system.Objective].Integer
}

// costOf returns the kernel's cost for a float one.
func (m *searcher) costOf(cost float64) int64 {
	if m.w.Model.Goal == model.Maximize {
		return -interval.Code(-cost)
	}
	return interval.Code(cost)
}

// leapAndDive is one run from the root. In a non-linear model a solution need not be the best
// of its box, so the next is first sought half way to the bound.
func (m *searcher) leapAndDive(conflicts int64) {
	if len(m.system.Functions) > 0 && m.hasFloatCost() && m.w.Board.Best() != nil && m.w.Propagate() == kernel.Fixpoint {
		costs := m.lp.Number(m.system.Objective).Bounds(m.store)
		if m.w.Model.Goal == model.Maximize {
			costs = costs.Neg()
		}
		target := max(costs.Middle(), costs.Max-2*max(1, math.Abs(costs.Max)))
		if leap := m.w.Cost.AtMost(m.costOf(target)); m.isOpen(leap) && costs.Width() > 2*m.gap(costs.Max) {
			m.w.Decide(leap)
		}
	}
	start := m.store.Ticks
	m.dive(0, m.w.Conflicts(conflicts))
	m.diveTicks += m.store.Ticks - start
}

func (m *searcher) isOpen(a kernel.Atom) bool { return !m.store.Holds(a) && !m.store.Excluded(a) }

// outcome is how a dive ended.
type outcome uint8

const (
	solved outcome = iota
	exhausted
	paused
	// undecided is a node above the floor that can be neither solved nor refuted.
	undecided
)

// dive searches up to the next solution, and never undoes the levels up to floor.
func (m *searcher) dive(floor int, budget engine.Budget) outcome {
	s := m.store
	m.taken.pending = false
	for !m.w.Board.Stopped() {
		switch m.w.Propagate() {
		case kernel.Conflict:
			m.observe(true)
			if s.ConflictLevel() == 0 {
				m.w.Exhausted()
			}
			if s.ConflictLevel() <= floor {
				return exhausted
			}
			m.w.Learn(floor)
			m.lp.Wake()
		case kernel.Creeping:
			m.w.Decide(s.Bisection())
		case kernel.Interrupted:
		case kernel.Fixpoint:
			m.observe(false)
			if s.Conflicts >= budget.Conflicts || s.Ticks >= budget.Ticks {
				return paused
			}
			if a, open := m.choose(); open {
				m.w.Decide(a)
			} else if result, over := m.finish(floor); over {
				return result
			}
		}
	}
	return paused
}

// exhaust searches below the present node, past any solution.
func (m *searcher) exhaust(style branching.Style, budget engine.Budget) outcome {
	floor := m.store.Level()
	m.style = style
	m.follows = false
	result := m.dive(floor, budget)
	for ; result == solved; result = m.dive(floor, budget) {
		m.store.Backtrack(floor)
		m.lp.Wake()
		budget.Conflicts--
	}
	return result
}
