package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const restartScale = 50

// style is what sets one main search apart from those on other threads.
type style struct {
	restartScale float64
	// modelBias multiplies the time that the model's own search gets.
	modelBias float64
	// unguided is the share of restarts that steer by saved values, not by the best solution.
	unguided float64
	// shuffled starts activity from a random order.
	shuffled bool
}

var styles = []style{
	{restartScale: restartScale, modelBias: 1},
	{restartScale: 25, modelBias: 0.1, unguided: 1},
	{restartScale: 400, modelBias: 8, unguided: 0.5},
	{restartScale: 50, modelBias: 0.01, unguided: 0.2, shuffled: true},
}

// styleOf returns that of a thread. Those after the first few vary them, each by its own draws.
func styleOf(thread int) style {
	own := styles[thread%len(styles)]
	if thread >= len(styles) {
		const widestFactor = 4.0
		random := rand.New(rand.NewPCG(uint64(thread), 0))
		own.restartScale *= math.Pow(widestFactor, 2*random.Float64()-1)
		own.unguided = random.Float64()
		own.shuffled = true
	}
	return own
}

// refuting is the style beside a model's search that runs in another worker.
var refuting = style{restartScale: restartScale, modelBias: 0.01}

// otherWeight is that of a main search beside the first.
const otherWeight = 0.7

// mainArm returns the main search in the run's first worker.
func mainArm(w *engine.Worker, plan *branch.Plan, style style) *engine.Arm {
	return engine.ArmIn("main", w, newMainSearch(w, plan, style))
}

// leadingArm is mainArm for a run that has no worker yet.
func leadingArm(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		return newMainSearch(w, branch.NewPlan(w, settings), styles[0])
	}
	return &engine.Arm{Name: "main", Board: board, Seed: seed, Terms: engine.Fixed(1), Start: start}
}

// otherArm returns a main search with a worker of its own.
func otherArm(board *engine.Board, seed uint64, settings branch.Settings, style style) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy { return newOtherSearch(w, branch.NewPlan(w, settings), style) }
	return &engine.Arm{Name: "main", Board: board, Seed: seed, Terms: engine.Fixed(otherWeight), Start: start}
}

// newOtherSearch returns a main search that does not start as the first does.
func newOtherSearch(w *engine.Worker, plan *branch.Plan, style style) *mainSearch {
	if style.shuffled || len(plan.Groups) == 0 {
		shuffleActivity(w)
	}
	search := newMainSearch(w, plan, style)
	search.modes[0].spent = 1
	return search
}

func shuffleActivity(w *engine.Worker) {
	const fractionOfAConflict = 0.01
	for _, v := range w.Store.Primaries() {
		w.Store.Bump(v, fractionOfAConflict*w.Random.Float64())
	}
}

// mode is one way to branch in the main search.
type mode struct {
	brancher engine.Brancher
	schedule branch.Schedule
	restarts int64
	spent    int64
	glue     float64
}

// mainSearch is the complete search at the heart of free search. From restart to restart it
// takes turns between activity and the model's own search, favouring the one whose nogoods are
// tighter, and asks for ever larger gains in cost while they keep coming.
type mainSearch struct {
	w     *engine.Worker
	style style
	modes []*mode

	mode   *mode // nil between restarts
	budget engine.Budget
	leap   engine.Leap
	// rephases counts the fresh guides so far, and rephased says that the guide is one.
	rephases int64
	rephased bool
}

func newMainSearch(w *engine.Worker, plan *branch.Plan, style style) *mainSearch {
	m := &mainSearch{w: w, style: style}
	if len(plan.Groups) > 0 {
		// A fixed order gains nothing from a restart, and loses its place as nogoods are deleted.
		m.modes = append(m.modes, &mode{brancher: append(slices.Clip(plan.Search), plan.Activity()), schedule: branch.Geometric(1.5, 100)})
	}
	m.modes = append(m.modes, &mode{brancher: plan.Guided(), schedule: branch.Luby(style.restartScale)})
	return m
}

func (m *mainSearch) Promise() float64 { return 1 }

func (m *mainSearch) Search(deadline int64) {
	for m.next(deadline) {
		m.w.Accept()
	}
}

// next searches until the store holds a solution, or reports false at the deadline or the end of the run.
func (m *mainSearch) next(deadline int64) bool {
	for m.w.Busy(deadline) && (m.mode != nil || m.w.Restart()) {
		switch outcome, _ := m.Roll(0, deadline); outcome {
		case engine.Stopped:
			return false
		case engine.Solved:
			return true
		}
	}
	return false
}

// Roll searches above a floor until the deadline, or until the restart is over, which it reports.
func (m *mainSearch) Roll(floor int, deadline int64) (outcome engine.Outcome, over bool) {
	w, s := m.w, m.w.Store
	if m.mode == nil {
		m.begin()
	}
	start, current := s.Ticks, m.mode
	outcome = w.Dive(current.brancher, floor, m.budget.Until(deadline))
	current.spent += s.Ticks - start
	current.glue = w.Glue
	switch {
	case outcome == engine.Stopped:
	case outcome == engine.Solved:
		m.mode = nil
		m.leap.Gained(w.Board.Cost(), s.Min(w.Cost))
	case outcome == engine.Failed || s.Conflicts >= m.budget.Conflicts:
		m.mode = nil
		m.leap.Missed()
		current.restarts++
	}
	return outcome, m.mode == nil
}

// begin chooses the mode, the guide and the budget of a restart.
func (m *mainSearch) begin() {
	w := m.w
	m.mode = m.modes[0]
	if last := m.modes[len(m.modes)-1]; float64(last.spent)*m.modelShare() < float64(m.mode.spent) {
		m.mode = last
	}
	if best := w.Board.Best(); best != nil {
		w.Guide = w.SnapshotOf(best)
		if w.Random.Float64() < m.style.unguided {
			w.Guide = nil
		}
	} else if m.mode == m.modes[len(m.modes)-1] {
		m.rephase()
	}
	m.budget, w.Glue = w.Conflicts(m.mode.schedule(m.mode.restarts)), m.mode.glue
	m.leap.Take(w)
}

// rephase steers a restart towards the greatest values, or random ones, at growing intervals.
// Saved values would otherwise keep a search without a solution in one region.
func (m *mainSearch) rephase() {
	const interval = 4
	w, s := m.w, m.w.Store
	if m.rephased {
		w.Guide, m.rephased = nil, false
	}
	if m.mode.restarts < interval+m.rephases*(m.rephases+interval) {
		return
	}
	w.Guide, m.rephased = s.Snapshot(nil), true
	for _, v := range s.Primaries() {
		switch x := v.Int(); {
		case s.Endless(v) || s.Endless(v.Neg()):
			w.Guide[v.Index()] = s.LastValue(v)
		case m.rephases%2 == 0:
			w.Guide[v.Index()] = s.Max(x)
		default:
			w.Guide[v.Index()] = s.Nth(x, w.Random.Int64N(s.Size(x)))
		}
	}
	m.rephases++
}

// modelShare returns the time that the model's search gets for each tick of search by activity.
func (m *mainSearch) modelShare() float64 {
	ratio := (m.modes[len(m.modes)-1].glue + 1) / (m.modes[0].glue + 1)
	return m.style.modelBias * min(max(0.5*ratio*ratio, 0.1), 2)
}
