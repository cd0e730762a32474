package derive

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// randomModel has three decisions, a table from two of them, and two variables that inequalities bound.
func randomModel(t *testing.T, random *rand.Rand) *structure.Structure {
	between := func(lo, hi int64) int64 { return lo + random.Int64N(hi-lo+1) }
	b := model.NewBuilder()
	xs, slacks := b.Ints("x", 3, 0, 2), b.Ints("slack", 2, between(-3, 0), between(1, 4))
	var rows [][]int64
	for key := range int64(9) {
		for range between(1, 20)/20 + min(between(0, 4), 1) {
			rows = append(rows, []int64{key / 3, key % 3, between(-1, 3)})
		}
	}
	b.Table(xs, rows)
	for range between(1, 4) {
		others := xs[random.IntN(3)].Times(between(-3, 3)).Plus(slacks[1].Times(between(0, 1)))
		b.Require(others.Le(slacks[random.IntN(2)].Times(between(-2, 3)).Offset(between(-2, 4))))
	}
	flag, paid := b.Bool("flag"), b.Int("paid", 0, 1)
	b.RequireIf(flag, paid.Eq(model.Const(between(0, 1))))
	b.RequireIf(flag.Not(), b.Count(xs, 1).Le(b.Count(xs, between(0, 2)).Offset(between(-1, 1))))
	chosen := b.Int("chosen", 0, 3)
	b.RequireIf(flag, chosen.Eq(xs[0].Plus(xs[1]).Offset(between(-1, 0))))
	b.RequireIf(flag.Not(), chosen.Eq(xs[2].Times(between(-1, 1)).Offset(1)))
	cost := b.Int("cost", -30, 30)
	b.Require(b.Max(slacks[0].Times(between(-1, 2)), xs[0]).Plus(paid).Minus(chosen).Plus(slacks[1].Times(between(-2, 2))).Le(cost))
	b.Minimize(cost)
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return structure.Of(compiled.Model)
}

// leastCost tries all values, and passes on each solution.
func leastCost(m *model.Model, found func(model.Assignment)) int64 {
	// due has the constraints by their last variable.
	due := make([][]*model.Constraint, len(m.Variables))
	for i := range m.Constraints {
		last := model.One
		for _, v := range m.Constraints[i].AppendVars(nil) {
			last = max(last, v)
		}
		due[last] = append(due[last], &m.Constraints[i])
	}
	var rules propagators.Rules
	meter, least := &post.Meter{Assignment: make(model.Assignment, len(m.Variables))}, int64(math.MaxInt64)
	var extend func(v model.Var)
	extend = func(v model.Var) {
		if int(v) == len(m.Variables) {
			found(meter.Assignment)
			least = min(least, meter.Of(m.Cost()))
			return
		}
	values:
		for _, meter.Assignment[v] = range m.Domain(v).AppendValues(nil) {
			for _, c := range due[v] {
				if propagators.Violation(meter, c, rules.Of(c.Relation)) > 0 {
					continue values
				}
			}
			extend(v + 1)
		}
	}
	extend(model.One)
	return least
}

func TestARestatedModelHasTheSameOptimumAndNoOtherSolutions(t *testing.T) {
	const cases = 100
	var byTables, byBounds, byCases int
	for seed := range uint64(cases) {
		m := randomModel(t, rand.New(rand.NewPCG(seed, 0)))
		restated := Functions(m)
		want := leastCost(m.Model, func(model.Assignment) {})
		got := leastCost(restated.Model, func(values model.Assignment) {
			if err := propagators.Check(m.Model, values[:len(m.Variables)]); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		})
		if got != want {
			t.Fatalf("seed %d: the least cost is %d, want %d", seed, got, want)
		}
		for _, c := range restated.Constraints {
			switch c.Relation.(type) {
			case *model.Matrix:
				byTables++
			case *model.Quotient:
				byBounds++
			case *model.Element:
				byCases++
			}
		}
	}
	if min(byTables, byBounds, byCases) < cases/10 {
		t.Errorf("only %d tables, %d rounded bounds and %d cases were restated", byTables, byBounds, byCases)
	}
}
