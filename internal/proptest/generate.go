// Package proptest is the one test harness for all constraints. A test supplies a generator
// of small instances; the harness holds the solver against the constraints' plain definitions.
package proptest

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// maxAssignments bounds the search space of an instance, which is enumerated.
const maxAssignments = 3000

// Gen builds one random instance.
type Gen struct {
	*rapid.T
	Model *flatzinc.Model
	space int
}

// NewGen returns a generator with an empty model.
func NewGen(t *rapid.T) *Gen { return &Gen{t, &flatzinc.Model{File: "generated"}, 1} }

// Between draws a number from lo to hi.
func (g *Gen) Between(lo, hi int64) int64 { return rapid.Int64Range(lo, hi).Draw(g.T, "n") }

// OneIn is true about once in n draws.
func (g *Gen) OneIn(n int) bool {
	return rapid.Uint64().Draw(g.T, "coin")*0x9e3779b97f4a7c15>>40%uint64(n) == 1
}

// Number returns a constant.
func Number(k int64) flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Int, Value: k} }

// Const draws a constant from lo to hi.
func (g *Gen) Const(lo, hi int64) flatzinc.Expr { return Number(g.Between(lo, hi)) }

// Subset draws a subset of lo..hi, which may be empty.
func (g *Gen) Subset(lo, hi int64) model.IntSet {
	var set model.IntSet
	for v := lo; v <= hi; v++ {
		if g.OneIn(3) {
			continue
		}
		if n := len(set) - 1; n >= 0 && set[n].Max == v-1 {
			set[n].Max = v
		} else {
			set = append(set, model.Range{Min: v, Max: v})
		}
	}
	return set
}

// Set draws a constant subset of lo..hi.
func (g *Gen) Set(lo, hi int64) flatzinc.Expr { return g.Model.NewSet(g.Subset(lo, hi)) }

// Int draws an integer within lo..hi, a narrow range: a new variable, perhaps with holes,
// one that is already in use, or a constant. Once the instance is large it adds no variable.
func (g *Gen) Int(lo, hi int64) flatzinc.Expr { return g.draw(lo, hi, false) }

// Bool draws a Boolean in the same way.
func (g *Gen) Bool() flatzinc.Expr { return g.draw(0, 1, true) }

func (g *Gen) draw(lo, hi int64, isBool bool) flatzinc.Expr {
	domain := model.IntSet{{Min: lo, Max: hi}}
	if !isBool && g.OneIn(3) {
		domain = g.Subset(lo, hi)
	} else if !isBool && g.OneIn(3) {
		domain[0].Min = g.Between(lo, hi)
		domain[0].Max = g.Between(domain[0].Min, hi)
	}
	size := int(domain.Size())
	if full := g.space*size > maxAssignments; size == 0 || full || g.OneIn(6) {
		var fitting []int
		for i, v := range g.Model.Variables {
			if v.Bool == isBool && v.Domain[0].Min >= lo && v.Domain[len(v.Domain)-1].Max <= hi {
				fitting = append(fitting, i)
			}
		}
		if len(fitting) > 0 && !g.OneIn(3) {
			return flatzinc.Expr{Kind: flatzinc.Var, Value: int64(rapid.SampledFrom(fitting).Draw(g.T, "reused"))}
		}
		if isBool {
			return flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)}
		}
		return g.Const(lo, hi)
	}
	return g.Variable(domain, isBool)
}

// Variable adds a variable with exactly the given, non-empty domain.
func (g *Gen) Variable(domain model.IntSet, isBool bool) flatzinc.Expr {
	g.space *= int(domain.Size())
	return g.Model.NewVariable(flatzinc.Variable{Name: fmt.Sprint("x", len(g.Model.Variables)), Domain: domain, Bool: isBool})
}

// Array returns an array of n items, each drawn by the function.
func (g *Gen) Array(n int64, item func() flatzinc.Expr) flatzinc.Expr {
	items := make([]flatzinc.Expr, n)
	for i := range items {
		items[i] = item()
	}
	return g.Model.NewArray(items)
}

// Ints draws an array of n integers within lo..hi.
func (g *Gen) Ints(n, lo, hi int64) flatzinc.Expr {
	return g.Array(n, func() flatzinc.Expr { return g.Int(lo, hi) })
}

// Consts draws an array of n constants from lo to hi.
func (g *Gen) Consts(n, lo, hi int64) flatzinc.Expr {
	return g.Array(n, func() flatzinc.Expr { return g.Const(lo, hi) })
}

// Add appends a constraint, with a random strength annotation.
func (g *Gen) Add(name string, args ...flatzinc.Expr) {
	g.Model.Constraints = append(g.Model.Constraints, flatzinc.Constraint{
		Name: name, Args: args, Defines: flatzinc.NoVariable,
		Strength: model.Strength(g.Between(int64(model.DefaultStrength), int64(model.DomainStrength))),
	})
}

// AddTyped appends a call of a predicate with small arguments drawn from their types alone.
// All its arrays have one length.
func (g *Gen) AddTyped(p flatzinc.Predicate) {
	n := g.Between(0, 4)
	parBool := func() flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)} }
	parSet := func() flatzinc.Expr { return g.Set(-3, 4) }
	draws := map[flatzinc.Param]func() flatzinc.Expr{
		flatzinc.ParInt:   func() flatzinc.Expr { return g.Const(-4, 5) },
		flatzinc.ParBool:  parBool,
		flatzinc.ParSet:   parSet,
		flatzinc.VarInt:   func() flatzinc.Expr { return g.Int(-4, 5) },
		flatzinc.VarBool:  g.Bool,
		flatzinc.ParInts:  func() flatzinc.Expr { return g.Consts(n, -3, 4) },
		flatzinc.ParBools: func() flatzinc.Expr { return g.Array(n, parBool) },
		flatzinc.ParSets:  func() flatzinc.Expr { return g.Array(n, parSet) },
		flatzinc.VarInts:  func() flatzinc.Expr { return g.Ints(n, -2, 2) },
		flatzinc.VarBools: func() flatzinc.Expr { return g.Array(n, g.Bool) },
	}
	args := make([]flatzinc.Expr, len(p.Params))
	for i, param := range p.Params {
		args[i] = draws[param]()
	}
	g.Add(p.Name, args...)
}

// String shows the instance in a form close to FlatZinc.
func (g *Gen) String() string {
	var text strings.Builder
	for _, v := range g.Model.Variables {
		fmt.Fprintf(&text, "var %v: %s;\n", v.Domain, v.Name)
	}
	for _, c := range g.Model.Constraints {
		fmt.Fprintf(&text, "constraint %s(%s) :: strength(%d);\n", c.Name, g.show(c.Args), c.Strength)
	}
	return text.String()
}

func (g *Gen) show(items []flatzinc.Expr) string {
	shown := make([]string, len(items))
	for i, e := range items {
		switch e.Kind {
		case flatzinc.Var:
			shown[i] = g.Model.Variables[e.Value].Name
		case flatzinc.Array:
			shown[i] = "[" + g.show(g.Model.Array(e)) + "]"
		case flatzinc.Set:
			shown[i] = fmt.Sprint(g.Model.Set(e))
		default:
			shown[i] = fmt.Sprint(e.Value)
		}
	}
	return strings.Join(shown, ", ")
}

// Solutions lists a small model's solutions by brute force, in lexicographic order.
func Solutions(m *flatzinc.Model, checker *flatzinc.Checker) []flatzinc.Assignment {
	return assignments(m, func(candidate flatzinc.Assignment) bool { return checker.Check(candidate) == nil })
}

func assignments(m *flatzinc.Model, keep func(flatzinc.Assignment) bool) []flatzinc.Assignment {
	domains := make([][]int64, len(m.Variables))
	for i, v := range m.Variables {
		domains[i] = v.Domain.AppendValues(nil)
	}
	var solutions []flatzinc.Assignment
	candidate := make(flatzinc.Assignment, len(domains))
	var extend func(int)
	extend = func(i int) {
		if i == len(domains) {
			if keep(candidate) {
				solutions = append(solutions, slices.Clone(candidate))
			}
			return
		}
		for _, candidate[i] = range domains[i] {
			extend(i + 1)
		}
	}
	extend(0)
	return solutions
}
