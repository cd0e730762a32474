package lns

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/picking"
)

// shop is a job shop whose hints run one task at a time, with pauses. It returns 0 for the optimum.
func shop(b *model.Builder) int64 {
	const jobs, machines, horizon = 8, 5, 1000
	random := rand.New(rand.NewPCG(1, 0))
	tasks, makespan := make([][]model.Interval, machines), b.Int("", 0, horizon)
	var time int64
	for range jobs {
		end := model.Const(0)
		for _, machine := range random.Perm(machines) {
			length := 1 + random.Int64N(9)
			task := model.Interval{Start: b.Int("", 0, horizon), Length: model.Const(length)}
			b.Require(end.Le(task.Start))
			b.Hint(task.Start, time)
			time += length + 1
			tasks[machine], end = append(tasks[machine], task), task.End()
		}
		b.Require(end.Le(makespan))
	}
	for _, own := range tasks {
		b.NoOverlap(own...)
	}
	b.Minimize(makespan)
	return 0
}

func TestASweepAssumesNoMoreThanPropagationFinds(t *testing.T) {
	board, _ := started(t, shop)
	a := newTestImprover(board, DefaultStyle)
	a.current = board.Best()
	p, s := a.windows, a.w.Store
	bounds := func(order func(*Improver) bool) (all []int64) {
		defer s.Backtrack(0)
		s.OpenLevel()
		a.order = order
		if !a.impose(a.current.Cost - 1) {
			t.Fatal("the order leaves no room")
		}
		for a.w.Propagate() == kernel.Creeping { // the checked build soon takes a chain for that
			continue
		}
		for _, x := range p.starts {
			all = append(all, s.Min(x), s.Max(x))
		}
		return all
	}
	for range 20 {
		free := make([]bool, len(p.starts))
		atRandom(a, p.starts, 5, free)
		p.keepOrder(a, free)
		if swept, want := bounds(p.impose), bounds(func(*Improver) bool { return a.w.Impose(p.on.Atom()) }); !slices.Equal(swept, want) {
			t.Fatalf("the bounds are %v, want %v", swept, want)
		}
	}
}

func TestContractingTakesOutThePauses(t *testing.T) {
	board, _ := started(t, shop)
	a, first := newTestImprover(board, DefaultStyle), board.Best()
	a.returnTo(first)
	starts := a.windows.starts
	if a.current.Cost > first.Cost-int64(len(starts)) || !slices.ContainsFunc(starts, func(x kernel.Int) bool { return a.valueOf(x) == 0 }) {
		t.Errorf("the cost went from %d to %d", first.Cost, a.current.Cost)
	}
}

func TestEachKindOfModelTeachesANetworkThatThenGains(t *testing.T) {
	for name, build := range map[string]problem{"assignment": assignment, "tour": tour, "shop": shop} {
		style, learner := DefaultStyle, picking.NewLearner(nil, 1)
		style.Picking.Log = &picking.Log{}
		board, _ := started(t, build)
		a := newTestImprover(board, style)
		a.Adopt(board.Best())
		a.Improve(enoughTicks, 10)
		for len(style.Picking.Log.Contrasts) > 0 && learner.Network() == nil {
			learner.Learn(style.Picking.Log.Contrasts)
		}

		style.Picking = picking.Source{Network: learner.Network()}
		board, _ = started(t, build)
		a, first := newTestImprover(board, style), board.Best()
		a.neighbourhoods = slices.DeleteFunc(a.neighbourhoods, func(n *neighbourhood) bool { return n.favour != learnedFavour })
		if len(a.neighbourhoods) != 1 {
			t.Fatalf("%s has %d learned neighbourhoods", name, len(a.neighbourhoods))
		}
		a.returnTo(first)
		first = a.current
		a.Adopt(first)
		if best, _ := a.Improve(enoughTicks, 20); best.Cost >= first.Cost {
			t.Errorf("%s: the learned neighbourhood brings nothing", name)
		}
	}
}
