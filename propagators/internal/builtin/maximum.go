package builtin

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var maximumRule = post.Rule[*model.Maximum]{
	Post: func(c *post.Call, r *model.Maximum) { Maximum(c.Binder, c.Int(r.Result), c.Ints(r.Items)...) },
	Relax: func(c *post.Call, rows post.Rows, r *model.Maximum) {
		hull{rows, c.Store}.maximum(c.Int(r.Result), c.Ints(r.Items)...)
	},
	Compute: func(m *post.Meter, r *model.Maximum) (int64, int64) {
		if len(r.Items) == 0 {
			return 0, 1
		}
		return slices.Max(m.Values(r.Items)), 0
	},
}

var absoluteRule = post.Rule[*model.Absolute]{
	Post: func(c *post.Call, r *model.Absolute) { absolute(c.Binder, c.Int(r.X), c.Int(r.Result)) },
	Relax: func(c *post.Call, rows post.Rows, r *model.Absolute) {
		hull{rows, c.Store}.chord(c.Int(r.X), c.Int(r.Result), arith.Abs)
	},
	Compute: func(m *post.Meter, r *model.Absolute) (int64, int64) { return arith.Abs(m.Of(r.X)), 0 },
}

// Maximum posts m = max(xs), on bounds.
func Maximum(b *post.Binder, m kernel.Int, xs ...kernel.Int) {
	s := b.Store
	for _, x := range xs {
		b.Linear.Precedes(x, 0, m, kernel.True)
	}
	xs = slices.DeleteFunc(slices.Clone(xs), func(x kernel.Int) bool { return s.Max(x) < s.Min(m) })
	switch len(xs) {
	case 0:
		s.AddClause()
	case 1:
		b.Linear.Precedes(m, 0, xs[0], kernel.True)
	default:
		s.Post(&reached{m: m, xs: xs, second: 1}, kernel.Linear)
	}
}

const lowerMaximum = -1

// reached enforces that some x is at least m. With m >= x for all x that makes m the maximum.
// It remembers the two highest, so most runs take constant time.
type reached struct {
	m             kernel.Int
	xs            []kernel.Int
	first, second int
}

func (p *reached) Attach(w kernel.Watcher) {
	w.OnMin(p.m)
	for _, x := range p.xs {
		w.OnMax(x)
	}
}

func (p *reached) Propagate(s *kernel.Store) bool {
	if s.Max(p.xs[p.first]) >= s.Max(p.m) && s.Max(p.xs[p.second]) >= s.Min(p.m) {
		return true
	}
	highest, runnerUp := int64(math.MinInt64), int64(math.MinInt64)
	// Going round from the last highest skips those that a search has lowered one by one.
	seen, enough := 0, s.Max(p.m)
	for i := p.first; seen < len(p.xs) && runnerUp < enough; seen++ {
		if top := s.Max(p.xs[i]); top > highest {
			p.second, runnerUp = p.first, highest
			p.first, highest = i, top
		} else if top > runnerUp {
			p.second, runnerUp = i, top
		}
		i++
		if i == len(p.xs) {
			i = 0
		}
	}
	s.Ticks += int64(seen >> 2)
	return s.Set(p.m.AtMost(highest), lowerMaximum) &&
		(runnerUp >= s.Min(p.m) || s.Set(p.xs[p.first].AtLeast(s.Min(p.m)), int32(p.first)))
}

func (p *reached) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	var below int64
	if hint == lowerMaximum {
		below = -p.m.Neg().Needed(need)
	} else {
		below = p.xs[hint].Needed(need) - 1
		for i, x := range p.xs {
			if int32(i) != hint {
				below = max(below, past.Max(x))
			}
		}
		why = append(why, p.m.AtLeast(below+1))
	}
	for i, x := range p.xs {
		if int32(i) != hint {
			why = append(why, x.AtMost(below))
		}
	}
	return why
}

// Follows holds only upwards: a lower m could be another x.
func (p *reached) Follows(hint int32, leader kernel.Var) kernel.Following {
	if hint != lowerMaximum && leader == p.m.Var && !slices.ContainsFunc(p.xs, func(x kernel.Int) bool { return x.Var.Neg() == leader }) {
		return kernel.Upwards
	}
	return kernel.Unrelated
}

func absolute(b *post.Binder, x, size kernel.Int) {
	b.Store.Require(size.AtLeast(0))
	Maximum(b, size, x, x.Neg())
}
