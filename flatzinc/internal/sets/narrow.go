package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// narrowingRounds keeps the work linear. MiniZinc writes definitions in order, so one round each way does most.
const narrowingRounds = 2

// inclusion says that one set of a statement is within the union of some others.
type inclusion struct {
	inner  int
	outers []int
}

var inclusions = [Partition + 1][]inclusion{
	Subset:              {{0, []int{1}}},
	Equal:               {{0, []int{1}}, {1, []int{0}}},
	Union:               {{2, []int{0, 1}}, {0, []int{2}}, {1, []int{2}}},
	Intersection:        {{2, []int{0}}, {2, []int{1}}},
	Difference:          {{2, []int{0}}, {0, []int{1, 2}}},
	SymmetricDifference: {{2, []int{0, 1}}, {0, []int{1, 2}}, {1, []int{0, 2}}},
}

func (s *Statement) inclusions() []inclusion {
	if s.Truth != model.True {
		return nil
	}
	return inclusions[s.Kind]
}

// narrow tightens the universes and the bounds on sizes, on which the choice of forms rests.
func (y *System) narrow() {
	for range narrowingRounds {
		for i := range y.statements {
			y.narrowBy(&y.statements[i])
		}
		for i := range slices.Backward(y.statements) {
			y.narrowBy(&y.statements[i])
		}
	}
}

func (y *System) narrowBy(s *Statement) {
	switch s.Kind {
	case Size:
		s.Sets[0].confine(model.Unbounded, y.rangeOf(s.X).Max)
	case Element:
		var ranges []model.Range
		var most int64
		for _, item := range s.Sets[1:] {
			ranges = append(ranges, item.universe...)
			most = max(most, item.most)
		}
		s.Sets[0].confine(model.Union(ranges), most)
	case Disjoint, Partition:
		p := partsOf(s)
		for _, set := range p.variables {
			set.confine(p.rest, set.most)
		}
	default:
	}
	for _, rule := range s.inclusions() {
		var ranges []model.Range
		var most int64
		for _, outer := range rule.outers {
			ranges = append(ranges, s.Sets[outer].universe...)
			most = arith.Add(most, s.Sets[outer].most)
		}
		s.Sets[rule.inner].confine(model.Union(ranges), most)
	}
}

func (s *Set) confine(universe model.IntSet, most int64) {
	if s.fixed {
		return
	}
	if most <= 0 {
		universe = nil
	}
	if !universe.Covers(s.universe) {
		s.universe = s.universe.Intersect(universe)
	}
	s.most = min(s.most, max(most, 0), s.universe.Size())
}

// compareSizes states what follows for the sizes that the model has anyway. Clauses on
// single members would need an exponential proof of it.
func (y *System) compareSizes(s *Statement) {
	for _, rule := range s.inclusions() {
		excess := &model.Linear{}
		known := addSize(excess, 1, s.Sets[rule.inner])
		for _, outer := range rule.outers {
			known = known && addSize(excess, -1, s.Sets[outer])
		}
		if known {
			y.require(excess)
		}
	}
	if s.Kind == Intersection && !s.Sets[0].fixed && !s.Sets[1].fixed {
		either := &model.Linear{Constant: s.Sets[0].cells.count(unite(s.Sets[0].universe, s.Sets[1].universe))}
		if addSize(either, 1, s.Sets[0]) && addSize(either, 1, s.Sets[1]) && addSize(either, -1, s.Sets[2]) {
			y.require(either)
		}
	}
}

// addSize reports false if the set has no size, or is a constant too large for Size to count.
func addSize(sum *model.Linear, sign int64, s *Set) bool {
	return s.isMeasured && s.most < model.MaxInt && sum.Add(sign, s.size)
}
