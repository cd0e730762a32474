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

// diver does the part of a steered search that depends on whether the model has continuous variables.
type diver interface {
	// Restart returns to the root, and reports false when the run is over.
	Restart() bool
	// SetFloats assumes the floats of a restart, and reports false if that fails at once.
	SetFloats() bool
	// Dive searches below the first level. It calls solved while the store holds a solution, and hands that in.
	Dive(conflicts int64, solved func()) engine.Outcome
}

type discreteDiver struct {
	w        *engine.Worker
	brancher branch.Sequence
	outputs  *engine.Outputs
}

func newDiscreteDiver(w *engine.Worker, plan *branch.Plan) discreteDiver {
	return discreteDiver{w, append(slices.Clip(plan.Search), plan.Activity()), engine.NewOutputs(w)}
}

func (d discreteDiver) Restart() bool   { return d.w.Restart() }
func (d discreteDiver) SetFloats() bool { return true }

func (d discreteDiver) Dive(conflicts int64, solved func()) engine.Outcome {
	w := d.w
	outcome := w.Dive(d.brancher, 1, w.Conflicts(conflicts))
	if outcome != engine.Solved {
		return outcome
	}
	solved()
	w.Accept()
	if w.Board.Enumerate {
		fixing, _ := d.outputs.Fixing()
		w.Store.Forbid(fixing)
	}
	return outcome
}

func searchSteered(w *engine.Worker, plan *branch.Plan, d diver) {
	m, schedule := newSteeredSearch(w), plan.Restarts
	if schedule == nil {
		schedule = branch.Luby(restartScale)
	}
	complete := false
	solved := func() {
		complete = m.observe() || complete
		note(w.Store, m.solved)
	}
	for run := int64(0); d.Restart(); run++ {
		outcome := engine.Failed
		if m.assume() && d.SetFloats() {
			complete = m.observe()
			outcome = d.Dive(schedule(run), solved)
		}
		switch outcome {
		case engine.Solved:
			m.status = restartSatisfied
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
