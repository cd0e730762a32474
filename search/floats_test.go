package search_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

func solveFloats(t *testing.T, text string, options search.Options) (solutions []search.Solution, status search.Status) {
	t.Helper()
	m, err := flatzinc.ReadText(t.Context(), "m", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	solver, err := search.New(m, options)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for solution := range solver.Solutions(ctx) {
		solutions = append(solutions, solution)
	}
	if err := cmp.Or(solver.Err(), ctx.Err()); err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return solutions, solver.Status()
}

const (
	twoIntegers = `var 0..5: a :: output_var; var 0..5: b :: output_var; var float: x; var float: y; var float: z;
		constraint int2float(a, x); constraint int2float(b, y);`
	threeFloats = "var -4.0..4.0: x :: output_var; var -4.0..4.0: y; var float: z;"
)

func TestCountsOfFloatModels(t *testing.T) {
	for text, want := range map[string]int{
		twoIntegers + "constraint float_lin_le([0.5, 1.25], [x, y], 3.6); constraint float_eq(z, 0.0);":                                      14,
		twoIntegers + "constraint float_lin_eq([0.1, 0.2], [x, y], 0.30000000000000004); constraint float_eq(z, x);":                         2,
		twoIntegers + "constraint float_lin_lt([0.1, 0.2], [x, y], 0.3); constraint float_max(x, y, z);":                                     4,
		twoIntegers + "constraint float_lin_eq([0.3333333333333333], [x], 1.0); constraint float_times(x, y, z);":                            6,
		twoIntegers + "constraint array_float_element(a, [0.5, 1.5, 2.5], z); constraint float_lt(y, z);":                                    6,
		twoIntegers + "constraint float_sqrt(x, z); constraint float_le(y, z);":                                                              13,
		twoIntegers + "constraint float_div(x, y, z); constraint float_ne(z, 1.0);":                                                          25,
		twoIntegers + "constraint float_exp(x, z); constraint array_var_float_element(b, [x, z], 1.0);":                                      2,
		threeFloats + "constraint float_times(x, x, 2.0);":                                                                                   2,
		threeFloats + "constraint float_abs(x, 1.5);":                                                                                        2,
		threeFloats + "constraint float_sin(x, 0.5);":                                                                                        3,
		threeFloats + "constraint float_cosh(x, 0.5);":                                                                                       0,
		threeFloats + "constraint float_lt(x, y); constraint float_le(y, x);":                                                                0,
		threeFloats + "constraint float_lt(0.0, x); constraint float_lt(x, 1e-7);":                                                           1,
		"var {0.5, 1.5, 2.25}: x :: output_var; var 1.0..2.0 union 2.1..3.0: y; constraint float_eq(x, y);":                                  2,
		threeFloats + "constraint float_plus(x, y, 4.0); constraint float_lt(x, 0.0);":                                                       0,
		"var float: x; var 0.0..2.0: y; constraint float_plus(x, y, 2.0); constraint float_lt(x, 0.0);":                                      0,
		"var float: x; var float: y; constraint float_lin_le([0.1, -0.3], [x, y], -1.0); constraint float_lin_le([-0.7, 2.1], [x, y], 0.0);": 0,
		"var float: x; var float: y; var float: z; constraint float_lt(x, y); constraint float_le(y, z); constraint float_le(z, x);":         0,
		"var 0.0..1.0: x :: output_var = 2.0;":                                                                                               0,
	} {
		solutions, status := solveFloats(t, text+"solve satisfy;", search.Options{Enumerate: true, NodeLimit: 10_000})
		if len(solutions) != want || status != search.Complete && status != search.Unsatisfiable {
			t.Errorf("%d solutions, %v, want %d:\n%s", len(solutions), status, want, text)
		}
	}
}

// TestCountsBesideAContinuousVariable has floats that follow from integers, in models that cannot be scaled.
func TestCountsBesideAContinuousVariable(t *testing.T) {
	const rest = "var 0.0..1.0: w; var float: v; constraint float_lin_le([1.0, -1.0], [w, v], 0.5); solve satisfy;"
	integers := func(domains ...string) (text string) {
		for i, domain := range domains {
			text += fmt.Sprintf("var %s: i%d :: output_var; var float: x%[2]d; constraint int2float(i%[2]d, x%[2]d);", domain, i)
		}
		return text
	}
	for name, c := range map[string]struct {
		text string
		want int
	}{
		"a big M that is all rounding": {integers("-1..0", "-3..-2", "0..2") + `var float: a; var float: q; var bool: b;
			constraint float_abs(x2, a); constraint float_div(x0, -4.0, q); constraint float_le_reif(a, 0.0, b); constraint int_le_reif(i1, 0, b);`, 4},
		"cuts from strict rows": {integers("-2..3", "1..3", "1..3") + `var float: a; var float: s; var float: e; var bool: b;
			constraint float_abs(x2, a); constraint float_lin_eq([1.1, 0.09, -1.0], [x2, x0, s], -0.7);
			constraint array_var_float_element(i0, [a, -10.9, x1], e); constraint float_ne(s, 3.17);
			constraint float_ne_reif(e, 2.0, b); constraint int_le_reif(i1, 0, b);`, 5},
		"a range lost in a sum": {integers("-1..1", "-1..2", "0..1") + `var -1e4..1e4: m; var -1e4..1e4: s; var -1e4..1e4: u; var float: l;
			var bool: b0; var bool: b1; var bool: b2; var bool: b3; constraint float_max(x2, x0, m);
			constraint float_lin_eq([1.6, -4.0, -1.0], [x0, x2, s], 0.7); constraint float_lin_eq([-0.1, -2.0, -1.0], [m, m, u], 1.0);
			constraint float_min(s, u, l); constraint float_lt_reif(s, 0.9, b0); constraint float_le_reif(s, -3.1, b1);
			constraint float_lt_reif(m, 0.0, b2); constraint float_ne_reif(u, -1.0, b3);
			constraint bool_lin_le([-1, -1, 2, 1], [b0, b1, b2, b3], 1);`, 24},
	} {
		solutions, status := solveFloats(t, c.text+rest, search.Options{Enumerate: true, NodeLimit: 10_000})
		if len(solutions) != c.want || status != search.Complete {
			t.Errorf("%s: %d solutions, %v, want %d", name, len(solutions), status, c.want)
		}
	}
}

func TestIntegersWithoutBoundsInFloatFunctions(t *testing.T) {
	const free = `var int: a; var int: b; var int: c; var float: x; var float: y; var float: z; var bool: below; var bool: above;
		constraint int2float(a, x); constraint int2float(b, y); constraint int2float(c, z);
		constraint float_le_imp(y, -0.5, below); constraint float_le_imp(0.5, y, above); constraint bool_clause([below, above], []);`
	for _, function := range []string{"float_div", "float_times", "float_max"} {
		text := free + "constraint " + function + "(x, y, z); solve satisfy;"
		if solutions, status := solveFloats(t, text, search.Options{NodeLimit: 1000}); len(solutions) == 0 {
			t.Errorf("%s: %v", function, status)
		}
	}
}

func TestOptimaOfFloatModels(t *testing.T) {
	const circle = threeFloats + `var float: p; var float: q; constraint float_times(x, x, p); constraint float_pow(y, 2.0, q);
		constraint float_lin_le([1.0, 1.0], [p, q], 1.0);`
	for text, want := range map[string]float64{
		twoIntegers + "constraint float_lin_eq([1.25, -0.5, -1.0], [x, y, z], 0.0); solve maximize z;":                                                                          6.25,
		circle + "constraint float_plus(x, y, z); solve maximize z;":                                                                                                            math.Sqrt2,
		circle + "constraint float_times(x, y, z); solve minimize z;":                                                                                                           -0.5,
		threeFloats + "constraint float_ln(x, y); constraint float_div(y, x, z); solve maximize z;":                                                                             1 / math.E,
		threeFloats + "constraint float_cos(x, y); constraint float_min(x, y, z); solve maximize z;":                                                                            0.7390851332,
		threeFloats + "constraint float_lt(x, 0.0); constraint float_times(10.0, x, z); solve maximize z;":                                                                      0,
		"var float: x; var 0..9: n; var float: y; constraint int2float(n, y); constraint float_lin_le([1.0, 1.0], [x, y], 7.5); constraint float_le(0.7, x); solve maximize n;": 6,
		"var float: x; constraint float_le(x, 1e12); solve maximize x;":                                                                                                         1e12,
		"var int: n; var float: x; var 100.5..infinity: y; constraint int2float(n, x); constraint float_sqrt(x, y); solve minimize n;":                                          10101,
		"var -1.797693134862316e+308..1.0: x; solve maximize x;":                                                                                                                1,
		"solve minimize 1.5;": 1.5,
	} {
		solutions, status := solveFloats(t, text, search.Options{NodeLimit: 100_000})
		if status != search.Complete {
			t.Errorf("%v:\n%s", status, text)
		} else if got := solutions[len(solutions)-1].FloatObjective; math.Abs(got-want) > 2e-6*max(1, math.Abs(want)) {
			t.Errorf("%g, want %g:\n%s", got, want, text)
		}
	}
}

func TestUnboundedOnlyWhenProved(t *testing.T) {
	const integers, floats = "var int: x; var int: y;", "var float: x; var float: y;"
	for text, want := range map[string]search.Status{
		integers + "constraint int_lin_eq([3, -7], [x, y], 1); solve maximize x;":                                           search.Unbounded,
		integers + "constraint int_lin_eq([2, -2], [x, y], 1); solve maximize x;":                                           search.Unsatisfiable,
		integers + "constraint int_lin_le([1, -1], [x, y], 0); constraint int_lin_le([1, 1], [x, y], 8); solve maximize x;": search.Complete,
		floats + "constraint float_lin_le([0.1, -0.3], [x, y], 1.0); solve maximize x;":                                     search.Unbounded,
		floats + "constraint float_le(x, y); constraint float_lin_le([1.0, -0.999999], [y, x], 1.0); solve maximize x;":     search.Complete,
	} {
		if _, status := solveFloats(t, text, search.Options{NodeLimit: 100_000}); status != want {
			t.Errorf("%v, want %v:\n%s", status, want, text)
		}
	}
}

// TestNoFalseProofOnFineNumbers has models whose best solutions rounding may hide. They need not be found.
func TestNoFalseProofOnFineNumbers(t *testing.T) {
	const wide, free = "var 0.0..1e12: x; var 0.0..1e12: y; var float: z;", "var float: x; var float: y; var float: z;"
	const third = "constraint float_times(0.333333333333, y, x); constraint float_lin_eq([1.0, -3.0, -1.0], [y, x, z], 0.0);"
	const nearly = "constraint float_lin_le([0.999999999999999, -1.0], [x, y], 0.0); constraint float_plus(y, z, x);"
	for text, reached := range map[string]float64{
		"var 1e-12..1e-10: x; var 1e-12..1e-10: y; constraint float_lt(x, y); solve maximize 1.0;":                              1,
		free + "constraint float_lt(0.0, x); constraint float_lt(x, 1e-10); solve maximize 1.0;":                                1,
		"var -30.0..-25.0: t; var float: p; constraint float_exp(t, p); constraint float_lt(0.0, p); solve maximize 1.0;":       1,
		wide + "constraint float_lin_le([1.0, -1.00000000001], [x, y], 0.0); constraint float_plus(y, z, x); solve maximize z;": 9,
		free + third + "constraint float_le(1.0, z); solve maximize 1.0;":                                                       1,
		wide + third + "solve maximize z;": 0.9,
		wide + "constraint float_lt(x, y); constraint float_lt(y, 1e-10); solve maximize 1.0;":                                      1,
		wide + "constraint float_lt(0.0, x); constraint float_times(1e-6, y, x); constraint float_lt(y, 1e-4); solve maximize 1.0;": 1,
		"var -99.0..-40.0: t; var 0.0..1.0: p; constraint float_exp(t, p); constraint float_lt(0.0, p); solve maximize 1.0;":        1,
		free + nearly + "constraint float_le(1.0, z); solve maximize 1.0;":                                                          1,
		"var 0.0..1e15: x; var 0.0..1e15: y; var float: z;" + nearly + "solve maximize z;":                                          0.9,
	} {
		solutions, status := solveFloats(t, text, search.Options{NodeLimit: 10_000})
		if status == search.Unsatisfiable || status == search.Complete && solutions[len(solutions)-1].FloatObjective < reached {
			t.Errorf("%v, but %g can be reached:\n%s", status, reached, text)
		}
	}
}
