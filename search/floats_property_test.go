package search_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

// The programs have integers in 0..topInteger, then floats, some of them without bounds.
const topInteger = 3

// inequality is coefs * x <= limit, in exact numbers. With a guard it is reified by that integer being positive.
type inequality struct {
	coefs []*big.Rat
	limit *big.Rat
	// strict and equal change the comparison.
	strict, equal bool
	guard         int
}

type program struct {
	integers, floats int
	// bounds is the magnitude of each float's two bounds, or nil.
	bounds []*big.Rat
	rows   []inequality
	cost   []*big.Rat
}

func decimal(digits, exponent int) *big.Rat {
	r, _ := new(big.Rat).SetString(fmt.Sprintf("%de%d", digits, exponent))
	return r
}

// randomProgram scales rows and columns by powers of ten of up to spread either way.
func randomProgram(r *rand.Rand, spread int) program {
	p := program{integers: r.IntN(4), floats: 1 + r.IntN(3)}
	power := func() int { return r.IntN(2*spread+1) - spread }
	units := make([]int, p.integers+p.floats)
	for j := p.integers; j < len(units); j++ {
		units[j] = power()
		p.bounds = append(p.bounds, []*big.Rat{nil, decimal(1+r.IntN(9), -units[j]), decimal(5, 2-units[j])}[r.IntN(3)])
	}
	sum := func(scale int) (coefs []*big.Rat) {
		for _, unit := range units {
			coefs = append(coefs, decimal([]int{0, 10, -10, r.IntN(61) - 30}[r.IntN(4)], unit+scale-1))
		}
		return coefs
	}
	p.cost = sum(0)
	for range 1 + r.IntN(5) {
		scale := max(power(), power()) + spread/2
		row := inequality{coefs: sum(scale), limit: decimal(r.IntN(13)*5-15, scale-1), equal: r.IntN(4) == 0, guard: -1}
		if !row.equal && p.integers > 0 && r.IntN(3) == 0 {
			row.guard = r.IntN(p.integers)
		}
		p.rows = append(p.rows, row)
	}
	return p
}

func (p program) String() string {
	var text, constraints strings.Builder
	var names []string
	for j := range p.integers {
		fmt.Fprintf(&text, "var 0..%d: i%d :: output_var; var float: x%[2]d; var bool: b%[2]d;\n", topInteger, j)
		fmt.Fprintf(&constraints, "constraint int2float(i%d, x%[1]d); constraint int_le_reif(1, i%[1]d, b%[1]d);\n", j)
	}
	for j, bound := range p.bounds {
		domain := "float"
		if bound != nil {
			domain = "-" + bound.FloatString(20) + ".." + bound.FloatString(20)
		}
		fmt.Fprintf(&text, "var %s: x%d;\n", domain, p.integers+j)
	}
	for j := range p.cost {
		names = append(names, fmt.Sprint("x", j))
	}
	list := func(coefs []*big.Rat) string {
		var items []string
		for _, coef := range coefs {
			items = append(items, coef.FloatString(20))
		}
		return strings.Join(items, ",")
	}
	variables := strings.Join(names, ",")
	for _, row := range p.rows {
		name, guard := "le", ""
		if row.equal {
			name = "eq"
		} else if row.guard >= 0 {
			name, guard = "le_reif", fmt.Sprint(",b", row.guard)
		}
		fmt.Fprintf(&constraints, "constraint float_lin_%s([%s],[%s],%s%s);\n", name, list(row.coefs), variables, row.limit.FloatString(20), guard)
	}
	return fmt.Sprintf("%svar float: cost;\n%sconstraint float_lin_eq([%s,-1.0],[%s,cost],0.0);\nsolve minimize cost;", &text, &constraints, list(p.cost), variables)
}

// combine returns a*first + b*second.
func combine(a *big.Rat, first inequality, b *big.Rat, second inequality) inequality {
	mix := func(x, y *big.Rat) *big.Rat {
		product := new(big.Rat).Mul(a, x)
		return product.Add(product, new(big.Rat).Mul(b, y))
	}
	sum := inequality{limit: mix(first.limit, second.limit), strict: first.strict || second.strict}
	for j := range first.coefs {
		sum.coefs = append(sum.coefs, mix(first.coefs[j], second.coefs[j]))
	}
	return sum
}

func (row inequality) reversed() inequality {
	return combine(big.NewRat(-1, 1), row, new(big.Rat), row)
}

// restricted returns the rows on the floats and, last, the cost, for some values of the integers.
func (p program) restricted(values []int) (rows []inequality) {
	fix := func(row inequality, cost int64) inequality {
		fixed := inequality{coefs: append(slices.Clone(row.coefs[p.integers:]), big.NewRat(cost, 1)), limit: new(big.Rat).Set(row.limit)}
		for j, value := range values {
			fixed.limit.Sub(fixed.limit, new(big.Rat).Mul(row.coefs[j], big.NewRat(int64(value), 1)))
		}
		return fixed
	}
	for _, row := range p.rows {
		fixed := fix(row, 0)
		if row.guard >= 0 && values[row.guard] == 0 {
			fixed = fixed.reversed()
			fixed.strict = true
		}
		rows = append(rows, fixed)
		if row.equal {
			rows = append(rows, fixed.reversed())
		}
	}
	for j, bound := range p.bounds {
		for _, sign := range []int64{1, -1} {
			coefs := slices.Repeat([]*big.Rat{new(big.Rat)}, p.floats+1)
			coefs[j] = big.NewRat(sign, 1)
			if bound != nil {
				rows = append(rows, inequality{coefs: coefs, limit: bound})
			}
		}
	}
	return append(rows, fix(inequality{coefs: p.cost, limit: new(big.Rat)}, -1))
}

// infimum is Fourier and Motzkin's elimination. Without a solution it is +Inf.
func infimum(rows []inequality, floats int) float64 {
	for j := range floats {
		var next []inequality
		for _, upper := range rows {
			if upper.coefs[j].Sign() == 0 {
				next = append(next, upper)
			}
			for _, lower := range rows {
				if upper.coefs[j].Sign() > 0 && lower.coefs[j].Sign() < 0 {
					next = append(next, combine(new(big.Rat).Neg(lower.coefs[j]), upper, upper.coefs[j], lower))
				}
			}
		}
		rows = next
	}
	least := math.Inf(-1)
	for _, row := range rows {
		switch coef := row.coefs[floats]; {
		case coef.Sign() != 0:
			bound, _ := new(big.Rat).Quo(row.limit, coef).Float64()
			least = max(least, bound)
		case row.limit.Sign() < 0 || row.limit.Sign() == 0 && row.strict:
			return math.Inf(1)
		}
	}
	return least
}

func (p program) optimum(values []int) float64 {
	if len(values) == p.integers {
		return infimum(p.restricted(values), p.floats)
	}
	best := math.Inf(1)
	for value := range topInteger + 1 {
		best = min(best, p.optimum(append(values, value)))
	}
	return best
}

// TestMixedProgramsAgainstRationals allows a solution that is better than any exact one, since the
// tolerance does, and a run without a proof. Both must be rare.
func TestMixedProgramsAgainstRationals(t *testing.T) {
	const programs, mostInexact = 400, 8
	for _, spread := range []int{0, 3} {
		inexact := 0
		for seed := range uint64(programs) {
			p := randomProgram(rand.New(rand.NewPCG(seed, uint64(spread))), spread)
			want := p.optimum(nil)
			solutions, status := solveFloats(t, p.String(), search.Options{NodeLimit: 2000})
			got := math.Inf(1)
			if status == search.Unbounded {
				got = math.Inf(-1)
			} else if len(solutions) > 0 {
				got = solutions[len(solutions)-1].FloatObjective
			}
			proved := status != search.Unknown && status != search.Satisfied
			switch {
			case proved && (got == want || math.Abs(got-want) <= 2e-6*max(1, math.Abs(got)) && !math.IsInf(got, 0)):
			case proved && (got > want || status == search.Unbounded):
				t.Fatalf("%v at %g, but the optimum is %g:\n%v", status, got, want, p)
			default:
				inexact++
				t.Logf("seed %d: %v at %g, and the optimum is %g", seed, status, got, want)
			}
		}
		if inexact > mostInexact {
			t.Errorf("%d of %d programs with a spread of %d are not solved exactly", inexact, programs, spread)
		}
	}
}
