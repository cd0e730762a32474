package lns

import (
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
)

// maxPools limits the arrays that get neighbourhoods of their own.
const maxPools = 4

// Pools returns lists of variables, each of which may be enough to decide a solution: all that
// the model searches on, and its first arrays one by one. Without a search they are the outputs.
func Pools(w *engine.Worker, plan *branch.Plan) [][]kernel.Int {
	var arrays [][]kernel.Int
	for _, g := range plan.Groups {
		arrays = append(arrays, g.Vars)
	}
	arrays = append(arrays, plan.Scattered)
	if all := decisions(w, slices.Concat(arrays...)); len(all) < 3 {
		arrays = outputArrays(w)
	}
	all := decisions(w, slices.Concat(arrays...))
	if len(all) < 3 {
		all = decisions(w, modelVariables(w))
	}
	pools := [][]kernel.Int{all}
	for _, array := range arrays {
		if pool := decisions(w, array); len(pool) >= 4 && len(pool) < len(all) && len(pools) <= maxPools {
			pools = append(pools, pool)
		}
	}
	return pools
}

func outputArrays(w *engine.Worker) [][]kernel.Int {
	var arrays [][]kernel.Int
	for _, output := range w.Model.Outputs {
		if output.Value.Kind == flatzinc.Array {
			arrays = append(arrays, variablesIn(w, output.Value))
		}
	}
	return arrays
}

func modelVariables(w *engine.Worker) []kernel.Int {
	var vars []kernel.Int
	for v, variable := range w.Model.Variables {
		if !variable.Introduced {
			vars = append(vars, w.RootOf(v))
		}
	}
	return vars
}

func variablesIn(w *engine.Worker, array flatzinc.Expr) []kernel.Int {
	var vars []kernel.Int
	for _, e := range w.Model.Array(array) {
		if e.Kind == flatzinc.Var {
			vars = append(vars, w.RootOf(int(e.Value)))
		}
	}
	return vars
}

// decisions keeps the first use of each unfixed variable, the cost aside.
func decisions(w *engine.Worker, vars []kernel.Int) []kernel.Int {
	seen := map[int]bool{w.Cost.Var.Index(): true}
	return slices.DeleteFunc(slices.Clone(vars), func(x kernel.Int) bool {
		again := seen[x.Var.Index()]
		seen[x.Var.Index()] = true
		return again || w.Store.Fixed(x) || !w.Common(x)
	})
}

type task struct{ start, duration kernel.Int }

// resources returns the tasks of each cumulative and disjunctive constraint.
func resources(w *engine.Worker) [][]task {
	var all [][]task
	for _, c := range w.Model.Constraints {
		if !strings.HasPrefix(c.Name, "seapearl_cumulative") && !strings.HasPrefix(c.Name, "seapearl_disjunctive") {
			continue
		}
		var tasks []task
		durations := w.Model.Array(c.Args[1])
		for i, e := range w.Model.Array(c.Args[0]) {
			t := task{w.IntOf(e), w.IntOf(durations[i])}
			if s := w.Store; !s.Fixed(t.start) && w.Common(t.start) && w.Common(t.duration) &&
				max(-s.Min(t.start), s.Max(t.start), -s.Min(t.duration), s.Max(t.duration)) < kernel.MaxOffset {
				tasks = append(tasks, t)
			}
		}
		if len(tasks) >= 2 {
			all = append(all, tasks)
		}
	}
	return all
}

// graph joins the store's variables, by Var.Index, through the model's constraints.
type graph struct {
	members [][]int32 // by constraint
	uses    [][]int32 // by variable
}

func newGraph(w *engine.Worker) *graph {
	s := w.Store
	g := &graph{uses: make([][]int32, s.NumVars())}
	var members []int32
	add := func(e flatzinc.Expr) {
		if e.Kind != flatzinc.Var {
			return
		}
		if x := w.RootOf(int(e.Value)); !s.Fixed(x) && s.Owner(x.Var) != w.Cost.Var.Positive() {
			members = append(members, int32(s.Owner(x.Var).Index()))
		}
	}
	for i, c := range w.Model.Constraints {
		if w.Model.Absorbed[i] {
			continue
		}
		start := len(members)
		for _, e := range c.Args {
			if add(e); e.Kind == flatzinc.Array {
				for _, item := range w.Model.Array(e) {
					add(item)
				}
			}
		}
		own := slices.Clip(members[start:])
		if slices.Sort(own); len(own) == 0 || own[0] == own[len(own)-1] {
			members = members[:start]
			continue
		}
		for _, v := range own {
			g.uses[v] = append(g.uses[v], int32(len(g.members)))
		}
		g.members = append(g.members, own)
	}
	s.Ticks += w.Board.LoadTicks() / 2
	return g
}
