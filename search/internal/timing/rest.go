package timing

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// cutRest leaves what a search over orders and modes has to watch.
func (r *reader) cutRest() {
	rest := *r.m.Model
	r.Used[rest.Cost().Var] = true
	rest.Constraints = r.withoutCases(withDirectCases(r.uncovered(), r.Used), r.Used)
	var vars []model.Var
	for i := range rest.Constraints {
		vars = rest.Constraints[i].AppendVars(vars[:0])
		for _, v := range vars {
			r.Used[v] = true
		}
	}
	r.Rest = &rest
}

// uncovered returns the plain constraints that the plan does not satisfy, and those under a Boolean that something reads.
func (r *reader) uncovered() (kept []model.Constraint) {
	enforced := map[model.Var][]model.Constraint{}
	for i, c := range r.m.Constraints {
		switch v := c.Enforcer.Var(); {
		case r.covered[i]:
		case v == model.One || r.Used[v]:
			kept = append(kept, r.withEndDefined(c))
		default:
			enforced[v] = append(enforced[v], c)
		}
	}
	var vars []model.Var
	for i := 0; i < len(kept); i++ {
		vars = kept[i].AppendVars(vars[:0])
		for _, v := range vars {
			kept = append(kept, enforced[v]...)
			delete(enforced, v)
		}
	}
	return kept
}

// caseOf returns the equation of a constraint that only says what a variable is under a condition, or nil.
func caseOf(c *model.Constraint) *model.Linear {
	if l, is := c.Relation.(*model.Linear); is && l.Comparison == model.Equal && !c.IsPlain() && !c.Reified {
		return l
	}
	return nil
}

// withoutCases rewrites what alternatives leave. A copy that nothing reads goes, such as the start
// of an optional task. A length that each condition gives a constant becomes their weighted sum.
func (r *reader) withoutCases(constraints []model.Constraint, needed []bool) (kept []model.Constraint) {
	isRead := slices.Clone(needed)
	constants := make([][]*model.Constraint, len(needed))
	var vars []model.Var
	for i := range constraints {
		c := &constraints[i]
		vars = c.AppendVars(vars[:0])
		if l := caseOf(c); l != nil {
			vars = vars[len(l.Terms):]
			if len(l.Terms) == 1 && l.Terms[0].Coef == 1 {
				constants[l.Terms[0].Var] = append(constants[l.Terms[0].Var], c)
			}
		}
		for _, v := range vars {
			isRead[v] = true
		}
	}
	summed := map[*model.Constraint]bool{}
	for v := range model.Var(len(needed)) {
		if isRead[v] && r.coversDomain(constants[v], v) {
			kept = append(kept, sumOfCases(constants[v], v))
			for _, c := range constants[v] {
				summed[c] = true
			}
		}
	}
	isCopy := func(t model.Term) bool { return !isRead[t.Var] }
	for i := range constraints {
		c := &constraints[i]
		if l := caseOf(c); l == nil || !summed[c] && !slices.ContainsFunc(l.Terms, isCopy) {
			kept = append(kept, *c)
		}
	}
	return kept
}

// coversDomain reports whether some case gives each value of a free variable, but for 0.
func (r *reader) coversDomain(cases []*model.Constraint, v model.Var) bool {
	if len(cases) < 2 || !r.isFree(v) || r.isEvent(v) {
		return false
	}
	values := []int64{0}
	for _, c := range cases {
		values = append(values, caseOf(c).Constant)
	}
	return model.SetOf(values...).Covers(r.m.Domain(v))
}

func sumOfCases(cases []*model.Constraint, v model.Var) model.Constraint {
	sum := &model.Linear{Terms: []model.Term{{Coef: -1, Var: v}}, Comparison: model.Equal}
	for _, c := range cases {
		value, condition := caseOf(c).Constant, c.Enforcer.Int()
		sum.Terms = append(sum.Terms, model.Term{Coef: value * condition.Scale, Var: condition.Var})
		sum.Constant -= value * condition.Offset
	}
	return model.Constraint{Relation: sum, Enforcer: model.True, Defines: v}
}

// withDirectCases puts each case under its premises, where a Boolean of its own only stands between them.
func withDirectCases(constraints []model.Constraint, needed []bool) []model.Constraint {
	// links counts, by literal, the clauses of two that it is in.
	uses, links := make([]int, len(needed)), make([]int, 2*len(needed))
	var vars []model.Var
	for i := range constraints {
		vars = constraints[i].AppendVars(vars[:0])
		for _, v := range vars {
			uses[v]++
		}
		for _, l := range pairOf(&constraints[i]) {
			links[l]++
		}
	}
	indirect := map[model.Lit]*model.Linear{}
	constraints = slices.DeleteFunc(constraints, func(c model.Constraint) bool {
		v := c.Enforcer.Var()
		isIndirect := caseOf(&c) != nil && !needed[v] && uses[v] == links[c.Enforcer]+1
		if isIndirect {
			indirect[c.Enforcer] = caseOf(&c)
		}
		return isIndirect
	})
	for i := range constraints {
		pair := pairOf(&constraints[i])
		for k, l := range pair {
			if equation := indirect[l]; equation != nil {
				constraints[i] = model.Constraint{Relation: equation, Enforcer: pair[1-k].Not()}
			}
		}
	}
	return constraints
}

// pairOf returns the literals of a plain clause of two, or nil.
func pairOf(c *model.Constraint) []model.Lit {
	if clause, is := c.Relation.(*model.Clause); is && c.IsPlain() && len(clause.Lits) == 2 {
		return clause.Lits
	}
	return nil
}
