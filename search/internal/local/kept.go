package local

import (
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// leastKept is the fewest variables that leave room for every move.
const leastKept = 8

// keeper makes all the moves on the variables of a constraint, and keeps that true.
type keeper interface {
	// move changes the variable at a position, and sets what else must change. It reports false,
	// and sets nothing, if a domain is in the way or the prices are known to rise by more than allowed.
	move(s *state, position int32, allowed float64, random *rand.Rand) bool
	// moved says that a change to one of its variables has been committed.
	moved()
}

// keep gives a constraint a keeper, and reports whether it could: if it has one, holds now, and has its variables to itself.
func (n *network) keep(p *node) bool {
	var operands []model.Int
	var newKeeper func() keeper
	switch r := p.Relation.(type) {
	case *model.Circuit:
		if r.Optional {
			return false
		}
		operands = r.Next
		newKeeper = func() keeper { return newTour(n, r) }
	case *model.Inverse:
		operands = slices.Concat(r.F, r.G)
		newKeeper = func() keeper { return permutation{r} }
	}
	if len(operands) < leastKept || !n.areFree(operands) || p.rule.Violation(&n.Meter, p.Relation) > 0 {
		return false
	}
	k := newKeeper()
	for position, x := range operands {
		if v := &n.vars[x.Var]; !x.IsConstant() {
			v.keeper, v.position = k, int32(position)
			v.undefinable = true
		}
	}
	return true
}

func (n *network) areFree(operands []model.Int) bool {
	seen := map[model.Var]bool{}
	for _, x := range operands {
		if !x.IsConstant() && (seen[x.Var] || n.vars[x.Var].keeper != nil || n.model.Definitions()[x.Var] != structure.None) {
			return false
		}
		seen[x.Var] = true
	}
	return true
}

// change is a new value for an operand.
type change struct {
	x     model.Int
	value int64
}

// setAll makes all the changes if the domains allow each, and else none.
func (s *state) setAll(changes []change) bool {
	s.Ticks += int64(len(changes))
	for _, c := range changes {
		if _, has := s.model.ValueFor(c.x, c.value); !has {
			return false
		}
	}
	for _, c := range changes {
		if !c.x.IsConstant() {
			s.set(c.x.Solve(c.value))
		}
	}
	return len(changes) > 0
}

// permutation keeps an array and its inverse by swaps.
type permutation struct{ *model.Inverse }

func (permutation) moved() {}

func (p permutation) move(s *state, position int32, _ float64, random *rand.Rand) bool {
	i, k := int64(position)%int64(len(p.F)), random.Int64N(int64(len(p.F)))
	first, second := s.Of(p.F[i]), s.Of(p.F[k])
	return i != k && s.setAll([]change{
		{p.F[i], second}, {p.G[second-p.FirstOfG], p.FirstOfF + i},
		{p.F[k], first}, {p.G[first-p.FirstOfG], p.FirstOfF + k},
	})
}
