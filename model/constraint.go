package model

// Constraint requires a relation, or ties it to a literal.
type Constraint struct {
	Relation Relation
	// Enforcer is the literal under which the relation must hold: True, unless that is Conditional.
	Enforcer Lit
	// Defines is the variable that follows from the others, or One.
	Defines Var
	// Source counts the problem's own constraints from 1. It is 0 for one that stands for several, or for none.
	Source int32
	// Reified says that the enforcer is also true whenever the relation holds.
	Reified  bool
	Strength Strength
}

// IsPlain reports whether the relation must simply hold.
func (c *Constraint) IsPlain() bool { return c.Enforcer == True }

// PlainSum returns the relation if it is an equation or an inequality that must simply hold, and else nil.
func (c *Constraint) PlainSum() *Linear {
	if l, isLinear := c.Relation.(*Linear); isLinear && c.IsPlain() && l.Comparison != Unequal {
		return l
	}
	return nil
}

// Settled returns the constraint without an enforcer if that is constant, and false if it then says nothing.
func (c Constraint) Settled() (Constraint, bool) {
	switch {
	case c.Enforcer == True:
	case c.Enforcer != False:
		return c, true
	case c.Reified:
		c.Relation = c.Relation.(Conditional).Negation()
	default:
		return c, false
	}
	c.Enforcer = True
	c.Reified = false
	return c, true
}

// Strength is the consistency that a constraint asks for.
type Strength uint8

// The strengths.
const (
	DefaultStrength Strength = iota
	ValueStrength
	BoundsStrength
	DomainStrength
)

// Relation is a condition on some operands. Each kind is a pointer to a struct of this package.
type Relation interface {
	// Map returns the relation on other operands.
	Map(m Mapper) Relation
}

// Mapper replaces operands. It may return a slice that it is given, but not change it.
type Mapper interface {
	Int(x Int) Int
	Ints(xs []Int) []Int
	Lits(lits []Lit) []Lit
	Linear(l *Linear) *Linear
}

// Conditional is a relation that can have an enforcer.
type Conditional interface {
	Relation
	// Negation returns the relation that holds exactly when this one does not.
	Negation() Conditional
}

// Function is a relation in which one operand follows from the others.
type Function interface {
	Relation
	Output() Int
}

// Shaped is a relation whose operands can have the right types and still not fit together.
type Shaped interface {
	Relation
	Validate() error
}

// Validate says why a relation is malformed, if it is.
func Validate(r Relation) error {
	if shaped, is := r.(Shaped); is {
		return shaped.Validate()
	}
	return nil
}

// AppendVars appends the variable of each operand that is no constant, the enforcer last.
func (c *Constraint) AppendVars(vars []Var) []Var {
	switch r := c.Relation.(type) {
	case *Linear:
		vars = appendTermVars(vars, r.Terms)
	case *Clause:
		vars = appendLitVars(vars, r.Lits...)
	default:
		found := &collector{vars}
		r.Map(found)
		vars = found.vars
	}
	return appendLitVars(vars, c.Enforcer)
}

func appendTermVars(vars []Var, terms []Term) []Var {
	for _, t := range terms {
		vars = append(vars, t.Var)
	}
	return vars
}

func appendLitVars(vars []Var, lits ...Lit) []Var {
	for _, l := range lits {
		if l.Var() != One {
			vars = append(vars, l.Var())
		}
	}
	return vars
}

type collector struct{ vars []Var }

func (c *collector) Int(x Int) Int {
	if !x.IsConstant() {
		c.vars = append(c.vars, x.Var)
	}
	return x
}

func (c *collector) Ints(xs []Int) []Int {
	for _, x := range xs {
		c.Int(x)
	}
	return xs
}

func (c *collector) Lits(lits []Lit) []Lit {
	c.vars = appendLitVars(c.vars, lits...)
	return lits
}

func (c *collector) Linear(l *Linear) *Linear {
	c.vars = appendTermVars(c.vars, l.Terms)
	return l
}
