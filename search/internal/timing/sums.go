package timing

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// maxTerms is the most in a sum that is read as a precedence.
const maxTerms = 16

// readEnds finds the variables that are a start plus a length.
func (r *reader) readEnds() {
	for i := range r.m.Constraints {
		c := &r.m.Constraints[i]
		end, found := r.endOf(c)
		if _, known := r.ends[end.Var]; !found || known {
			continue
		}
		l := c.PlainSum()
		sum := gap{constant: end.Coef * l.Constant}
		for _, t := range l.Terms {
			if t != end {
				sum.terms = append(sum.terms, model.Term{Coef: -end.Coef * t.Coef, Var: t.Var})
			}
		}
		r.ends[end.Var] = sum
	}
}

// endOf returns the term of an equation that is one start plus the other terms.
func (r *reader) endOf(c *model.Constraint) (end model.Term, found bool) {
	l := c.PlainSum()
	if l == nil || l.Comparison != model.Equal || !r.isShort(l) {
		return end, false
	}
	starts := slices.DeleteFunc(slices.Clone(l.Terms), func(t model.Term) bool { return !r.isEvent(t.Var) })
	if len(starts) != 1 || arith.Abs(starts[0].Coef) != 1 {
		return end, false
	}
	for _, t := range l.Terms {
		if t.Coef == -starts[0].Coef && (t.Var == c.Defines || c.Defines == model.One && r.isFree(t.Var)) {
			return t, true
		}
	}
	return end, false
}

// withEndDefined says so of the equation of an end, if the model does not.
func (r *reader) withEndDefined(c model.Constraint) model.Constraint {
	if end, found := r.endOf(&c); found {
		c.Defines = end.Var
	}
	return c
}

func (r *reader) isShort(l *model.Linear) bool {
	isVast := func(t model.Term) bool { return !r.isSmall(model.Int{Scale: t.Coef, Var: t.Var}) }
	return len(l.Terms) <= maxTerms && arith.Abs(l.Constant) <= maxValue && !slices.ContainsFunc(l.Terms, isVast)
}

// expanded returns an inequality as a sum that is at most 0, with starts and lengths for its ends.
func (r *reader) expanded(relation model.Relation) (sum gap, ok bool) {
	l, is := relation.(*model.Linear)
	if !is || l.Comparison != model.AtMost || !r.isShort(l) {
		return sum, false
	}
	sum.constant = -l.Constant
	for _, t := range l.Terms {
		end, isEnd := r.ends[t.Var]
		if !isEnd || t.Coef != 1 {
			sum.terms = append(sum.terms, t)
			continue
		}
		sum.terms = append(sum.terms, end.terms...)
		sum.constant += end.constant
	}
	return sum, true
}

// readFollowers makes an event of each free variable that a precedence puts after one.
func (r *reader) readFollowers() {
	for i := range r.m.Constraints {
		sum, ok := r.expanded(r.m.Constraints[i].Relation)
		follows := slices.ContainsFunc(sum.terms, func(t model.Term) bool { return t.Coef == 1 && r.isEvent(t.Var) })
		later := slices.DeleteFunc(sum.terms, func(t model.Term) bool { return t.Coef > 0 })
		if !ok || !follows || len(later) != 1 || later[0].Coef != -1 {
			continue
		}
		if _, isEnd := r.ends[later[0].Var]; !isEnd && r.isFree(later[0].Var) {
			r.addEvent(later[0].Var)
		}
	}
}

// arcOf reads a precedence.
func (r *reader) arcOf(relation model.Relation) (a arc, ok bool) {
	sum, ok := r.expanded(relation)
	a = arc{from: None, to: None, gap: gap{constant: sum.constant}}
	for _, t := range sum.terms {
		switch event, isEvent := r.eventOf[t.Var]; {
		case isEvent && t.Coef == 1 && a.from == None:
			a.from = event
		case isEvent && t.Coef == -1 && a.to == None:
			a.to = event
		case r.isMode(t.Var.Int()):
			a.gap.terms = append(a.gap.terms, t)
		default:
			return a, false
		}
	}
	return a, ok && a.to != None && a.from != a.to
}

// isDeadline reports whether an arc lets a task start before the other, which it then holds back. That would close cycles.
func (r *reader) isDeadline(a arc) bool {
	least := a.gap.constant
	for _, t := range a.gap.terms {
		least += r.m.Bounds(t).Min
	}
	return least < 0 && a.from != None && r.Events[a.to].IsTask()
}
