package linear

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// valueLevel is the largest domain on which x = y and x != y get literals for single values up front.
const valueLevel = 256

// eagerLiterals is the size of a store from which x != y leaves its literals to be made when values go.
const eagerLiterals = 1 << 19

// Equal posts guard -> sum(terms) = value: on values for a difference of two small
// domains, else on bounds.
func (y *System) Equal(terms []Term, value int64, guard kernel.Lit) {
	s := y.store
	if s.IsFalse(guard) {
		return
	}
	f, ok := y.normalize(terms, value)
	switch {
	case ok && (len(f.terms) <= 1 || !f.exact):
		s.AddClause(guard.Not(), y.unaryEqual(f))
		return
	case ok && f.isDifference():
		if x, z := f.sides(); s.IsBool(x.Var) || s.IsBool(z.Var) {
			y.pairValues(x, z, guard, 0)
		} else if max(s.Size(x), s.Size(z)) <= valueLevel {
			y.addEqual(x, z, guard)
			y.addEqual(z, x, guard)
		}
	}
	y.AtMost(terms, value, guard)
	y.AtLeast(terms, value, guard)
}

// NotEqual posts guard -> sum(terms) != value.
func (y *System) NotEqual(terms []Term, value int64, guard kernel.Lit) {
	s := y.store
	if s.IsFalse(guard) {
		return
	}
	f, ok := y.normalize(terms, value)
	switch {
	case ok && (len(f.terms) <= 1 || !f.exact):
		s.AddClause(guard.Not(), y.unaryEqual(f).Not())
	case ok && f.isDifference():
		if x, z := f.sides(); s.IsBool(x.Var) || s.IsBool(z.Var) {
			y.pairValues(x, z, guard, 1)
		} else {
			y.addUnequal(x, z, guard)
			y.addUnequal(z, x, guard)
		}
	default:
		s.Post(&sumDiffers{terms: slices.Clone(terms), value: value, guard: guard}, kernel.Linear)
	}
}

// pairValues posts guard -> x = z, or with flip = 1 x != z, where one side has two values.
func (y *System) pairValues(x, z kernel.Int, guard, flip kernel.Lit) {
	s := y.store
	if !s.IsBool(x.Var) {
		x, z = z, x
	}
	for _, value := range [...]int64{s.Min(x), s.Max(x)} {
		s.AddClause(guard.Not(), s.Equals(x, value).Not(), s.Equals(z, value)^flip)
	}
}

// EqualLit returns the literal for sum(terms) = value, if that is a value of one variable.
func (y *System) EqualLit(terms []Term, value int64) (kernel.Lit, bool) {
	f, ok := y.normalize(terms, value)
	if !ok || len(f.terms) > 1 && f.exact {
		return 0, false
	}
	return y.unaryEqual(f), true
}

func (y *System) unaryEqual(f form) kernel.Lit {
	switch {
	case f.exact && len(f.terms) == 1:
		return y.store.Equals(f.terms[0].v.Int(), f.constant)
	case f.exact && f.constant == 0:
		return kernel.True
	}
	return kernel.False
}

// partner is the other side of a guarded x = y or x != y, with the offset moved over to it.
type partner struct {
	y     kernel.Int
	guard kernel.Lit
}

// partners lists the constraints of one positive variable x.
type partners struct {
	kernel.Eager
	x       kernel.Int
	list    []partner
	watcher kernel.Watcher
	why     []kernel.Atom
}

func (p *partners) add(x, z kernel.Int, guard kernel.Lit) {
	if x.Var != p.x.Var {
		x, z = x.Neg(), z.Neg()
	}
	p.list = append(p.list, partner{z.Plus(-x.Offset), guard})
	p.watcher.Tagged(int32(len(p.list))).OnTrue(guard)
}

// woken returns the entries to look at for a tag.
func (p *partners) woken(tag int32) []partner {
	if tag == tailMoved {
		return p.list
	}
	return p.list[tag-1 : tag]
}

// unequals enforces each guard -> x != y of one x, when x is fixed.
type unequals struct{ partners }

func (y *System) addUnequal(x, z kernel.Int, guard kernel.Lit) {
	p := grown(&y.unequals, x.Var.Index())
	if *p == nil {
		*p = &unequals{partners{x: x.Var.Positive().Int()}}
		y.store.Post(*p, kernel.Fast)
		if y.store.Size(x) <= valueLevel && y.store.NumVars() < eagerLiterals {
			y.store.ValueLits(x)
		}
	}
	(*p).add(x, z, guard)
}

func (p *unequals) Attach(w kernel.Watcher) {
	p.watcher = w
	w.Tagged(tailMoved).OnFix(p.x)
}

func (p *unequals) Propagate(s *kernel.Store) bool {
	if !s.Fixed(p.x) {
		return true
	}
	value := s.Min(p.x)
	p.why = s.Now().Fixing(p.why[:0], p.x)
	fixing := len(p.why)
	for _, tag := range s.Changes() {
		entries := p.woken(tag)
		s.Ticks += int64(len(entries))
		for _, e := range entries {
			ok := true
			switch {
			case e.guard == kernel.True:
				ok = s.Remove(e.y, value, p.why[:fixing]...)
			case s.IsTrue(e.guard):
				p.why = append(p.why[:fixing], e.guard.Atom())
				ok = s.Remove(e.y, value, p.why...)
			case s.IsOpen(e.guard) && s.Fixed(e.y) && s.Min(e.y) == value:
				p.why = s.Now().Fixing(p.why[:fixing], e.y)
				ok = s.Imply(e.guard.Not().Atom(), p.why...)
			}
			if !ok {
				return false
			}
		}
		if tag == tailMoved {
			break
		}
	}
	return true
}

// equals adds to the arcs of each guard -> x = y of one x what bounds do not show.
type equals struct{ partners }

func (y *System) addEqual(x, z kernel.Int, guard kernel.Lit) {
	p := grown(&y.equals, x.Var.Index())
	if *p == nil {
		*p = &equals{partners{x: x.Var.Positive().Int()}}
		y.store.Post(*p, kernel.Fast)
	}
	(*p).add(x, z, guard)
}

func (p *equals) Attach(w kernel.Watcher) {
	p.watcher = w
	w.Tagged(tailMoved).OnDomain(p.x)
}

func (p *equals) Propagate(s *kernel.Store) bool {
	changes := s.Changes()
	if i := slices.Index(changes, tailMoved); i >= 0 {
		changes = changes[i : i+1]
	}
	for _, tag := range changes {
		entries := p.woken(tag)
		s.Ticks += int64(len(entries) >> 1)
		for _, e := range entries {
			if s.IsTrue(e.guard) && !CopyHoles(s, p.x, e.y, e.guard) {
				return false
			}
			if s.IsOpen(e.guard) {
				RefuteEqual(s, p.x, e.y, e.guard)
				RefuteEqual(s, e.y, p.x, e.guard)
			}
		}
	}
	return true
}

// CopyHoles removes from y the values between x's bounds that x lacks, because of a true
// literal that makes them equal. It reports false on conflict.
func CopyHoles(s *kernel.Store, x, y kernel.Int, equal kernel.Lit) bool {
	lo, hi := max(s.Min(x)+1, s.Min(y)), min(s.Max(x)-1, s.Max(y))
	if lo > hi || s.Size(x) > s.Max(x)-s.Min(x) {
		return true
	}
	var why [2]kernel.Atom
	for v := lo - 1; v < s.Max(y); {
		if v = s.Next(y, v); v > hi {
			break
		}
		s.Ticks++
		if !s.Contains(x, v) && !s.Remove(y, v, s.Now().Lacking(append(why[:0], equal.Atom()), x, v)...) {
			return false
		}
	}
	return true
}

// RefuteEqual falsifies an open literal that makes x and y equal, if y is fixed to a value
// that x lacks.
func RefuteEqual(s *kernel.Store, x, y kernel.Int, equal kernel.Lit) {
	if value := s.Min(y); s.Fixed(y) && !s.Contains(x, value) {
		var why [3]kernel.Atom
		s.Imply(equal.Not().Atom(), s.Now().Lacking(s.Now().Fixing(why[:0], y), x, value)...)
	}
}
