package timing

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// spelling is what the Booleans stand for that only spell out disjunctions.
type spelling struct {
	arcs    map[model.Lit]arc
	clauses map[model.Lit][]model.Lit
	// stated marks the arcs that the model writes out. The others only deny one.
	stated map[model.Lit]bool
}

func (r *reader) readLinks() {
	inClauses, elsewhere := r.findUses()
	spelt := spelling{map[model.Lit]arc{}, map[model.Lit][]model.Lit{}, map[model.Lit]bool{}}
	for i := range r.m.Constraints {
		c := &r.m.Constraints[i]
		spells := !c.IsPlain() && !elsewhere[c.Enforcer.Var()]
		if clause, is := c.Relation.(*model.Clause); is && spells {
			spelt.clauses[c.Enforcer] = clause.Lits
		}
		if spells {
			r.noteArcs(c, spelt)
		} else if a, is := r.arcOf(c.Relation); is && !c.Reified {
			r.covered[i] = r.addLink([]arc{a}, []model.Lit{c.Enforcer.Not()})
		}
	}
	for i := range r.m.Constraints {
		c := &r.m.Constraints[i]
		clause, isClause := c.Relation.(*model.Clause)
		switch {
		case isClause && c.IsPlain():
			r.covered[i] = r.readClause(clause.Lits, spelt)
		case spelt.stated[c.Enforcer] && spelt.stated[c.Enforcer.Not()] && !c.Enforcer.IsNegated() && !inClauses[c.Enforcer.Var()]:
			r.readClause([]model.Lit{c.Enforcer, c.Enforcer.Not()}, spelt) // one Boolean for both orders
		}
	}
}

// findUses says, by variable, whether a clause reads it, and whether anything else does. To enforce an inequality or a clause is neither.
func (r *reader) findUses() (inClauses, elsewhere []bool) {
	inClauses, elsewhere = make([]bool, len(r.m.Variables)), make([]bool, len(r.m.Variables))
	var vars []model.Var
	for i := range r.m.Constraints {
		c := &r.m.Constraints[i]
		uses := elsewhere
		_, isClause := c.Relation.(*model.Clause)
		if isClause {
			uses = inClauses
		}
		sum, isSum := c.Relation.(*model.Linear)
		spells := isClause || isSum && sum.Comparison == model.AtMost
		vars = c.AppendVars(vars[:0])
		for _, v := range vars {
			uses[v] = uses[v] || v != c.Enforcer.Var() || !spells
		}
	}
	return inClauses, elsewhere
}

func (r *reader) noteArcs(c *model.Constraint, spelt spelling) {
	if a, is := r.arcOf(c.Relation); is {
		spelt.arcs[c.Enforcer] = a
		spelt.stated[c.Enforcer] = true
	}
	if l, isSum := c.Relation.(*model.Linear); isSum && c.Reified && !spelt.stated[c.Enforcer.Not()] {
		if a, is := r.arcOf(l.Negation()); is {
			spelt.arcs[c.Enforcer.Not()] = a
		}
	}
}

func (r *reader) readClause(lits []model.Lit, spelt spelling) bool {
	var arcs []arc
	var unless []model.Lit
	for _, outer := range lits {
		inner, nested := spelt.clauses[outer]
		if !nested {
			inner = []model.Lit{outer}
		}
		for _, l := range inner {
			if a, is := spelt.arcs[l]; is {
				arcs = append(arcs, a)
			} else {
				unless = append(unless, l)
			}
		}
	}
	return r.addLink(arcs, unless)
}

// addLink reports false if the arcs are no precedence and no disjunction, or a condition depends on a time.
func (r *reader) addLink(arcs []arc, unless []model.Lit) bool {
	precedes := len(arcs) == 1 && !r.isDeadline(arcs[0])
	separates := len(arcs) == 2 && arcs[0].from == arcs[1].to && arcs[0].to == arcs[1].from
	if !precedes && !separates || slices.ContainsFunc(unless, func(l model.Lit) bool { return !r.isMode(l.Int()) }) {
		return false
	}
	r.links = append(r.links, link{arcs, slices.DeleteFunc(unless, func(l model.Lit) bool { return l == model.False })})
	return true
}
