package search

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// Size describes a model.
type Size struct {
	Variables, Constraints int
	// Kinds counts the constraints of each kind, the commonest first.
	Kinds []Share
}

// Share is a part of some whole.
type Share struct {
	Name   string
	Amount int64
}

// Profile says where the work has gone, the most first.
type Profile struct {
	// Arms has the nanoseconds of each kind of search.
	Arms []Share
	// Constraints has the ticks of each kind's propagators. It is empty without Options.Profile.
	Constraints []Share
}

func sizeOf(m *model.Model) Size {
	kinds := map[string]int64{}
	for i := range m.Constraints {
		kinds[model.KindOf(m.Constraints[i].Relation)]++
	}
	return Size{len(m.Variables) - 1, len(m.Constraints), ranked(kinds)}
}

func ranked(amounts map[string]int64) (shares []Share) {
	for name, amount := range amounts {
		if amount > 0 {
			shares = append(shares, Share{name, amount})
		}
	}
	slices.SortFunc(shares, func(a, b Share) int { return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Name, b.Name)) })
	return shares
}

// Profile may be called from any goroutine. Of a hierarchy it describes the last level.
func (s *Solver) Profile() Profile {
	board := s.atWork().board.Load()
	if board == nil {
		return Profile{}
	}
	arms, kinds := board.Spending()
	return Profile{ranked(arms), ranked(kinds)}
}
