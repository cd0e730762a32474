package jump

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/propagators"
)

// measure returns 0 if a constraint holds, and else how far it is from that.
type measure func(*network, flatzinc.Values) int64

// measures has graded measures for some global constraints, and their scratch space.
// Any other constraint is just true or false.
type measures struct {
	byName map[string][]flatzinc.Predicate
	sorted []int64
	seen   []bool
	steps  []step
}

// step is a change in the use of a resource.
type step struct{ time, height int64 }

func newMeasures() *measures {
	m := &measures{byName: map[string][]flatzinc.Predicate{}}
	for _, p := range propagators.Predicates() {
		m.byName[p.Name] = append(m.byName[p.Name], p)
	}
	return m
}

func (m *measures) of(model *flatzinc.Model, c *flatzinc.Constraint) measure {
	overloads := m.byName[c.Name]
	holds := overloads[slices.IndexFunc(overloads, func(p flatzinc.Predicate) bool { return len(p.Params) == len(c.Args) })].Holds
	var grade measure
	switch c.Name {
	case allDifferent, "seapearl_all_different_except":
		return m.repeats
	case "seapearl_table_int", "seapearl_table_bool":
		if len(model.Array(c.Args[0])) > 0 {
			return nearestRow
		}
	case "seapearl_cumulative", "seapearl_disjunctive":
		grade = m.overload
	}
	ticks := checkTicks(model, c)
	// The definition has the last word, so a grade may overlook a corner case.
	return func(n *network, v flatzinc.Values) int64 {
		if grade != nil {
			if violation := grade(n, v); violation > 0 {
				return violation
			}
		}
		n.ticks += ticks
		return bit(!holds(v))
	}
}

// checkTicks estimates a run of a definition. Only a diagram's scans its constants.
func checkTicks(model *flatzinc.Model, c *flatzinc.Constraint) int64 {
	isVariable := func(e flatzinc.Expr) bool { return e.Kind == flatzinc.Var }
	ticks := len(c.Args)
	for _, e := range c.Args {
		if e.Kind == flatzinc.Array && (c.Name == "seapearl_mdd" || slices.ContainsFunc(model.Array(e), isVariable)) {
			ticks += len(model.Array(e)) / 2
		}
	}
	return int64(ticks)
}

const allDifferent = "seapearl_all_different"

// repeats counts the values that an earlier variable has too.
func (m *measures) repeats(n *network, v flatzinc.Values) (count int64) {
	m.sorted = m.sorted[:0]
	lo, hi := int64(arith.Huge), int64(-arith.Huge)
	for _, e := range v.Model.Array(v.Args[0]) {
		if value := v.Assignment.Of(e); len(v.Args) == 1 || !v.Set(1).Contains(value) {
			m.sorted, lo, hi = append(m.sorted, value), min(lo, value), max(hi, value)
		}
	}
	size := len(m.sorted)
	if n.ticks += int64(v.Len(0) >> 1); size == 0 || gap(hi, lo) > int64(64*size) {
		n.ticks += int64(3 * size)
		slices.Sort(m.sorted)
		return int64(size - len(slices.Compact(m.sorted)))
	}
	m.seen = append(m.seen[:0], make([]bool, hi-lo+1)...)
	for _, value := range m.sorted {
		count, m.seen[value-lo] = count+bit(m.seen[value-lo]), true
	}
	return count
}

// nearestRow counts the variables that must change to match a row of a table.
func nearestRow(n *network, v flatzinc.Values) int64 {
	vars, cells := v.Model.Array(v.Args[0]), v.Model.Array(v.Args[1])
	least := len(vars)
	for ; least > 0 && len(cells) >= len(vars); cells = cells[len(vars):] {
		differing, k := 0, 0
		for ; k < len(vars) && differing < least; k++ {
			differing += int(bit(v.Assignment.Of(vars[k]) != cells[k].Value))
		}
		least, n.ticks = differing, n.ticks+int64(1+k>>3)
	}
	return int64(least)
}

// overload is the area by which tasks exceed their resource.
func (m *measures) overload(n *network, v flatzinc.Values) (area int64) {
	capacity := int64(1)
	if v.Args[3].Kind != flatzinc.Bool { // a disjunctive has its strictness there
		capacity = v.Int(3)
	}
	m.steps = m.steps[:0]
	for i := range v.Len(0) {
		if start, length, height := v.At(0, i), v.At(1, i), v.At(2, i); length > 0 && height > 0 {
			m.steps = append(m.steps, step{start, height}, step{arith.Add(start, length), -height})
		}
	}
	n.ticks += int64(5 * len(m.steps))
	slices.SortFunc(m.steps, func(a, b step) int { return cmp.Compare(a.time, b.time) })
	var height int64
	for i := 0; i+1 < len(m.steps); i++ {
		if height = arith.Add(height, m.steps[i].height); height > capacity {
			area = arith.Add(area, arith.Mul(gap(height, capacity), gap(m.steps[i+1].time, m.steps[i].time)))
		}
	}
	return area
}
