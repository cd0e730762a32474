package counting

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/backoff"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var valueCountRule = post.Rule[*model.ValueCount]{
	Post:   postNValue,
	NoRows: post.PostedAsRows,
	Compute: func(m *post.Meter, r *model.ValueCount) (int64, int64) {
		return int64(len(r.Items)) - repeats(m, m.Values(r.Items)), 0
	},
}

// postNValue counts the values in use or, on wide domains, the variables that repeat no earlier one.
func postNValue(c *post.Call, r *model.ValueCount) {
	s, n, xs := c.Store, c.Int(r.Result), c.Ints(r.Items)
	c.Within(n, int64(min(len(xs), 1)), int64(len(xs)))
	if s.Min(n) == int64(len(xs)) {
		allDifferent(c.Binder, xs, nil, c.Strength)
		return
	}
	var counted []kernel.Lit
	if listable(s, xs, maxListed) {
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
	s.Post(&valueBounds{
		n: n, xs: xs, byMax: slices.Clone(xs), saturated: s.NewCell(0), pacer: backoff.Pacer{Patience: unaskedPatience},
	}, kernel.Slow)
}

// valueBounds does the counting that clauses cannot: n is at least the most variables whose
// bounds do not overlap (Beldiceanu, 2001), and at most those that repeat no value.
type valueBounds struct {
	n         kernel.Int
	xs, byMax []kernel.Int
	pacer     backoff.Pacer
	why       []kernel.Atom
	// While saturated is 1, noMoreRepeats says why the other variables need new values.
	saturated     kernel.Cell
	noMoreRepeats []kernel.Atom
	taken         []kernel.Int
}

func (p *valueBounds) Attach(w kernel.Watcher) {
	w.OnMin(p.n)
	for _, x := range p.xs {
		w.OnBounds(x)
	}
}

func (p *valueBounds) Propagate(s *kernel.Store) bool { return p.pacer.Run(s, p.narrow) }

func (p *valueBounds) narrow(s *kernel.Store) bool {
	slices.SortFunc(p.byMax, func(a, b kernel.Int) int { return cmp.Compare(s.Max(a), s.Max(b)) })
	s.Ticks += int64(3 * len(p.xs))
	if !p.countDisjoint(s) || !p.countRepeats(s) {
		return false
	}
	if s.Load(p.saturated) == 1 {
		p.forbidRepeats(s)
	}
	return true
}

func (p *valueBounds) countDisjoint(s *kernel.Store) bool {
	p.why = p.why[:0]
	last, count := p.byMax[0], int64(1)
	for _, x := range p.byMax[1:] {
		if end := s.Max(last); s.Min(x) > end && count <= s.Max(p.n) {
			p.why = append(p.why, last.AtMost(end), x.AtLeast(end+1))
			last = x
			count++
		}
	}
	return s.Imply(p.n.AtLeast(count), p.why...)
}

// countRepeats also lists the values that are taken.
func (p *valueBounds) countRepeats(s *kernel.Store) bool {
	p.why, p.taken = p.why[:0], p.taken[:0]
	most := int64(len(p.xs))
	var first kernel.Int
	repeated := false
	for _, x := range p.byMax {
		switch {
		case !s.Fixed(x) || most < s.Min(p.n):
		case len(p.taken) == 0 || s.Min(x) != s.Min(first):
			p.taken = append(p.taken, x)
			first, repeated = x, false
		default:
			if !repeated {
				p.why, repeated = s.Now().Fixing(p.why, first), true
			}
			p.why = s.Now().Fixing(p.why, x)
			most--
		}
	}
	if most == s.Min(p.n) && s.Load(p.saturated) == 0 {
		s.Save(p.saturated, 1)
		p.noMoreRepeats = append(append(p.noMoreRepeats[:0], p.why...), p.n.AtLeast(most))
	}
	return s.Imply(p.n.AtMost(most), p.why...)
}

func (p *valueBounds) forbidRepeats(s *kernel.Store) {
	for _, holder := range p.taken {
		value, hint := s.Min(holder), int32(slices.Index(p.xs, holder))
		s.Ticks += int64(len(p.xs) >> 1)
		for _, x := range p.xs {
			if !s.Fixed(x) && s.Contains(x, value) {
				s.Set(s.Equals(x, value).Not().Atom(), hint) // x has another value, so no conflict
			}
		}
	}
}

// Explain is given the variable that had taken the value.
func (p *valueBounds) Explain(past kernel.Past, _ kernel.Atom, holder int32, why []kernel.Atom) []kernel.Atom {
	return past.Fixing(append(why, p.noMoreRepeats...), p.xs[holder])
}
