package model

import "slices"

// Condition is a statement that can be required, enforced by a Boolean, or given one for its truth.
// The zero value always holds.
type Condition struct {
	relation func(*Builder) Conditional
}

func (e Expr) compare(comparison Comparison, other Expr) Condition {
	return Condition{func(b *Builder) Conditional {
		terms, constant := b.sum(e.Minus(other))
		return &Linear{terms, -constant, comparison}
	}}
}

// Eq is e = other.
func (e Expr) Eq(other Expr) Condition { return e.compare(Equal, other) }

// Ne is e != other.
func (e Expr) Ne(other Expr) Condition { return e.compare(Unequal, other) }

// Le is e <= other.
func (e Expr) Le(other Expr) Condition { return e.compare(AtMost, other) }

// Lt is e < other.
func (e Expr) Lt(other Expr) Condition { return e.Offset(1).Le(other) }

// Ge is e >= other.
func (e Expr) Ge(other Expr) Condition { return other.Le(e) }

// Gt is e > other.
func (e Expr) Gt(other Expr) Condition { return other.Lt(e) }

// In holds if e is one of the values.
func (e Expr) In(values ...int64) Condition {
	set := SetOf(values...)
	return Condition{func(b *Builder) Conditional { return &Member{X: b.operand(e), Set: b.checked(set)} }}
}

// Any holds if at least one of the Booleans is true.
func Any(bools ...Bool) Condition {
	bools = slices.Clone(bools)
	return Condition{func(b *Builder) Conditional { return &Clause{b.lits(bools)} }}
}

// All holds if each of the Booleans is true.
func All(bools ...Bool) Condition {
	bools = slices.Clone(bools)
	return Condition{func(b *Builder) Conditional { return &Conjunction{b.lits(bools)} }}
}

// Odd holds if an odd number of the Booleans are true.
func Odd(bools ...Bool) Condition {
	bools = slices.Clone(bools)
	return Condition{func(b *Builder) Conditional { return &Parity{Lits: b.lits(bools)} }}
}

// AtMostOne holds if no two of the Booleans are true.
func AtMostOne(bools ...Bool) Condition { return CountTrue(bools...).Le(Const(1)) }

// ExactlyOne holds if one of the Booleans is true, and no other.
func ExactlyOne(bools ...Bool) Condition { return CountTrue(bools...).Eq(Const(1)) }

// Not holds exactly when c does not.
func (c Condition) Not() Condition {
	return Condition{func(b *Builder) Conditional { return c.in(b).Negation() }}
}

func (c Condition) in(b *Builder) Conditional {
	if c.relation == nil {
		return &Conjunction{}
	}
	return c.relation(b)
}

// Require adds conditions that every solution meets.
func (b *Builder) Require(conditions ...Condition) { b.RequireIf(Bool{}, conditions...) }

// RequireIf adds conditions that a solution meets if on is true in it.
func (b *Builder) RequireIf(on Bool, conditions ...Condition) {
	for _, c := range conditions {
		b.addConstraint(Constraint{Relation: c.in(b), Enforcer: b.lit(on)})
	}
}

// Truth returns a new Boolean that is true exactly when the condition holds.
func (b *Builder) Truth(c Condition) Bool {
	truth := b.introduce(Binary)
	b.addConstraint(Constraint{Relation: c.in(b), Enforcer: truth.Lit(), Reified: true, Defines: truth})
	return Bool{b, truth.Lit()}
}
