package numbers

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// congruence says that a sum is its constant, modulo a number. A modulus of 0 makes it an equation.
type congruence struct {
	*model.Linear
	modulus int64
}

const (
	// mostModuli bounds the passes over the equations.
	mostModuli = 16
	// nearPair is the greatest distance at which the two values of a domain suggest a modulus.
	nearPair = 7
)

// reading is what a model says modulo numbers.
type reading struct {
	*model.Model
	// stated are the congruences that the model spells out, and equations all its others.
	stated    []congruence
	equations []*model.Linear
	// parities hold modulo 2 as a side effect, as |x| = x does.
	parities []*model.Linear
	// uses counts those of each variable up to 2. It is made on demand.
	uses []uint8
}

func readCongruences(m *model.Model) *reading {
	r := &reading{Model: m}
	for i := range m.Constraints {
		r.read(&m.Constraints[i])
	}
	for v, variable := range m.Variables {
		if d := variable.Domain; len(d) > 2 || len(d) == 2 && d.Max() <= arith.Add(d.Min(), nearPair) {
			r.state(strideOf(d), d.Min(), model.Var(v).Int())
		}
	}
	return r
}

func strideOf(domain model.IntSet) (stride int64) {
	for _, r := range domain {
		if r.Min != r.Max || arith.Abs(r.Min) >= model.MaxInt {
			return 1
		}
		stride = arith.GCD(stride, r.Min-domain.Min())
	}
	return stride
}

// state adds that the sum of some operands is congruent to a constant.
func (r *reading) state(modulus, constant int64, xs ...model.Int) {
	if modulus < 2 {
		return
	}
	if sum := equationOf(constant, xs...); sum != nil {
		r.stated = append(r.stated, congruence{sum, modulus})
	}
}

// equationOf returns nil if the numbers are too large.
func equationOf(constant int64, xs ...model.Int) *model.Linear {
	sum := &model.Linear{Constant: constant, Comparison: model.Equal}
	for _, x := range xs {
		if !sum.Add(1, x) {
			return nil
		}
	}
	return sum
}

// readPermutation adds the sum of different items that must take all of their values.
func (r *reading) readPermutation(items []model.Int) {
	lo, hi := int64(model.ViewRange), int64(-model.ViewRange)
	for _, x := range items {
		own := r.RangeOf(x)
		lo = min(lo, max(own.Min, -model.MaxInt/2))
		hi = max(hi, min(own.Max, model.MaxInt/2))
	}
	if n := int64(len(items)); hi-lo+1 == n && max(hi, -lo) < model.ViewRange {
		if sum := equationOf((lo+hi)*n/2, items...); sum != nil {
			r.equations = append(r.equations, sum)
		}
	}
}

func (r *reading) read(c *model.Constraint) {
	if !c.IsPlain() && !c.Reified {
		return
	}
	switch relation := c.Relation.(type) {
	case *model.Parity:
		xs := []model.Int{c.Enforcer.Not().Int()}
		for _, l := range relation.Lits {
			xs = append(xs, l.Int())
		}
		r.state(2, arith.Bit(!relation.Even), xs...)
	case *model.Remainder:
		if c.IsPlain() && relation.Y.IsConstant() {
			r.state(arith.Abs(relation.Y.Offset), 0, relation.X, relation.Result.Neg())
		}
	case *model.Absolute:
		if own := r.RangeOf(relation.Result); c.IsPlain() && own.Max == 1 {
			r.state(2, 0, relation.X, relation.Result)
		} else if sum := equationOf(0, relation.X, relation.Result); c.IsPlain() && sum != nil {
			r.parities = append(r.parities, sum)
		}
	case *model.AllDifferent:
		if c.IsPlain() && len(relation.Except) == 0 {
			r.readPermutation(relation.Items)
		}
	case *model.Linear:
		if c.Reified {
			r.readTruth(relation, c.Enforcer)
		} else if relation.Comparison == model.Equal {
			r.readEquation(relation)
		}
	}
}

// readTruth finds a comparison of one or two Booleans whose truth changes with each.
func (r *reading) readTruth(l *model.Linear, truth model.Lit) {
	isOther := func(t model.Term) bool { return !r.Domain(t.Var).IsBinary() || arith.Abs(t.Coef) > math.MaxInt32 }
	if len(l.Terms) == 0 || len(l.Terms) > 2 || slices.ContainsFunc(l.Terms, isOther) {
		return
	}
	holds := func(sum int64) bool { return l.Comparison.Distance(sum-l.Constant) == 0 }
	xs, total := []model.Int{truth.Int()}, int64(0)
	for _, t := range l.Terms {
		if holds(t.Coef) == holds(0) || holds(total+t.Coef) == holds(total) {
			return
		}
		total += t.Coef
		xs = append(xs, t.Var.Int())
	}
	r.state(2, arith.Bit(holds(0)), xs...)
}

// readEquation takes the heaviest term for a multiple of a modulus, if nothing but a quotient uses its variable.
func (r *reading) readEquation(l *model.Linear) {
	var heaviest model.Term
	for _, t := range l.Terms {
		if arith.Abs(t.Coef) > arith.Abs(heaviest.Coef) {
			heaviest = t
		}
	}
	if modulus := arith.Abs(heaviest.Coef); modulus > 1 && r.isUsedOnce(heaviest.Var) {
		r.stated = append(r.stated, congruence{l, modulus})
	}
	r.equations = append(r.equations, l)
}

func (r *reading) isUsedOnce(v model.Var) bool {
	if r.uses == nil {
		r.uses = make([]uint8, len(r.Variables))
		const longArray = 1 << 10
		var vars []model.Var
		for i := range r.Constraints {
			// Many constraints may share a long array. To miss a use only costs time.
			c := &r.Constraints[i]
			if _, isQuotient := c.Relation.(*model.Quotient); !isQuotient && (c.PlainSum() != nil || model.Size(c.Relation) <= longArray) {
				vars = c.AppendVars(vars[:0])
				for _, v := range vars {
					r.uses[v] = min(r.uses[v]+1, 2)
				}
			}
		}
	}
	return r.uses[v] == 1
}

// moduli returns the powers of primes at which two or more congruences are stated.
func (r *reading) moduli() (moduli []int64) {
	const mostFactored = 256
	byModulus, byPower := map[int64]int{}, map[int64]int{}
	for _, c := range r.stated {
		if c.modulus <= math.MaxInt32 && (len(byModulus) < mostFactored || byModulus[c.modulus] > 0) {
			byModulus[c.modulus]++
		}
	}
	for modulus, count := range byModulus {
		for _, power := range arith.PrimePowers(modulus) {
			byPower[power] += count
		}
	}
	for power, count := range byPower {
		if count > 1 {
			moduli = append(moduli, power)
		}
	}
	slices.Sort(moduli)
	return moduli[:min(len(moduli), mostModuli)]
}

// modulo returns the sums that are stated modulo a number, and the equations of the variables in
// them that have more values than there are residues: those stand for sums.
func (r *reading) modulo(modulus int64) (sums []*model.Linear) {
	const depth = 3
	standsForSum := make([]bool, len(r.Variables))
	taken := map[*model.Linear]bool{}
	take := func(l *model.Linear) {
		taken[l] = true
		sums = append(sums, l)
		for _, t := range l.Terms {
			if t.Coef%modulus != 0 && (r.Domain(t.Var).Size() > modulus || len(l.Terms) <= 2) {
				standsForSum[t.Var] = true
			}
		}
	}
	for _, c := range r.stated {
		if c.modulus%modulus == 0 {
			take(c.Linear)
		}
	}
	for range depth {
		for _, l := range r.equations {
			if slices.ContainsFunc(l.Terms, func(t model.Term) bool { return standsForSum[t.Var] }) && !taken[l] {
				take(l)
			}
		}
	}
	return sums
}

// allModulo returns every sum that holds modulo a prime.
func (r *reading) allModulo(prime int64) []*model.Linear {
	sums := slices.Clone(r.equations)
	if prime == 2 {
		sums = append(sums, r.parities...)
	}
	for _, c := range r.stated {
		if c.modulus%prime == 0 {
			sums = append(sums, c.Linear)
		}
	}
	return sums
}
