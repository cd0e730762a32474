package sets

import (
	"slices"
	"sort"

	"github.com/seapearl/seapearl-go/model"
)

// point is a value that counts only if it is present.
type point struct {
	value   model.Int
	present model.Lit
}

func pointAt(value int64) point { return point{model.Constant(value), model.True} }

// bits has a Boolean for each value of a universe, in ascending order.
type bits struct {
	lits []model.Lit
	// before counts the values that are below each range of the universe.
	before []int
	// These are made on demand. table goes from below the least value to above the greatest,
	// and onward says whether a bit or any later one is true.
	table  []model.Int
	onward []model.Lit
}

func (y *System) giveBits(s *Set) {
	s.bits = &bits{lits: make([]model.Lit, 0, s.universe.Size())}
	for _, r := range s.universe {
		s.bits.before = append(s.bits.before, len(s.bits.lits))
		for range r.Max - r.Min + 1 {
			s.bits.lits = append(s.bits.lits, y.model.AddVariable(model.Variable{Domain: model.Binary, Introduced: s.introduced}).Lit())
		}
	}
}

// rank counts the values of the universe that are below v, and reports whether v is one too.
func (s *Set) rank(v int64) (int, bool) {
	i := sort.Search(len(s.universe), func(i int) bool { return s.universe[i].Max >= v })
	switch {
	case i == len(s.universe):
		return len(s.bits.lits), false
	case v < s.universe[i].Min:
		return s.bits.before[i], false
	}
	return s.bits.before[i] + int(v-s.universe[i].Min), true
}

func (s *Set) bit(v int64) model.Lit {
	if at, possible := s.rank(v); possible {
		return s.bits.lits[at]
	}
	return model.False
}

// giveList makes a variable for each member, in ascending order. The unused ones come last and have
// one value, so each set has exactly one assignment.
func (y *System) giveList(s *Set) {
	absent := model.Constant(y.absent)
	// The domain has no gap before absent, since the kernel refutes a cycle of bounds at once only without holes.
	domain := unite(s.universe, model.Span(s.universe.Max(), y.absent))
	s.list = make([]point, s.most)
	for i := range s.list {
		item := y.model.AddVariable(model.Variable{Domain: domain, Introduced: s.introduced}).Int()
		s.list[i] = point{item, y.atMost(item, model.Constant(s.universe.Max()))}
		y.implies(s.list[i].present.Not(), y.atMost(absent, item))
		if i > 0 {
			before := s.list[i-1]
			y.require(compare(before.value, model.AtMost, item))
			y.impose(compare(item, model.AtMost, before.value).Negation(), tie{lit: before.present})
		}
	}
}

func (s *Set) isList() bool { return s.list != nil }

// points returns all that a variable may hold, in ascending order.
func (s *Set) points() []point {
	if s.isList() {
		return s.list
	}
	points := make([]point, len(s.bits.lits))
	for i, v := range s.universe.AppendValues(nil) {
		points[i] = point{model.Constant(v), s.bits.lits[i]}
	}
	return points
}

// membership is the question whether a variable is in a set.
type membership struct {
	x   model.Int
	set *Set
}

// holds returns the literal that a point is present and in a set.
func (y *System) holds(s *Set, p point) model.Lit {
	switch {
	case p.value.IsConstant() && !s.universe.Contains(p.value.Offset):
		return model.False
	case p.value.IsConstant() && s.fixed:
		return p.present
	case p.value.IsConstant() && !s.isList():
		return s.bit(p.value.Offset)
	case s.fixed:
		return y.and(p.present, y.truth(&model.Member{X: p.value, Set: s.universe}))
	case slices.Contains(s.list, p):
		return p.present
	}
	key := membership{p.value, s}
	l, known := y.memberships[key]
	if !known {
		l = y.search(s, p)
		y.memberships[key] = l
	}
	return l
}

func (y *System) search(s *Set, p point) model.Lit {
	if s.isDense() {
		found := y.newLit()
		y.lookUp(s, y.clamp(p.value, s.universe.Min()-1, s.universe.Max()+1), found)
		return found
	}
	var matches []model.Lit
	for _, own := range s.points() {
		match := y.same(own.value, p.value)
		if !s.isList() {
			match = y.and(own.present, match)
		}
		matches = append(matches, match)
	}
	return y.and(p.present, y.or(matches...))
}

// isDense reports whether a set has bits, and a table of them would be at least about half full.
func (s *Set) isDense() bool {
	return !s.isList() && len(s.universe) > 0 && (s.universe.Max()-s.universe.Min())/2 <= int64(len(s.bits.lits))
}

// lookUp also requires that x is no further than 1 from the ends of the universe.
func (y *System) lookUp(s *Set, x model.Int, found model.Lit) {
	first := s.universe.Min() - 1
	if s.bits.table == nil {
		for v := first; v <= s.universe.Max()+1; v++ {
			s.bits.table = append(s.bits.table, s.bit(v).Int())
		}
	}
	y.define(&model.Element{Index: x, Items: s.bits.table, Result: found.Int(), First: first})
}

// clamp returns the value from lo to hi that is nearest to x.
func (y *System) clamp(x model.Int, lo, hi int64) model.Int {
	reach := y.rangeOf(x)
	if reach.Min < lo {
		raised := y.newInt(model.Span(lo, max(lo, reach.Max)))
		y.define(&model.Maximum{Result: raised, Items: []model.Int{x, model.Constant(lo)}})
		x = raised
	}
	if reach.Max > hi {
		lowered := y.newInt(model.Span(lo, hi))
		y.define(&model.Maximum{Result: lowered.Neg(), Items: []model.Int{x.Neg(), model.Constant(-hi)}})
		x = lowered
	}
	return x
}

// member ties a literal to whether an integer is in a variable.
func (y *System) member(x model.Int, s *Set, truth model.Lit) {
	switch {
	case s.cells != nil:
		y.equate(truth, y.inSomeCell(x, s))
	case truth == model.True && s.isDense() && !x.IsConstant():
		y.lookUp(s, x, truth)
	case s.isList():
		y.impose(&model.Member{X: x, Set: s.universe}, tie{lit: truth})
		y.equate(truth, y.holds(s, point{x, y.atMost(x, model.Constant(s.universe.Max()))}))
	default:
		y.equate(truth, y.holds(s, point{x, model.True}))
	}
}
