package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// All of this is for variables, once they are lowered.

// Operands returns the integers that make up a set. Two values of it differ in one of them.
func (s *Set) Operands() []model.Int {
	var operands []model.Int
	for _, p := range s.list {
		operands = append(operands, p.value)
	}
	if s.bits != nil {
		for _, bit := range s.bits.lits {
			operands = append(operands, bit.Int())
		}
	}
	return operands
}

// Value returns the members of a set in a solution.
func (s *Set) Value(solution model.Assignment) model.IntSet {
	var members model.IntSet
	for _, p := range s.points() {
		if solution.IsTrue(p.present) {
			least, greatest := s.cells.ends(p)
			members = members.Extend(solution.Of(least), solution.Of(greatest))
		}
	}
	return members
}

// Branch returns the step that decides a set, value by value. A choice of a value includes it first,
// and one against a value excludes it. The greatest comes first if that is chosen, and else the least.
func (y *System) Branch(s *Set, choice model.ValueChoice) model.Step {
	descends := choice == model.MaxValue || choice == model.NotMaxValue
	excludes := choice == model.NotMinValue || choice == model.NotMaxValue || choice == model.NotMedianValue
	step := model.Step{Vars: s.Operands(), Value: model.MaxValue}
	switch {
	case choice == model.RandomValue || choice == model.NotRandomValue:
		step.Value = model.RandomValue
	case s.isList() && descends == excludes:
		step.Value = model.LowerHalf
	case s.isList():
		step.Value = model.UpperHalf
	case excludes:
		step.Value = model.MinValue
	}
	if descends && s.isList() {
		step.Vars = y.descending(s)
	} else if descends {
		slices.Reverse(step.Vars)
	}
	return step
}

// descending returns the members of a list from the greatest on, and after them a value that is below all.
func (y *System) descending(s *Set) []model.Int {
	below := s.universe.Min() - 1
	padded := append(slices.Repeat([]model.Int{model.Constant(below)}, len(s.list)), s.Operands()...)
	members := make([]model.Int, len(s.list))
	for i := range members {
		members[i] = y.within(below, s.universe.Max())
		y.define(&model.Element{Index: s.size, Items: padded, Result: members[i], First: int64(i + 1 - len(s.list))})
	}
	return members
}

// Hints returns a value for each of the Operands, which makes the set as near to the given one as its form allows.
func (y *System) Hints(s *Set, wanted model.IntSet) []int64 {
	if s.isList() {
		members := lowest(wanted.Intersect(s.universe), s.most).AppendValues(nil)
		return append(members, slices.Repeat([]int64{y.absent}, len(s.list)-len(members))...)
	}
	var hints []int64
	for _, p := range s.points() {
		least, _ := s.cells.ends(p)
		hints = append(hints, arith.Bit(wanted.Contains(y.rangeOf(least).Min)))
	}
	return hints
}
