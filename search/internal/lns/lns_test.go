package lns

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const enoughTicks = 20_000_000

// problem builds a model whose hints are a poor solution, and returns its least cost.
type problem func(b *model.Builder) (optimum int64)

// assignment gives each item its own place, for a cost that is least in reverse order.
func assignment(b *model.Builder) (optimum int64) {
	const n = 10
	places := b.Ints("", n, 0, n-1)
	b.AllDifferent(places...)
	var cost model.Expr
	for i := range int64(n) {
		cost = cost.Plus(places[i].Times(i))
		b.Hint(places[i], i)
		optimum += i * (n - 1 - i)
	}
	b.Minimize(cost)
	return optimum
}

// tour visits points on a line, which is best done there and back.
func tour(b *model.Builder) int64 {
	const n = 12
	places := rand.New(rand.NewPCG(1, 1)).Perm(n)
	next := b.Ints("", n, 0, n-1)
	b.Circuit(next...)
	var length model.Expr
	for i, from := range places {
		var distances []int64
		for _, to := range places {
			distances = append(distances, int64(max(from-to, to-from)))
		}
		length = length.Plus(b.Lookup(next[i], distances))
		b.Hint(next[i], int64(i+1)%n)
	}
	b.Minimize(length)
	return 2 * (n - 1)
}

// machine adds up the ends of some tasks, which is least with the shortest first.
func machine(separate func(*model.Builder, ...model.Interval)) problem {
	return func(b *model.Builder) (optimum int64) {
		const n, horizon = 7, 100
		var tasks []model.Interval
		var ends model.Expr
		var time int64
		for length := int64(n); length > 0; length-- {
			task := model.Interval{Start: b.Int("", 0, horizon), Length: model.Const(length)}
			tasks = append(tasks, task)
			ends = ends.Plus(task.End())
			b.Hint(task.Start, time)
			time += length
			optimum += length * (n + 1 - length)
		}
		separate(b, tasks...)
		b.Minimize(ends)
		return optimum
	}
}

// inPairs spells the machine out as a choice for each two tasks.
func inPairs(b *model.Builder, tasks ...model.Interval) {
	for i, task := range tasks {
		for _, other := range tasks[:i] {
			first := b.Bool("")
			b.RequireIf(first, task.End().Le(other.Start))
			b.RequireIf(first.Not(), other.End().Le(task.Start))
		}
	}
}

// started returns a board with a first solution. It fails the test on any wrong one.
func started(t *testing.T, build problem) (board *engine.Board, optimum int64) {
	t.Helper()
	b := model.NewBuilder()
	optimum = build(b)
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	presolved, err := presolve.Run(t.Context(), compiled.Model, presolve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	board = engine.NewBoard(structure.Of(presolved.Model), func(found *engine.Incumbent) {
		if err := propagators.Check(compiled.Model, presolved.Restore(found.Values)); err != nil {
			t.Fatal(err)
		}
	})
	w := engine.NewWorker(board, 1)
	plan := branch.NewPlan(w, branch.Settings{})
	if !w.Restart() || w.Dive(plan.Search, 0, engine.Unlimited) != engine.Solved || w.Accept().Cost <= optimum {
		t.Fatal("there is no poor first solution")
	}
	return board, optimum
}

func newTestImprover(board *engine.Board, style Style) *Improver {
	w := engine.NewWorkerAs(board, engine.Explorer, 1)
	w.Restart()
	return NewImprover(w, branch.NewPlan(w, branch.Settings{}), style)
}

func TestTheArmReachesTheOptimumAndClaimsNoProof(t *testing.T) {
	annealing := DefaultStyle
	annealing.Heat = 0.3
	for _, style := range []Style{DefaultStyle, annealing} {
		for i, build := range []problem{assignment, tour, machine((*model.Builder).NoOverlap)} {
			board, optimum := started(t, build)
			arm := New(board, 1, branch.Settings{}, style)
			for board.Cost() > optimum && board.Elapsed() < enoughTicks && arm.Weight() > 0 {
				board.Elapse(arm.Turn(10_000))
			}
			arm.Turn(100_000)
			if board.Cost() != optimum || board.Stopped() {
				t.Errorf("problem %d in style %v: cost %d, stopped: %t; want %d", i, style, board.Cost(), board.Stopped(), optimum)
			}
		}
	}
}

func TestEachNeighbourhoodImprovesOnItsOwn(t *testing.T) {
	for name, c := range map[string]struct {
		build   problem
		special bool
	}{
		"assignment": {assignment, false},
		"tour":       {tour, true},
		"resource":   {machine((*model.Builder).NoOverlap), true},
		"pairs":      {machine(inPairs), true},
	} {
		board, _ := started(t, c.build)
		all := newTestImprover(board, DefaultStyle).neighbourhoods
		if special := slices.ContainsFunc(all, func(n *neighbourhood) bool { return !n.general }); special != c.special {
			t.Errorf("%s has neighbourhoods of its own: %t", name, special)
		}
		for i := range all {
			board, _ := started(t, c.build)
			first := board.Best()
			a := newTestImprover(board, DefaultStyle)
			a.neighbourhoods = a.neighbourhoods[i : i+1]
			a.Adopt(first)
			if best, _ := a.Improve(a.w.Clock()+100_000, 50); best.Cost >= first.Cost {
				t.Errorf("%s: neighbourhood %d brings nothing", name, i)
			}
		}
	}
}

func TestImproveStallsAtTheOptimum(t *testing.T) {
	board, optimum := started(t, assignment)
	a := newTestImprover(board, DefaultStyle)
	a.Adopt(board.Best())
	if best, stalled := a.Improve(enoughTicks, 100); best.Cost != optimum || !stalled {
		t.Errorf("cost %d, stalled: %t; want %d", best.Cost, stalled, optimum)
	}
}

func TestTheSizeSettlesWhereHalfTheSearchesFinish(t *testing.T) {
	for _, hardest := range []float64{0.02, 0.6} {
		n := neighbourhood{size: startSize}
		for range 200 {
			n.resize(n.size < hardest)
		}
		if n.size < hardest/1.2 || n.size > hardest*1.2 {
			t.Errorf("the size is %v, want about %v", n.size, hardest)
		}
	}
}

func TestTimeGoesToWhatGainsButNotAllOfIt(t *testing.T) {
	board, _ := started(t, assignment)
	a := newTestImprover(board, DefaultStyle)
	gaining, idle := &neighbourhood{}, &neighbourhood{}
	gaining.yield.Record(1, 1, 1)
	a.neighbourhoods = []*neighbourhood{idle, gaining}
	chosen := map[*neighbourhood]int{}
	for range 1000 {
		chosen[a.choose()]++
	}
	if chosen[gaining] < 2*chosen[idle] || chosen[idle] < 50 {
		t.Errorf("the gaining one was chosen %d times, and the idle one %d", chosen[gaining], chosen[idle])
	}
}

func TestALoosePoolKeepsOtherVariablesInPlaceOfShrinking(t *testing.T) {
	board, _ := started(t, func(b *model.Builder) int64 {
		places := b.Ints("places", 50, 0, 49)
		b.AllDifferent(places...)
		b.Branch(places[:8], model.InputOrder, model.MaxValue)
		b.Minimize(model.Sum(places[:8]...))
		return 0
	})
	a := newTestImprover(board, DefaultStyle)
	a.returnTo(board.Best())
	n := a.neighbourhoods[len(a.neighbourhoods)-1]
	for range 20 {
		n.resize(n.depth > 0.8)
	}
	n.confine(a, n.size)
	if kept := n.outside.kept(a, n.free, n.depth, nil); n.size < looseSize || n.depth < 0.7 || len(kept) == 0 {
		t.Errorf("at size %v and depth %v it keeps %d others", n.size, n.depth, len(kept))
	}
}

func TestAStalledSearchSetsOutAndComesHome(t *testing.T) {
	board, optimum := started(t, assignment)
	a := newTestImprover(board, DefaultStyle)
	var departures, returns int
	for range 10 * stallAfter {
		wasAway := a.adopted != nil
		a.Search(a.w.Clock() + 1)
		switch isAway := a.adopted != nil; {
		case isAway && !wasAway:
			departures++
		case wasAway && !isAway:
			returns++
		}
	}
	if departures < 2 || returns < 2 || board.Cost() != optimum {
		t.Errorf("%d departures, %d returns, cost %d; want %d", departures, returns, board.Cost(), optimum)
	}
}

func TestAKickNeedsNoOpenDecision(t *testing.T) {
	board, _ := started(t, func(b *model.Builder) int64 {
		b.Branch(b.Ints("switches", 12, 0, 1), model.InputOrder, model.MinValue)
		return machine((*model.Builder).NoOverlap)(b)
	})
	a := newTestImprover(board, DefaultStyle)
	a.step()
	for _, x := range a.w.Decisions().Ints {
		a.w.Store.Require(x.AtMost(0))
	}
	if open := len(a.w.Decisions().Ints); open > 0 {
		t.Fatalf("%d decisions are open", open)
	}
	if start := a.kick(); start != nil {
		t.Errorf("a kick without decisions led to the cost %d", start.Cost)
	}
}
