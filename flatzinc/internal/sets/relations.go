package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// rule is what a statement asks of each value, given which of its sets hold that. It is true if none does.
type rule func(a, b, c bool) bool

var rules = [...]rule{
	Subset:              func(a, b, _ bool) bool { return !a || b },
	Equal:               func(a, b, _ bool) bool { return a == b },
	Union:               func(a, b, c bool) bool { return c == (a || b) },
	Intersection:        func(a, b, c bool) bool { return c == (a && b) },
	Difference:          func(a, b, c bool) bool { return c == (a && !b) },
	SymmetricDifference: func(a, b, c bool) bool { return c == (a != b) },
}

// suspects returns the points at which a rule might be broken: the items of lists, and the values at
// which it can be without them. It reports false if the variables cannot hold enough to keep it.
func suspects(sets []*Set, keeps rule) ([]point, bool) {
	var points []point
	var values model.IntSet
	var listed [3]bool
	for holders := 1; holders < 1<<len(sets); holders++ {
		if keeps(holders&1 != 0, holders&2 != 0, holders&4 != 0) {
			continue
		}
		region := model.Unbounded
		for i, s := range sets {
			switch holds := holders>>i&1 != 0; {
			case holds && s.isList() && !listed[i]:
				listed[i] = true
				points = append(points, s.list...)
				fallthrough
			case holds && s.isList():
				region = nil
			case holds:
				region = region.Intersect(s.universe)
			case s.fixed:
				region = without(region, s.universe)
			}
		}
		values = unite(values, region)
	}
	var room int64
	for _, s := range sets {
		if room += int64(len(s.list)); s.bits != nil {
			room += int64(len(s.bits.lits))
		}
	}
	if values.Size() > room {
		return nil, false
	}
	for _, v := range values.AppendValues(nil) {
		points = append(points, pointAt(v))
	}
	return points, true
}

// everywhere ties that a relation holds at each point, on the literals that two sets hold it.
func (y *System) everywhere(sets []*Set, kind Kind, t tie, relation func(a, b model.Lit) model.Conditional) {
	points, possible := suspects(sets, rules[kind])
	if !possible {
		y.implies(t.lit, model.False)
		return
	}
	relations := make([]model.Conditional, len(points))
	for i, p := range points {
		relations[i] = relation(y.holds(sets[0], p), y.holds(sets[1], p))
	}
	y.imposeAll(relations, t)
}

func (y *System) subset(sets []*Set, t tie) {
	y.everywhere(sets, Subset, t, func(a, b model.Lit) model.Conditional { return &model.Clause{Lits: []model.Lit{a.Not(), b}} })
}

func (y *System) equal(sets []*Set, t tie) {
	a, b := sets[0], sets[1]
	if !a.isList() || !b.isList() {
		y.everywhere(sets, Equal, t, func(a, b model.Lit) model.Conditional { return compare(a.Int(), model.Equal, b.Int()) })
		return
	}
	relations := make([]model.Conditional, max(len(a.list), len(b.list)))
	for i := range relations {
		relations[i] = compare(y.item(a, i), model.Equal, y.item(b, i))
	}
	y.imposeAll(relations, t)
}

func (y *System) item(s *Set, i int) model.Int {
	if i < len(s.list) {
		return s.list[i].value
	}
	return model.Constant(y.absent)
}

func (y *System) operation(kind Kind, sets []*Set) {
	points, possible := suspects(sets, rules[kind])
	if !possible {
		y.implies(model.True, model.False)
	}
	for _, p := range points {
		a, b, result := y.holds(sets[0], p), y.holds(sets[1], p), exactly(y.holds(sets[2], p))
		switch kind {
		case Union:
			y.impose(&model.Clause{Lits: []model.Lit{a, b}}, result)
		case Intersection:
			y.impose(&model.Conjunction{Lits: []model.Lit{a, b}}, result)
		case Difference:
			y.impose(&model.Conjunction{Lits: []model.Lit{a, b.Not()}}, result)
		default:
			y.impose(compare(a.Int(), model.Equal, b.Not().Int()), result)
		}
	}
}

func (y *System) extreme(s *Statement) {
	set := s.Sets[0]
	if set.fixed {
		value := s.IfEmpty
		if len(set.universe) > 0 && s.Kind == Least {
			value = set.universe.Min()
		} else if len(set.universe) > 0 {
			value = set.universe.Max()
		}
		y.require(compare(s.X, model.Equal, model.Constant(value)))
		return
	}
	var present []model.Lit
	for _, p := range set.points() {
		present = append(present, p.present)
		least, greatest := set.cells.ends(p)
		if s.Kind == Least {
			y.implies(p.present, y.atMost(s.X, least))
		} else {
			y.implies(p.present, y.atMost(greatest, s.X))
		}
	}
	occupied := y.or(present...)
	y.member(s.X, set, occupied)
	y.impose(compare(s.X, model.Equal, model.Constant(s.IfEmpty)), tie{lit: occupied.Not()})
}

// denseCells is the most entries, over all values, that the columns of an array of constant sets may have.
const denseCells = 1 << 20

// element requires result = items[index], counted from 1.
func (y *System) element(index model.Int, items []*Set, result *Set) {
	y.require(&model.Member{X: index, Set: model.Span(1, int64(len(items)))})
	if result.bits == nil || slices.ContainsFunc(items, (*Set).isList) {
		for i, item := range items {
			if chosen := y.same(index, model.Constant(int64(i+1))); chosen != model.False {
				y.equal([]*Set{item, result}, tie{lit: chosen})
			}
		}
		return
	}
	constant := true
	for i, item := range items {
		constant = constant && item.fixed
		if !result.universe.Covers(item.universe) {
			y.subset([]*Set{item, Constant(result.universe)}, tie{lit: y.same(index, model.Constant(int64(i+1)))})
		}
	}
	if constant {
		y.chooseConstant(index, items, result)
		return
	}
	for _, p := range result.points() {
		column := make([]model.Int, len(items))
		for i, item := range items {
			column[i] = y.holds(item, pointAt(p.value.Offset)).Int()
		}
		y.define(&model.Element{Index: index, Items: column, Result: p.present.Int(), First: 1})
	}
}

// chooseConstant uses domain-consistent columns if they are small, and else lists the items that hold each value.
func (y *System) chooseConstant(index model.Int, items []*Set, result *Set) {
	holders := make([]model.IntSet, len(result.bits.lits))
	for i, item := range items {
		for _, v := range item.universe.Intersect(result.universe).AppendValues(nil) {
			at, _ := result.rank(v)
			holders[at] = holders[at].Extend(int64(i+1), int64(i+1))
		}
	}
	for at, bit := range result.bits.lits {
		if len(items)*len(holders) > denseCells {
			y.impose(&model.Member{X: index, Set: holders[at]}, exactly(bit))
			continue
		}
		column := make([]int64, len(items))
		for _, i := range holders[at].AppendValues(nil) {
			column[i-1] = 1
		}
		y.define(&model.Lookup{Index: index, Values: column, Result: bit.Int(), First: 1})
	}
}
