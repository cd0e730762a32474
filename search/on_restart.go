package search

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// The statuses of a restart, as MiniZinc numbers them.
const (
	restartStart int64 = iota + 1
	restartUnknown
	restartUnsatisfiable
	restartSatisfied
)

// carried is a variable that starts each restart with a value that another has had.
type carried struct {
	from, to kernel.Int
	value    int64
	known    bool
}

// steeredSearch is the model's search where the model sets some variables anew at each restart.
// Those are assumptions, so the nogoods hold throughout.
type steeredSearch struct {
	w                  *engine.Worker
	status             int64
	statuses, complete []kernel.Int
	last, solved       []carried
	uniform            []kernel.Int
	ranges             []model.Range
}

func newSteeredSearch(w *engine.Worker) *steeredSearch {
	asked := w.Model.Search.OnRestart
	carry := func(from, to []model.Int) (all []carried) {
		for i := range from {
			all = append(all, carried{from: w.Int(from[i]), to: w.Int(to[i])})
		}
		return all
	}
	return &steeredSearch{
		w: w, status: restartStart, statuses: w.Ints(asked.Statuses), complete: w.Ints(asked.Complete),
		last: carry(asked.LastOf, asked.Last), solved: carry(asked.SolvedOf, asked.Solved),
		uniform: w.Ints(asked.Uniform), ranges: asked.Ranges,
	}
}

func searchSteered(w *engine.Worker, plan *branch.Plan) {
	m, schedule := newSteeredSearch(w), plan.Restarts
	if schedule == nil {
		schedule = branch.Luby(restartScale)
	}
	brancher, outputs := append(slices.Clip(plan.Search), plan.Activity()), engine.NewOutputs(w)
	for run := int64(0); w.Restart(); run++ {
		outcome, complete := engine.Failed, false
		if m.assume() {
			complete = m.observe()
			outcome = w.Dive(brancher, 1, w.Conflicts(schedule(run)))
		}
		switch outcome {
		case engine.Solved:
			complete = m.accept(outputs) || complete
		case engine.Failed:
			m.status = restartUnsatisfiable
		case engine.Paused, engine.Stopped:
			m.status = restartUnknown
		}
		if complete && w.Board.Best() != nil {
			w.Exhausted()
		} else if complete {
			w.Board.Stop()
		}
	}
}

// assume opens the level of one restart, and reports false if that fails at once.
func (m *steeredSearch) assume() bool {
	w, s := m.w, m.w.Store
	s.OpenLevel()
	set := func(x kernel.Int, value int64) bool { return w.Impose(x.AtLeast(value)) && w.Impose(x.AtMost(value)) }
	holds := true
	for _, x := range m.statuses {
		holds = holds && set(x, m.status)
	}
	for _, all := range [...][]carried{m.last, m.solved} {
		for _, c := range all {
			holds = holds && (!c.known || set(c.to, c.value))
		}
	}
	for i, x := range m.uniform {
		r := m.ranges[i]
		holds = holds && set(x, r.Min+int64(w.Random.Uint64N(uint64(r.Max-r.Min)+1)))
	}
	return holds
}

// observe notes the values that are fixed now, and reports whether the model calls the search complete.
func (m *steeredSearch) observe() bool {
	s := m.w.Store
	note(s, m.last)
	return slices.ContainsFunc(m.complete, func(marker kernel.Int) bool { return s.Min(marker) == 1 })
}

func note(s *kernel.Store, all []carried) {
	for i := range all {
		if c := &all[i]; s.Fixed(c.from) {
			c.value = s.Min(c.from)
			c.known = true
		}
	}
}

func (m *steeredSearch) accept(outputs *engine.Outputs) (complete bool) {
	w := m.w
	m.status = restartSatisfied
	complete = m.observe()
	note(w.Store, m.solved)
	w.Accept()
	if w.Board.Enumerate {
		fixing, _ := outputs.Fixing()
		w.Store.Forbid(fixing)
	}
	return complete
}
