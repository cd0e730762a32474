package numbers_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers"
	"github.com/seapearl/seapearl-go/search"
)

func variables(g *proptest.Gen, n, lo, hi int64) func() flatzinc.Expr {
	vars := make([]flatzinc.Expr, n)
	for i := range vars {
		vars[i] = g.Variable(model.Span(lo, hi), lo == 0 && hi == 1)
	}
	return func() flatzinc.Expr { return rapid.SampledFrom(vars).Draw(g.T, "variable") }
}

// Only the checked build takes domains as small as these for wide.
func TestClusters(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := g.Between(-6, 1)
		some := variables(g, 3, lo, lo+7)
		operand := func() flatzinc.Expr {
			if g.OneIn(4) {
				return g.Int(-3, 4)
			}
			return some()
		}
		for range g.Between(1, 4) {
			switch n := g.Between(1, 3); g.Between(0, 5) {
			case 0:
				name := rapid.SampledFrom([]string{"int_lin_eq", "int_lin_le", "int_lin_ne"}).Draw(g.T, "name")
				g.Add(name, g.Consts(n, -7, 7), g.Array(n, some), g.Const(-9, 9))
			case 1:
				name := rapid.SampledFrom([]string{"int_lin_eq_reif", "int_lin_le_reif", "int_lin_ne_imp"}).Draw(g.T, "name")
				g.Add(name, g.Consts(n, -3, 3), g.Array(n, some), g.Const(-3, 3), g.Bool())
				g.Add("bool_clause", g.Array(g.Between(1, 2), g.Bool), g.Array(g.Between(0, 1), g.Bool))
			case 2:
				g.Add("array_var_int_element", operand(), g.Array(n, operand), operand())
			case 3:
				g.Add("int_abs", operand(), operand())
			default:
				name := rapid.SampledFrom([]string{"int_times", "int_div", "int_mod", "int_max", "int_pow"}).Draw(g.T, "name")
				g.Add(name, operand(), operand(), operand())
			}
		}
	})
}

func TestClustersOfHugeValues(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		values := rapid.SampledFrom([]int64{0, 1, -1, 2, -3, 1 << 31, -1 << 31, 1 << 61, model.MaxInt, -model.MaxInt, model.MaxInt - 1})
		vars := make([]flatzinc.Expr, 3)
		for i := range vars {
			vars[i] = g.Variable(model.SetOf(rapid.SliceOfN(values, 2, 5).Draw(g.T, "values")...), false)
		}
		some := func() flatzinc.Expr { return rapid.SampledFrom(vars).Draw(g.T, "variable") }
		number := func() flatzinc.Expr { return proptest.Number(values.Draw(g.T, "number")) }
		g.Add(rapid.SampledFrom([]string{"int_times", "int_div", "int_mod", "int_max"}).Draw(g.T, "name"), some(), some(), some())
		g.Add(rapid.SampledFrom([]string{"int_lin_eq_reif", "int_lin_le_reif"}).Draw(g.T, "name"), g.Array(2, number), g.Array(2, some), number(), g.Bool())
	})
}

func TestExclusiveOrs(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		some := variables(g, g.Between(4, 8), 0, 1)
		for range g.Between(2, 5) {
			switch g.Between(0, 3) {
			case 0:
				name := rapid.SampledFrom([]string{"bool_xor", "bool_eq_reif", "bool_le_reif"}).Draw(g.T, "name")
				g.Add(name, some(), some(), some())
			case 1:
				g.Add("array_bool_xor_imp", g.Array(g.Between(0, 4), some), g.Bool())
			default:
				g.Add("array_bool_xor", g.Array(g.Between(1, 5), some))
			}
		}
	})
}

func TestCongruences(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		modulus, lo := g.Between(2, 9), g.Between(-2, 0)
		some := variables(g, 3, lo, g.Between(1, 2)+1)
		for range g.Between(2, 3) {
			terms, coefs := []flatzinc.Expr{some(), some(), some()}, g.Model.Array(g.Consts(3, -3, 3))
			last, coef := model.Span(-1, 1), modulus
			if g.OneIn(2) {
				last, coef = model.SetOf(1-modulus, 1, 1+modulus), 1
			}
			terms = append(terms, g.Variable(last, false))
			g.Model.Variables[terms[3].Value].Introduced = g.OneIn(2)
			g.Add("int_lin_eq", g.Model.NewArray(append(coefs[:3:3], proptest.Number(coef))), g.Model.NewArray(terms), g.Const(-2, 2))
		}
		if g.OneIn(2) {
			g.Add("int_mod", some(), proptest.Number(modulus), some())
		}
	})
}

// lights asks for each cell of a grid to be toggled once, modulo a number.
func lights(n, modulus int) string {
	var vars, rules strings.Builder
	for cell := range n * n {
		fmt.Fprintf(&vars, "var 0..%d: x%d; var 0..99: s%[2]d :: var_is_introduced;", modulus-1, cell)
		coefs, terms := "-1", fmt.Sprint("s", cell)
		for other := range n * n {
			if rows, columns := cell/n-other/n, cell%n-other%n; rows*rows+columns*columns <= 1 {
				coefs += ",1"
				terms += fmt.Sprint(",x", other)
			}
		}
		fmt.Fprintf(&rules, "constraint int_lin_eq([%s],[%s],0); constraint int_mod(s%d,%d,1);", coefs, terms, cell, modulus)
	}
	return vars.String() + rules.String()
}

// successors asks each of some times to come before another.
func successors(n int) string {
	var vars, rules strings.Builder
	times := "t0"
	for i := 1; i < n; i++ {
		times += fmt.Sprint(",t", i)
	}
	for i := range n {
		fmt.Fprintf(&vars, "var 0..1000000000: t%d; var 0..1000000000: u%[1]d; var 1..%d: next%[1]d;", i, n)
		fmt.Fprintf(&rules, "constraint array_var_int_element(next%d,[%s],u%[1]d); constraint int_lt(t%[1]d,u%[1]d);", i, times)
	}
	return vars.String() + rules.String()
}

func TestRunaways(t *testing.T) {
	numbers.InspectAlways(t)
	proptest.Check(t, func(g *proptest.Gen) {
		lo := g.Between(-4, 0)
		some := variables(g, 3, lo, lo+6)
		for range g.Between(2, 4) {
			switch g.Between(0, 5) {
			case 0:
				g.Add("array_var_int_element", g.Int(1, 2), g.Array(2, some), some())
			case 1:
				g.Add(rapid.SampledFrom([]string{"int_max", "int_min"}).Draw(g.T, "name"), some(), some(), some())
			case 2:
				g.Add("int_div", some(), g.Const(1, 2), some())
			case 3:
				g.Add("int_lin_le_reif", g.Consts(3, -2, 2), g.Array(3, some), g.Const(-2, 1), g.Bool())
			default:
				coefs := []flatzinc.Expr{g.Const(1, 2), g.Const(-2, -1)}
				g.Add("int_lin_le_imp", g.Model.NewArray(coefs), g.Array(2, some), g.Const(-2, 0), g.Bool())
			}
		}
	})
}

func TestWhatBoundsCannotFinish(t *testing.T) {
	const xyz = "var 0..1000000000: x; var 0..1000000000: y; var 0..1000000000: z; "
	for name, c := range map[string]struct {
		text     string
		solvable bool
	}{
		"bezout":     {xyz + "constraint int_lin_eq([1000003,-618041],[x,y],1);", true},
		"parity":     {"var int: x; var int: y; var int: z; constraint int_lin_eq([1,-2],[x,y],0); constraint int_lin_eq([1,-2],[x,z],1);", false},
		"remainders": {xyz + "constraint int_mod(x,4,0); constraint int_mod(x,6,3);", false},
		"chinese":    {xyz + "constraint int_mod(x,10007,3); constraint int_mod(x,10009,77);", true},
		"product":    {xyz + "constraint int_times(x,y,z); constraint int_le(1,y); constraint int_lt(z,x);", false},
		"quotient":   {xyz + "constraint int_div(x,2,y); constraint int_lin_le([1,-2],[x,y],-1);", false},
		"element":    {xyz + "var 1..2: i; constraint array_var_int_element(i,[x,y],z); constraint int_lt(z,x); constraint int_lt(z,y);", false},
		"maximum":    {xyz + "constraint int_max(x,y,z); constraint int_lt(x,z); constraint int_lt(y,z);", false},
		"prime":      {"var 2..2000000000: x; var 2..2000000000: y; constraint int_times(x,y,2305843009213693951);", false},
		"factors":    {xyz + "constraint int_times(x,y,699999956899999937);", true},
		"square":     {xyz + "var int: s; constraint int_times(x,x,s); constraint int_mod(s,3,2);", false},
		"successors": {successors(40), false},
		"squares": {xyz + "var 0..1000000000000000000: s; var 0..1000000000000000000: t;" +
			"constraint int_times(x,x,s); constraint int_times(y,y,t); constraint int_lin_eq([1,-1],[s,t],1000000007);", true},
		"lights":   {lights(25, 2), true},
		"lights 6": {lights(12, 6), true},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := flatzinc.ReadText(t.Context(), name, strings.NewReader(c.text+"solve satisfy;"))
			if err != nil {
				t.Fatal(err)
			}
			trial, err := search.Measure(t.Context(), search.Instance{Model: m}, search.Options{NodeLimit: 10_000})
			if err != nil || !trial.Finished || len(trial.Improvements) > 0 != c.solvable {
				t.Errorf("finished: %t, %d solutions, error %v", trial.Finished, len(trial.Improvements), err)
			}
		})
	}
}

func TestFactorings(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := g.Between(-3, 1)
		x, y := g.Variable(model.Span(lo, lo+4), false), g.Variable(model.Span(-1, 3), false)
		z := g.Variable(model.Span(-4, 16), false)
		if g.OneIn(2) {
			g.Add("int_times", x, y, z)
			g.Add("int_lin_eq", g.Consts(3, -3, 3), g.Model.NewArray([]flatzinc.Expr{z, x, y}), g.Const(-6, 6))
			return
		}
		square := g.Variable(model.Span(0, 9), false)
		g.Add("int_times", x, x, z)
		g.Add("int_pow", y, proptest.Number(2), square)
		coefs := []flatzinc.Expr{proptest.Number(1), g.Const(-2, 1), g.Const(-1, 1)}
		g.Add(rapid.SampledFrom([]string{"int_lin_eq", "int_lin_le"}).Draw(g.T, "name"),
			g.Model.NewArray(coefs), g.Model.NewArray([]flatzinc.Expr{z, square, x}), g.Const(-6, 6))
	})
}

func TestParitiesOfDistancesAndPermutations(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		lo := g.Between(-2, 1)
		xs := g.Array(4, func() flatzinc.Expr { return g.Variable(model.Span(lo, lo+3+g.Between(0, 7)/7), false) })
		size := g.Variable(model.Span(0, 4), false)
		g.Add("seapearl_all_different", xs)
		g.Add("int_abs", g.Model.Array(xs)[0], size)
		terms := append([]flatzinc.Expr{size}, g.Model.Array(xs)[1:]...)
		g.Add("int_lin_eq", g.Array(4, func() flatzinc.Expr { return proptest.Number(2*g.Between(-1, 1) + 1) }), g.Model.NewArray(terms), g.Const(-3, 6))
	})
}
