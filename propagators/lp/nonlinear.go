package lp

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// maxFactor bounds the numbers whose products a row may use.
	maxFactor = 1 << 30
	tangents  = 32
)

// relaxers add what the linear constraints and clauses of a constraint leave out.
var relaxers = map[string]func(*builder, *post.Call){
	"int_abs":                (*builder).absolute,
	"int_max":                func(b *builder, c *post.Call) { b.maximum(c.Int(2), c.Int(0), c.Int(1)) },
	"int_min":                func(b *builder, c *post.Call) { b.minimum(c.Int(2), c.Int(0), c.Int(1)) },
	"array_int_maximum":      func(b *builder, c *post.Call) { b.maximum(c.Int(0), c.Ints(1)...) },
	"array_int_minimum":      func(b *builder, c *post.Call) { b.minimum(c.Int(0), c.Ints(1)...) },
	"int_times":              func(b *builder, c *post.Call) { b.product(c.Int(0), c.Int(1), c.Int(2)) },
	"array_int_element":      (*builder).element,
	"array_bool_element":     (*builder).element,
	"array_var_int_element":  (*builder).element,
	"array_var_bool_element": (*builder).element,
	"seapearl_circuit":       (*builder).circuit,
	"seapearl_subcircuit":    (*builder).circuit,
}

func (b *builder) relaxConstraints() {
	m, call := b.binder.Model, post.Call{Binder: b.binder}
	for i := 0; i < len(m.Constraints) && b.entries <= maxEntries && !b.store.Interrupted(); i++ {
		if call.Constraint = &m.Constraints[i]; relaxers[call.Name] != nil && !m.Absorbed[i] {
			relaxers[call.Name](b, &call)
		}
	}
}

func times(coef int64, x kernel.Int) linear.Term { return linear.Term{Coef: coef, X: x} }

func (b *builder) areFactors(xs ...kernel.Int) bool {
	return !slices.ContainsFunc(xs, func(x kernel.Int) bool { return max(-b.store.Min(x), b.store.Max(x)) > maxFactor })
}

// chord adds that y, a convex function of x, lies below the line between its two ends.
func (b *builder) chord(x, y kernel.Int, f func(int64) int64) {
	if lo, hi := b.store.Min(x), b.store.Max(x); b.areFactors(x, y) {
		b.atMost(0, times(hi-lo, y), times(f(lo)-f(hi), x), times(-f(lo), kernel.Const(hi)), times(f(hi), kernel.Const(lo)))
	}
}

func (b *builder) absolute(c *post.Call) { b.chord(c.Int(0), c.Int(1), arith.Abs) }

func (b *builder) minimum(m kernel.Int, xs ...kernel.Int) {
	for i, x := range xs {
		xs[i] = x.Neg()
	}
	b.maximum(m.Neg(), xs...)
}

// maximum adds that m passes the highest lower bound by no more than all operands pass their own.
func (b *builder) maximum(m kernel.Int, xs ...kernel.Int) {
	s, floor := b.store, b.store.Min(m)
	if !b.areFactors(m) || !b.areFactors(xs...) {
		return
	}
	for _, x := range xs {
		floor = max(floor, s.Min(x))
	}
	if xs = slices.DeleteFunc(xs, func(x kernel.Int) bool { return s.Max(x) <= floor }); len(xs) == 1 {
		b.chord(xs[0], m, func(v int64) int64 { return max(v, floor) })
		return
	}
	terms := []linear.Term{times(1, m)}
	for _, x := range xs {
		terms, floor = append(terms, times(-1, x)), floor-s.Min(x)
	}
	b.atMost(floor, terms...)
}

// product adds McCormick's envelope of z = x * y, or for a square its chord and some tangents.
func (b *builder) product(x, y, z kernel.Int) {
	s := b.store
	switch lo, hi := s.Min(x), s.Max(x); {
	case !b.areFactors(x, y):
	case x == y:
		b.chord(x, z, func(v int64) int64 { return v * v })
		for k := lo; k < hi; k += 1 + (hi-lo)/tangents {
			b.atMost(k*(k+1), times(2*k+1, x), times(-1, z))
		}
	default:
		for _, c := range [][3]kernel.Int{{x, y, z}, {x.Neg(), y.Neg(), z}, {x.Neg(), y, z.Neg()}, {x, y.Neg(), z.Neg()}} {
			p, q := s.Min(c[0]), s.Min(c[1])
			b.atMost(p*q, times(q, c[0]), times(p, c[1]), times(-1, c[2]))
		}
	}
}

// image says that a value literal of a constant element's result is the sum of its cases.
type image struct {
	is    kernel.Lit
	cases []kernel.Lit
}

type option struct {
	when kernel.Lit
	x    kernel.Int
}

func (b *builder) element(c *post.Call) {
	s, items, y := b.store, c.Model.Array(c.Args[1]), c.Int(2)
	indices, lits := s.ValueLits(c.Int(0))
	options, constant := make([]option, len(lits)), true
	for k, i := range indices {
		options[k] = option{lits[k], c.IntOf(items[i-1])}
		if constant = constant && s.Fixed(options[k].x); !b.isModest(options[k].x) {
			return
		}
	}
	if !b.isModest(y) {
		return
	}
	b.boundByOptions(y, options)
	if constant {
		b.noteImages(y, options)
	}
	for i := range options {
		options[i].x = options[i].x.Neg()
	}
	b.boundByOptions(y.Neg(), options)
}

// boundByOptions adds that y is at most the upper bound of the true option, and at most that option.
func (b *builder) boundByOptions(y kernel.Int, options []option) {
	s := b.store
	top := func(o option) int64 { return min(s.Max(o.x), s.Max(y)) }
	slices.SortFunc(options, func(p, q option) int { return cmp.Or(cmp.Compare(top(q), top(p)), cmp.Compare(p.when, q.when)) })
	// Counting from the median keeps the row sparse when most options are alike.
	base, terms := top(options[len(options)/2]), []linear.Term{times(1, y)}
	for i, o := range options {
		if top(o) != base {
			terms = append(terms, times(base-top(o), o.when.Int()))
		}
		other := options[0]
		if i == 0 {
			other = options[min(1, len(options)-1)]
		}
		if !s.Fixed(o.x) {
			b.atMost(0, times(1, y), times(-1, o.x), times(min(0, s.Min(o.x)-top(other)), o.when.Not().Int()))
		}
	}
	b.atMost(base, terms...)
}

// noteImages is for constant options in order of value.
func (b *builder) noteImages(y kernel.Int, options []option) {
	s := b.store
	for i, o := range options {
		is := s.Equals(y, s.Min(o.x))
		if i == 0 || s.Min(options[i-1].x) != s.Min(o.x) {
			b.images = append(b.images, image{is: is})
		}
		last := &b.images[len(b.images)-1]
		last.cases = append(last.cases, o.when)
		b.supports[[2]kernel.Lit{o.when, is}] = true
	}
	s.Ticks += 10 * int64(len(options))
}

// isSupport reports whether a clause only ties an image to its cases. Leaving those out keeps
// the values of a result that nothing else asks about out of the LP.
func (b *builder) isSupport(clause []kernel.Lit) bool {
	supports := func(when, is kernel.Lit) bool { return b.supports[[2]kernel.Lit{when, is}] }
	if len(clause) == 2 && (supports(clause[0].Not(), clause[1]) || supports(clause[1].Not(), clause[0])) {
		return true
	}
	return len(b.supports) > 0 && slices.ContainsFunc(clause, func(is kernel.Lit) bool {
		return !slices.ContainsFunc(clause, func(l kernel.Lit) bool { return l != is && !b.store.IsFalse(l) && !supports(l, is.Not()) })
	})
}

func (b *builder) linkImages() {
	for _, m := range b.images {
		if b.alias(kernel.Var(m.is)).used || b.store.IsTrue(m.is) {
			b.equal(0, append(linear.Count(m.cases...), times(-1, m.is.Int()))...)
		}
	}
}
