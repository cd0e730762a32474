// Package presolve simplifies a FlatZinc model before it is posted. The model itself is left
// as it was read, so that the checker judges solutions against the original.
package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// View says that a variable equals Scale * Root + Offset, where Root is its own view.
type View struct {
	Scale, Offset int64
	Root          int32
}

// Reduced is a model with the same variables as the original and, once Values has completed
// them, the same solutions. It may have more constraints.
type Reduced struct {
	*flatzinc.Model
	// Views and Domains are by variable. Only the domains of roots count.
	Views   []View
	Domains []flatzinc.IntSet
	// Absorbed marks the constraints that the rest already enforces.
	Absorbed []bool
	// CostSums are the sums that make up the objective, and Exclusive the groups among their terms.
	CostSums  map[*flatzinc.Constraint]bool
	Exclusive []Group

	forked  bool
	removed []difference
}

// Run presolves a model whose constraints have been type-checked, in a few passes over it.
func Run(m *flatzinc.Model) *Reduced {
	n := len(m.Variables)
	r := &Reduced{Model: m, Views: make([]View, n), Domains: make([]flatzinc.IntSet, n), Absorbed: make([]bool, len(m.Constraints))}
	for i, v := range m.Variables {
		r.Views[i], r.Domains[i] = View{1, 0, int32(i)}, v.Domain
	}
	var reader Reader
	for i := range m.Constraints {
		r.Absorbed[i] = r.absorb(&reader, &m.Constraints[i])
	}
	r.resolveAll()
	// Resources count the uses of Booleans before any are merged, merging draws on the
	// all_differents, and the cost comes last, as it points at constraints.
	s := newSurvey(r)
	s.findResources()
	s.findAllDifferents()
	s.mergeComparisons()
	r.resolveAll()
	s.groupCost()
	return r
}

func (r *Reduced) resolveAll() {
	for i := range r.Views {
		r.resolve(int32(i))
	}
}

// add appends a constraint whose first arguments are arrays.
func (r *Reduced) add(name string, arrays [][]flatzinc.Expr, rest ...flatzinc.Expr) {
	if !r.forked {
		r.Model, r.forked = r.Fork(), true
	}
	m := r.Model
	c := flatzinc.Constraint{Name: name, Defines: flatzinc.NoVariable}
	for _, items := range arrays {
		c.Args = append(c.Args, m.NewArray(items))
	}
	c.Args = append(c.Args, rest...)
	m.Constraints, r.Absorbed = append(m.Constraints, c), append(r.Absorbed, false)
}

func variable(v int32) flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Var, Value: int64(v)} }

func (r *Reduced) absorb(reader *Reader, c *flatzinc.Constraint) bool {
	switch c.Name {
	case "bool2int", "bool_eq", "int_eq", "bool_not", "int_lin_eq":
		l := reader.Read(r.Model, c)
		return r.absorbEqual(r.shortSum(l.Terms, l.Constant))
	case "int_le", "int_lin_le":
		l := reader.Read(r.Model, c)
		return r.absorbAtMost(r.shortSum(l.Terms, l.Constant))
	case "set_in":
		return r.restrict(c.Args[0], r.Set(c.Args[1]))
	case "array_int_element":
		r.restrict(c.Args[2], SetOf(r.reachable(c.Args[0], r.Array(c.Args[1]))))
	}
	return false
}

// reachable reads only the entries in the index's declared domain: many calls may share a long array.
func (r *Reduced) reachable(index flatzinc.Expr, entries []flatzinc.Expr) (values []int64) {
	domain := flatzinc.IntSet{{Min: index.Value, Max: index.Value}}
	if index.Kind == flatzinc.Var {
		domain = r.Variables[index.Value].Domain
	}
	for _, span := range domain {
		for i := max(span.Min, 1); i <= min(span.Max, int64(len(entries))); i++ {
			values = append(values, entries[i-1].Value)
		}
	}
	return values
}

// SetOf sorts the values and returns them as a set.
func SetOf(values []int64) flatzinc.IntSet {
	slices.Sort(values)
	var set flatzinc.IntSet
	for _, v := range values {
		set = Extend(set, v, v)
	}
	return set
}

// Extend appends a range that starts no lower than the last one, joining the two if they touch.
func Extend(set flatzinc.IntSet, lo, hi int64) flatzinc.IntSet {
	switch n := len(set) - 1; {
	case lo > hi:
	case n >= 0 && lo-1 <= set[n].Max:
		set[n].Max = max(set[n].Max, hi)
	default:
		set = append(set, flatzinc.Range{Min: lo, Max: hi})
	}
	return set
}
