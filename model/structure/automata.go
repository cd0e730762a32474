package structure

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

const (
	// maxUnrolled is the most arcs that a model's automata may have when unrolled, each counted once.
	maxUnrolled = 1 << 16
	// maxAutomata keeps the search for equal ones short.
	maxAutomata = 32
)

// findCountedWords returns nothing if the automata are too large, or nothing counts across the words.
func (s *Structure) findCountedWords() (groups [][]*model.Regular) {
	var arcs int
	for i := range s.Constraints {
		r, is := s.Constraints[i].Relation.(*model.Regular)
		if !is {
			continue
		}
		at := slices.IndexFunc(groups, func(group []*model.Regular) bool { return readAlike(group[0], r) })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
			arcs += len(r.Word) * countTransitions(r)
		}
		groups[at] = append(groups[at], r)
		if arcs > maxUnrolled || len(groups) > maxAutomata {
			return nil
		}
	}
	if groups == nil || !slices.ContainsFunc(s.Constraints, counts) {
		return nil
	}
	return groups
}

func readAlike(p, q *model.Regular) bool {
	return len(p.Word) == len(q.Word) && p.Start == q.Start && p.FirstSymbol == q.FirstSymbol && p.Symbols == q.Symbols &&
		slices.Equal(p.Final, q.Final) && slices.Equal(p.Transitions, q.Transitions)
}

func countTransitions(r *model.Regular) (count int) {
	for _, to := range r.Transitions {
		if to != 0 {
			count++
		}
	}
	return count
}

// counts takes any long sum for a count.
func counts(c model.Constraint) bool {
	const leastTerms = 4
	switch r := c.Relation.(type) {
	case *model.Cardinality, *model.CardinalityRanges, *model.Count:
		return true
	case *model.Linear:
		return len(r.Terms) >= leastTerms
	}
	return false
}
