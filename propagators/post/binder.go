package post

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/flatzinc/presolve"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// Binder ties the variables of a model to a store. A variable enters the store on first
// use, which leaves room to define it as a literal of another instead.
type Binder struct {
	Store  *kernel.Store
	Linear *linear.System
	Model  *presolve.Reduced

	ints   []kernel.Int // by model variable
	bound  []bool
	ranges []kernel.Range
	terms  [64]linear.Term
	clause [64]kernel.Lit
	shared shared
}

// NewBinder returns a binder with no variable bound yet.
func NewBinder(s *kernel.Store, m *presolve.Reduced) *Binder {
	n := len(m.Variables)
	return &Binder{Store: s, Linear: linear.NewSystem(s), Model: m, ints: make([]kernel.Int, n), bound: make([]bool, n)}
}

// Constant returns a view that is always k.
func (b *Binder) Constant(k int64) kernel.Int { return b.Store.NewInt(kernel.Range{Min: k, Max: k}) }

// NewInt returns an auxiliary variable over lo..hi. An end beyond kernel.Limit means no
// bound, and an empty range makes the model unsatisfiable.
func (b *Binder) NewInt(lo, hi int64) kernel.Int {
	if lo > hi {
		return b.newOver(nil)
	}
	return b.newOver(flatzinc.IntSet{{Min: lo, Max: hi}})
}

func (b *Binder) newOver(domain flatzinc.IntSet) kernel.Int {
	b.ranges = b.ranges[:0]
	for _, r := range domain {
		b.ranges = append(b.ranges, kernel.Range(r))
	}
	return b.Store.NewInt(b.ranges...)
}

// IntOf returns a scalar expression as a view. Above the root it must already be bound.
func (b *Binder) IntOf(e flatzinc.Expr) kernel.Int {
	if e.Kind != flatzinc.Var {
		return b.Constant(e.Value)
	}
	if !b.bound[e.Value] {
		b.ints[e.Value], b.bound[e.Value] = b.bind(e), true
	}
	return b.ints[e.Value]
}

func (b *Binder) bind(e flatzinc.Expr) kernel.Int {
	view := b.Model.Views[e.Value]
	if int64(view.Root) == e.Value {
		return b.newOver(b.Model.Domains[e.Value])
	}
	root := b.rootOf(view)
	if view.Scale < 0 {
		root, view.Scale = root.Neg(), -view.Scale
	}
	if view.Scale == 1 {
		return root.Plus(view.Offset)
	}
	// The kernel has no scaled views, so outside linear constraints a multiple is a variable.
	s := b.Store
	x := b.NewInt(view.Scale*s.Min(root)+view.Offset, view.Scale*s.Max(root)+view.Offset)
	b.Linear.Equal([]linear.Term{{Coef: 1, X: x}, {Coef: -view.Scale, X: root}}, view.Offset, kernel.True)
	return x
}

func (b *Binder) rootOf(view presolve.View) kernel.Int {
	return b.IntOf(flatzinc.Expr{Kind: flatzinc.Var, Value: int64(view.Root)})
}

// RootOf returns the view that model variable v is a multiple of, plus a constant.
func (b *Binder) RootOf(v int) kernel.Int { return b.rootOf(b.Model.Views[v]) }

// LitOf returns a Boolean expression as a literal.
func (b *Binder) LitOf(e flatzinc.Expr) kernel.Lit { return b.Store.Literal(b.IntOf(e).AtLeast(1)) }

// Define makes a Boolean expression equivalent to l, without a variable of its own if it has none yet.
func (b *Binder) Define(e flatzinc.Expr, l kernel.Lit) {
	if e.Kind == flatzinc.Var {
		view := b.Model.Views[e.Value]
		if d := b.Model.Domains[view.Root]; !b.bound[view.Root] && len(d) == 1 && d[0].Min < d[0].Max {
			// The root has two values, and the Boolean rises or falls with it.
			if view.Scale < 0 {
				l = l.Not()
			}
			b.ints[view.Root], b.bound[view.Root] = l.Int().Plus(d[0].Min), true
			return
		}
	}
	own := b.LitOf(e)
	b.Store.AddClause(own.Not(), l)
	b.Store.AddClause(own, l.Not())
}

// Terms returns an empty sum to append to, which lasts until the next call.
func (b *Binder) Terms() []linear.Term { return b.terms[:0] }

// Clause returns an empty clause to append to, which lasts until the next call.
func (b *Binder) Clause() []kernel.Lit { return b.clause[:0] }

// AppendTerm appends coef * e to a linear sum, looking through a scaled view.
func (b *Binder) AppendTerm(terms []linear.Term, coef int64, e flatzinc.Expr) []linear.Term {
	if e.Kind == flatzinc.Var {
		view := b.Model.Views[e.Value]
		if scaled := arith.Mul(coef, view.Scale); arith.Abs(view.Scale) > 1 && arith.Abs(scaled) < kernel.Limit {
			return append(terms, linear.Term{Coef: scaled, X: b.rootOf(view)}, linear.Term{Coef: coef, X: b.Constant(view.Offset)})
		}
	}
	return append(terms, linear.Term{Coef: coef, X: b.IntOf(e)})
}

// Assignment reads the model's variables off a store in which all is fixed.
func (b *Binder) Assignment() flatzinc.Assignment {
	values := make(flatzinc.Assignment, len(b.ints))
	for v, view := range b.Model.Views {
		values[v] = b.Store.Min(b.ints[view.Root])
	}
	return b.Model.Values(values)
}

// Confine posts guard -> x in set.
func (b *Binder) Confine(x kernel.Int, set flatzinc.IntSet, guard kernel.Lit) {
	lo := int64(-arith.Huge)
	for _, r := range set {
		b.Exclude(x, lo, r.Min-1, guard)
		lo = arith.Add(r.Max, 1)
	}
	b.Exclude(x, lo, arith.Huge, guard)
}

// Exclude posts guard -> x is not in lo..hi.
func (b *Binder) Exclude(x kernel.Int, lo, hi int64, guard kernel.Lit) {
	s := b.Store
	lo, hi = max(lo, s.Min(x)), min(hi, s.Max(x))
	if lo > hi {
		return
	}
	first, last := s.Next(x, lo-1), -s.Next(x.Neg(), -hi-1)
	switch {
	case first > last:
	case !s.IsTrue(guard) && first == last, first > s.Min(x) && last < s.Max(x) && last-first < shortGap:
		for v := first; v <= last; v++ {
			s.AddClause(guard.Not(), s.Equals(x, v).Not())
		}
	default:
		s.AddClause(guard.Not(), s.Literal(x.AtMost(first-1)), s.Literal(x.AtLeast(last+1)))
	}
}

// shortGap is the widest inner range that is excluded value by value, which shows in the domain at once.
const shortGap = 64
