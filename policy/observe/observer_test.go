package observe

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// posted is a model in a store, with the variables of its input.
type posted struct {
	*post.Binder
	prepared proptest.Prepared
}

func load(t proptest.Fataler, m *flatzinc.Model) posted {
	p := proptest.Prepare(t, m)
	return posted{p.Load(), p}
}

func (p posted) input(v int) kernel.Int {
	return p.Int(p.prepared.View(flatzinc.Expr{Kind: flatzinc.Var, Value: int64(v)}))
}

// One observer looks now and then during a search. Its twin looks only once, at the end.
func TestFollowingTheTrailEqualsOneLook(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		b := load(g, g.Model)
		s := b.Store
		random := rand.New(rand.NewPCG(uint64(g.Between(0, 99)), 0))
		follower, err := New(b.Binder, kernel.Const(0))
		if err != nil {
			g.Fatal(err)
		}
		twin, _ := New(b.Binder, kernel.Const(0))
		for range g.Between(1, 40) {
			if s.Propagate() == kernel.Conflict {
				if s.ConflictLevel() == 0 {
					return
				}
				s.Learn(0)
				continue
			}
			if random.IntN(2) == 0 {
				follower.Refresh()
			}
			if v, open := s.FirstUnfixed(); open && random.IntN(4) > 0 {
				x := v.Int()
				s.Decide((s.Equals(x, s.Nth(x, random.Int64N(s.Size(x)))) ^ kernel.Lit(random.IntN(2))).Atom())
			} else {
				s.Backtrack(random.IntN(s.Level() + 1))
			}
		}
		got, want := follower.Refresh(), twin.Refresh()
		if !slices.Equal(got.Features, want.Features) || !slices.Equal(got.Alive, want.Alive) {
			g.Fatalf("got %v with the edges %b\nwant %v with %b", got.Features, got.Alive, want.Features, want.Alive)
		}
	})
}

func TestOptionsCoverADomainOnce(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		var ranges []kernel.Range
		for _, r := range g.Subset(-20, g.Between(-20, 30)) {
			ranges = append(ranges, kernel.Range(r))
		}
		s := kernel.NewStore(0)
		x := s.NewInt(ranges...)
		if g.OneIn(2) {
			x = x.Neg()
		}
		values, options := s.Values(nil, x), Options(nil, s, x)
		for _, option := range options {
			last := slices.Index(values, option.Max)
			if last < 0 || values[0] != option.Min {
				g.Fatalf("%v does not start %v", option, values)
			}
			values = values[last+1:]
		}
		if len(values) > 0 || len(options) > maxListed {
			g.Fatalf("%v leave %v", options, values)
		}
	})
}

func TestPairFeaturesSeeTheObjectiveAndThePacking(t *testing.T) {
	// Taking a, the densest item, leaves room for neither of the others, which together fill the knapsack.
	m, err := flatzinc.ReadText(t.Context(), "", strings.NewReader(`var 0..1: a; var 0..1: b; var 0..1: c; var 0..99: total;
		constraint int_lin_le([4, 3, 3], [a, b, c], 6);
		constraint int_lin_eq([6, 4, 4, -1], [a, b, c, total], 0) :: defines_var(total);
		solve maximize total;`))
	if err != nil {
		t.Fatal(err)
	}
	b := load(t, m)
	o, err := New(b.Binder, b.input(3).Neg())
	if err != nil {
		t.Fatal(err)
	}
	features := o.Offer(b.input(0), o.Options(nil, b.input(0))).PairFeatures
	leave, take := features[:pairFeatures], features[pairFeatures:]
	if leave[pairPriceHere] != 1 || take[pairPriceHere] != 0 || take[pairYield] <= 0 {
		t.Errorf("taking the item does not look cheaper: %v against %v", take, leave)
	}
	if leave[pairHasRegret] != 0 || take[pairHasRegret] != 1 {
		t.Errorf("taking the item shows no regret: %v against %v", take, leave)
	}
}
