package sets

import (
	"cmp"
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// parts is a statement of Disjoint or Partition, taken apart.
type parts struct {
	variables []*Set
	// rest is what the constants leave of the whole, and clash says that they overlap or exceed it.
	rest  model.IntSet
	clash bool
}

func partsOf(s *Statement) parts {
	var p parts
	var taken []model.Range
	for _, set := range s.Sets[1:] {
		if set.fixed {
			taken = append(taken, set.universe...)
		} else {
			p.variables = append(p.variables, set)
		}
	}
	slices.SortFunc(taken, func(a, b model.Range) int { return cmp.Compare(a.Min, b.Min) })
	for i := 1; i < len(taken); i++ {
		p.clash = p.clash || taken[i].Min <= taken[i-1].Max
	}
	whole, constants := s.Sets[0].universe, model.Union(taken)
	p.clash = p.clash || !whole.Covers(constants)
	p.rest = without(whole, constants)
	return p
}

// disjoint relies on narrow, which has confined the variables to what the constants leave.
func (y *System) disjoint(s *Statement) {
	p := partsOf(s)
	var ranges []model.Range
	for _, set := range p.variables {
		ranges = append(ranges, set.universe...)
	}
	reach := model.Union(ranges)
	covers := s.Kind == Partition
	if p.clash || covers && !reach.Covers(p.rest) {
		y.implies(model.True, model.False)
		return
	}
	hasLists := slices.ContainsFunc(p.variables, (*Set).isList)
	y.separateBits(p.variables, covers && !hasLists)
	if hasLists {
		y.separateLists(p.variables)
	}
	if covers && hasLists {
		for _, set := range p.variables {
			y.ensureMeasured(set)
		}
	}
	y.sumSizes(p.variables, reach, covers)
}

func (y *System) separateBits(variables []*Set, covers bool) {
	holders := map[int64]*model.Linear{}
	for _, set := range variables {
		if set.isList() {
			continue
		}
		for _, p := range set.points() {
			if holders[p.value.Offset] == nil {
				holders[p.value.Offset] = atMostOrExactly(1, covers)
			}
			holders[p.value.Offset].Add(1, p.present.Int())
		}
	}
	for _, value := range slices.Sorted(maps.Keys(holders)) {
		y.require(holders[value])
	}
}

func atMostOrExactly(constant int64, exact bool) *model.Linear {
	if exact {
		return &model.Linear{Constant: constant, Comparison: model.Equal}
	}
	return &model.Linear{Constant: constant}
}

func (y *System) separateLists(variables []*Set) {
	var points []point
	var items []model.Int
	for _, set := range variables {
		for _, p := range set.list {
			points = append(points, p)
			items = append(items, p.value)
		}
	}
	y.post(model.Constraint{Relation: &model.AllDifferent{Items: items, Except: model.SetOf(y.absent)}}, model.One)
	for _, set := range variables {
		if set.isList() {
			continue
		}
		for _, p := range points {
			y.implies(y.holds(set, p), model.False)
		}
	}
}

// sumSizes says that the sets that have a size fit within their reach, and fill it if they are all.
func (y *System) sumSizes(variables []*Set, reach model.IntSet, covers bool) {
	measured := slices.DeleteFunc(slices.Clone(variables), func(s *Set) bool { return !s.isMeasured })
	if len(measured) == 0 {
		return
	}
	total := atMostOrExactly(measured[0].cells.count(reach), covers && len(measured) == len(variables))
	for _, set := range measured {
		if !addSize(total, 1, set) { // only sizes that no set here can have are that large
			y.implies(model.True, model.False)
			return
		}
	}
	y.require(total)
}
