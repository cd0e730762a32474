package search_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// newSymmetric writes a medium model that puts items into interchangeable bins, some of them apart.
func newSymmetric(seed uint64) (m *medium, text string) {
	const items, bins = 6, 4
	m = &medium{Rand: rand.New(rand.NewPCG(seed, 2))}
	for i := range items {
		m.free = append(m.free, m.declare(fmt.Sprint("1..", bins), quantity{values: []int64{1, 2, 3, bins}}))
		for _, other := range m.free[:i] {
			if m.oneIn(3) {
				m.post("int_ne(x%d,x%d)", m.free[i], other)
			}
		}
	}
	weights, capacity := m.numbers(items, 1, 3), m.between(3, 7)
	var used []int
	for bin := range int64(bins) {
		var inside []int
		for _, x := range m.free {
			b := m.flagOf(func(a flatzinc.Assignment) bool { return a[x] == bin+1 })
			m.post("int_eq_reif(x%d,%d,x%d) :: defines_var(x%[3]d)", x, bin+1, b)
			inside = append(inside, b+1)
		}
		m.post("int_lin_le(%s,%s,%d)", numbers(weights), names(inside), capacity)
		used = append(used, m.declare("0..1", quantity{compute: func(a flatzinc.Assignment) int64 { return arith.Bit(dot(weights, inside, a) > 0) }}))
		m.post("array_int_maximum(x%d,%s)", used[bin], names(inside))
	}
	goal, prices := "satisfy", m.numbers(bins, 1, m.between(1, 4))
	switch m.IntN(3) {
	case 0:
		cost := m.declare("1..9", quantity{compute: func(a flatzinc.Assignment) int64 { return slices.Max(a[:items]) }})
		m.post("array_int_maximum(x%d,%s)", cost, names(m.free))
		goal = fmt.Sprint("minimize x", cost)
	case 1:
		cost := m.declare("0..99", quantity{compute: func(a flatzinc.Assignment) int64 { return dot(prices, used, a) }})
		m.post("int_lin_eq(%s,%s,0)", numbers(append(slices.Clone(prices), -1)), names(append(slices.Clone(used), cost)))
		goal = fmt.Sprint("minimize x", cost)
	}
	annotation := fmt.Sprintf(":: int_search(%s,%s,%s) ", names(m.free), pick(m, variableChoices), pick(m, valueChoices[:len(valueChoices)-2]))
	return m, m.vars.String() + m.rules.String() + "solve " + pick(m, []string{"", annotation}) + goal + ";\n"
}

// eagerly keeps the first arm and the canonical one, which then need not wait.
func eagerly(armsOf func(*search.Solver, *engine.Worker) []*engine.Arm) func(*search.Solver, *engine.Worker) []*engine.Arm {
	return func(s *search.Solver, w *engine.Worker) []*engine.Arm {
		arms := armsOf(s, w)
		canonical := arms[slices.IndexFunc(arms, func(arm *engine.Arm) bool { return arm.Name == "canonical" })]
		canonical.Terms.HeadStart = engine.Span{}
		return []*engine.Arm{canonical, arms[0]}
	}
}

func TestMediumSymmetricModelsMatchBruteForce(t *testing.T) {
	turns := map[string]int64{}
	for seed := *mediumSeed; seed < *mediumSeed+*mediumCases/2; seed++ {
		m, text := newSymmetric(seed)
		w := truth{model: read(t, text), outputs: map[string]bool{}}
		m.solutions(w.model, w.add)
		w.race(t, eagerly((*search.Solver).FreeArms), search.Options{Workers: 1 + m.IntN(2)}, 1<<m.IntN(10), turns)
		w.race(t, eagerly((*search.Solver).FixedArms), search.Options{Workers: 1 + m.IntN(2)}, 1<<m.IntN(10), turns)
		if t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, text)
		}
	}
	t.Log(turns)
}
