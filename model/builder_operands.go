package model

import (
	"fmt"
	"slices"
)

// These turn what a Builder is given into the operands of its relations. After a mistake they
// return something harmless, since the model will never be solved.

func (b *Builder) sum(e Expr) (terms []Term, constant int64) {
	terms = e.merged()
	switch {
	case e.err != nil:
		b.fail(e.err)
	case e.owner != nil && e.owner != b:
		b.fail(errOtherModel)
	default:
		return terms, e.constant
	}
	return nil, 0
}

// operand gives an expression a variable of its own, unless it is a view of one.
func (b *Builder) operand(e Expr) Int {
	terms, constant := b.sum(e)
	if len(terms) == 0 {
		return Constant(constant)
	}
	x := Int{terms[0].Coef, constant, terms[0].Var}
	if d := b.model.Domain(x.Var); len(terms) == 1 && (x == x.Var.Int() || !d.IsSingle() && FitsView(x, d)) {
		return x
	}
	total := b.introduce(b.model.DomainOfSum(terms, constant))
	b.addConstraint(Constraint{Relation: &Linear{append(terms, Term{-1, total}), -constant, Equal}, Defines: total})
	return total.Int()
}

func (b *Builder) operands(exprs []Expr) []Int {
	xs := make([]Int, len(exprs))
	for i, e := range exprs {
		xs[i] = b.operand(e)
	}
	return xs
}

func (b *Builder) lit(on Bool) Lit {
	if on.owner != nil && on.owner != b {
		b.fail(errOtherModel)
		return True
	}
	return on.lit
}

func (b *Builder) lits(bools []Bool) []Lit {
	lits := make([]Lit, len(bools))
	for i, on := range bools {
		lits[i] = b.lit(on)
	}
	return lits
}

// checked returns a set whose ends are open, or within MaxInt.
func (b *Builder) checked(set IntSet) IntSet {
	for _, r := range set {
		if r.Min != -Infinity && r.Min < -MaxInt || r.Min > MaxInt || r.Max != Infinity && r.Max > MaxInt || r.Max < -MaxInt {
			b.fail(errOverflow)
			return Binary
		}
	}
	return set
}

// numbers returns a copy of the caller's.
func (b *Builder) numbers(values ...int64) []int64 {
	if slices.ContainsFunc(values, func(v int64) bool { return v < -MaxInt || v > MaxInt }) {
		b.fail(errOverflow)
	}
	return slices.Clone(values)
}

// paired reports whether two lists are of one length.
func (b *Builder) paired(count int, of string, otherCount int, ofOther string) bool {
	if count != otherCount {
		b.fail(fmt.Errorf("it has %d %s for %d %s", count, of, otherCount, ofOther))
	}
	return count == otherCount
}

// cells returns rows of one length, one after another.
func (b *Builder) cells(rows [][]int64, width int) []int64 {
	for i, row := range rows {
		if len(row) != width {
			b.fail(fmt.Errorf("row %d has %d values, not %d", i, len(row), width))
		}
	}
	return b.numbers(slices.Concat(rows...)...)
}

func (b *Builder) introduce(domain IntSet) Var {
	return b.model.AddVariable(Variable{Domain: domain, Introduced: true})
}

func (b *Builder) add(r Relation) { b.addConstraint(Constraint{Relation: r}) }

func (b *Builder) addConstraint(c Constraint) {
	if err := Validate(c.Relation); err != nil {
		b.fail(err)
	}
	c.Source = int32(len(b.model.Constraints) + 1)
	if settled, needed := c.Settled(); needed {
		b.model.Constraints = append(b.model.Constraints, settled)
	}
}
