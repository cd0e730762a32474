package search_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

var alone = search.Options{Strategy: search.Fixed, Unaided: true}

// arrayOf returns "[f(0),...,f(n-1)]".
func arrayOf(n int, f func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = f(i)
	}
	return "[" + strings.Join(items, ",") + "]"
}

func namesOf(prefix string, n int) string {
	return arrayOf(n, func(i int) string { return fmt.Sprint(prefix, i) })
}

func inOrder(vars string) string {
	return "solve :: int_search(" + vars + ",input_order,indomain_min,complete)"
}

func annotatedQueens(n int) string {
	return strings.Replace(queens(n), "solve", inOrder(namesOf("q", n)), 1)
}

// pigeons puts one pigeon too many into n holes. Counting refutes it, and clauses hardly can.
func pigeons(n int) string {
	var text strings.Builder
	for i := range n * (n + 1) {
		fmt.Fprintf(&text, "var 0..1: x%d :: output_var;\n", i)
	}
	row := func(size, sign int, at func(i int) int) {
		coefs := arrayOf(size, func(int) string { return fmt.Sprint(sign) })
		vars := arrayOf(size, func(i int) string { return fmt.Sprint("x", at(i)) })
		fmt.Fprintf(&text, "constraint int_lin_le(%s,%s,%d);\n", coefs, vars, sign)
	}
	for pigeon := range n + 1 {
		row(n, -1, func(hole int) int { return pigeon*n + hole })
	}
	for hole := range n {
		row(n+1, 1, func(pigeon int) int { return pigeon*n + hole })
	}
	return text.String() + inOrder(namesOf("x", n*(n+1))) + " satisfy;\n"
}

// cover is a random covering knapsack, with its optimum by dynamic programming.
func cover(n int) (model string, optimum int64) {
	random := rand.New(rand.NewPCG(1, 0))
	need := 25 * n
	sizes, costs := make([]int, n), make([]int64, n)
	best := slices.Repeat([]int64{1 << 40}, need+1)
	best[0] = 0
	var text strings.Builder
	for i := range n {
		sizes[i] = 10 + random.IntN(90)
		costs[i] = 10 + random.Int64N(90)
		for left := need; left > 0; left-- {
			best[left] = min(best[left], best[max(left-sizes[i], 0)]+costs[i])
		}
		fmt.Fprintf(&text, "var 0..1: x%d :: output_var;\n", i)
	}
	fmt.Fprintf(&text, "var 0..%d: x%d;\n", 100*n, n)
	costs = append(costs, -1)
	fmt.Fprintf(&text, "constraint int_lin_le(%s,%s,%d);\n", arrayOf(n, func(i int) string { return fmt.Sprint(-sizes[i]) }), namesOf("x", n), -need)
	fmt.Fprintf(&text, "constraint int_lin_eq(%s,%s,0);\n", arrayOf(n+1, func(i int) string { return fmt.Sprint(costs[i]) }), namesOf("x", n+1))
	return fmt.Sprintf("%s%s minimize x%d;\n", &text, inOrder(namesOf("x", n)), n), best[need]
}

func sameSolution(a, b search.Solution) bool { return slices.Equal(a.Values, b.Values) }

func TestTheAnnotationDecidesTheFirstSolutionOfALongSearch(t *testing.T) {
	m := read(t, annotatedQueens(20))
	unaided, want := run(t, m, alone)
	aided, got := run(t, m, search.Options{})
	if len(got) != 1 || !slices.EqualFunc(got, want, sameSolution) {
		t.Errorf("got %v, want %v", got, want)
	}
	if aided.Statistics().Nodes <= unaided.Statistics().Nodes {
		t.Error("no other arm took part")
	}
}

func TestOtherArmsRefuteWhatTheAnnotationCannot(t *testing.T) {
	m := read(t, pigeons(14))
	for name, options := range map[string]search.Options{
		"default":          {},
		"fixed":            {Strategy: search.Fixed},
		"enumerating":      {Enumerate: true},
		"enumerating free": {Enumerate: true, Free: true},
	} {
		options.NodeLimit = endless
		if _, status := solve(t, m, options); status != search.Unsatisfiable {
			t.Errorf("%s: status %v", name, status)
		}
	}
}

func TestTheAnnotationLeadsAnOptimisationThatThePortfolioFinishes(t *testing.T) {
	text, optimum := cover(120)
	m := read(t, text)
	brief := alone
	brief.NodeLimit = 1000
	lead, _ := solve(t, m, brief)
	got, status := solve(t, m, search.Options{NodeLimit: endless})
	if len(lead) == 0 || !slices.EqualFunc(got[:len(lead)], lead, sameSolution) {
		t.Errorf("the first %d solutions are not the annotation's", len(lead))
	}
	if last := got[len(got)-1].Objective; status != search.Complete || last != optimum {
		t.Errorf("status %v with %d, want the optimum %d", status, last, optimum)
	}
}

func TestFixedSearchTakesEverySolutionFromTheAnnotation(t *testing.T) {
	text, _ := cover(30)
	m := read(t, text)
	want, _ := solve(t, m, alone)
	got, status := solve(t, m, search.Options{Strategy: search.Fixed})
	if status != search.Complete || !slices.EqualFunc(got, want, sameSolution) {
		t.Errorf("status %v after %d solutions, want the annotation's %d", status, len(got), len(want))
	}
}

func TestAFruitlessAnnotationBringsOneHint(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	hints := make(chan string, 2)
	solver, err := search.New(read(t, annotatedQueens(90)), search.Options{Warn: func(message string) {
		hints <- message
		cancel()
	}})
	if err != nil {
		t.Fatal(err)
	}
	solutions := slices.Collect(solver.Solutions(ctx))
	if len(solutions) > 0 || len(hints) != 1 || !strings.Contains(<-hints, "-f") {
		t.Errorf("%d solutions, and no single hint at -f", len(solutions))
	}
}
