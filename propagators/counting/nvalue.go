package counting

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

func nvalueRow() post.Constraint {
	return row("seapearl_nvalue", func(v flatzinc.Values) bool { return v.Int(0) == int64(len(sortedSet(v.Ints(1)))) }, postNValue,
		flatzinc.VarInt, flatzinc.VarInts)
}

// postNValue counts the values in use or, on wide domains, the variables that repeat no earlier one.
func postNValue(c *post.Call) {
	s, n, xs := c.Store, c.Int(0), c.Ints(1)
	c.Within(n, int64(min(len(xs), 1)), int64(len(xs)))
	if s.Min(n) == int64(len(xs)) {
		allDifferent(c.Binder, xs, nil, c.Strength)
		return
	}
	var counted []kernel.Lit
	if listable(s, xs) {
		for _, lits := range takers(s, xs, allValues(s, xs)) {
			for i, l := range lits {
				lits[i] = l.Not()
			}
			counted = append(counted, c.And(lits...).Not())
		}
	} else {
		var differs []kernel.Lit
		for i, x := range xs {
			differs = differs[:0]
			for _, earlier := range xs[:i] {
				differs = append(differs, equality(c.Binder, x, earlier).Not())
			}
			counted = append(counted, c.And(differs...))
		}
	}
	postExactly(c.Binder, counted, n)
	s.Post(&valueBounds{n: n, xs: xs, pacer: backoff.Pacer{Patience: unaskedPatience}}, kernel.Slow)
}

// valueBounds does the counting that clauses cannot: n is at least the most variables whose
// bounds do not overlap (Beldiceanu, 2001), and at most those that repeat no value.
type valueBounds struct {
	kernel.Eager
	n     kernel.Int
	xs    []kernel.Int
	pacer backoff.Pacer
	why   []kernel.Atom
}

func (p *valueBounds) Attach(w kernel.Watcher) {
	for _, x := range p.xs {
		w.OnBounds(x)
	}
}

func (p *valueBounds) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.narrow) }

func (p *valueBounds) narrow(s *kernel.Store) bool {
	slices.SortFunc(p.xs, func(a, b kernel.Int) int { return cmp.Compare(s.Max(a), s.Max(b)) })
	s.Ticks += int64(3 * len(p.xs))
	return p.countDisjoint(s) && p.countRepeats(s)
}

func (p *valueBounds) countDisjoint(s *kernel.Store) bool {
	p.why = p.why[:0]
	last, count := p.xs[0], int64(1)
	for _, x := range p.xs[1:] {
		if end := s.Max(last); s.Min(x) > end && count <= s.Max(p.n) {
			p.why = append(p.why, last.AtMost(end), x.AtLeast(end+1))
			last = x
			count++
		}
	}
	return s.Imply(p.n.AtLeast(count), p.why...)
}

func (p *valueBounds) countRepeats(s *kernel.Store) bool {
	p.why = p.why[:0]
	last, most := -1, int64(len(p.xs))
	repeated := false // the value of last
	for i, x := range p.xs {
		if !s.Fixed(x) || most < s.Min(p.n) {
			continue
		}
		same := last >= 0 && s.Min(x) == s.Min(p.xs[last])
		if same {
			if !repeated {
				p.why = s.Now().Fixing(p.why, p.xs[last])
			}
			p.why = s.Now().Fixing(p.why, x)
			most--
		}
		last, repeated = i, same
	}
	return s.Imply(p.n.AtMost(most), p.why...)
}
