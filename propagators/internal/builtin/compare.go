package builtin

import (
	"math/big"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var linearRule = post.Rule[*model.Linear]{
	Post:      conditional(postLinear, postLinearFails),
	Define:    defineLinear,
	NoRows:    post.PostedAsRows,
	Violation: linearViolation,
}

func isCostSum(c *post.Call, r *model.Linear) bool {
	return len(r.Terms) > 2 && c.IsPlain() && c.Model.CostSum().Sums[c.Position]
}

func termsOf(c *post.Call, r *model.Linear) []linear.Term {
	terms := c.AppendTerms(c.Terms(), r.Terms)
	if isCostSum(c, r) {
		return c.Grouped(terms)
	}
	return terms
}

func postLinear(c *post.Call, r *model.Linear, guard kernel.Lit) {
	// The LP of an integer program knows the groups, and their totals would only spoil its cuts.
	if record := c.Linear.Record; record != nil && isCostSum(c, r) && c.Model.Form() == structure.Linear {
		record.AddSum(c.AppendTerms(nil, r.Terms), r.Constant, r.Comparison == model.Equal)
		defer c.Linear.Unrecorded()()
	}
	switch terms := termsOf(c, r); r.Comparison {
	case model.AtMost:
		c.Linear.AtMost(terms, r.Constant, guard)
	case model.Equal:
		postEqual(c, terms, r.Constant, guard)
	case model.Unequal:
		c.Linear.NotEqual(terms, r.Constant, guard)
	}
}

func postLinearFails(c *post.Call, r *model.Linear, guard kernel.Lit) {
	switch terms := termsOf(c, r); r.Comparison {
	case model.AtMost:
		c.Linear.AtLeast(terms, r.Constant+1, guard)
	case model.Equal:
		c.Linear.NotEqual(terms, r.Constant, guard)
	case model.Unequal:
		postEqual(c, terms, r.Constant, guard)
	}
}

func postEqual(c *post.Call, terms []linear.Term, value int64, guard kernel.Lit) {
	c.Linear.Equal(terms, value, guard)
	if c.Strength == model.DomainStrength && guard == kernel.True {
		supportValues(c.Binder, terms, value)
	}
}

// defineLinear looks at the length before it reads a term, which leaves the variables of a longer sum free to be defined.
func defineLinear(c *post.Call, r *model.Linear) bool {
	if len(r.Terms) > 1 {
		return false
	}
	literal := c.Linear.EqualLit
	if r.Comparison == model.AtMost {
		literal = c.Linear.AtMostLit
	}
	l, exists := literal(termsOf(c, r), r.Constant)
	if r.Comparison == model.Unequal {
		l = l.Not()
	}
	if exists {
		c.Define(c.Enforcer, l)
	}
	return exists
}

func linearViolation(m *post.Meter, r *model.Linear) int64 {
	var exact arith.Exact
	excess := -r.Constant
	for _, t := range r.Terms {
		excess = exact.MulAdd(t.Coef, m.Assignment[t.Var], excess)
	}
	m.Ticks += int64(len(r.Terms) >> 1)
	if exact.Overflowed {
		excess = wideExcess(m, r)
	}
	return r.Comparison.Distance(excess)
}

// wideExcess returns the sum less its constant, saturated only at the end.
func wideExcess(m *post.Meter, r *model.Linear) int64 {
	excess, product := big.NewInt(-r.Constant), new(big.Int)
	for _, t := range r.Terms {
		excess.Add(excess, product.Mul(big.NewInt(t.Coef), big.NewInt(m.Assignment[t.Var])))
	}
	if !excess.IsInt64() {
		return int64(excess.Sign()) * arith.Huge
	}
	return arith.Clamp(excess.Int64())
}
