package model_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

func newSolver(t *testing.T, b *model.Builder, options search.Options) *search.Solver {
	t.Helper()
	solver, err := search.New(b, options)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func solve(t *testing.T, b *model.Builder, want search.Status) search.Solution {
	t.Helper()
	solver := newSolver(t, b, search.Options{})
	solution, err := solver.Solve(t.Context())
	if err != nil || solver.Status() != want {
		t.Fatalf("got the status %v and the error %v, want %v", solver.Status(), err, want)
	}
	return solution
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func (w *twin) useAny() {
	names := slices.Sorted(maps.Keys(statements))
	w.use(statements[names[w.between(0, int64(len(names)-1))]](w))
}

func TestAModelCanBeExtendedAndSolvedAgain(t *testing.T) {
	forTwins(t, func(w *twin) {
		for range 4 {
			w.useAny()
			w.checkAll()
			solver := w.solver(search.Options{})
			if last, _ := solver.Solve(w.Context()); solver.Statistics().Solutions > 0 {
				w.b.StartFrom(last.Answer)
			}
		}
		w.checkBest()
	})
}

func TestBranchingAndWrongHintsLoseNoSolution(t *testing.T) {
	forTwins(t, func(w *twin) {
		w.useAny()
		variable := model.VariableChoice(w.between(0, int64(model.Impact)))
		value := model.ValueChoice(w.between(0, int64(model.NotRandomValue)))
		w.b.Branch(w.numbers(w.between(0, 3), -1, 2).exprs(), variable, value)
		w.b.Hint(w.variable(-1, 2).expr, []int64{-1, 2, 7, -model.MaxInt, model.MaxInt}[w.between(0, 4)])
		w.checkAll()
		w.checkBest()
	})
}

func TestAFeasibleHintIsTheFirstSolution(t *testing.T) {
	forTwins(t, func(w *twin) {
		w.numbers(2, -1, 2)
		own := slices.Clone(w.shown)
		w.b.AllDifferent(numbers(w.ints).exprs()...)
		w.means(func(p point) bool { return distinct(numbers(w.ints).at(p)) == len(w.ints) })
		points := w.feasible()
		if len(points) == 0 {
			w.Skip("nothing to hint")
		}
		want := points[w.between(0, int64(len(points)-1))]
		for i, x := range own {
			sign, offset := 1-2*w.between(0, 1), w.between(-2, 2)
			w.b.Hint(x.expr.Times(sign).Offset(offset), want[i]*sign+offset)
		}
		if w.oneIn(2) {
			w.b.Maximize(model.Sum(numbers(own).exprs()...))
		}
		var got []int64
		for solution := range w.solver(search.Options{Free: w.oneIn(2)}).Solutions(w.Context()) {
			got = w.read(solution)
			break
		}
		if !slices.Equal(got, want) {
			w.Fatalf("the first solution is %v, want %v", got, want)
		}
	})
}

func TestStartFromKeepsASolutionThatStillHolds(t *testing.T) {
	b := model.NewBuilder()
	xs := b.Ints("x", 5, 0, 9)
	b.AllDifferent(xs...)
	b.Maximize(model.WeightedSum([]int64{2, -1, 3, -2, 1}, xs))
	before := solve(t, b, search.Complete)
	b.Require(b.Int("y", 0, 20).Gt(b.Max(xs...)))
	b.Minimize(model.Const(0))
	b.StartFrom(before.Answer)
	after := solve(t, b, search.Complete)
	for i, x := range xs {
		if after.Value(x) != before.Value(x) {
			t.Errorf("x[%d] went from %d to %d", i, before.Value(x), after.Value(x))
		}
	}
}

func TestASolverTakesTheModelAsItStands(t *testing.T) {
	b := model.NewBuilder()
	x := b.Int("x", 0, 9)
	values := []int64{3, 1, 4}
	b.Maximize(b.Lookup(x, values))
	values[1] = 9
	solver := newSolver(t, b, search.Options{})
	b.Require(x.Eq(model.Const(0)))
	b.Minimize(x)
	if best, err := solver.Solve(t.Context()); err != nil || best.Objective != 4 {
		t.Errorf("got the objective %d and the error %v, want 4", best.Objective, err)
	}
}

func TestReadingAnAnswer(t *testing.T) {
	b := model.NewBuilder()
	xs, ons := b.Ints("x", 2, 1, 5), b.Bools("on", 2)
	b.Require(model.ExactlyOne(ons...))
	b.Maximize(xs[0].Minus(xs[1]).Plus(ons[1].Int()))
	best := solve(t, b, search.Complete)
	for name, want := range map[string]int64{"x[0]": 5, "x[1]": 1, "on[0]": 0, "on[1]": 1} {
		if got, err := best.Named(name); err != nil || got != want {
			t.Errorf("%s is %d with the error %v, want %d", name, got, err, want)
		}
	}
	if best.IsTrue(ons[0]) || !best.IsTrue(ons[0].Not()) || !best.IsTrue(model.Bool{}) {
		t.Error("IsTrue misreads a Boolean")
	}
	later := b.Int("later", 0, 1)
	for text, e := range map[string]model.Expr{
		"newer than the solution": later,
		"another model":           model.NewBuilder().Int("x", 0, 1),
		"beyond ±2^62":            xs[0].Times(model.MaxInt),
	} {
		_, err := best.Evaluate(e)
		wantError(t, err, text)
	}
	_, err := best.Named("later")
	wantError(t, err, `no variable is named "later"`)
	_, err = search.Solution{}.Named("x[0]")
	wantError(t, err, "no solution")
	_, err = search.Solution{}.Evaluate(xs[0])
	wantError(t, err, "no solution")
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	other := model.NewBuilder()
	stranger, strangeBool := other.Int("x", 0, 1), other.Bool("on")
	strangeAnswer := solve(t, other, search.Satisfied).Answer
	var b *model.Builder
	var x model.Expr
	var xs []model.Expr
	var tasks []model.Interval
	one := []int64{1}
	const foreign, huge = "a variable belongs to another model", "a number is beyond ±2^62"
	for _, c := range []struct {
		want    string
		mistake func()
	}{
		{`Int: "y" has the empty range 2..1`, func() { b.Int("y", 2, 1) }},
		{`IntIn: "y" has no values`, func() { b.IntIn("y") }},
		{`Ints: "y" has a length of -1`, func() { b.Ints("y", -1, 0, 1) }},
		{`Bool: the name "x[0]" is taken`, func() { b.Bool("x[0]") }},
		{`Bools: the name "x[0]" is taken`, func() { b.Bools("x", 1) }},
		{"Int: " + huge, func() { b.Int("y", 0, model.MaxInt+1) }},
		{"IntIn: " + huge, func() { b.IntIn("y", math.MinInt64, math.MaxInt64) }},
		{"Require: " + huge, func() { b.Require(x.Times(model.MaxInt).Times(2).Le(x)) }},
		{"Require: " + huge, func() { b.Require(x.Le(model.Const(math.MinInt64))) }},
		{"Require: " + huge, func() { b.Require(x.In(math.MaxInt64)) }},
		{"Minimize: " + huge, func() { b.Minimize(x.Times(model.MaxInt).Plus(x.Times(model.MaxInt))) }},
		{"Lookup: " + huge, func() { b.Lookup(x, []int64{math.MinInt64}) }},
		{"Hint: " + huge, func() { b.Hint(x, math.MinInt64) }},
		{"Require: " + foreign, func() { b.Require(x.Le(stranger)) }},
		{"Require: " + foreign, func() { b.Require(model.Any(strangeBool).Not()) }},
		{"RequireIf: " + foreign, func() { b.RequireIf(strangeBool, x.In(1)) }},
		{"Truth: " + foreign, func() { b.Truth(stranger.In(1)) }},
		{"Maximize: " + foreign, func() { b.Maximize(stranger) }},
		{"Product: " + foreign, func() { b.Product(x, stranger) }},
		{"AllDifferent: " + foreign, func() { b.AllDifferent(x, stranger) }},
		{"Hint: " + foreign, func() { b.Hint(stranger, 1) }},
		{"NoOverlap: " + foreign, func() { b.NoOverlap(model.Interval{Present: strangeBool}) }},
		{"Cumulative: " + foreign, func() { b.Cumulative([]model.Interval{{Present: strangeBool}}, xs[:1], x) }},
		{"StartFrom: the answer is not one of this model", func() { b.StartFrom(strangeAnswer) }},
		{"StartFrom: there is no solution", func() { b.StartFrom(model.Answer{}) }},
		{"Hint: only a variable can have a hint", func() { b.Hint(model.Sum(xs...), 1) }},
		{"Branch: the variable choice 99 is unknown", func() { b.Branch(xs, 99, model.MinValue) }},
		{"Branch: the value choice 99 is unknown", func() { b.Branch(xs, model.FirstFail, 99) }},
		{"Minimize: WeightedSum has 1 weights for 2 expressions", func() { b.Minimize(model.WeightedSum(one, xs)) }},
		{"Max: it needs at least one item", func() { b.Max() }},
		{"ArgMin: it needs at least one item", func() { b.ArgMin() }},
		{"Element: it needs at least one item", func() { b.Element(x, nil) }},
		{"Table: it needs at least one item", func() { b.Table(nil, nil) }},
		{"Lookup: it needs at least one value", func() { b.Lookup(x, nil) }},
		{"Lookup2D: it needs at least one value", func() { b.Lookup2D(x, x, nil) }},
		{"Lookup2D: row 1 has 1 values, not 2", func() { b.Lookup2D(x, x, [][]int64{{1, 2}, one}) }},
		{"Table: row 0 has 1 values, not 2", func() { b.Table(xs, [][]int64{one, one}) }},
		{"Cardinality: it has 2 counts for 1 values", func() { b.Cardinality(xs, one, xs) }},
		{"CardinalityRanges: it has 0 counts for 1 values", func() { b.CardinalityRanges(xs, one, one, nil) }},
		{"Inverse: it has 2 items in f for 1 in g", func() { b.Inverse(xs, xs[:1]) }},
		{"BinPacking: it has 1 weights for 2 items", func() { b.BinPacking(xs, one, one) }},
		{"BinLoads: it has 1 weights for 2 items", func() { b.BinLoads(xs, one, xs) }},
		{"BinLoads: a weight is negative", func() { b.BinLoads(xs, []int64{1, -1}, xs) }},
		{"Cumulative: it has 2 demands for 1 intervals", func() { b.Cumulative(tasks, xs, x) }},
		{"Cumulative: the demand of interval 0 is negative", func() { b.Cumulative(tasks, model.Consts(-1), x) }},
		{"NoOverlap: the length of interval 1 is negative", func() { b.NoOverlap(tasks[0], model.Interval{Length: x.Offset(-9)}) }},
		{"NoOverlap2D: it has 1 intervals in xs for 0 in ys", func() { b.NoOverlap2D(tasks, nil) }},
		{"Automaton: it needs at least one state", func() { b.Automaton(xs, nil, 0) }},
		{"Automaton: it needs at least one symbol", func() { b.Automaton(xs, [][]int64{{}}, 0) }},
		{"Automaton: the next state 1 is not in 0..0", func() { b.Automaton(xs, [][]int64{one}, 0) }},
		{"Automaton: the start state -1 is not in 0..0", func() { b.Automaton(xs, [][]int64{{0}}, model.Reject) }},
		{"Automaton: the final state 3 is not in 0..0", func() { b.Automaton(xs, [][]int64{{0}}, 0, 3) }},
		{"Diagram: edge 1 joins the nodes 1 and 5", func() { b.Diagram(xs, one, []model.Edge{{From: 1, To: 5}}) }},
	} {
		b = model.NewBuilder()
		xs = b.Ints("x", 2, 0, 3)
		x = xs[0]
		tasks = []model.Interval{{Start: x, Length: model.Const(1)}}
		c.mistake()
		b.Int("a later mistake", 1, 0)
		_, err := search.New(b, search.Options{})
		want := regexp.MustCompile(`^builder_test\.go:\d+: ` + regexp.QuoteMeta(c.want))
		if err == nil || !want.MatchString(err.Error()) || !errors.Is(err, b.Err()) {
			t.Errorf("got the error %v, want %q", err, c.want)
		}
	}
}

func TestHugeAndUnboundedNumbers(t *testing.T) {
	const most, big = model.MaxInt, 1 << 40
	free := func(b *model.Builder) model.Expr { return b.Int("", math.MinInt64, math.MaxInt64) }
	for name, c := range map[string]struct {
		greatest  int64
		objective func(b *model.Builder) model.Expr
	}{
		"upper end": {most, func(b *model.Builder) model.Expr { return b.Int("", -most, most) }},
		"lower end": {most, func(b *model.Builder) model.Expr { return b.Abs(b.IntIn("", -most, 5)) }},
		"constant":  {most, func(b *model.Builder) model.Expr { return b.Max(model.Const(most), b.Int("", 0, 9)) }},
		"weight":    {most, func(b *model.Builder) model.Expr { return b.Bool("").Int().Times(most) }},
		"lookup":    {most, func(b *model.Builder) model.Expr { return b.Lookup(free(b), []int64{-most, most, 0}) }},
		"product":   {most, func(b *model.Builder) model.Expr { return b.Product(b.Int("", -1<<31, 5), b.Int("", -1<<31, 5)) }},
		"power":     {most, func(b *model.Builder) model.Expr { return b.Power(model.Const(2), b.Int("", 0, 62)) }},
		"quotient":  {most / 3, func(b *model.Builder) model.Expr { return b.Quotient(b.Int("", 0, most), b.Int("", 3, big)) }},
		"far view":  {3*big + 7, func(b *model.Builder) model.Expr { return b.Min(b.Int("", big-2, big+2).Times(3).Offset(1)) }},
		"sum past int64": {2, func(b *model.Builder) model.Expr {
			xs := b.Ints("", 3, 0, 9)
			b.Require(model.Sum(xs...).Times(most / 2).Le(model.Const(most)))
			return model.Sum(xs...)
		}},
		"negated at the end": {0, func(b *model.Builder) model.Expr {
			return b.Truth(b.Int("", -most, most).Le(model.Const(most)).Not()).Int()
		}},
		"unbounded": {14, func(b *model.Builder) model.Expr {
			x, y := free(b), b.Int("", 0, model.Infinity)
			b.Require(x.Times(7).Plus(y).Eq(model.Const(100)))
			return x
		}},
		"unbounded factors": {37, func(b *model.Builder) model.Expr {
			x, y := free(b), free(b)
			b.Require(b.Product(x, y).Eq(model.Const(36)))
			return x.Plus(y)
		}},
		"unbounded under a Boolean": {big, func(b *model.Builder) model.Expr {
			x, on := free(b), b.Bool("")
			b.RequireIf(on, x.Le(model.Const(big)))
			b.RequireIf(on.Not(), x.Lt(model.Const(0)))
			return x
		}},
		"long tasks": {-3 * big, func(b *model.Builder) model.Expr {
			first := model.Interval{Start: b.Int("", 0, model.Infinity), Length: model.Const(big)}
			second := model.Interval{Start: b.Int("", 0, model.Infinity), Length: model.Const(2 * big)}
			b.NoOverlap(first, second)
			return b.Max(first.End(), second.End()).Times(-1)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			b := model.NewBuilder()
			objective := c.objective(b)
			b.Maximize(objective)
			if best := solve(t, b, search.Complete); best.Objective != c.greatest || best.Value(objective) != c.greatest {
				t.Errorf("got %d, which reads as %d, want %d", best.Objective, best.Value(objective), c.greatest)
			}
		})
	}
}

func TestNoProofRestsOnTheLimitOfIntegers(t *testing.T) {
	const most = model.MaxInt
	for name, build := range map[string]func(b *model.Builder){
		"unbounded function": func(b *model.Builder) { b.Maximize(b.Abs(b.Int("", 0, model.Infinity))) },
		"objective":          func(b *model.Builder) { b.Minimize(model.Sum(b.Ints("", 2, most-1, most)...)) },
		"product":            func(b *model.Builder) { b.Product(b.Int("", 1<<40, 1<<41), b.Int("", 1<<40, 1<<41)) },
		"operand":            func(b *model.Builder) { b.Abs(b.Int("", 2, 3).Times(most)) },
	} {
		t.Run(name, func(t *testing.T) {
			b := model.NewBuilder()
			build(b)
			_, err := newSolver(t, b, search.Options{Free: true}).Solve(t.Context())
			wantError(t, err, "beyond ±2^62")
		})
	}
}

// chain builds a model of n variables, with sums that grow at either end.
func chain(n int) *model.Builder {
	b := model.NewBuilder()
	xs := b.Ints("x", n, 0, 9)
	var total, reversed model.Expr
	for i, x := range xs {
		total = total.Plus(x)
		reversed = x.Times(2).Plus(reversed)
		b.Hint(x, int64(i%2))
		if i > 0 {
			b.Require(x.Ne(xs[i-1]))
		}
	}
	b.Require(total.Le(model.Const(int64(5*n))), reversed.Ge(model.Const(int64(n))))
	return b
}

func TestBuildingTakesLinearMemory(t *testing.T) {
	allocated := func(n int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		newSolver(t, chain(n), search.Options{})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(10_000), allocated(100_000); large > 20*small {
		t.Errorf("ten times the variables took %d bytes in place of %d", large, small)
	}
}

func TestALargeModelFollowsItsHints(t *testing.T) {
	const n = 100_000
	last := fmt.Sprintf("x[%d]", n-1)
	if got, err := solve(t, chain(n), search.Satisfied).Named(last); err != nil || got != 1 {
		t.Errorf("%s is %d with the error %v, want 1", last, got, err)
	}
}
