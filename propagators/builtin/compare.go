package builtin

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// sides reads a call as a linear sum and the constant that it is compared with.
type sides func(*post.Call) ([]linear.Term, int64)

func difference(constant int64) sides {
	return func(c *post.Call) ([]linear.Term, int64) {
		return c.AppendTerm(c.AppendTerm(c.Terms(), 1, c.Args[0]), -1, c.Args[1]), constant
	}
}

func weightedSum(c *post.Call) ([]linear.Term, int64) {
	terms, coefs := c.Terms(), c.Model.Array(c.Args[0])
	for i, e := range c.Model.Array(c.Args[1]) {
		terms = c.AppendTerm(terms, coefs[i].Value, e)
	}
	if c.Model.CostSums[c.Constraint] {
		terms = c.Grouped(terms)
	}
	if c.Args[2].Kind == flatzinc.Var {
		return c.AppendTerm(terms, -1, c.Args[2]), 0
	}
	return terms, c.Const(2)
}

func plainSum(c *post.Call) ([]linear.Term, int64) {
	return c.AppendTerm(c.AppendTerm(c.AppendTerm(c.Terms(), 1, c.Args[0]), 1, c.Args[1]), -1, c.Args[2]), 0
}

func comparisons() []relation {
	return []relation{
		equality("int_eq", 2, difference(0)),
		equality("bool_eq", 2, difference(0)),
		equality("bool2int", 2, difference(0)),
		equality("int_lin_eq", 3, weightedSum),
		equality("bool_lin_eq", 3, weightedSum),
		equality("int_plus", 3, plainSum),
		equality("int_ne", 2, difference(0)).opposite(),
		equality("bool_ne", 2, difference(0)).opposite(),
		equality("bool_not", 2, difference(0)).opposite(),
		equality("bool_xor", 2, difference(0)).opposite(),
		equality("int_lin_ne", 3, weightedSum).opposite(),
		inequality("int_le", 2, difference(0)),
		inequality("bool_le", 2, difference(0)),
		inequality("int_lt", 2, difference(-1)),
		inequality("bool_lt", 2, difference(-1)),
		inequality("int_lin_le", 3, weightedSum),
		inequality("bool_lin_le", 3, weightedSum),
	}
}

// unary reports whether the first arguments of a comparison hold at most one variable.
// Asking before any of them is read leaves the others free to be defined.
func unary(c *post.Call, arity int) bool {
	args := c.Args[:arity]
	if args[0].Kind == flatzinc.Array {
		return len(c.Model.Array(args[1])) <= 1 && args[2].Kind != flatzinc.Var
	}
	return args[0].Kind != flatzinc.Var || args[1].Kind != flatzinc.Var
}

func equality(name string, arity int, read sides) relation {
	return relation{
		name:  name,
		arity: arity,
		holds: func(c *post.Call, guard kernel.Lit) {
			terms, value := read(c)
			c.Linear.Equal(terms, value, guard)
			if c.Strength == flatzinc.DomainStrength && guard == kernel.True {
				supportValues(c.Binder, terms, value)
			}
		},
		fails: func(c *post.Call, guard kernel.Lit) {
			terms, value := read(c)
			c.Linear.NotEqual(terms, value, guard)
		},
		literal: func(c *post.Call) (kernel.Lit, bool) {
			if !unary(c, arity) {
				return 0, false
			}
			return c.Linear.EqualLit(read(c))
		},
	}
}

func inequality(name string, arity int, read sides) relation {
	return relation{
		name:  name,
		arity: arity,
		holds: func(c *post.Call, guard kernel.Lit) {
			terms, bound := read(c)
			c.Linear.AtMost(terms, bound, guard)
		},
		fails: func(c *post.Call, guard kernel.Lit) {
			terms, bound := read(c)
			c.Linear.AtLeast(terms, bound+1, guard)
		},
		literal: func(c *post.Call) (kernel.Lit, bool) {
			if !unary(c, arity) {
				return 0, false
			}
			return c.Linear.AtMostLit(read(c))
		},
	}
}

func (r relation) opposite() relation {
	return relation{r.name, r.arity, r.fails, r.holds, func(c *post.Call) (kernel.Lit, bool) {
		l, ok := r.literal(c)
		return l.Not(), ok
	}}
}

// memberOf reads the arguments of set_in, whose finite ends are comparisons like any other.
func memberOf(c *post.Call) (kernel.Int, flatzinc.IntSet) {
	x, set := c.Int(0), c.Set(1)
	if len(set) > 0 {
		if lo := set[0].Min; lo != -flatzinc.Infinity {
			c.Store.AuditComparison(x.AtLeast(lo))
		}
		if hi := set[len(set)-1].Max; hi != flatzinc.Infinity {
			c.Store.AuditComparison(x.AtMost(hi))
		}
	}
	return x, set
}

func member(c *post.Call, guard kernel.Lit) {
	x, set := memberOf(c)
	c.Confine(x, set, guard)
}

func nonMember(c *post.Call, guard kernel.Lit) {
	x, set := memberOf(c)
	for _, r := range set {
		c.Exclude(x, r.Min, r.Max, guard)
	}
}

func memberLiteral(c *post.Call) (kernel.Lit, bool) {
	s := c.Store
	x, set := memberOf(c)
	set = set.Intersect(flatzinc.IntSet{{Min: s.Min(x), Max: s.Max(x)}})
	switch {
	case len(set) != 1:
		return kernel.False, len(set) == 0
	case set[0].Min == s.Min(x):
		return s.Literal(x.AtMost(set[0].Max)), true
	case set[0].Max == s.Max(x):
		return s.Literal(x.AtLeast(set[0].Min)), true
	case set[0].Min == set[0].Max:
		return s.Equals(x, set[0].Min), true
	}
	return 0, false
}
