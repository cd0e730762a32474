package lns

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// maxModes is the largest domain that is taken for a choice, such as of a machine, and not a time.
	maxModes = 32
	// modeDepth is how many definitions may lie between a mode and a task's length or demand.
	modeDepth = 3
)

// mode is a decision with few values. It is freed with the task whose length or demand it alone decides, if there is one.
type mode struct {
	x    kernel.Int
	task int // a position in links.starts, or none
}

// isKept keeps as large a share of the modes without a task as of the tasks.
func (m mode) isKept(a *Improver, free []bool, size float64) bool {
	if m.task == none {
		return a.w.Random.Float64() > size
	}
	return !free[m.task]
}

func findModes(w *engine.Worker, p *links, resources [][]task, decisions engine.Pool) []mode {
	owners := map[model.Var]int{}
	var claim func(v model.Var, task, depth int)
	claim = func(v model.Var, task, depth int) {
		if owner, claimed := owners[v]; claimed && owner == task || v == model.One {
			return
		} else if claimed {
			owners[v] = none
			return
		}
		owners[v] = task
		if at := w.Model.Definitions()[v]; at != structure.None && depth < modeDepth && model.Size(w.Model.Constraints[at].Relation) <= maxModes {
			for _, input := range w.Model.Constraints[at].AppendVars(nil) {
				claim(input, task, depth+1)
			}
		}
	}
	for _, tasks := range resources {
		for _, t := range tasks {
			claim(t.source.Length.Var, p.position(t), 0)
			claim(t.source.Demand.Var, p.position(t), 0)
		}
		w.Store.Ticks += int64(8 * len(tasks))
	}
	var modes []mode
	for i, x := range decisions.Ints {
		if _, isStart := p.places[x.Var]; isStart || w.Store.Size(x) > maxModes {
			continue
		}
		owner, claimed := owners[decisions.Vars[i]]
		if !claimed {
			owner = none
		}
		modes = append(modes, mode{x, owner})
	}
	return append(modes, presences(w, p, resources, modes)...)
}

// presences returns the demands of the optional tasks that have no modes, as where a model searches on starts alone.
func presences(w *engine.Worker, p *links, resources [][]task, modes []mode) (more []mode) {
	hasModes := make([]bool, len(p.starts))
	for _, m := range modes {
		if m.task != none {
			hasModes[m.task] = true
		}
	}
	for _, t := range slices.Concat(resources...) {
		if t.isOptional(w.Store) && !hasModes[p.position(t)] {
			more = append(more, mode{t.demand, p.position(t)})
		}
	}
	return more
}

func (t task) isOptional(s *kernel.Store) bool { return s.Min(t.demand) == 0 && s.Max(t.demand) > 0 }
