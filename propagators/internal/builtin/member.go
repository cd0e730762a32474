package builtin

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var memberRule = post.Rule[*model.Member]{
	Post: conditional(
		func(c *post.Call, r *model.Member, guard kernel.Lit) { postMember(c, r, r.Outside, guard) },
		func(c *post.Call, r *model.Member, guard kernel.Lit) { postMember(c, r, !r.Outside, guard) }),
	Define:    defineMember,
	NoRows:    post.PostedAsRows,
	Violation: func(m *post.Meter, r *model.Member) int64 { return arith.Bit(r.Set.Contains(m.Of(r.X)) == r.Outside) },
}

// memberOf returns the operand. The finite ends of the set are comparisons like any other.
func memberOf(c *post.Call, r *model.Member) kernel.Int {
	x := c.Int(r.X)
	if len(r.Set) > 0 && r.Set.Min() != -model.Infinity {
		c.Store.AuditComparison(x.AtLeast(r.Set.Min()))
	}
	if len(r.Set) > 0 && r.Set.Max() != model.Infinity {
		c.Store.AuditComparison(x.AtMost(r.Set.Max()))
	}
	return x
}

func postMember(c *post.Call, r *model.Member, outside bool, guard kernel.Lit) {
	x := memberOf(c, r)
	if !outside {
		c.Confine(x, r.Set, guard)
		return
	}
	for _, span := range r.Set {
		c.Exclude(x, span.Min, span.Max, guard)
	}
}

func defineMember(c *post.Call, r *model.Member) bool {
	l, exists := memberLiteral(c.Store, memberOf(c, r), r.Set)
	if r.Outside {
		l = l.Not()
	}
	if exists {
		c.Define(c.Enforcer, l)
	}
	return exists
}

func memberLiteral(s *kernel.Store, x kernel.Int, set model.IntSet) (kernel.Lit, bool) {
	set = set.Intersect(model.Span(s.Min(x), s.Max(x)))
	switch {
	case len(set) != 1:
		return kernel.False, len(set) == 0
	case set.Min() == s.Min(x):
		return s.Literal(x.AtMost(set.Max())), true
	case set.Max() == s.Max(x):
		return s.Literal(x.AtLeast(set.Min())), true
	case set.IsSingle():
		return s.Equals(x, set.Min()), true
	}
	return 0, false
}
