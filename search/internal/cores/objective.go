package cores

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// maxTotal bounds the magnitude of the objective's sum, so that no arithmetic on it overflows.
const maxTotal = 1 << 56

// term is a positive weight on a view.
type term struct {
	weight int64
	x      kernel.Int
}

// sum is a linear expression.
type sum struct {
	terms    []term
	constant int64
}

func (e sum) isSmall(s *kernel.Store) bool {
	total := arith.Abs(e.constant)
	for _, t := range e.terms {
		total = arith.Add(total, arith.Mul(t.weight, max(s.Max(t.x), -s.Min(t.x), 1)))
	}
	return total < maxTotal
}

func (e sum) lowerBound(s *kernel.Store) int64 {
	bound := e.constant
	for _, t := range e.terms {
		bound += t.weight * s.Min(t.x)
	}
	return bound
}

// costSum returns a sum that the cost is never below. It reports false if there is none of several small terms.
func costSum(w *engine.Worker) (sum, bool) {
	unfolded := w.Model.CostSum()
	cost := sum{constant: unfolded.Constant}
	for _, t := range unfolded.Terms {
		if x := w.Var(t.Var); t.Coef > 0 {
			cost.terms = append(cost.terms, term{t.Coef, x})
		} else {
			cost.terms = append(cost.terms, term{-t.Coef, x.Neg()})
		}
	}
	return cost, len(cost.terms) > 1 && cost.isSmall(w.Store)
}
