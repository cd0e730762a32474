package local

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/cores"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func byCores(board *engine.Board, seed uint64) *engine.Arm {
	return cores.New(board, seed, branch.Settings{})
}

func draws(random *rand.Rand, n int, lo, hi int64) []int64 {
	values := make([]int64, n)
	for i := range values {
		values[i] = lo + random.Int64N(hi-lo+1)
	}
	return values
}

// kinds has a loose model for each construction and each kind of move.
var kinds = map[string]func(b *model.Builder, n int, random *rand.Rand){
	"assignment": func(b *model.Builder, n int, random *rand.Rand) {
		xs := b.Ints("", n, 0, int64(n))
		b.AllDifferent(xs...)
		var costs []model.Expr
		for _, x := range xs {
			costs = append(costs, b.Lookup(x, draws(random, n+1, 0, 99)))
		}
		b.Minimize(model.Sum(costs...))
	},
	"sequence": func(b *model.Builder, n int, random *rand.Rand) {
		items := b.Ints("", n, 0, int64(n-1))
		b.AllDifferent(items...)
		b.Require(items[3].Le(model.Const(5)))
		var steps []model.Expr
		for i := 1; i < n; i++ {
			steps = append(steps, b.Abs(items[i].Minus(items[random.IntN(i)])))
		}
		b.Minimize(model.Sum(steps...))
	},
	"tour": func(b *model.Builder, n int, random *rand.Rand) {
		next := b.Ints("", n, 0, int64(n-1))
		b.Circuit(next...)
		b.Require(next[3].Eq(model.Const(5)), next[4].Ne(model.Const(7)))
		var legs []model.Expr
		for _, x := range next {
			legs = append(legs, b.Lookup(x, draws(random, n, 1, 99)))
		}
		b.Minimize(model.Sum(legs...))
	},
	"pointers": func(b *model.Builder, n int, random *rand.Rand) {
		xs := b.Ints("", n, 0, int64(n-1))
		var targets []model.Expr
		for _, x := range xs {
			targets = append(targets, b.Element(x, xs))
			b.Require(targets[len(targets)-1].Ne(x))
		}
		b.Minimize(model.WeightedSum(draws(random, n, -9, 9), targets))
	},
	"cover": func(b *model.Builder, n int, random *rand.Rand) {
		xs := b.Ints("", n, 0, 1)
		for _, x := range xs {
			b.Require(model.Sum(x, xs[random.IntN(n)], xs[random.IntN(n)]).Ge(model.Const(1)))
		}
		b.Minimize(model.WeightedSum(draws(random, n, 1, 99), xs))
	},
	"bins": func(b *model.Builder, n int, random *rand.Rand) {
		bins, loads := b.Ints("", n, 0, int64(n/2)), b.Ints("", n/2+1, 0, 100)
		b.BinLoads(bins, draws(random, n, 10, 50), loads)
		b.Minimize(model.WeightedSum(draws(random, len(loads), 1, 9), loads))
	},
	"cardinality": func(b *model.Builder, n int, random *rand.Rand) {
		xs, share := b.Ints("", n, 0, 2), int64(n/3)
		b.CardinalityRanges(xs, []int64{0, 1, 2}, []int64{share, share - 1, share - 1}, []int64{share + 1, share, share + 5})
		b.Minimize(model.WeightedSum(draws(random, n, -9, 9), xs))
	},
	"inverse": func(b *model.Builder, n int, random *rand.Rand) {
		f, g := b.Ints("", n, 0, int64(n-1)), b.Ints("", n, 0, int64(n-1))
		b.Inverse(f, g)
		b.Minimize(model.WeightedSum(draws(random, 2*n, 0, 9), append(f, g...)))
	},
	"stock": func(b *model.Builder, n int, random *rand.Rand) {
		orders, stock := b.Ints("", n, 0, 6), model.Const(0)
		for i, demand := range draws(random, n, 0, 5) {
			next := b.Int("", 0, 20)
			b.Require(next.Eq(stock.Plus(orders[i]).Offset(-demand)))
			stock = next
		}
		b.Require(stock.Ge(model.Const(18)))
		b.Minimize(model.WeightedSum(draws(random, n, 1, 99), orders))
	},
	"word": func(b *model.Builder, n int, random *rand.Rand) {
		xs := b.Ints("", n, 0, 2)
		b.Automaton(xs, [][]int64{{1, 2, model.Reject}, {model.Reject, 0, 2}, {0, model.Reject, 1}}, 0, 2)
		b.Minimize(model.WeightedSum(draws(random, n, -9, 9), xs))
	},
	"schedule": func(b *model.Builder, n int, random *rand.Rand) {
		tasks, ends := intervals(b, n, random, 100*int64(n))
		b.Cumulative(tasks, model.Consts(draws(random, n, 1, 5)...), model.Const(8))
		b.NoOverlap(tasks[:n/2]...)
		for i := 3; i < n; i++ {
			b.Require(ends[i-3].Le(tasks[i].Start))
		}
		b.Minimize(b.Max(ends...))
	},
	"strip": func(b *model.Builder, n int, random *rand.Rand) {
		across, _ := intervals(b, n, random, 60)
		up, tops := intervals(b, n, random, 100*int64(n))
		b.NoOverlap2D(across, up)
		b.Minimize(b.Max(tops...))
	},
}

func intervals(b *model.Builder, n int, random *rand.Rand, latest int64) (all []model.Interval, ends []model.Expr) {
	for _, length := range draws(random, n, 1, 20) {
		v := model.Interval{Start: b.Int("", 0, latest), Length: model.Const(length)}
		all = append(all, v)
		ends = append(ends, v.End())
	}
	return all, ends
}

func boardOf(t *testing.T, kind string, n int) *engine.Board {
	b := model.NewBuilder()
	kinds[kind](b, n, rand.New(rand.NewPCG(uint64(n), 0)))
	return boardFor(t, b)
}

// boardFor returns one that holds each solution against the model as it was built.
func boardFor(t *testing.T, b *model.Builder) *engine.Board {
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	presolved, _ := presolve.Run(t.Context(), compiled.Model, presolve.Options{})
	return engine.NewBoard(structure.Of(presolved.Model), func(solution *engine.Incumbent) {
		if err := propagators.Check(compiled.Model, presolved.Restore(solution.Values)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAFirstSolutionTakesLinearWork(t *testing.T) {
	for kind := range kinds {
		for _, n := range []int{60, 600} {
			board := boardOf(t, kind, n)
			arm := NewLeading(board, 1, byCores, Style{})
			var spent int64
			for board.Best() == nil && spent < 10*board.LoadTicks() {
				spent += arm.Turn(1 << 12)
			}
			if board.Best() == nil {
				t.Errorf("%s of %d: no solution in %d ticks", kind, n, spent)
			}
		}
	}
}

func TestMovesKeepSolutionsAndImproveThem(t *testing.T) {
	for _, kind := range []string{"assignment", "sequence", "tour", "pointers", "cover", "bins", "cardinality", "inverse", "stock"} {
		board := boardOf(t, kind, 60)
		arm := NewLeading(board, 1, byCores, Style{})
		for board.Best() == nil {
			arm.Turn(1)
		}
		first := board.Cost()
		for range 2 * trialEvery {
			arm.Turn(1 << 17)
		}
		if board.Cost() >= first {
			t.Errorf("%s: from %d to %d", kind, first, board.Cost())
		}
	}
}

func TestAWalkTurnsToTheQueensThatClash(t *testing.T) {
	const n = 500
	b := model.NewBuilder()
	queens := b.Ints("", n, 1, n)
	for slope := int64(-1); slope <= 1; slope++ {
		var lines []model.Expr
		for i, x := range queens {
			lines = append(lines, x.Offset(slope*int64(i)))
		}
		b.AllDifferent(lines...)
	}
	board := boardFor(t, b)
	New(board, 1, Style{}).Turn(20_000 * n)
	if board.Best() == nil {
		t.Error("no solution")
	}
}

func TestPartsAloneReachTheOptimumOfSmallModels(t *testing.T) {
	solved, optimal := 0, 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		best, _ := g.Optimize()
		board := armtest.NewBoard(g, proptest.Prepare(g, g.Model))
		s := newSearch(engine.NewWorkerAs(board, engine.Outsider, 1), &parts{})
		for i := 0; i < 200 && len(s.walk.violated) > 0; i++ {
			s.walk.step()
		}
		if len(s.walk.violated) > 0 || len(s.walk.searched) == 0 {
			return
		}
		s.annealing = newAnnealing(s.walk)
		p := &parts{byCores, leastPart}
		for range 30 {
			p.improve(s.w, s.annealing)
		}
		s.offer()
		solved++
		if board.Objective(board.Cost()) == best {
			optimal++
		}
	})
	if solved < 20 || optimal < solved*9/10 {
		t.Errorf("%d of %d are optimal", optimal, solved)
	}
}
