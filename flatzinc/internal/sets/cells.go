package sets

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// partition cuts the integers into cells, each of which a set holds whole or not at all.
//
// The constants of a group cut them into regions, and variable borders cut each region further. That keeps
// a solution for each assignment of the other variables. Take any solution, and pin the values that
// witness a statement: a member, a difference, an extreme. Between two pins the statements only say what
// holds for all values, and count them. So values that are in the same measured sets can be made
// alike in all sets, and then be moved next to each other.
type partition struct {
	// starts has the least value of each cell, and lengths its number of values. The first and
	// the last cell are without end, and in no variable's universe.
	starts, lengths []model.Int
	// regions has the least value of each region, and firstCells the number of its first cell.
	regions    []int64
	firstCells []int64
}

// fewMembers is the bound on a measured set up to which its members may be pinned instead.
const fewMembers = 64

// cellsPerRegion is enough for all pins, and for each combination of the measured sets between them.
func (g *group) cellsPerRegion() (cells, pins int64) {
	members := map[model.Var]bool{}
	for _, s := range g.statements {
		switch s.Kind {
		case Member:
			if !s.X.IsConstant() {
				members[s.X.Var] = true
			}
		case Subset, Equal:
			pins += arith.Bit(s.Truth != model.True)
		case NoLater:
			pins += 2 // the first difference, and a later member
		case Least, Greatest:
			pins++
		default:
		}
	}
	pins += int64(len(members))
	measured := g.measured()
	var few int64
	var large int
	for s := range measured {
		if s.most <= fewMembers {
			few += s.most
		} else {
			large++
		}
	}
	free := g.countFree()
	between := func(pins int64, measured int) int64 {
		return arith.Add(pins, arith.Mul(pins+1, combinations(measured, free)))
	}
	return min(between(pins, len(measured)), between(pins+few, large)), pins
}

// fewKinds is how many combinations of measured sets the search still arranges in cells with ease.
const fewKinds = 8

func (g *group) hasFewKinds() bool { return combinations(len(g.measured()), g.countFree()) <= fewKinds }

func (g *group) measured() map[*Set]bool {
	measured := map[*Set]bool{}
	for _, s := range g.statements {
		if s.Kind == Size {
			measured[s.Sets[0]] = true
		}
	}
	return measured
}

// countFree counts the variables that are not the result of an operation on earlier ones.
func (g *group) countFree() int {
	free := len(g.variables)
	seen := map[*Set]bool{}
	for _, s := range g.statements {
		if s.Kind < Union || s.Kind > SymmetricDifference {
			continue
		}
		seen[s.Sets[0]] = true
		seen[s.Sets[1]] = true
		if result := s.Sets[2]; !result.fixed && !seen[result] {
			seen[result] = true
			free--
		}
	}
	return free
}

// combinations bounds the kinds of value that a stretch needs, by the sets that hold them. Among n kinds
// with 2^n > (n+1)^(measured+1), two selections count the same in every measured set and in all. Trading one
// for the other then empties a kind.
func combinations(measured, free int) int64 {
	needed := 1.0
	for needed+1 <= float64(measured+1)*math.Log2(needed+2) {
		needed++
	}
	return int64(min(needed, math.Exp2(float64(min(measured, free)))))
}

// regions returns the least value of each stretch that no constant of the group divides.
func (g *group) regions() []int64 {
	starts := []int64{-model.Infinity}
	cutAround := func(values model.IntSet) {
		for _, r := range values {
			starts = append(starts, r.Min)
			if r.Max != model.Infinity {
				starts = append(starts, r.Max+1)
			}
		}
	}
	for _, s := range g.variables {
		cutAround(s.universe)
	}
	for _, s := range g.statements {
		for _, set := range s.Sets {
			if set.fixed {
				cutAround(set.universe)
			}
		}
		if s.Kind == Member && s.X.IsConstant() {
			cutAround(model.SetOf(s.X.Offset))
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// coarsen renumbers the sets of a group by cells, and reports false if that would cost more than so many bits.
func (y *System) coarsen(g *group, budget int64) bool {
	perRegion, pins := g.cellsPerRegion()
	var ranges []model.Range
	for _, s := range g.variables {
		ranges = append(ranges, s.universe...)
	}
	open := model.Union(ranges)
	p := &partition{regions: g.regions()}
	counts := make([]int64, len(p.regions))
	var total int64
	for i, start := range p.regions {
		counts[i] = 1
		if open.Contains(start) {
			counts[i] = min(perRegion, p.regions[i+1]-start)
		}
		total = arith.Add(total, counts[i])
	}
	if arith.Mul(total, (pins+1)*y.thresholds.bitsPerItem) > budget {
		return false
	}
	for i, start := range p.regions {
		p.firstCells = append(p.firstCells, int64(len(p.starts)))
		if open.Contains(start) {
			y.divide(p, start, p.regions[i+1], counts[i])
		} else {
			p.starts = append(p.starts, model.Constant(start))
			p.lengths = append(p.lengths, model.Int{})
		}
	}
	p.renumber(g)
	return true
}

// divide appends so many cells, none empty, from start up to but without end.
func (y *System) divide(p *partition, start, end, count int64) {
	slack := end - start - count
	from := model.Constant(start)
	for k := int64(1); k <= count; k++ {
		to, length := model.Constant(end), model.Constant(slack+1)
		if k < count {
			to = y.within(start+k, start+k+slack)
		}
		if count > 1 && slack > 0 {
			length = y.within(1, slack+1)
			gap := &model.Linear{Comparison: model.Equal}
			gap.Add(1, to)
			gap.Add(-1, from)
			gap.Add(-1, length)
			y.post(model.Constraint{Relation: gap}, length.Var)
		}
		p.starts = append(p.starts, from)
		p.lengths = append(p.lengths, length)
		from = to
	}
}

func (y *System) within(lo, hi int64) model.Int {
	if lo == hi {
		return model.Constant(lo)
	}
	return y.newInt(model.Span(lo, hi))
}

func (p *partition) renumber(g *group) {
	for _, s := range g.variables {
		s.universe = p.cellsOf(s.universe)
		s.most = min(s.most, s.universe.Size())
		s.cells = p
	}
	for _, s := range g.statements {
		s.Sets = slices.Clone(s.Sets)
		for i, set := range s.Sets {
			if set.fixed {
				renumbered := *set
				renumbered.universe = p.cellsOf(set.universe)
				s.Sets[i] = &renumbered
			}
		}
	}
}

// cellsOf returns the cells of the regions that start among some values.
func (p *partition) cellsOf(values model.IntSet) model.IntSet {
	var cells model.IntSet
	for _, r := range values {
		end := int64(len(p.starts))
		if r.Max != model.Infinity {
			end = p.firstCellFrom(r.Max + 1)
		}
		cells = cells.Extend(p.firstCellFrom(r.Min), end-1)
	}
	return cells
}

func (p *partition) firstCellFrom(value int64) int64 {
	if region, _ := slices.BinarySearch(p.regions, value); region < len(p.regions) {
		return p.firstCells[region]
	}
	return int64(len(p.starts))
}

// count returns the number of values in the universes of some variables. Without a partition they hold values.
func (p *partition) count(universe model.IntSet) int64 {
	if p == nil {
		return universe.Size()
	}
	var count int64
	for _, r := range universe {
		count += p.starts[r.Max+1].Offset - p.starts[r.Min].Offset
	}
	return count
}

// ends returns the least and the greatest value that a point of a variable stands for.
func (p *partition) ends(at point) (least, greatest model.Int) {
	if p == nil {
		return at.value, at.value
	}
	greatest = p.starts[at.value.Offset+1]
	greatest.Offset--
	return p.starts[at.value.Offset], greatest
}

// measureCells counts what a set lacks as well as what it holds. Only that bounds a set that is nearly full.
func (y *System) measureCells(s *Set, size model.Int) {
	held := &model.Linear{Comparison: model.Equal}
	lacked := &model.Linear{Comparison: model.Equal, Constant: s.cells.count(s.universe)}
	for _, p := range s.points() {
		length := s.cells.lengths[p.value.Offset]
		if length.IsConstant() {
			held.Add(length.Offset, p.present.Int())
			lacked.Add(length.Offset, p.present.Not().Int())
			continue
		}
		held.Add(1, y.lengthIf(length, p.present))
		lacked.Add(1, y.lengthIf(length, p.present.Not()))
	}
	held.Add(-1, size)
	y.post(model.Constraint{Relation: held}, size.Var)
	if lacked.Add(1, size) {
		y.require(lacked)
	}
}

// lengthIf returns a length if a literal is true, and else 0.
func (y *System) lengthIf(length model.Int, on model.Lit) model.Int {
	part := y.within(0, y.rangeOf(length).Max)
	y.define(&model.Element{Index: on.Int(), Items: []model.Int{model.Constant(0), length}, Result: part})
	return part
}

func (y *System) inSomeCell(x model.Int, s *Set) model.Lit {
	if x.IsConstant() && s.cells.isAlone(x.Offset) {
		return s.bit(s.cells.firstCellFrom(x.Offset))
	}
	var matches []model.Lit
	for _, p := range s.points() {
		from, next := s.cells.starts[p.value.Offset], s.cells.starts[p.value.Offset+1]
		matches = append(matches, y.and(p.present, y.atMost(from, x), y.atMost(next, x).Not()))
	}
	return y.or(matches...)
}

// isAlone reports whether a value is a region by itself.
func (p *partition) isAlone(value int64) bool {
	region, found := slices.BinarySearch(p.regions, value)
	return found && region+1 < len(p.regions) && p.regions[region+1] == value+1
}
