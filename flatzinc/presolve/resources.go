package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
)

// leastTasks is the fewest tasks that make a resource.
const leastTasks = 4

// task occupies length units of time from the value of a root.
type task struct {
	length int64
	start  int32
}

// separation is a clause that one of two tasks ends before the other starts.
type separation struct {
	clause int32
	// before puts x first, and after y.
	before, after *difference
}

// findResources replaces cliques of separations by disjunctive. The two orders of a separation
// exclude each other, so the starts decide its Booleans: they can go if nothing else mentions
// them, and otherwise are each other's opposite.
func (s *survey) findResources() {
	separations := s.separations()
	if len(separations) >= leastTasks {
		uses := s.countUses()
		s.replaceCliques(slices.DeleteFunc(slices.Clone(separations), func(p separation) bool {
			const own = 2 // its definition, and the clause
			return uses[s.Views[p.before.control].Root] != own || uses[s.Views[p.after.control].Root] != own
		}))
	}
	for _, p := range separations {
		before, open := s.rise(p.before.control)
		if after, alsoOpen := s.rise(p.after.control); open && alsoOpen {
			s.Absorbed[p.clause] = s.join(before, after^1)
		}
	}
}

func (s *survey) replaceCliques(separations []separation) {
	edges := make([][2]int32, len(separations))
	var tasks []task
	numbers := map[task]int32{}
	for i, p := range separations {
		for k, t := range [...]task{{-p.before.value, p.before.x}, {p.after.value + 1, p.after.y}} {
			if _, known := numbers[t]; !known {
				numbers[t], tasks = int32(len(tasks)), append(tasks, t)
			}
			edges[i][k] = numbers[t]
		}
	}
	for _, c := range findCliques(edges, leastTasks, false) {
		var starts, lengths []flatzinc.Expr
		for _, n := range c.nodes {
			starts = append(starts, variable(tasks[n].start))
			lengths = append(lengths, flatzinc.Expr{Kind: flatzinc.Int, Value: tasks[n].length})
		}
		for _, e := range c.edges {
			s.remove(separations[e])
		}
		s.add("seapearl_disjunctive", [][]flatzinc.Expr{starts, lengths, slices.Repeat([]flatzinc.Expr{truth}, len(starts))}, truth)
	}
}

func (s *survey) separations() []separation {
	if len(s.clauses) == 0 || len(s.differences) == 0 {
		return nil
	}
	orders := make([]int32, 2*len(s.Variables)) // by literal: a precedence that it enforces, from 1
	for i := range s.differences {
		if d := &s.differences[i]; d.relation == AtMost && d.sign < 0 {
			orders[moveOf(s.Views[d.control], 1)] = int32(i + 1)
		}
	}
	var all []separation
	for _, c := range s.clauses {
		i, j := orders[c.conflict[0]^1], orders[c.conflict[1]^1]
		if i == 0 || j == 0 {
			continue
		}
		a, b := &s.differences[i-1], &s.differences[j-1]
		if a.negated {
			a, b = b, a
		}
		if a.x == b.x && a.y == b.y && !a.negated && a.value < 0 && b.negated && b.value >= 0 && s.isSmall(a.x) && s.isSmall(a.y) {
			all = append(all, separation{c.constraint, a, b})
		}
	}
	return all
}

// isSmall reports whether sums of a few values of a root stay far from overflow.
func (r *Reduced) isSmall(root int32) bool {
	d := r.Domains[root]
	return len(d) > 0 && max(arith.Abs(d[0].Min), arith.Abs(d[len(d)-1].Max)) < 1<<56
}

// countUses counts, by root and up to 3, its mentions in the constraints, outputs and solve item.
func (s *survey) countUses() []uint8 {
	const many = 3
	uses := make([]uint8, len(s.Variables))
	scans := map[int64]int{} // many constraints may share one long array
	var count func(items ...flatzinc.Expr)
	count = func(items ...flatzinc.Expr) {
		for _, e := range items {
			switch e.Kind {
			case flatzinc.Var:
				root := s.Views[e.Value].Root
				uses[root] = min(uses[root]+1, many)
			case flatzinc.Annotation:
				count(s.Call(e).Args...)
			case flatzinc.Array:
				const long = 16
				if inner := s.Array(e); len(inner) < long {
					count(inner...)
				} else if scans[e.Value]++; scans[e.Value] <= many {
					count(inner...)
				}
			default:
			}
		}
	}
	for i := range s.Constraints {
		if !s.Absorbed[i] {
			count(s.Constraints[i].Args...)
		}
	}
	count(s.Solve.Objective)
	count(s.Solve.Annotations...)
	for _, output := range s.Outputs {
		count(output.Value)
	}
	return uses
}

func (s *survey) remove(p separation) {
	if s.Absorbed[p.clause] {
		return
	}
	s.Absorbed[p.clause] = true
	for _, d := range [...]*difference{p.before, p.after} {
		s.Absorbed[d.constraint], s.removed = true, append(s.removed, *d)
		s.restrict(variable(d.control), flatzinc.IntSet{{}})
	}
}

// Values completes a solution, of which only the roots need have values.
func (r *Reduced) Values(values flatzinc.Assignment) flatzinc.Assignment {
	valueOf := func(v int32) int64 { return r.Views[v].Scale*values[r.Views[v].Root] + r.Views[v].Offset }
	for _, d := range r.removed {
		var holds int64
		if valueOf(d.x)-valueOf(d.y) <= d.value != d.negated {
			holds = 1
		}
		view := r.Views[d.control]
		values[view.Root] = (holds - view.Offset) / view.Scale
	}
	for v := range values {
		values[v] = valueOf(int32(v))
	}
	return values
}
