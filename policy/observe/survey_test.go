package observe

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
)

// A cover of a triangle's edges takes half of each corner. The dear fourth set is never worth it.
func TestTheRelaxationNearsTheLP(t *testing.T) {
	m, err := flatzinc.ReadText(t.Context(), "cover", strings.NewReader(`
		var bool: a; var bool: b; var bool: c; var bool: d; var 0..1: i; var 0..1: j; var 0..1: k; var 0..1: l; var 0..99: cost;
		constraint bool2int(a, i); constraint bool2int(b, j); constraint bool2int(c, k); constraint bool2int(d, l);
		constraint bool_clause([a, b, d], []); constraint array_bool_or([b, c, d], true); constraint int_lin_le([-1, -1], [i, k], -1);
		constraint int_lin_eq([2, 2, 2, 8, -1], [i, j, k, l, cost], 0) :: defines_var(cost);
		solve minimize cost;`))
	if err != nil {
		t.Fatal(err)
	}
	b := load(t, m)
	o, err := New(b.Binder, b.Int(b.Model.Cost()))
	if err != nil {
		t.Fatal(err)
	}
	lp := o.relax()
	for v, want := range [][2]float64{{0.5, 0}, {0.5, 0}, {0.5, 0}, {0, 6}} {
		i := o.node(b.input(v).Var)
		if value, reduced := float64(lp.primal[i]), float64(lp.reduced[i])*o.steepest; math.Abs(value-want[0]) > 0.02 || math.Abs(reduced-want[1]) > 0.1 {
			t.Errorf("set %d is %g with the reduced cost %g, want %v", v, value, reduced, want)
		}
	}
}

func TestASurveyCoversEachDomainWithFiniteFeatures(t *testing.T) {
	proptest.Seeded(t, func(g *proptest.Gen) {
		g.Puzzle()
		g.Optimize()
		b := load(g, g.Model)
		s := b.Store
		if s.Propagate() != kernel.Fixpoint {
			return
		}
		o, err := New(b.Binder, b.Int(b.Model.Cost()))
		if err != nil {
			g.Fatal(err)
		}
		var vars []kernel.Int
		for _, v := range s.Primaries() {
			vars = append(vars, v.Int())
		}
		survey := o.NewSurvey(vars)
		for _, solution := range []kernel.Snapshot{nil, s.Snapshot(nil)} {
			state := survey.Pose(solution)
			if slices.ContainsFunc(slices.Concat(state.Features, state.PairFeatures), func(x float32) bool { return !(abs(x) < 100) }) {
				g.Fatalf("the features are %v and %v", state.Features, state.PairFeatures)
			}
			for _, q := range survey.Questions {
				for _, value := range s.Values(nil, q.X) {
					k := slices.IndexFunc(q.Options, func(o Option) bool { return o.Min <= value && value <= o.Max })
					if own, _ := s.ValueIn(solution, q.X); k < 0 && !q.Timed || solution != nil && (k == q.Current) != (value == own) {
						g.Fatalf("the value %d is option %d of %+v", value, k, q)
					}
				}
			}
		}
	})
}
