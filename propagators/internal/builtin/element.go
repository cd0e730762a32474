package builtin

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// holeLevel is the largest result on which an element reasons about single values.
const holeLevel = 256

var elementRule = post.Rule[*model.Element]{
	Post: func(c *post.Call, r *model.Element) {
		postSelection(c, r.Index, r.First, len(r.Items), r.Result, func(i int64) model.Int { return r.Items[i] })
	},
	Relax: func(c *post.Call, rows post.Rows, r *model.Element) {
		hull{rows, c.Store}.selection(c.Int(r.Result), casesOf(c, r.Index, r.First, func(i int64) model.Int { return r.Items[i] }))
	},
	Compute: func(m *post.Meter, r *model.Element) (int64, int64) {
		if at, inside := post.Position(m.Of(r.Index), r.First, len(r.Items)); inside {
			return m.Of(r.Items[at]), 0
		}
		return 0, 1
	},
}

var lookupRule = post.Rule[*model.Lookup]{
	Post: func(c *post.Call, r *model.Lookup) {
		postSelection(c, r.Index, r.First, len(r.Values), r.Result, entryOf(r))
	},
	Relax: func(c *post.Call, rows post.Rows, r *model.Lookup) {
		hull{rows, c.Store}.selection(c.Int(r.Result), casesOf(c, r.Index, r.First, entryOf(r)))
	},
	Compute: func(m *post.Meter, r *model.Lookup) (int64, int64) {
		if at, inside := post.Position(m.Of(r.Index), r.First, len(r.Values)); inside {
			return r.Values[at], 0
		}
		return 0, 1
	},
}

func entryOf(r *model.Lookup) func(int64) model.Int {
	return func(i int64) model.Int { return model.Constant(r.Values[i]) }
}

func postSelection(c *post.Call, index model.Int, first int64, items int, result model.Int, item func(int64) model.Int) {
	c.Within(c.Int(index), first, first+int64(items)-1)
	if !c.Store.Refuted() {
		cases := casesOf(c, index, first, item)
		if c.Strength == model.DomainStrength {
			supportSwitch(c.Binder, c.Int(result), cases)
		}
		Select(c.Binder, c.Int(result), cases)
	}
}

// casesOf reads only the items that the index can reach: many calls may share a long array.
func casesOf(c *post.Call, index model.Int, first int64, item func(int64) model.Int) []Case {
	values, lits := c.Store.ValueLits(c.Int(index))
	cases := make([]Case, len(values))
	for k, value := range values {
		cases[k] = Case{lits[k], c.Int(item(value - first))}
	}
	return cases
}

// Case is one of several alternatives, with the value that it selects.
type Case struct {
	When kernel.Lit
	X    kernel.Int
}

// Select posts that y equals the X of the true case, given that exactly one is true.
// It is domain consistent if every X is constant. It keeps the slice.
func Select(b *post.Binder, y kernel.Int, cases []Case) {
	s := b.Store
	cases = slices.DeleteFunc(cases, func(c Case) bool { return s.IsFalse(c.When) })
	if slices.ContainsFunc(cases, func(c Case) bool { return !s.Fixed(c.X) }) {
		s.Post(&selection{y: y, cases: cases, holes: s.Size(y) <= holeLevel}, kernel.Linear)
		return
	}
	choices := make([]post.Choice, len(cases))
	for i, c := range cases {
		choices[i] = post.Choice{When: c.When, Value: s.Min(c.X)}
	}
	b.Choose(y, choices)
}

// A selection's hint is 8 * case + 2 * rule + side. Side 1 is the rule on negated views.
const (
	ruleHull   = iota // y is at least the least X that is left
	ruleAbove         // a case whose X is above y is false
	rulePushY         // the true case's X lifts y
	rulePushX         // y lifts the true case's X
	resultMove = 0    // the tag of y; case i has i+1
)

// selection is the element constraint on variables. It keeps y within the hull of the cases
// that are left, drops a case that cannot equal y, and equates y with the true one.
// A change of one case costs constant time unless that case supported a bound of y.
type selection struct {
	y       kernel.Int
	cases   []Case
	holes   bool
	support [2]int // by side
}

func sided(x kernel.Int, side int32) kernel.Int {
	if side != 0 {
		return x.Neg()
	}
	return x
}

func (p *selection) Attach(w kernel.Watcher) {
	watch := kernel.Watcher.OnBounds
	if p.holes {
		watch = kernel.Watcher.OnDomain
	}
	watch(w.Tagged(resultMove), p.y)
	for i, c := range p.cases {
		own := w.Tagged(int32(i + 1))
		own.OnTrue(c.When)
		w.OnTrue(c.When.Not())
		watch(own.Guarded(c.When), c.X)
	}
}

func (p *selection) Propagate(s *kernel.Store) bool {
	if chosen := p.support[0]; s.IsTrue(p.cases[chosen].When) {
		return p.filter(s, chosen)
	}
	if slices.Contains(s.Changes(), resultMove) {
		s.Ticks += int64(len(p.cases) >> 1)
		for i, c := range p.cases {
			if !s.IsFalse(c.When) && !p.filter(s, i) {
				return false
			}
		}
	} else {
		for _, tag := range s.Changes() {
			if !p.filter(s, int(tag-1)) {
				return false
			}
		}
	}
	return s.IsTrue(p.cases[p.support[0]].When) || p.hull(s, 0) && p.hull(s, 1)
}

func (p *selection) filter(s *kernel.Store, i int) bool {
	c, hint := p.cases[i], int32(8*i)
	if s.IsTrue(c.When) {
		p.support[0] = i
		return s.Set(p.y.AtLeast(s.Min(c.X)), hint+2*rulePushY) && s.Set(p.y.AtMost(s.Max(c.X)), hint+2*rulePushY+1) &&
			s.Set(c.X.AtLeast(s.Min(p.y)), hint+2*rulePushX) && s.Set(c.X.AtMost(s.Max(p.y)), hint+2*rulePushX+1) &&
			(!p.holes || linear.CopyHoles(s, c.X, p.y, c.When) && linear.CopyHoles(s, p.y, c.X, c.When))
	}
	switch {
	case s.IsFalse(c.When):
	case s.Min(c.X) > s.Max(p.y):
		s.Set(c.When.Not().Atom(), hint+2*ruleAbove)
	case s.Max(c.X) < s.Min(p.y):
		s.Set(c.When.Not().Atom(), hint+2*ruleAbove+1)
	case p.holes:
		linear.RefuteEqual(s, c.X, p.y, c.When)
		linear.RefuteEqual(s, p.y, c.X, c.When)
	}
	return true
}

func (p *selection) hull(s *kernel.Store, side int32) bool {
	y := sided(p.y, side)
	low := s.Min(y)
	if c := p.cases[p.support[side]]; !s.IsFalse(c.When) && s.Min(sided(c.X, side)) <= low {
		return true
	}
	least := int64(math.MaxInt64)
	s.Ticks += int64(len(p.cases) >> 2)
	for i, c := range p.cases {
		if bound := s.Min(sided(c.X, side)); !s.IsFalse(c.When) && bound < least {
			least, p.support[side] = bound, i
			if least <= low {
				return true
			}
		}
	}
	// With every case false, whatever makes one of them true is about to fail.
	return least == math.MaxInt64 || s.Set(y.AtLeast(least), 2*ruleHull+side)
}

func (p *selection) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	side, c := hint&1, p.cases[hint>>3]
	x, y := sided(c.X, side), sided(p.y, side)
	switch hint >> 1 & 3 {
	case ruleAbove:
		return append(why, y.AtMost(past.Max(y)), x.AtLeast(past.Max(y)+1))
	case rulePushY:
		return append(why, c.When.Atom(), x.AtLeast(y.Needed(need)))
	case rulePushX:
		return append(why, c.When.Atom(), y.AtLeast(x.Needed(need)))
	}
	for _, c := range p.cases {
		if high := sided(c.X, side).AtLeast(y.Needed(need)); past.Holds(high) {
			why = append(why, high)
		} else {
			why = append(why, c.When.Not().Atom())
		}
	}
	return why
}

func (p *selection) Follows(hint int32, _ kernel.Var) kernel.Following {
	if hint>>1&3 >= rulePushY {
		return kernel.BothWays
	}
	return kernel.Unrelated
}
