package scheduling_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

func boolean(value int64) flatzinc.Expr { return flatzinc.Expr{Kind: flatzinc.Bool, Value: value} }

// amount draws a length or a demand, which is mostly a positive constant.
func amount(g *proptest.Gen, most int64) flatzinc.Expr {
	if g.OneIn(4) {
		return g.Int(g.Between(-1, 1), most)
	}
	return g.Const(1, most)
}

// tasks draws starts and lengths. Some tasks have an end of their own in the model.
func tasks(g *proptest.Gen, origin int64) (starts, lengths []flatzinc.Expr) {
	for range 5 - g.Between(0, 5) {
		from := origin + g.Between(0, 4)
		start, length := g.Int(from, from+5-g.Between(0, 4)), amount(g, 3)
		if length.Kind == flatzinc.Var && g.OneIn(3) {
			signs := []flatzinc.Expr{proptest.Number(1), proptest.Number(1), proptest.Number(-1)}
			terms := []flatzinc.Expr{start, length, g.Int(from+2, from+5)}
			g.Add("int_lin_eq", g.Model.NewArray(signs), g.Model.NewArray(terms), g.Const(0, 1))
		}
		starts, lengths = append(starts, start), append(lengths, length)
	}
	return starts, lengths
}

func cumulative(g *proptest.Gen, origin int64) {
	starts, lengths := tasks(g, origin)
	demands := g.Array(int64(len(starts)), func() flatzinc.Expr { return amount(g, 3) })
	capacity := g.Const(3, 5)
	if g.OneIn(5) {
		capacity = proptest.Number(1)
		demands = g.Ints(int64(len(starts)), 0, 1)
	}
	if g.OneIn(3) {
		capacity = g.Int(-1, 4)
	}
	g.Add("seapearl_cumulative", g.Model.NewArray(starts), g.Model.NewArray(lengths), demands, capacity)
}

// disjunctive follows the drawn tasks with a row of fixed ones.
func disjunctive(g *proptest.Gen, origin, fixed int64) {
	starts, lengths := tasks(g, origin)
	var present []flatzinc.Expr
	for i := range starts {
		if present = append(present, boolean(1)); g.OneIn(4) {
			present[i] = g.Bool()
		}
	}
	for k := range fixed {
		starts, lengths, present = append(starts, proptest.Number(origin+10+k)), append(lengths, proptest.Number(1)), append(present, boolean(1))
	}
	m := g.Model
	g.Add("seapearl_disjunctive", m.NewArray(starts), m.NewArray(lengths), m.NewArray(present), boolean(g.Between(0, 1)))
}

func TestCumulative(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { cumulative(g, -2) })
}

func TestDisjunctive(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { disjunctive(g, -2, 0) })
}

func TestDisjunctiveWithoutLiterals(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) { disjunctive(g, -2, 121) })
}

func TestResourcesShareTasks(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		cumulative(g, 0)
		disjunctive(g, 0, 0)
		disjunctive(g, 0, 0)
	})
}

func TestHugeTimes(t *testing.T) {
	origins := rapid.SampledFrom([]int64{1 << 40, 1<<57 - 5, model.MaxInt - 9, -model.MaxInt})
	proptest.Check(t, func(g *proptest.Gen) { cumulative(g, origins.Draw(g.T, "origin")) })
	proptest.Check(t, func(g *proptest.Gen) { disjunctive(g, origins.Draw(g.T, "origin"), 0) })
}

func TestHugeAmounts(t *testing.T) {
	sizes := rapid.SampledFrom([]int64{1, 1 << 31, 1 << 54, 1 << 61, model.MaxInt - 1})
	proptest.Check(t, func(g *proptest.Gen) {
		huge := func() flatzinc.Expr {
			size := sizes.Draw(g.T, "size")
			return g.Int(size, size+1)
		}
		g.Add("seapearl_cumulative", g.Array(3, huge), g.Array(3, huge), g.Array(3, huge), huge())
	})
}

// job is a task with a window for its start. Without a capacity, a demand of 0 makes it optional.
type job struct{ earliest, latest, length, demand int64 }

// atRoot propagates one resource, a disjunctive if the capacity is 0. It returns the last
// job's start and presence.
func atRoot(t *testing.T, capacity int64, jobs []job) (s *kernel.Store, start kernel.Int, present kernel.Lit) {
	m := &flatzinc.Model{}
	var starts, lengths, demands, presence []flatzinc.Expr
	for _, j := range jobs {
		starts = append(starts, m.NewVariable(flatzinc.Variable{Domain: model.IntSet{{Min: j.earliest, Max: j.latest}}}))
		lengths, demands, presence = append(lengths, proptest.Number(j.length)), append(demands, proptest.Number(j.demand)), append(presence, boolean(1))
		if j.demand == 0 {
			presence[len(presence)-1] = m.NewVariable(flatzinc.Variable{Domain: model.IntSet{{Min: 0, Max: 1}}, Bool: true})
		}
	}
	name, args := "seapearl_cumulative", []flatzinc.Expr{m.NewArray(starts), m.NewArray(lengths), m.NewArray(demands), proptest.Number(capacity)}
	if capacity == 0 {
		name, args[2], args[3] = "seapearl_disjunctive", m.NewArray(presence), boolean(1)
	}
	m.Constraints = []flatzinc.Constraint{{Name: name, Args: args, Defines: flatzinc.NoVariable}}
	p := proptest.Prepare(t, m)
	b := p.Load()
	b.Store.Ticks += 1 << 20 // which pays for the rules on a budget
	b.Store.Propagate()
	return b.Store, b.Int(p.View(starts[len(jobs)-1])), b.Lit(p.View(presence[len(jobs)-1]).Lit())
}

func TestRulesNarrowStarts(t *testing.T) {
	for name, c := range map[string]struct {
		capacity int64
		jobs     []job
		lo, hi   int64
	}{
		"time-table":             {3, []job{{0, 0, 1e9, 3}, {2e9, 2e9, 1e9, 3}, {0, 25e8, 1, 1}}, 1e9, 2e9 - 1},
		"edge finding":           {0, []job{{1, 7, 3, 1}, {1, 7, 3, 1}, {0, 30, 5, 1}}, 7, 30},
		"mirrored edge finding":  {0, []job{{20, 26, 3, 1}, {20, 26, 3, 1}, {0, 25, 5, 1}}, 0, 18},
		"detectable precedences": {0, []job{{0, 14, 11, 1}, {1, 17, 10, 1}, {14, 30, 5, 1}}, 21, 30},
		"energetic reasoning":    {2, []job{{0, 2, 2, 1}, {0, 2, 2, 1}, {0, 2, 2, 1}, {0, 30, 4, 1}}, 2, 30},
		"exclusive demands":      {3, []job{{1, 7, 3, 2}, {1, 7, 3, 2}, {0, 30, 5, 2}}, 7, 30},
	} {
		if s, x, _ := atRoot(t, c.capacity, c.jobs); s.Refuted() || s.Min(x) != c.lo || s.Max(x) != c.hi {
			t.Errorf("%s leaves %d..%d, want %d..%d", name, s.Min(x), s.Max(x), c.lo, c.hi)
		}
	}
}

func TestOverloadNeedsNoSearch(t *testing.T) {
	small := job{0, 2, 2, 1}
	if s, _, _ := atRoot(t, 2, []job{small, small, small, small, small}); !s.Refuted() {
		t.Error("an energy of 10 fits a room of 8")
	}
	if s, _, _ := atRoot(t, 0, []job{small, small, small}); !s.Refuted() {
		t.Error("a length of 6 fits a window of 4")
	}
}

func TestOptionalTaskWithoutRoomIsAbsent(t *testing.T) {
	if s, _, present := atRoot(t, 0, []job{{0, 5, 3, 1}, {0, 5, 3, 1}, {0, 5, 3, 0}}); s.Refuted() || !s.IsFalse(present) {
		t.Error("the third task is not absent")
	}
}

// Wide windows that are nearly full leave the work to the rules on sets of tasks.
func TestCrowdedResources(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		starts := g.Array(5, func() flatzinc.Expr {
			from := g.Between(0, 3)
			return g.Variable(model.IntSet{{Min: from, Max: from + 4}}, false)
		})
		if g.OneIn(2) {
			g.Add("seapearl_disjunctive", starts, g.Consts(5, 1, 3), g.Array(5, func() flatzinc.Expr { return boolean(1) }), boolean(1))
		} else {
			g.Add("seapearl_cumulative", starts, g.Consts(5, 2, 4), g.Consts(5, 2, 3), g.Const(4, 6))
		}
	})
}
