package builtin

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// maxFactor bounds the numbers whose products a row may use.
	maxFactor = 1 << 30
	tangents  = 32
)

// hull writes the rows that enclose a function.
type hull struct {
	post.Rows
	store *kernel.Store
}

func times(coef int64, x kernel.Int) linear.Term { return linear.Term{Coef: coef, X: x} }

func (b hull) areFactors(xs ...kernel.Int) bool {
	return !slices.ContainsFunc(xs, func(x kernel.Int) bool { return max(-b.store.Min(x), b.store.Max(x)) > maxFactor })
}

// chord adds that y, a convex function of x, lies below the line between its two ends.
func (b hull) chord(x, y kernel.Int, f func(int64) int64) {
	if lo, hi := b.store.Min(x), b.store.Max(x); b.areFactors(x, y) {
		b.AtMost(0, times(hi-lo, y), times(f(lo)-f(hi), x), times(-f(lo), kernel.Const(hi)), times(f(hi), kernel.Const(lo)))
	}
}

// maximum adds that m passes the highest lower bound by no more than all operands pass their own.
func (b hull) maximum(m kernel.Int, xs ...kernel.Int) {
	s, floor := b.store, b.store.Min(m)
	if !b.areFactors(m) || !b.areFactors(xs...) {
		return
	}
	for _, x := range xs {
		floor = max(floor, s.Min(x))
	}
	xs = slices.DeleteFunc(xs, func(x kernel.Int) bool { return s.Max(x) <= floor })
	if len(xs) == 1 {
		b.chord(xs[0], m, func(v int64) int64 { return max(v, floor) })
		return
	}
	terms := []linear.Term{times(1, m)}
	for _, x := range xs {
		terms = append(terms, times(-1, x))
		floor -= s.Min(x)
	}
	b.AtMost(floor, terms...)
}

// product adds McCormick's envelope of z = x * y, or for a square its chord and some tangents.
func (b hull) product(x, y, z kernel.Int) {
	s := b.store
	switch lo, hi := s.Min(x), s.Max(x); {
	case !b.areFactors(x, y):
	case x == y:
		b.chord(x, z, func(v int64) int64 { return v * v })
		for k := lo; k < hi; k += 1 + (hi-lo)/tangents {
			b.AtMost(k*(k+1), times(2*k+1, x), times(-1, z))
		}
	default:
		for _, c := range [][3]kernel.Int{{x, y, z}, {x.Neg(), y.Neg(), z}, {x.Neg(), y, z.Neg()}, {x, y.Neg(), z.Neg()}} {
			p, q := s.Min(c[0]), s.Min(c[1])
			b.AtMost(p*q, times(q, c[0]), times(p, c[1]), times(-1, c[2]))
		}
	}
}

// boundByOptions adds that y is at most the upper bound of the true option, and at most that option.
func (b hull) boundByOptions(y kernel.Int, options []Case) {
	s := b.store
	top := func(o Case) int64 { return min(s.Max(o.X), s.Max(y)) }
	slices.SortFunc(options, func(p, q Case) int { return cmp.Or(cmp.Compare(top(q), top(p)), cmp.Compare(p.When, q.When)) })
	// Counting from the median keeps the row sparse when most options are alike.
	base, terms := top(options[len(options)/2]), []linear.Term{times(1, y)}
	for i, o := range options {
		if top(o) != base {
			terms = append(terms, times(base-top(o), o.When.Int()))
		}
		other := options[0]
		if i == 0 {
			other = options[min(1, len(options)-1)]
		}
		if !s.Fixed(o.X) {
			b.AtMost(0, times(1, y), times(-1, o.X), times(min(0, s.Min(o.X)-top(other)), o.When.Not().Int()))
		}
	}
	b.AtMost(base, terms...)
}

// selection adds that y equals the X of the true case.
func (b hull) selection(y kernel.Int, cases []Case) {
	if !b.Fits(y) || slices.ContainsFunc(cases, func(c Case) bool { return !b.Fits(c.X) }) {
		return
	}
	b.boundByOptions(y, cases)
	if !slices.ContainsFunc(cases, func(c Case) bool { return !b.store.Fixed(c.X) }) {
		b.noteImages(y, cases)
	}
	for i := range cases {
		cases[i].X = cases[i].X.Neg()
	}
	b.boundByOptions(y.Neg(), cases)
}

// noteImages is for constant cases in order of value.
func (b hull) noteImages(y kernel.Int, cases []Case) {
	s := b.store
	var alike []kernel.Lit
	for i, c := range cases {
		alike = append(alike, c.When)
		if i+1 == len(cases) || s.Min(cases[i+1].X) != s.Min(c.X) {
			b.Image(s.Equals(y, s.Min(c.X)), alike)
			alike = nil
		}
	}
	s.Ticks += 10 * int64(len(cases))
}
