package sets_test

import (
	"context"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// generator draws calls on a few sets, integers and Booleans, which they share.
type generator struct {
	*proptest.Gen
	sets, ints, bools []flatzinc.Expr
	values            func() model.IntSet
	number            func() flatzinc.Expr
}

func (g *generator) declare(v flatzinc.Variable, shown bool) flatzinc.Expr {
	v.Name = fmt.Sprint("x", len(g.Model.Variables))
	e := g.Model.NewVariable(v)
	if shown {
		g.Model.Outputs = append(g.Model.Outputs, flatzinc.Output{Name: v.Name, Value: e})
	}
	return e
}

// small is for brute force.
func small(gen *proptest.Gen) *generator {
	g := &generator{Gen: gen}
	g.values = func() model.IntSet {
		if g.OneIn(8) {
			return model.SetOf(-9, 0, 2, 20)
		}
		lo := g.Between(-1, 1)
		return g.Subset(lo, lo+3)
	}
	g.number = func() flatzinc.Expr { return g.Const(-2, 4) }
	for bits := int64(0); bits < 6 && len(g.sets) < 3; {
		universe := g.values()
		bits += universe.Size()
		g.sets = append(g.sets, g.declare(flatzinc.Variable{Set: true, Domain: universe}, !g.OneIn(4)))
	}
	lo := g.Between(-3, 2)
	g.ints = append(g.ints, g.declare(flatzinc.Variable{Domain: model.Union(append(g.Subset(lo, lo+3), model.Range{Min: 2, Max: 2}))}, true))
	g.bools = append(g.bools, g.declare(flatzinc.Variable{Bool: true}, true))
	return g
}

// roomy has universes that cells do not take apart, and shows all but the sets.
func roomy(gen *proptest.Gen) *generator {
	g := &generator{Gen: gen}
	g.values = func() model.IntSet { return model.Span(12*g.Between(-1, 0), 12*g.Between(1, 2)-1) }
	g.number = func() flatzinc.Expr { return proptest.Number(12*g.Between(0, 2) + g.Between(-1, 1)) }
	for range g.Between(1, 3) {
		g.sets = append(g.sets, g.declare(flatzinc.Variable{Set: true, Domain: g.values()}, false))
	}
	for range 2 {
		g.ints = append(g.ints, g.declare(flatzinc.Variable{Domain: model.SetOf(1, 2, g.Between(3, 24))}, true))
		g.bools = append(g.bools, g.declare(flatzinc.Variable{Bool: true}, true))
	}
	return g
}

func (g *generator) oneOf(variables []flatzinc.Expr, constant func() flatzinc.Expr) flatzinc.Expr {
	if g.OneIn(4) {
		return constant()
	}
	return rapid.SampledFrom(variables).Draw(g.T, "variable")
}

func (g *generator) argument(param flatzinc.Param) flatzinc.Expr {
	constantSet := func() flatzinc.Expr { return g.Model.NewSet(g.values()) }
	switch param {
	case flatzinc.VarSet:
		return g.oneOf(g.sets, constantSet)
	case flatzinc.VarSets:
		return g.Array(g.Between(0, 3), func() flatzinc.Expr { return g.argument(flatzinc.VarSet) })
	case flatzinc.ParSet:
		return constantSet()
	case flatzinc.ParSets:
		return g.Array(g.Between(0, 3), constantSet)
	case flatzinc.VarInt:
		return g.oneOf(g.ints, g.number)
	case flatzinc.VarBool:
		return g.oneOf(g.bools, func() flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Bool, Value: g.Between(0, 1)} })
	default:
		return g.number()
	}
}

// addCalls also measures some sets, which brings in the bounds on sizes.
func (g *generator) addCalls(count int64) {
	all := flatzinc.SetBuiltins()
	for range count {
		// Hashing the draw undoes its lean towards small numbers.
		p := all[rapid.Uint64().Draw(g.T, "predicate")*0x9e3779b97f4a7c15>>40%uint64(len(all))]
		var args []flatzinc.Expr
		for _, param := range p.Params {
			args = append(args, g.argument(param))
		}
		g.Add(p.Name, args...)
	}
	for _, s := range g.sets {
		if g.OneIn(3) {
			g.Add("set_card", s, g.oneOf(g.ints, func() flatzinc.Expr { return g.Const(1, 2) }))
		}
	}
}

// bruteForce returns the checker's solutions.
func (g *generator) bruteForce() []flatzinc.Assignment {
	checker := g.Checker()
	var solutions []flatzinc.Assignment
	var extend func(a flatzinc.Assignment, i int)
	extend = func(a flatzinc.Assignment, i int) {
		if i == len(g.Model.Variables) {
			if checker.Check(a) == nil {
				solutions = append(solutions, slices.Clone(a))
			}
			return
		}
		values := g.Model.Variables[i].Domain.AppendValues(nil)
		if !g.Model.Variables[i].Set {
			for _, a[i] = range values {
				extend(a, i+1)
			}
			return
		}
		for chosen := range 1 << len(values) {
			var members model.IntSet
			for k, v := range values {
				if chosen>>k&1 != 0 {
					members = members.Extend(v, v)
				}
			}
			extend(a.WithSet(flatzinc.Expr{Kind: flatzinc.Var, Value: int64(i)}, members), i+1)
		}
	}
	extend(make(flatzinc.Assignment, len(g.Model.Variables)), 0)
	return solutions
}

// solve returns what the solver finds, each solution of which it has held against the checker.
func solve(t proptest.Fataler, m *flatzinc.Model, options search.Options) []flatzinc.Assignment {
	solver, err := search.New(m, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	var solutions []flatzinc.Assignment
	for solution := range solver.Solutions(context.Background()) {
		solutions = append(solutions, solution.Values)
	}
	if err := solver.Err(); err != nil {
		t.Fatalf("%v", err)
	}
	return solutions
}

func (g *generator) printed(solutions []flatzinc.Assignment) []string {
	var texts []string
	for _, a := range solutions {
		texts = append(texts, string(g.Model.AppendSolution(nil, a)))
	}
	slices.Sort(texts)
	return texts
}

func (g *generator) requireSolutions(want []flatzinc.Assignment) {
	got := g.printed(solve(g, g.Model, search.Options{Enumerate: true}))
	if texts := slices.Compact(g.printed(want)); !slices.Equal(got, texts) {
		g.Fatalf("found %d solutions %q\nwant %d: %q", len(got), got, len(texts), texts)
	}
}
