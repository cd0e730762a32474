package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// maxCases and maxPremises bound what is read as an if-then-else.
	maxCases, maxPremises = 64, 8
	// maxTerms is the most in the equation of a case.
	maxTerms = 16
)

// branch says that the equation of a constraint holds if all the premises do.
type branch struct {
	constraint int
	premises   []model.Lit
}

// defineByCases reads the equations under conditions that an if-then-else, an optional value or a partial function leaves.
// They stay, and their variable gets a chain of choices between two values.
func (r *restatement) defineByCases() {
	isTaken := map[int]bool{}
	for v, branches := range r.findBranches() {
		branches = slices.DeleteFunc(branches, func(b branch) bool { return isTaken[b.constraint] })
		if len(branches) < 2 || len(branches) > maxCases || !areComplete(branches) {
			continue
		}
		r.chainCases(model.Var(v), branches)
		for _, b := range branches {
			isTaken[b.constraint] = true
		}
	}
}

// findBranches returns them by the free variables that they could define.
func (r *restatement) findBranches() [][]branch {
	equationOf := map[model.Lit]int{}
	branches := make([][]branch, len(r.Variables))
	add := func(i int, premises []model.Lit) {
		for _, t := range r.Constraints[i].Relation.(*model.Linear).Terms {
			if arith.Abs(t.Coef) == 1 && !r.isDefined[t.Var] {
				branches[t.Var] = append(branches[t.Var], branch{i, premises})
			}
		}
	}
	for i, c := range r.Constraints {
		switch {
		case !r.isCase(&c):
		case c.Defines == c.Enforcer.Var():
			equationOf[c.Enforcer] = i
		default:
			add(i, []model.Lit{c.Enforcer})
		}
	}
	isEquation := func(l model.Lit) bool { _, is := equationOf[l]; return is }
	for _, c := range r.Constraints {
		clause, is := c.Relation.(*model.Clause)
		if !is || !c.IsPlain() || len(clause.Lits) > maxPremises+1 {
			continue
		}
		for at, l := range clause.Lits {
			others := slices.Delete(slices.Clone(clause.Lits), at, at+1)
			// Another equation that is not reified is an alternative, and no condition.
			isOpen := func(other model.Lit) bool { return isEquation(other) && !r.Constraints[equationOf[other]].Reified }
			if isEquation(l) && !r.Constraints[equationOf[l]].Reified && !slices.ContainsFunc(others, isOpen) {
				add(equationOf[l], negated(others))
			}
		}
	}
	return branches
}

func (r *restatement) isCase(c *model.Constraint) bool {
	l, is := c.Relation.(*model.Linear)
	return is && !c.IsPlain() && l.Comparison == model.Equal && len(l.Terms) <= maxTerms && r.isModest(l)
}

func negated(lits []model.Lit) []model.Lit {
	for i, l := range lits {
		lits[i] = l.Not()
	}
	return lits
}

// areComplete reports whether the premises of some branch hold, whatever their Booleans are.
func areComplete(branches []branch) bool {
	var vars []model.Var
	for _, b := range branches {
		for _, l := range b.premises {
			if !slices.Contains(vars, l.Var()) {
				vars = append(vars, l.Var())
			}
		}
		if len(vars) > maxPremises {
			return false
		}
	}
	for values := range 1 << len(vars) {
		isFalse := func(l model.Lit) bool { return (values>>slices.Index(vars, l.Var())&1 == 1) == l.IsNegated() }
		if !slices.ContainsFunc(branches, func(b branch) bool { return !slices.ContainsFunc(b.premises, isFalse) }) {
			return false
		}
	}
	return true
}

func (r *restatement) chainCases(v model.Var, branches []branch) {
	otherwise := r.valueIn(branches[0], v)
	branches = branches[1:]
	for k, b := range branches {
		value, result := r.valueIn(b, v), v
		if k < len(branches)-1 {
			result = r.newVariable(model.Range{
				Min: min(r.RangeOf(value).Min, r.RangeOf(otherwise).Min), Max: max(r.RangeOf(value).Max, r.RangeOf(otherwise).Max),
			})
		}
		r.add(&model.Element{Index: r.allOf(b.premises).Int(), Items: []model.Int{otherwise, value}, Result: result.Int()}, result)
		otherwise = result.Int()
	}
}

// valueIn solves the equation of a branch for v.
func (r *restatement) valueIn(b branch, v model.Var) model.Int {
	l := r.Constraints[b.constraint].Relation.(*model.Linear)
	sign := l.Terms[slices.IndexFunc(l.Terms, func(t model.Term) bool { return t.Var == v })].Coef
	var others []model.Term
	for _, t := range l.Terms {
		if t.Var != v {
			others = append(others, model.Term{Coef: -sign * t.Coef, Var: t.Var})
		}
	}
	return r.operandFor(others, sign*l.Constant)
}

func (r *restatement) allOf(lits []model.Lit) model.Lit {
	if len(lits) == 1 {
		return lits[0]
	}
	all := r.newVariable(model.Range{Min: 0, Max: 1})
	r.isDefined[all] = true
	r.Constraints = append(r.Constraints, model.Constraint{Relation: &model.Conjunction{Lits: lits}, Enforcer: all.Lit(), Reified: true, Defines: all})
	return all.Lit()
}
