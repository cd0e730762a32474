package post

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// Binder ties the variables of a model to a store. A variable enters the store on first
// use, which leaves room to define it as a literal of another instead.
type Binder struct {
	Store  *kernel.Store
	Linear *linear.System
	Model  *structure.Structure
	// Budgets counts the optional rules that share the time for trying them.
	Budgets int64

	ints      []kernel.Int // by model variable
	bound     []bool
	multiples map[model.Term]kernel.Int
	ranges    []kernel.Range
	terms     [64]linear.Term
	clause    [64]kernel.Lit
	shared    shared
}

// NewBinder returns a binder with no variable bound yet.
func NewBinder(s *kernel.Store, m *structure.Structure) *Binder {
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
	return b.newOver(model.IntSet{{Min: lo, Max: hi}})
}

func (b *Binder) newOver(domain model.IntSet) kernel.Int {
	b.ranges = b.ranges[:0]
	for _, r := range domain {
		b.ranges = append(b.ranges, kernel.Range(r))
	}
	return b.Store.NewInt(b.ranges...)
}

// Var returns a variable of the model. Above the root it must already be bound.
func (b *Binder) Var(v model.Var) kernel.Int {
	if !b.bound[v] {
		b.ints[v] = b.newOver(b.Model.Domain(v))
		b.bound[v] = true
	}
	return b.ints[v]
}

// Int returns an operand as a view.
func (b *Binder) Int(x model.Int) kernel.Int {
	switch x.Scale {
	case 0:
		return b.Constant(x.Offset)
	case 1:
		return b.Var(x.Var).Plus(x.Offset)
	case -1:
		return b.Var(x.Var).Neg().Plus(x.Offset)
	}
	if x.Scale < 0 {
		return b.Int(x.Neg()).Neg()
	}
	return b.multiple(model.Term{Coef: x.Scale, Var: x.Var}).Plus(x.Offset)
}

// multiple returns a variable for a term with a positive coefficient, as the kernel has no scaled views.
func (b *Binder) multiple(t model.Term) kernel.Int {
	if x, known := b.multiples[t]; known {
		return x
	}
	s, root := b.Store, b.Var(t.Var)
	x := b.NewInt(t.Coef*s.Min(root), t.Coef*s.Max(root))
	b.Linear.Equal([]linear.Term{{Coef: 1, X: x}, {Coef: -t.Coef, X: root}}, 0, kernel.True)
	if b.multiples == nil {
		b.multiples = map[model.Term]kernel.Int{}
	}
	b.multiples[t] = x
	return x
}

// Lit returns a literal of the model.
func (b *Binder) Lit(l model.Lit) kernel.Lit {
	return b.Store.Literal(b.Var(l.Var()).AtLeast(1)) ^ kernel.Lit(l&1)
}

// Ints returns operands as views, in a slice of the caller's own.
func (b *Binder) Ints(xs []model.Int) []kernel.Int {
	views := make([]kernel.Int, len(xs))
	for i, x := range xs {
		views[i] = b.Int(x)
	}
	return views
}

// AppendLits appends literals of the model.
func (b *Binder) AppendLits(to []kernel.Lit, lits []model.Lit) []kernel.Lit {
	for _, l := range lits {
		to = append(to, b.Lit(l))
	}
	return to
}

// AppendTerms appends terms of the model to a sum.
func (b *Binder) AppendTerms(sum []linear.Term, terms []model.Term) []linear.Term {
	for _, t := range terms {
		sum = append(sum, linear.Term{Coef: t.Coef, X: b.Var(t.Var)})
	}
	return sum
}

// Define makes a literal of the model equivalent to l, without a variable of its own if it has none yet.
func (b *Binder) Define(own model.Lit, l kernel.Lit) {
	if v := own.Var(); !b.bound[v] {
		b.ints[v] = (l ^ kernel.Lit(own&1)).Int()
		b.bound[v] = true
		return
	}
	b.Store.AddClause(b.Lit(own).Not(), l)
	b.Store.AddClause(b.Lit(own), l.Not())
}

// Assignment reads the model's variables off a store in which all is fixed.
func (b *Binder) Assignment() model.Assignment {
	values := make(model.Assignment, len(b.ints))
	for v, x := range b.ints {
		values[v] = b.Store.Min(x)
	}
	return values
}

// Terms returns an empty sum to append to, which lasts until the next call.
func (b *Binder) Terms() []linear.Term { return b.terms[:0] }

// Clause returns an empty clause to append to, which lasts until the next call.
func (b *Binder) Clause() []kernel.Lit { return b.clause[:0] }
