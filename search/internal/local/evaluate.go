package local

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// evaluate returns a node's violation, and the value of its result's variable if it has one.
func (n *network) evaluate(p *node) (violation, output int64) {
	if !p.isSum() {
		n.Ticks += 2
	}
	if p.reader != nil {
		n.follow(p.reader)
	}
	var result int64
	switch {
	case p.kept:
		return 0, 0
	case p.tracker != nil:
		return p.tracker.Violation(), 0
	case !p.defines() && p.isSum():
		return n.sumViolation(p), 0
	case !p.defines():
		return propagators.Violation(&n.Meter, p.Constraint, p.rule), 0
	case p.isSum() && p.IsPlain():
		result = p.excess
	case p.isSum():
		result = arith.Bit(p.comparison.Distance(p.excess) == 0)
	case p.IsPlain():
		result, violation = p.rule.Compute(&n.Meter, p.Relation)
	default:
		result = arith.Bit(p.rule.Violation(&n.Meter, p.Relation) == 0)
	}
	output = arith.Add(result, -p.result.Offset)
	if p.result.Scale != 1 {
		output /= p.result.Scale
	}
	output = n.vars[p.result.Var].nearest(output)
	return violation + post.Gap(result, p.result.At(output)), output
}

// sumViolation also grades how far a reified sum is from failing.
func (n *network) sumViolation(p *node) int64 {
	switch {
	case n.IsTrue(p.Enforcer):
		return p.comparison.Distance(p.excess)
	case !p.Reified:
		return 0
	case p.comparison == model.AtMost:
		return max(1-p.excess, 0)
	case p.comparison == model.Equal:
		return model.Unequal.Distance(p.excess)
	}
	return model.Equal.Distance(p.excess)
}
