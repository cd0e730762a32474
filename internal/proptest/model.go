package proptest

import (
	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
)

// AddBuiltins appends some random builtins.
func (g *Gen) AddBuiltins(count int64) {
	builtins := rapid.SampledFrom(flatzinc.Builtins())
	for range count {
		g.AddTyped(builtins.Draw(g.T, "builtin"))
	}
}

// Variables returns the variables so far that are Boolean, or those that are not.
func (g *Gen) Variables(isBool bool) []flatzinc.Expr {
	var vars []flatzinc.Expr
	for i, v := range g.Model.Variables {
		if v.Bool == isBool {
			vars = append(vars, flatzinc.Expr{Kind: flatzinc.Var, Value: int64(i)})
		}
	}
	return vars
}

// Puzzle builds a small, tightly constrained model, whose search has conflicts: sums, differences
// and disequalities over a few integers, and some builtins at random.
func (g *Gen) Puzzle() {
	vars := make([]flatzinc.Expr, g.Between(3, 5))
	for i := range vars {
		domain := model.IntSet{{Min: -1, Max: 2}}
		if g.OneIn(2) {
			domain = model.IntSet{{Min: -2, Max: -2}, {Min: 0, Max: 1}, {Min: 4, Max: 4}}
		}
		vars[i] = g.Variable(domain, false)
	}
	some := func() flatzinc.Expr { return rapid.SampledFrom(vars).Draw(g.T, "variable") }
	for range g.Between(1, 4) {
		switch n := g.Between(2, 3); g.Between(0, 2) {
		case 0:
			g.Add("int_lin_le", g.Consts(n, -3, 3), g.Array(n, some), g.Const(0, 4))
		case 1:
			g.Add("int_lin_ne", g.Consts(n, -1, 2), g.Array(n, some), g.Const(-1, 2))
		default:
			g.Add("int_lt_reif", some(), some(), g.Bool())
		}
	}
	if g.OneIn(2) { // an integer that is a bound literal of another
		above := g.Variable(model.IntSet{{Min: 0, Max: 1}}, true)
		g.Add("int_le_reif", g.Const(-1, 3), some(), above)
		g.Add("bool2int", above, g.Variable(model.IntSet{{Min: 0, Max: 1}}, false))
	}
	g.AddBuiltins(g.Between(0, 2))
}

// Optimize gives the model an objective, a weighted sum of its integers, and returns the
// best value among the solutions, if there is any. No constraint may be added afterwards.
func (g *Gen) Optimize() (best int64, found bool) {
	solutions := Solutions(g.Model, g.Checker())
	vars := g.Variables(false)
	coefs := g.Consts(int64(len(vars)), -9, 9)
	goal := flatzinc.Minimize + flatzinc.Goal(g.Between(0, 1))
	for _, solution := range solutions {
		var value int64
		for i, coef := range g.Model.Array(coefs) {
			value += coef.Value * solution.Of(vars[i])
		}
		if !found || value < best == (goal == flatzinc.Minimize) {
			best, found = value, true
		}
	}
	domain := model.IntSet{{Min: -1000, Max: 1000}}
	if g.OneIn(3) {
		domain = model.Unbounded
	}
	objective := g.Model.NewVariable(flatzinc.Variable{Name: "objective", Domain: domain})
	g.defineObjective(objective, coefs, vars, goal)
	return best, found
}

func (g *Gen) defineObjective(objective, coefs flatzinc.Expr, vars []flatzinc.Expr, goal flatzinc.Goal) {
	g.Add("int_lin_eq", g.Model.NewArray(append(g.Model.Array(coefs), Number(-1))), g.Model.NewArray(append(vars, objective)), Number(0))
	g.Model.Constraints[len(g.Model.Constraints)-1].Defines = int32(objective.Value)
	g.Model.Solve.Goal, g.Model.Solve.Objective = goal, objective
}

// Checker returns the checker of the model as it stands.
func (g *Gen) Checker() *flatzinc.Checker {
	checker, err := flatzinc.NewChecker(g.Model)
	if err != nil {
		g.Fatalf("the generator made a bad instance: %v", err)
	}
	return checker
}
