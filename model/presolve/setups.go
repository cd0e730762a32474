package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/clique"
)

// job is a task as a clause knows it, by roots. A length or a machine that it lacks is model.One.
type job struct{ start, length, machine model.Var }

// turns says that two jobs on one machine come one after the other: gaps[k] is the least time between
// the end of job k and the start of the other. Without a length, that counts from its start.
type turns struct {
	jobs [2]job
	gaps [2]int64
}

// comparison is a short sum that a literal enforces.
type comparison struct {
	shortSum
	kind model.Comparison
}

// findSetups adds a redundant Cumulative for each clique of tasks that findResources cannot replace: those
// with set-up times, with lengths that are variables, or that must only be apart if their machines are the same.
func (c *census) findSetups() {
	all := c.findTurns()
	edges := make([][2]int32, len(all))
	var jobs []job
	numbers := map[job]int32{}
	for i, t := range all {
		for k, j := range t.jobs {
			if _, known := numbers[j]; !known {
				numbers[j] = int32(len(jobs))
				jobs = append(jobs, j)
			}
			edges[i][k] = numbers[j]
		}
	}
	for _, found := range clique.Find(edges, leastTasks, false) {
		own := make([]turns, len(found.Edges))
		for i, e := range found.Edges {
			own[i] = all[e]
		}
		members := make([]job, len(found.Nodes))
		for i, n := range found.Nodes {
			members[i] = jobs[n]
		}
		c.addResource(members, own)
	}
}

// addResource stretches each job by the gap that always follows it, and then by what is left of those before it.
func (c *census) addResource(jobs []job, all []turns) {
	after, before := map[job]int64{}, map[job]int64{}
	lower := func(least map[job]int64, j job, gap int64) {
		if known, is := least[j]; !is || gap < known {
			least[j] = gap
		}
	}
	for _, t := range all {
		for k, j := range t.jobs {
			lower(after, j, t.gaps[k])
		}
	}
	plain := true
	for _, t := range all {
		for k, j := range t.jobs {
			lower(before, t.jobs[1-k], t.gaps[k]-after[j])
			plain = plain && t.gaps[k] == after[j] && j == job{start: j.start}
		}
	}
	resource := &model.Cumulative{}
	var machines []model.Range
	for _, j := range jobs {
		start := model.Int{Scale: 1, Offset: -before[j], Var: j.start}
		length := model.Constant(before[j] + after[j])
		if j.length != model.One {
			length.Scale, length.Var = 1, j.length
		}
		if !c.fitsView(start) || !c.fitsView(length) || length.At(c.domains[length.Var].Min()) < 0 {
			return
		}
		resource.Starts = append(resource.Starts, start)
		resource.Lengths = append(resource.Lengths, length)
		resource.Demands = append(resource.Demands, model.Constant(1))
		machines = append(machines, c.domains[j.machine]...)
	}
	if capacity := model.Union(machines).Size(); !plain && capacity < int64(len(jobs)) {
		resource.Capacity = model.Constant(capacity)
		c.add(resource)
	}
}

func (c *census) findTurns() (all []turns) {
	var enforced []int32 // by literal: a sum that it enforces, from 1, and negative for the opposite
	for i, constraint := range c.live() {
		l, isLinear := constraint.Relation.(*model.Linear)
		if !isLinear || constraint.IsPlain() || len(l.Terms) < 2 || len(l.Terms) > 3 {
			continue
		}
		if enforced == nil {
			enforced = make([]int32, 2*len(c.views))
		}
		if enforcer, open := c.literal(constraint.Enforcer); open {
			enforced[enforcer] = i + 1
			if constraint.Reified {
				enforced[enforcer^1] = -i - 1
			}
		}
	}
	if enforced == nil {
		return nil
	}
	var comparisons []comparison
	for _, constraint := range c.live() {
		clause, is := constraint.Relation.(*model.Clause)
		if !is || !constraint.IsPlain() || len(clause.Lits) < 2 || len(clause.Lits) > 3 {
			continue
		}
		comparisons = comparisons[:0]
		for _, l := range clause.Lits {
			if m, open := c.literal(l); open && enforced[m] != 0 {
				comparisons = append(comparisons, c.comparisonAt(enforced[m]))
			}
		}
		if len(comparisons) < len(clause.Lits) {
			continue
		}
		if t, are := turnsOf(comparisons); are {
			all = append(all, t)
		}
	}
	return all
}

func (c *census) comparisonAt(signed int32) comparison {
	l := c.constraints[max(signed, -signed)-1].Relation.(*model.Linear)
	found := comparison{c.shortSum(l), l.Comparison}
	switch {
	case signed > 0:
	case l.Comparison == model.Equal:
		found.kind = model.Unequal
	case l.Comparison == model.Unequal:
		found.kind = model.Equal
	default:
		found.constant = -found.constant - 1
		for k := range found.terms {
			found.terms[k].Coef *= -1
		}
	}
	return found
}

// turnsOf reads a clause of two precedences, and perhaps of machines that differ.
func turnsOf(comparisons []comparison) (t turns, ok bool) {
	slices.SortStableFunc(comparisons, func(a, b comparison) int {
		return int(arith.Bit(a.kind != model.AtMost) - arith.Bit(b.kind != model.AtMost))
	})
	var earlier [2][]model.Var
	for k, order := range comparisons[:2] {
		if order.kind != model.AtMost || order.size < 2 || !order.hasUnits(order.size) || arith.Abs(order.constant) > model.ViewRange {
			return t, false
		}
		t.gaps[k] = -order.constant
		for _, term := range order.terms[:order.size] {
			if term.Coef > 0 {
				earlier[k] = append(earlier[k], term.Var)
			} else {
				t.jobs[1-k].start = term.Var
			}
		}
		if len(earlier[k]) != order.size-1 {
			return t, false
		}
	}
	for k, vars := range earlier {
		at := slices.Index(vars, t.jobs[k].start)
		if at < 0 || len(vars) == 1 && t.gaps[k] <= 0 {
			return t, false
		}
		if len(vars) == 2 {
			t.jobs[k].length = vars[1-at]
		}
	}
	if len(comparisons) == 2 {
		return t, true
	}
	// Any pairing of jobs and machines is sound. The one by order of declaration tends to make cliques.
	apart := comparisons[2]
	x, y := apart.terms[0], apart.terms[1]
	if (x.Var < y.Var) != (t.jobs[0].start < t.jobs[1].start) {
		x, y = y, x
	}
	t.jobs[0].machine, t.jobs[1].machine = x.Var, y.Var
	return t, apart.kind == model.Unequal && apart.hasUnits(2) && apart.constant == 0 && x.Coef != y.Coef
}
