package ordering

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var lexRule = post.Rule[*model.Lexicographic]{
	Post:      postLex,
	NoRows:    "it mostly breaks symmetry, which a relaxation averages away",
	Violation: lexViolation,
}

func lexViolation(m *post.Meter, r *model.Lexicographic) int64 {
	order := slices.CompareFunc(r.Xs, r.Ys, func(x, y model.Int) int {
		m.Ticks++
		return cmp.Compare(m.Of(x), m.Of(y))
	})
	return arith.Bit(order > 0 || order == 0 && r.Strict)
}

func postLex(c *post.Call, r *model.Lexicographic) {
	s, xs, ys := c.Store, c.Ints(r.Xs), c.Ints(r.Ys)
	p := &lex{strict: len(xs) > len(ys) || len(xs) == len(ys) && r.Strict, open: s.NewCell(0)}
	for i := range min(len(xs), len(ys)) {
		x, y := xs[i], ys[i]
		if x.Var != y.Var {
			p.pairs = append(p.pairs, pair{x, y})
		} else if x != y { // they always differ, so nothing after them counts
			p.strict = x.Offset > y.Offset
			break
		}
	}
	switch {
	case len(p.pairs) > 0:
		s.Post(p, kernel.Fast)
	case p.strict:
		s.AddClause()
	}
}

type pair struct{ x, y kernel.Int }

// sided returns the pair, or for side 1 the pair -y, -x, which is ordered in the same way.
func (p pair) sided(side int32) pair {
	if side != 0 {
		return pair{p.y.Neg(), p.x.Neg()}
	}
	return p
}

// lex orders the first pair that is not tied, strictly if the pairs after it cannot put xs first.
// That is domain consistent if no variable repeats. A hint is 2 * position + side.
type lex struct {
	pairs  []pair
	strict bool
	open   kernel.Cell // every pair before this one is tied
}

func (p *lex) Attach(w kernel.Watcher) {
	for _, q := range p.pairs {
		w.OnMin(q.x)
		w.OnMax(q.y)
	}
}

func (p *lex) Propagate(s *kernel.Store) bool {
	for i := int(s.Load(p.open)); i < len(p.pairs); i++ {
		q := p.pairs[i]
		if s.Max(q.x) < s.Min(q.y) {
			return true
		}
		var gap int64
		if s.Min(q.x) != s.Max(q.y) && p.mustDiffer(s, i) || p.strict && i == len(p.pairs)-1 {
			gap = 1
		}
		for side := range int32(2) {
			if q := q.sided(side); !s.Endless(q.x.Var) && !s.Set(q.y.AtLeast(s.Min(q.x)+gap), int32(2*i)+side) {
				return false
			}
		}
		if s.Min(q.x) != s.Max(q.y) || gap > 0 || !s.Fixed(q.x) || !s.Fixed(q.y) {
			return true
		}
		s.Save(p.open, int64(i+1))
	}
	return true
}

// mustDiffer reports whether a tie at position i would violate the order.
func (p *lex) mustDiffer(s *kernel.Store, i int) bool {
	j := i + 1
	for j < len(p.pairs) && s.Min(p.pairs[j].x) == s.Max(p.pairs[j].y) {
		j++
	}
	if s.Ticks += int64(j-i) >> 2; j == len(p.pairs) {
		return p.strict
	}
	return s.Min(p.pairs[j].x) > s.Max(p.pairs[j].y)
}

func (p *lex) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	i := hint >> 1
	for _, q := range p.pairs[:i] {
		tie := past.Max(q.y)
		why = append(why, q.x.AtLeast(tie), q.y.AtMost(tie))
	}
	own := p.pairs[i].sided(hint & 1)
	bound := own.y.Needed(need)
	if past.Min(own.x) >= bound {
		return append(why, own.x.AtLeast(bound))
	}
	why = append(why, own.x.AtLeast(bound-1))
	for _, q := range p.pairs[i+1:] {
		top := past.Max(q.y)
		if why = append(why, q.y.AtMost(top)); past.Min(q.x) > top {
			return append(why, q.x.AtLeast(top+1))
		}
		why = append(why, q.x.AtLeast(top))
	}
	return why
}

func (p *lex) Follows(hint int32, leader kernel.Var) kernel.Following {
	for i, q := range p.pairs {
		if int32(i) != hint>>1 && (q.x.Var == leader || q.y.Var.Neg() == leader) {
			return kernel.Unrelated
		}
	}
	if p.pairs[hint>>1].sided(hint&1).x.Var == leader {
		return kernel.BothWays
	}
	return kernel.Unrelated
}
