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

// Reduced is a model with the same solutions as the original.
type Reduced struct {
	*flatzinc.Model
	// Views and Domains are by variable. Only the domains of roots count.
	Views   []View
	Domains []flatzinc.IntSet
	// Absorbed marks the constraints that the views and domains already enforce.
	Absorbed []bool
}

// Run presolves a model whose constraints have been type-checked, in time linear in its size.
func Run(m *flatzinc.Model) *Reduced {
	r := &Reduced{m, make([]View, len(m.Variables)), make([]flatzinc.IntSet, len(m.Variables)), make([]bool, len(m.Constraints))}
	for i, v := range m.Variables {
		r.Views[i], r.Domains[i] = View{1, 0, int32(i)}, v.Domain
	}
	for i := range m.Constraints {
		r.Absorbed[i] = r.absorb(&m.Constraints[i])
	}
	for i := range r.Views {
		r.resolve(int32(i))
	}
	return r
}

var (
	one      = flatzinc.Expr{Kind: flatzinc.Int, Value: 1}
	minusOne = flatzinc.Expr{Kind: flatzinc.Int, Value: -1}
)

func (r *Reduced) absorb(c *flatzinc.Constraint) bool {
	difference := []flatzinc.Expr{one, minusOne}
	switch c.Name {
	case "bool2int", "bool_eq", "int_eq":
		return r.absorbEqual(r.shortSum(difference, c.Args, 0))
	case "bool_not":
		return r.absorbEqual(r.shortSum([]flatzinc.Expr{one, one}, c.Args, 1))
	case "int_lin_eq":
		return r.absorbEqual(r.shortSum(r.Array(c.Args[0]), r.Array(c.Args[1]), c.Args[2].Value))
	case "int_le":
		return r.absorbAtMost(r.shortSum(difference, c.Args, 0))
	case "int_lin_le":
		return r.absorbAtMost(r.shortSum(r.Array(c.Args[0]), r.Array(c.Args[1]), c.Args[2].Value))
	case "set_in":
		return r.restrict(c.Args[0], r.Set(c.Args[1]))
	case "array_int_element":
		r.restrict(c.Args[2], r.valuesOf(c.Args[1]))
	}
	return false
}

// valuesOf returns the elements of a constant array as a set.
func (r *Reduced) valuesOf(array flatzinc.Expr) flatzinc.IntSet {
	values := flatzinc.Values{Model: r.Model, Args: []flatzinc.Expr{array}}.Ints(0)
	slices.Sort(values)
	var set flatzinc.IntSet
	for _, v := range values {
		set = extend(set, v, v)
	}
	return set
}

// extend appends a range that starts no lower than the last one, joining the two if they touch.
func extend(set flatzinc.IntSet, lo, hi int64) flatzinc.IntSet {
	switch n := len(set) - 1; {
	case lo > hi:
	case n >= 0 && lo-1 <= set[n].Max:
		set[n].Max = max(set[n].Max, hi)
	default:
		set = append(set, flatzinc.Range{Min: lo, Max: hi})
	}
	return set
}
