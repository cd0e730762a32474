package structure

import (
	"cmp"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// CostSum is the cost, unfolded through the sums that define it and its parts.
type CostSum struct {
	// The cost is never below the sum of Terms and Constant.
	Terms    []model.Term
	Constant int64
	// Sums marks the constraints that add the cost up, by position.
	Sums map[int32]bool
	// gains says by literal, or for an integer by its rise and fall, whether that lowers one of those sums.
	gains []bool
}

// part is a term of the cost. One that lies within a term that stays whole has only the right sign.
type part struct {
	model.Term
	within bool
}

func (s *Structure) unfoldCost() *CostSum {
	cost := s.Cost()
	sum := &CostSum{Constant: cost.Offset, Sums: map[int32]bool{}}
	if cost.IsConstant() {
		return sum
	}
	sum.gains = make([]bool, 2*len(s.Variables))
	for open := []part{{Term: model.Term{Coef: cost.Scale, Var: cost.Var}}}; len(open) > 0; {
		p := open[len(open)-1]
		open = open[:len(open)-1]
		sum.gains[lowering(p.Term)] = true
		at, definition := s.sumDefining(p.Term, p.Var == cost.Var)
		unfolded := false
		if definition != nil && !sum.Sums[at] {
			sum.Sums[at] = true
			var constant int64
			open, constant, unfolded = s.unfold(open, p, definition, p.Var == cost.Var)
			sum.Constant = arith.Add(sum.Constant, constant)
		}
		if !unfolded && !p.within {
			sum.Terms = append(sum.Terms, p.Term)
		}
	}
	return sum
}

// lowering returns the literal, or the direction of an integer, that lowers a term.
func lowering(t model.Term) model.Lit {
	if t.Coef > 0 {
		return t.Var.Lit().Not()
	}
	return t.Var.Lit()
}

// unfold appends the parts of p by its definition, and reports whether they take its place.
func (s *Structure) unfold(open []part, p part, definition *model.Linear, isCost bool) (_ []part, constant int64, unfolded bool) {
	own := coefficient(definition, p.Var)
	factor := -p.Coef / own
	var exact arith.Exact
	constant = exact.MulAdd(-factor, definition.Constant, 0)
	least := constant
	for _, t := range definition.Terms {
		if t.Var != p.Var {
			weighted := model.Term{Coef: exact.MulAdd(factor, t.Coef, 0), Var: t.Var}
			least = arith.Add(least, s.Bounds(weighted).Min)
		}
	}
	// A part with a better bound than its own parts give, such as a distance, stays whole.
	unfolded = !p.within && p.Coef%own == 0 && !exact.Overflowed && (isCost || least >= s.Bounds(p.Term).Min)
	if !unfolded {
		factor = -int64(cmp.Compare(p.Coef, 0) * cmp.Compare(own, 0))
		constant = 0
	}
	for _, t := range definition.Terms {
		if t.Var != p.Var {
			open = append(open, part{model.Term{Coef: factor * t.Coef, Var: t.Var}, !unfolded})
		}
	}
	return open, constant, unfolded
}

// sumDefining returns a plain sum that bounds a term from below, or nil.
func (s *Structure) sumDefining(t model.Term, isCost bool) (int32, *model.Linear) {
	at := s.Definitions()[t.Var]
	if isCost && (at == None || s.Constraints[at].PlainSum() == nil) {
		at = s.sumOn(t.Var)
	}
	if at == None || s.Constraints[at].PlainSum() == nil {
		return None, nil
	}
	l := s.Constraints[at].PlainSum()
	own := coefficient(l, t.Var)
	if own == 0 || l.Comparison == model.AtMost && (own > 0) == (t.Coef > 0) {
		return None, nil
	}
	return at, l
}

// sumOn returns the only plain sum that a variable is in, or else the last such equation.
func (s *Structure) sumOn(v model.Var) int32 {
	uses, last, equation := 0, int32(None), int32(None)
	for at := range int32(len(s.Constraints)) {
		l := s.Constraints[at].PlainSum()
		if l == nil || coefficient(l, v) == 0 {
			continue
		}
		uses++
		last = at
		if l.Comparison == model.Equal {
			equation = at
		}
	}
	if uses == 1 {
		return last
	}
	return equation
}

// coefficient returns that of a variable in a sum, or 0 if it saturates.
func coefficient(l *model.Linear, v model.Var) int64 {
	var exact arith.Exact
	var coef int64
	for _, t := range l.Terms {
		if t.Var == v {
			coef = exact.MulAdd(1, t.Coef, coef)
		}
	}
	if exact.Overflowed {
		return 0
	}
	return coef
}
