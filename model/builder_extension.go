package model

import "math"

// These are for package floats, which extends a Builder.

// Operand returns an expression in the typed form.
func (b *Builder) Operand(e Expr) Int { return b.operand(e) }

// Literal returns a Boolean in the typed form.
func (b *Builder) Literal(on Bool) Lit { return b.lit(on) }

// Carrier returns a new variable that takes no part in the search. Floats.Fill gives it its value.
func (b *Builder) Carrier() (Expr, Var) {
	v := b.introduce(SetOf(0))
	return exprOf(b, v.Int()), v
}

// Carried returns the float in a Carrier. It panics like Value.
func (a Answer) Carried(carrier Expr) float64 {
	a.Value(carrier.Times(0))
	return math.Float64frombits(uint64(a.values[carrier.terms.Var]))
}
