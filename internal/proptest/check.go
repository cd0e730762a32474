package proptest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const dives = 12

// Seeded runs a property from a fixed seed, unless -rapid.seed gives another.
func Seeded(t *testing.T, property func(*Gen)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		g := NewGen(t)
		defer func() { t.Log(g) }()
		property(g)
	})
}

// Check holds the instances of a generator against brute force: the solver must find exactly
// the same solutions, and only those may be without violation. In a checked build, no
// explanation or nogood may cut one of them off.
func Check(t *testing.T, generate func(*Gen)) {
	t.Helper()
	CheckWith(t, generate, func(*post.Binder) {})
}

// CheckWith is Check for redundant propagators, which a function adds to the posted model.
func CheckWith(t *testing.T, generate func(*Gen), add func(*post.Binder)) {
	t.Helper()
	Seeded(t, func(g *Gen) {
		generate(g)
		p := Prepare(g, g.Model)
		want := p.solutionsByViolation(g)
		binder := p.Load()
		s := binder.Store
		r := runner{g, p, s, binder, rand.New(rand.NewPCG(1, uint64(len(want))))}
		s.Propagate()
		s.SetWitnesses(r.witnesses(want))
		if !s.Refuted() {
			add(binder)
		}
		for range dives {
			if r.solve() {
				if err := p.Check(binder.Assignment()); err != nil {
					g.Fatalf("%v is no solution: %v", p.Restore(binder.Assignment()), err)
				}
			}
			s.Backtrack(0)
		}
		s.SetWitnesses(nil)
		if got := r.enumerate(); !slices.EqualFunc(got, want, slices.Equal) {
			g.Fatalf("found %d solutions %v\nwant %d: %v", len(got), got, len(want), want)
		}
	})
}

// solutionsByViolation requires the typed model's violations to agree with the checker on every assignment.
func (p Prepared) solutionsByViolation(g *Gen) []flatzinc.Assignment {
	return assignments(g.Model, func(candidate flatzinc.Assignment) bool {
		values := p.typed(candidate)
		verdict := p.Compiled.Check(values)
		if measured := propagators.Check(p.Compiled.Model, values); (measured == nil) != (verdict == nil) {
			g.Fatalf("on %v the checker says %v, and the violations say %v", candidate, verdict, measured)
		}
		return verdict == nil
	})
}

type runner struct {
	g        *Gen
	prepared Prepared
	store    *kernel.Store
	binder   *post.Binder
	random   *rand.Rand
}

// witnesses extends each solution to the auxiliary variables, without learning.
func (r *runner) witnesses(solutions []flatzinc.Assignment) []kernel.Snapshot {
	s := r.store
	var snapshots []kernel.Snapshot
	for _, solution := range solutions {
		ok := !s.Refuted()
		for v, value := range r.prepared.Project(solution) {
			ok = ok && r.fix(r.binder.Var(model.Var(v)), value)
		}
		if !ok || !r.complete() {
			r.g.Fatalf("propagation loses the solution %v", solution)
		}
		snapshots = append(snapshots, s.Snapshot(nil))
		s.Backtrack(0)
	}
	return snapshots
}

func (r *runner) fix(x kernel.Int, value int64) bool {
	return r.try(x.AtLeast(value)) && r.try(x.AtMost(value))
}

func (r *runner) try(a kernel.Atom) bool {
	s := r.store
	if s.Holds(a) || s.Excluded(a) {
		return s.Holds(a)
	}
	s.Decide(a)
	return s.Propagate() != kernel.Conflict
}

func (r *runner) complete() bool {
	s := r.store
	v, open := s.FirstUnfixed()
	if !open {
		return s.Propagate() == kernel.Fixpoint
	}
	level, least := s.Level(), v.Int().AtMost(s.Low(v))
	if r.try(least) && r.complete() {
		return true
	}
	s.Backtrack(level)
	return r.try(least.Not()) && r.complete()
}

// solve searches at random, with learning, until all is fixed or the store is refuted.
func (r *runner) solve() bool {
	s := r.store
	for !s.Refuted() {
		if s.Propagate() == kernel.Conflict {
			if s.ConflictLevel() == 0 {
				return false
			}
			s.Learn(0)
			continue
		}
		if _, open := s.FirstUnfixed(); !open {
			return true
		}
		s.Decide(r.decision())
	}
	return false
}

// decision draws a bound or a value, or the opposite, of an unfixed variable.
func (r *runner) decision() kernel.Atom {
	s := r.store
	x := kernel.Var(r.random.IntN(2 * s.NumVars())).Int()
	for s.Fixed(x) {
		x.Var = (x.Var + 2) % kernel.Var(2*s.NumVars())
	}
	value := s.Nth(x, 1+r.random.Int64N(s.Size(x)-1))
	if r.random.IntN(2) == 0 {
		return x.AtLeast(value)
	}
	return (s.Equals(x, value) ^ kernel.Lit(r.random.IntN(2))).Atom()
}

func (r *runner) enumerate() []flatzinc.Assignment {
	s := r.store
	var solutions []flatzinc.Assignment
	for r.solve() {
		solutions = append(solutions, r.prepared.Restore(r.binder.Assignment()))
		var values []kernel.Atom
		for v := range r.binder.Model.Variables {
			values = s.Now().Fixing(values, r.binder.Var(model.Var(v)))
		}
		s.Forbid(values)
		s.Backtrack(0)
	}
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}
