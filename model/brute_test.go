package model_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// point has a value for each variable of a twin.
type point []int64

// number is an expression with its value at any point, which owes nothing to package model.
type number struct {
	expr model.Expr
	at   func(point) int64
}

type boolean struct {
	on model.Bool
	at func(point) bool
}

// twin builds a small random model, and beside it the same in plain Go.
type twin struct {
	*rapid.T
	b       *model.Builder
	domains [][]int64
	ints    []number
	bools   []boolean
	rules   []func(point) bool
	// shown are what two solutions are compared by.
	shown []number
}

// maxInts and maxBools keep brute force quick, and make variables repeat.
const maxInts, maxBools = 4, 2

func forTwins(t *testing.T, property func(*twin)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) { property(&twin{T: t, b: model.NewBuilder()}) })
}

func (w *twin) between(lo, hi int64) int64 { return rapid.Int64Range(lo, hi).Draw(w.T, "number") }

func (w *twin) oneIn(n int64) bool { return w.between(1, n) == n }

func several[T any](n int64, draw func() T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = draw()
	}
	return items
}

func (w *twin) constants(n, lo, hi int64) []int64 {
	return several(n, func() int64 { return w.between(lo, hi) })
}

func (w *twin) rows(n, width, lo, hi int64) [][]int64 {
	return several(n, func() []int64 { return w.constants(width, lo, hi) })
}

func (w *twin) declared(e model.Expr, domain []int64) number {
	position := len(w.domains)
	x := number{e, func(p point) int64 { return p[position] }}
	w.domains = append(w.domains, domain)
	w.shown = append(w.shown, x)
	return x
}

// variable is mostly a new one over lo..hi, at times with holes.
func (w *twin) variable(lo, hi int64) number {
	if len(w.ints) == maxInts || len(w.ints) > 0 && w.oneIn(8) {
		return w.ints[w.between(0, int64(len(w.ints)-1))]
	}
	var x number
	if w.oneIn(4) {
		values := w.constants(3, lo, hi)
		x = w.declared(w.b.IntIn("", values...), slices.Compact(slices.Sorted(slices.Values(values))))
	} else {
		x = w.declared(w.b.Int("", lo, hi), upTo(lo, hi))
	}
	w.ints = append(w.ints, x)
	return x
}

func upTo(lo, hi int64) (values []int64) {
	for v := lo; v <= hi; v++ {
		values = append(values, v)
	}
	return values
}

// boolean is a variable or a constant, perhaps negated.
func (w *twin) boolean() boolean {
	var x boolean
	switch {
	case w.oneIn(5):
		x = boolean{model.Bool{}, func(point) bool { return true }}
	case len(w.bools) == maxBools:
		x = w.bools[w.between(0, maxBools-1)]
	default:
		on := w.b.Bool("")
		value := w.declared(on.Int(), []int64{0, 1})
		x = boolean{on, func(p point) bool { return value.at(p) == 1 }}
		w.bools = append(w.bools, x)
	}
	if w.oneIn(3) {
		return boolean{x.on.Not(), func(p point) bool { return !x.at(p) }}
	}
	return x
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func constant(k int64) number { return number{model.Const(k), func(point) int64 { return k }} }

// number is an expression of any shape that can reach into lo..hi.
func (w *twin) number(lo, hi int64) number {
	switch w.between(0, 11) {
	case 6:
		return constant(w.between(lo, hi))
	case 7:
		x := w.boolean()
		return number{x.on.Int(), func(p point) int64 { return bit(x.at(p)) }}
	case 8:
		x := w.variable(lo, hi)
		scale, offset := w.between(-2, 2), w.between(0, 2)
		return number{x.expr.Times(scale).Offset(offset), func(p point) int64 { return x.at(p)*scale + offset }}
	case 9:
		x, y := w.variable(lo, hi), w.variable(0, 1)
		return number{x.expr.Plus(y.expr), func(p point) int64 { return x.at(p) + y.at(p) }}
	case 10:
		x, y := w.variable(lo, hi), w.variable(0, 1)
		return number{x.expr.Minus(y.expr), func(p point) int64 { return x.at(p) - y.at(p) }}
	}
	return w.variable(lo, hi)
}

type numbers []number

func (w *twin) numbers(n, lo, hi int64) numbers {
	return several(n, func() number { return w.number(lo, hi) })
}

func (xs numbers) exprs() (exprs []model.Expr) {
	for _, x := range xs {
		exprs = append(exprs, x.expr)
	}
	return exprs
}

func (xs numbers) at(p point) (values []int64) {
	for _, x := range xs {
		values = append(values, x.at(p))
	}
	return values
}

// means says in plain Go what has just been required.
func (w *twin) means(rule func(point) bool) { w.rules = append(w.rules, rule) }

// equals says what an expression comes to wherever the rules hold.
func (w *twin) equals(e model.Expr, at func(point) int64) { w.shown = append(w.shown, number{e, at}) }

// feasible lists the points at which all rules hold.
func (w *twin) feasible() []point {
	points := []point{nil}
	for _, domain := range w.domains {
		var longer []point
		for _, p := range points {
			for _, value := range domain {
				longer = append(longer, append(slices.Clip(p), value))
			}
		}
		points = longer
	}
	for _, rule := range w.rules {
		points = slices.DeleteFunc(points, func(p point) bool { return !rule(p) })
	}
	return points
}

func (w *twin) read(solution search.Solution) (values []int64) {
	for _, x := range w.shown {
		values = append(values, solution.Value(x.expr))
	}
	return values
}

func (w *twin) solver(options search.Options) *search.Solver {
	solver, err := search.New(w.b, options)
	if err != nil {
		w.Fatal(err)
	}
	return solver
}

// checkAll requires the solver to list each feasible point once, and nothing else.
func (w *twin) checkAll() {
	want := map[string]int{}
	for _, p := range w.feasible() {
		want[fmt.Sprint(numbers(w.shown).at(p))]++
	}
	got := map[string]int{}
	solver := w.solver(search.Options{Enumerate: true})
	for solution := range solver.Solutions(w.Context()) {
		got[fmt.Sprint(w.read(solution))]++
	}
	if solver.Err() != nil || !maps.Equal(got, want) {
		w.Fatalf("got the solutions %v and the error %v, want %v", got, solver.Err(), want)
	}
	w.checkProved(solver, len(want) > 0)
}

// checkBest gives the model a random objective, and requires its optimum.
func (w *twin) checkBest() {
	weights := w.constants(int64(len(w.shown)), -3, 3)
	offset := w.between(-2, 2)
	objective := model.WeightedSum(weights, numbers(w.shown).exprs()).Offset(offset)
	var values []int64
	for _, p := range w.feasible() {
		value := offset
		for i, x := range w.shown {
			value += weights[i] * x.at(p)
		}
		values = append(values, value)
	}
	slices.Sort(values)
	w.b.Minimize(objective)
	if w.oneIn(2) {
		w.b.Maximize(objective)
		slices.Reverse(values)
	}
	solver := w.solver(search.Options{Free: w.oneIn(2)})
	best, err := solver.Solve(w.Context())
	if err != nil {
		w.Fatal(err)
	}
	w.checkProved(solver, len(values) > 0)
	if len(values) > 0 && (best.Objective != values[0] || best.Value(objective) != values[0]) {
		w.Fatalf("got the objective %d, which reads as %d, want %d", best.Objective, best.Value(objective), values[0])
	}
}

func (w *twin) checkProved(solver *search.Solver, feasible bool) {
	want := search.Unsatisfiable
	if feasible {
		want = search.Complete
	}
	if got := solver.Status(); got != want {
		w.Fatalf("the status is %v, want %v", got, want)
	}
}

// checkEach holds each kind of model against brute force, listed and then optimised.
func checkEach(t *testing.T, kinds map[string]func(*twin)) {
	for name, build := range kinds {
		t.Run(name, func(t *testing.T) {
			forTwins(t, func(w *twin) {
				build(w)
				w.checkAll()
				w.checkBest()
			})
		})
	}
}
