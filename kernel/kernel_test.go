package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestDomainsMatchPlainSets narrows and restores a variable at random, making literals on the
// way, and compares every query with a list of values.
func TestDomainsMatchPlainSets(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var ranges []Range
		var initial []int64
		spread := 1 + random.Int64N(2)*1000
		for lo := random.Int64N(20) - 30; len(initial) < 4 || random.IntN(3) > 0; {
			hi := lo + random.Int64N(5)
			ranges = append(ranges, Range{lo, hi})
			for ; lo <= hi; lo++ {
				initial = append(initial, lo)
			}
			lo += 1 + random.Int64N(3*spread)
		}
		s := NewStore(0)
		x := s.NewInt(ranges...)
		if random.IntN(2) == 0 {
			x = x.Neg().Plus(7)
			for i, v := range initial {
				initial[i] = 7 - v
			}
			slices.Reverse(initial)
		}
		narrowAtRandom(t, random, s, x, initial)
	}
}

func narrowAtRandom(t *testing.T, random *rand.Rand, s *Store, x Int, initial []int64) {
	t.Helper()
	levels := [][]int64{initial}
	meanings := map[Lit]func(int64) bool{}
	for range 40 {
		values := levels[len(levels)-1]
		bound := initial[random.IntN(len(initial))] + random.Int64N(3) - 1
		meanings[s.Literal(x.AtLeast(bound))] = func(v int64) bool { return v >= bound }
		if len(values) == 1 || random.IntN(5) == 0 {
			level := random.IntN(len(levels))
			s.Backtrack(level)
			levels = levels[:level+1]
		} else {
			pivot := values[1+random.IntN(len(values)-1)]
			l, holds := s.Equals(x, pivot), func(v int64) bool { return v == pivot }
			if random.IntN(2) == 0 {
				l, holds = s.Literal(x.AtLeast(pivot)), func(v int64) bool { return v >= pivot }
			}
			meanings[l] = holds
			flip := random.IntN(3) > 0
			s.Decide((l ^ Lit(bit(flip))).Atom())
			levels = append(levels, slices.DeleteFunc(slices.Clone(values), func(v int64) bool { return holds(v) == flip }))
		}
		compareDomain(t, s, x, levels[len(levels)-1], meanings)
	}
}

func compareDomain(t *testing.T, s *Store, x Int, want []int64, meanings map[Lit]func(int64) bool) {
	t.Helper()
	if got := s.Values(nil, x); !slices.Equal(got, want) || s.Size(x) != int64(len(want)) {
		t.Fatalf("%d values %v, want %v", s.Size(x), got, want)
	}
	for i, v := range want {
		if s.Nth(x, int64(i)) != v || !s.Contains(x, v) || s.Contains(x, v+1) != slices.Contains(want, v+1) {
			t.Fatalf("value %d of %v is misplaced", i, want)
		}
	}
	for l, holds := range meanings {
		some, all := slices.ContainsFunc(want, holds), !slices.ContainsFunc(want, func(v int64) bool { return !holds(v) })
		if s.IsTrue(l) != all || s.IsFalse(l) == some {
			t.Fatalf("literal %d disagrees with %v", l, want)
		}
	}
}

func TestWidestDomain(t *testing.T) {
	s := NewStore(0)
	x := s.NewInt(Range{-math.MaxInt64, 6}, Range{8, math.MaxInt64})
	if s.Min(x) != -Limit || s.Max(x) != Limit || s.Size(x) != math.MaxInt64 || s.Contains(x, 7) || !s.Endless(x.Var) {
		t.Errorf("%d..%d with %d values", s.Min(x), s.Max(x), s.Size(x))
	}
}

// pigeons puts each of n integers in a hole of its own, among so many holes, unless excused.
func pigeons(s *Store, n, holes int) (excuses []Lit) {
	places := make([]Int, n)
	for i := range places {
		places[i] = s.NewInt(Range{1, int64(holes)})
		excuses = append(excuses, s.NewBool())
		for j, other := range places[:i] {
			for hole := range int64(holes) {
				s.AddClause(s.Equals(places[i], hole+1).Not(), s.Equals(other, hole+1).Not(), excuses[i], excuses[j])
			}
		}
	}
	return excuses
}

// satisfiable searches above the open levels.
func satisfiable(s *Store) bool {
	for floor := s.Level(); ; {
		if s.Propagate() == Conflict {
			if s.ConflictLevel() <= floor {
				return false
			}
			s.Learn(floor)
			continue
		}
		v, open := s.MostActive()
		if !open {
			if v, open = s.FirstUnfixed(); !open {
				return true
			}
		}
		s.Decide(v.Int().AtMost(s.Low(v)))
	}
}

func TestCoreNamesTheAssumptionsAtFault(t *testing.T) {
	s := NewStore(0)
	bystander, excuses := s.NewBool(), pigeons(s, 9, 8)
	s.OpenLevel()
	s.Assume(bystander.Atom())
	var want []Atom
	for _, excuse := range slices.Backward(excuses) {
		s.Assume(excuse.Not().Atom())
		want = append(want, excuse.Not().Atom())
	}
	if satisfiable(s) {
		t.Fatal("nine pigeons fit in eight holes")
	}
	core := s.Core(nil, s.ConflictAtoms()...)
	if slices.Reverse(core); !slices.Equal(core, want) || s.Nogoods <= firstBudget {
		t.Errorf("after %d nogoods the core is %v, want %v", s.Nogoods, core, want)
	}
	s.Backtrack(0)
	if !satisfiable(s) {
		t.Error("the nogoods outlast their assumptions")
	}
}

func TestScopeLeavesNothingBehind(t *testing.T) {
	s := NewStore(0)
	excuses := pigeons(s, 6, 5)
	size := func() (n int) {
		for _, list := range s.watches {
			n += len(list)
		}
		return n + len(s.arena)
	}
	before := size()
	for _, excused := range []int{-1, 2, -1} {
		for i, excuse := range excuses {
			s.Decide((excuse ^ Lit(bit(i != excused))).Atom())
		}
		s.BeginScope()
		if got := satisfiable(s); got != (excused >= 0) {
			t.Errorf("with pigeon %d excused, satisfiable: %t", excused, got)
		}
		if s.EndScope(); size() != before {
			t.Errorf("the clauses take %d words, and took %d", size(), before)
		}
	}
}

func TestUnusedLiteralsAreRecycled(t *testing.T) {
	s := NewStore(0)
	x := s.NewInt(Range{0, 1e9})
	kept := s.Literal(x.AtLeast(5))
	for round := range int64(5) {
		for k := range int64(2 * firstRecycling) {
			s.nogoodLiteral(x.AtLeast(10 + round*1e6 + k))
		}
		s.Tidy()
	}
	fresh := s.Literal(x.AtLeast(1e8))
	s.Decide(x.AtLeast(1e7))
	if s.NumVars() > 3*firstRecycling || !s.IsTrue(kept) || !s.IsOpen(fresh) {
		t.Errorf("%d variables; the kept literal is true: %t; the fresh one is open: %t", s.NumVars(), s.IsTrue(kept), s.IsOpen(fresh))
	}
}

// overreach enforces y >= x, and explains it as if y > x.
type overreach struct{ x, y Int }

func (p overreach) Attach(w Watcher)        { w.OnMin(p.x) }
func (p overreach) Propagate(s *Store) bool { return s.Set(p.y.AtLeast(s.Min(p.x)), 0) }
func (p overreach) Explain(_ Past, need Atom, _ int32, why []Atom) []Atom {
	return append(why, p.x.AtLeast(need.Min-1))
}

func TestCheckedBuildCatchesAWrongExplanation(t *testing.T) {
	if !Checked {
		t.Skip("needs -tags checked")
	}
	s := NewStore(0)
	x, y := s.NewInt(Range{0, 9}), s.NewInt(Range{0, 9})
	s.Post(overreach{x, y}, Fast)
	s.SetWitnesses([]Snapshot{{1, 4, 4}})
	defer func() {
		if recover() == nil {
			t.Error("x >= 4 passed as a reason for y >= 5")
		}
	}()
	s.Decide(x.AtLeast(5))
	s.Propagate()
}

// TestLongChainsOfEventsKeepThePast raises two bounds in thousands of steps, with backtracking, and reads every past.
func TestLongChainsOfEventsKeepThePast(t *testing.T) {
	s, random := NewStore(0), rand.New(rand.NewPCG(1, 2))
	xs := []Int{s.NewInt(Range{0, 1 << 30}), s.NewInt(Range{0, 1 << 30})}
	for range 3000 {
		if random.IntN(300) == 0 {
			s.Backtrack(random.IntN(s.Level() + 1))
		}
		x := xs[random.IntN(len(xs))]
		s.Decide(x.AtLeast(s.Min(x) + 1 + random.Int64N(3)))
		s.Propagate()
		level := 1 + random.IntN(s.Level())
		decision := s.Decision(level)
		before, after := Past{s, s.frames[level-1].trail}, Past{s, s.frames[level-1].trail + 1}
		if s.LevelOf(decision) != level || before.Holds(decision) || after.Low(decision.Var) != decision.Min {
			t.Fatalf("%v of level %d is placed at %d, between %d and %d",
				decision, level, s.LevelOf(decision), before.Low(decision.Var), after.Low(decision.Var))
		}
	}
}
