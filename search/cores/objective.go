package cores

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/search/engine"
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

// newSum returns factor times the terms, or false if that is too large.
func newSum(s *kernel.Store, factor int64, terms []linear.Term) (sum, bool) {
	var e sum
	for _, t := range terms {
		switch weight := arith.Mul(factor, t.Coef); {
		case s.Fixed(t.X):
			e.constant = arith.Add(e.constant, arith.Mul(weight, s.Min(t.X)))
			if arith.Abs(e.constant) > maxTotal {
				return e, false
			}
		case weight > 0:
			e.terms = append(e.terms, term{weight, t.X})
		case weight < 0:
			e.terms = append(e.terms, term{-weight, t.X.Neg()})
		}
	}
	return e, e.isSmall(s)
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

// spellOut returns a sum that the cost is never below, from the linear constraints that define
// it and its parts. It reports false if the cost is no such sum.
func spellOut(w *engine.Worker) (sum, bool) {
	s := w.Store
	cost, ok := newSum(s, 1, w.AppendTerm(nil, w.Board.Objective(1), w.Model.Solve.Objective))
	if !ok || len(cost.terms) == 0 {
		return cost, false
	}
	whole := cost.terms[0].x.Var.Index()
	definers := findDefiners(w, whole)
	open := cost.terms
	for cost.terms = nil; len(open) > 0; {
		t := open[len(open)-1]
		open = open[:len(open)-1]
		c := definers[t.x.Var.Index()]
		delete(definers, t.x.Var.Index())
		// A part with a better bound than its own parts give, such as a distance, stays whole.
		if parts, ok := substitute(w, t, c); ok && (t.x.Var.Index() == whole || parts.lowerBound(s) >= t.weight*s.Min(t.x)) {
			open, cost.constant = append(open, parts.terms...), arith.Add(cost.constant, parts.constant)
		} else {
			cost.terms = append(cost.terms, t)
		}
	}
	return cost, len(cost.terms) > 1 && cost.isSmall(s)
}

// findDefiners maps a Var.Index to the equation that defines it. If the objective has none,
// it gets the one linear constraint that it is in, if there is just one.
func findDefiners(w *engine.Worker, objective int) map[int]*flatzinc.Constraint {
	definers := map[int]*flatzinc.Constraint{}
	var uses []*flatzinc.Constraint
	for i := range w.Model.Constraints {
		c := &w.Model.Constraints[i]
		if w.Model.Absorbed[i] || c.Name != "int_lin_eq" && c.Name != "int_lin_le" {
			continue
		}
		if c.Defines != flatzinc.NoVariable && c.Name == "int_lin_eq" {
			definers[w.RootOf(int(c.Defines)).Var.Index()] = c
		}
		for _, e := range w.Model.Array(c.Args[1]) {
			if e.Kind == flatzinc.Var && w.RootOf(int(e.Value)).Var.Index() == objective {
				uses = append(uses, c)
			}
		}
	}
	if definers[objective] == nil && len(uses) == 1 {
		definers[objective] = uses[0]
	}
	return definers
}

// substitute returns a sum without t's variable that a linear constraint shows t to be at least.
func substitute(w *engine.Worker, t term, c *flatzinc.Constraint) (sum, bool) {
	if c == nil {
		return sum{}, false
	}
	coefs := w.Model.Array(c.Args[0])
	terms := []linear.Term{{Coef: -1, X: w.Constant(c.Args[2].Value)}}
	for i, e := range w.Model.Array(c.Args[1]) {
		terms = w.AppendTerm(terms, coefs[i].Value, e)
	}
	// The constraint is own * t.x + rest <= 0, or = 0.
	var own int64
	for i, u := range terms {
		if u.X.Var == t.x.Var.Neg() {
			u = linear.Term{Coef: -u.Coef, X: u.X.Neg()}
		}
		if u.X.Var == t.x.Var {
			own = arith.Add(own, u.Coef)
			terms[i] = linear.Term{Coef: u.Coef, X: w.Constant(u.X.Offset - t.x.Offset)}
		}
	}
	if own == 0 || t.weight%own != 0 || own > 0 && c.Name != "int_lin_eq" {
		return sum{}, false
	}
	return newSum(w.Store, -t.weight/own, terms)
}
