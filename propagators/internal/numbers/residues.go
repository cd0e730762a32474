package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers/lattice"
)

// usualModuli are those at which squares, cubes and fourth powers have the fewest residues.
var usualModuli = []int64{2, 3, 4, 5, 7, 8, 9, 13, 16}

const (
	// A modulus is tried up to largestFactor if it divides a coefficient, and up to largestDivisor if a remainder is by it.
	largestFactor, largestDivisor = 1 << 7, 1 << 11
	// residueTries bounds the search under one modulus, on top of four times its square.
	residueTries = 1 << 17
)

// lacksResidues reports whether a cluster with products has no solution modulo some small number, as
// x*x + y*y = 4*z + 3 has none modulo 4.
func (c *cluster) lacksResidues(clock *lattice.Solver) bool {
	moduli, curved := slices.Clone(usualModuli), false
	for _, constraint := range c.constraints {
		switch r := constraint.Relation.(type) {
		case *model.Product, *model.Power:
			curved = true
		case *model.Remainder:
			moduli = appendModuli(moduli, r.Y.Offset, largestDivisor)
		case *model.Linear:
			for _, t := range r.Terms {
				moduli = appendModuli(moduli, t.Coef, largestFactor)
			}
		}
	}
	return curved && slices.ContainsFunc(moduli, func(modulus int64) bool {
		r := c.newResidues(modulus)
		solved := r.extend(1)
		clock.Ticks += r.tries
		return !solved
	})
}

func appendModuli(moduli []int64, number, largest int64) []int64 {
	for _, modulus := range arith.PrimePowers(max(arith.Abs(number), 1)) {
		if modulus <= largest && !slices.Contains(moduli, modulus) {
			moduli = append(moduli, modulus)
		}
	}
	return moduli
}

// residues is a backtracking search modulo a number.
type residues struct {
	modulus int64
	values  []int64
	// order lists the variables, each with its residues and the relations that it completes.
	order []residueStep
	tries int64
}

type residueStep struct {
	v         model.Var
	choices   []int64
	completed []model.Relation
}

func (c *cluster) newResidues(modulus int64) *residues {
	r := &residues{modulus: modulus, values: make([]int64, len(c.vars)), order: []residueStep{{v: model.One}}}
	r.values[model.One] = 1
	isOrdered := func(v model.Var) bool {
		return slices.ContainsFunc(r.order, func(s residueStep) bool { return s.v == v })
	}
	unordered := func(c model.Constraint) []model.Var { return slices.DeleteFunc(c.AppendVars(nil), isOrdered) }
	left := slices.DeleteFunc(slices.Clone(c.constraints), func(c model.Constraint) bool { return !c.IsPlain() || !hasResidues(c.Relation) })
	for len(left) > 0 {
		// The constraint that is nearest to complete comes next.
		next := slices.MinFunc(left, func(a, b model.Constraint) int { return len(unordered(a)) - len(unordered(b)) })
		for _, v := range unordered(next) {
			if !isOrdered(v) {
				r.order = append(r.order, residueStep{v: v, choices: residuesOf(c.domains[v], modulus)})
			}
		}
		last := &r.order[len(r.order)-1]
		last.completed = append(last.completed, next.Relation)
		left = slices.DeleteFunc(left, func(c model.Constraint) bool { return c == next })
	}
	return r
}

func residuesOf(domain model.IntSet, modulus int64) (choices []int64) {
	for _, r := range domain {
		for k := range min(arith.Add(r.Max, -r.Min)+1, modulus) {
			choices = append(choices, (arith.Mod(r.Min, modulus)+k)%modulus)
		}
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}

func hasResidues(relation model.Relation) bool {
	switch r := relation.(type) {
	case *model.Linear:
		return r.Comparison == model.Equal
	case *model.Remainder:
		return r.Y.IsConstant()
	case *model.Power:
		return r.Exponent.IsConstant() && 0 <= r.Exponent.Offset && r.Exponent.Offset < 64
	case *model.Product:
		return true
	}
	return false
}

// extend reports false only if it has ruled out all values of the variables from one on.
func (r *residues) extend(at int) bool {
	if at == len(r.order) || r.tries > residueTries+4*r.modulus*r.modulus {
		return true
	}
	step := &r.order[at]
	for _, value := range step.choices {
		r.tries++
		r.values[step.v] = value
		if !slices.ContainsFunc(step.completed, r.fails) && r.extend(at+1) {
			return true
		}
	}
	return false
}

func (r *residues) of(x model.Int) int64 {
	return x.Scale%r.modulus*r.values[x.Var] + x.Offset%r.modulus
}

func (r *residues) fails(relation model.Relation) bool {
	var excess int64
	switch c := relation.(type) {
	case *model.Linear:
		excess = -c.Constant % r.modulus
		for _, t := range c.Terms {
			excess += t.Coef % r.modulus * r.values[t.Var]
		}
	case *model.Product:
		excess = r.of(c.X)*r.of(c.Y) - r.of(c.Result)
	case *model.Power:
		excess = 1
		for range c.Exponent.Offset {
			excess = excess * r.of(c.Base) % r.modulus
		}
		excess -= r.of(c.Result)
	case *model.Remainder:
		return (r.of(c.X)-r.of(c.Result))%arith.GCD(arith.Abs(c.Y.Offset), r.modulus) != 0
	}
	return excess%r.modulus != 0
}
