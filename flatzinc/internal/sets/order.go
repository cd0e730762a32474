package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// order ties a literal to whether a comes no later than b. Sets compare as their sorted lists:
// {} < {1,2,3} < {1,3} < {2}. Each becomes a word, and the two words compare in the same way.
func (y *System) order(a, b *Set, truth model.Lit) {
	if a.fixed && b.fixed {
		y.equate(truth, constantLit(isNoLater(a.universe, b.universe)))
		return
	}
	sameSize := a.isMeasured && b.isMeasured && a.size == b.size
	a, b = cutAfter(a, b), cutAfter(b, a)
	var first, second []model.Int
	if a.isList() || b.isList() {
		length := max(a.most, b.most)
		below := unite(unite(a.universe, b.universe), model.SetOf(0)).Min() - 1
		first, second = y.sortedWord(a, length, below), y.sortedWord(b, length, below)
	} else {
		values := unite(a.universe, b.universe).AppendValues(nil)
		first, second = y.bitWord(a, values, sameSize), y.bitWord(b, values, sameSize)
	}
	y.precedeIf(truth, first, second, false)
	y.precedeIf(truth.Not(), second, first, true)
}

// isNoLater looks at the least value that only one has. That set comes first, unless the other has ended.
func isNoLater(a, b model.IntSet) bool {
	differences := unite(without(a, b), without(b, a))
	if len(differences) == 0 {
		return true
	}
	first := differences.Min()
	if a.Contains(first) {
		return len(b) > 0 && b.Max() > first
	}
	return len(a) == 0 || a.Max() < first
}

// cutAfter shortens a constant to the members that a comparison with a variable can reach.
func cutAfter(s, variable *Set) *Set {
	if !s.fixed {
		return s
	}
	return Constant(lowest(s.universe, variable.most+1))
}

// precedeIf puts a letter before each word, so that a false literal decides the comparison.
func (y *System) precedeIf(on model.Lit, first, second []model.Int, strict bool) {
	if on == model.False {
		return
	}
	if on != model.True {
		first = slices.Concat([]model.Int{on.Int()}, first)
		second = slices.Concat([]model.Int{model.Constant(1)}, second)
	}
	y.post(model.Constraint{Relation: &model.Lexicographic{Xs: first, Ys: second, Strict: strict}}, model.One)
}

// bitWord has two letters for each value: whether the list goes on, and whether it skips the value.
// Of two lists of one size neither ends first, so the second letter is enough.
func (y *System) bitWord(s *Set, values []int64, sameSize bool) []model.Int {
	var word []model.Int
	for _, v := range values {
		if !sameSize {
			word = append(word, y.reaches(s, v).Int())
		}
		word = append(word, y.holds(s, pointAt(v)).Not().Int())
	}
	return word
}

// reaches returns the literal that a set has a member from v on.
func (y *System) reaches(s *Set, v int64) model.Lit {
	if s.fixed {
		return constantLit(len(s.universe) > 0 && s.universe.Max() >= v)
	}
	b := s.bits
	if b.onward == nil {
		b.onward = slices.Repeat([]model.Lit{model.False}, len(b.lits)+1)
		for i, bit := range slices.Backward(b.lits) {
			b.onward[i] = y.or(bit, b.onward[i+1])
		}
	}
	at, _ := s.rank(v)
	return b.onward[at]
}

// sortedWord returns the members in ascending order, and after them a value that is below all.
func (y *System) sortedWord(s *Set, length, below int64) []model.Int {
	word := slices.Repeat([]model.Int{model.Constant(below)}, int(length))
	if s.fixed {
		for i, v := range s.universe.AppendValues(nil) {
			word[i] = model.Constant(v)
		}
		return word
	}
	for i, p := range y.asList(s) {
		letter := y.within(below, s.universe.Max())
		y.define(&model.Element{Index: p.present.Int(), Items: []model.Int{word[i], p.value}, Result: letter})
		word[i] = letter
	}
	return word
}

func (y *System) asList(s *Set) []point {
	if s.isList() || s.most == 0 {
		return s.list
	}
	twin := &Set{universe: s.universe, most: s.most, introduced: true}
	y.giveList(twin)
	y.equal([]*Set{s, twin}, tie{})
	return twin.list
}
