package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// gates adds clauses and sums to a model, less what constants and bounds already decide.
type gates struct {
	model *model.Model
	// source is that of the statement at hand.
	source      int32
	comparisons map[comparison]model.Lit
}

// comparison is x = y, or x <= y.
type comparison struct {
	x, y model.Int
	kind model.Comparison
}

func newGates(m *model.Model) gates { return gates{model: m, comparisons: map[comparison]model.Lit{}} }

// tie says that a literal implies a relation, and if reified follows from it.
type tie struct {
	lit     model.Lit
	reified bool
}

func exactly(l model.Lit) tie { return tie{l, l != model.True} }

func constantLit(holds bool) model.Lit {
	if holds {
		return model.True
	}
	return model.False
}

func (g *gates) newInt(domain model.IntSet) model.Int {
	return g.model.AddVariable(model.Variable{Domain: domain, Introduced: true}).Int()
}

func (g *gates) newLit() model.Lit { return g.newInt(model.Binary).Lit() }

// rangeOf may say anything of an empty domain, since the model then has no solution.
func (g *gates) rangeOf(x model.Int) model.Range {
	if len(g.model.Domain(x.Var)) == 0 {
		return model.Range{}
	}
	return g.model.RangeOf(x)
}

// post adds a constraint that gives v its value, unless v is the modeller's.
func (g *gates) post(c model.Constraint, v model.Var) {
	c.Source = g.source
	if g.model.Variables[v].Introduced {
		c.Defines = v
	}
	if settled, needed := c.Settled(); needed {
		g.model.Constraints = append(g.model.Constraints, settled)
	}
}

func (g *gates) define(f model.Function) { g.post(model.Constraint{Relation: f}, f.Output().Var) }

func (g *gates) require(r model.Conditional) { g.impose(r, tie{}) }

func (g *gates) impose(r model.Conditional, t tie) {
	switch l, decided := g.fold(r); {
	case decided && t.reified:
		g.equate(t.lit, l)
	case decided:
		g.implies(t.lit, l)
	case !t.reified:
		g.post(model.Constraint{Relation: r, Enforcer: t.lit}, model.One)
	case t.lit.IsNegated():
		g.post(model.Constraint{Relation: r.Negation(), Enforcer: t.lit.Not(), Reified: t.lit != model.False}, t.lit.Var())
	default:
		g.post(model.Constraint{Relation: r, Enforcer: t.lit, Reified: t.lit != model.True}, t.lit.Var())
	}
}

func (g *gates) implies(a, b model.Lit) {
	if a != model.False && b != model.True && a != b {
		g.post(model.Constraint{Relation: &model.Clause{Lits: slices.DeleteFunc([]model.Lit{a.Not(), b}, isFalse)}}, model.One)
	}
}

func (g *gates) equate(a, b model.Lit) {
	if a.Var() == model.One || b.Var() == model.One {
		g.implies(a, b)
		g.implies(b, a)
	} else {
		g.post(model.Constraint{Relation: compare(a.Int(), model.Equal, b.Int())}, model.One)
	}
}

func isFalse(l model.Lit) bool { return l == model.False }

// truth returns a literal that is true exactly when the relation holds.
func (g *gates) truth(r model.Conditional) model.Lit {
	l, decided := g.fold(r)
	if !decided {
		l = g.newLit()
		g.post(model.Constraint{Relation: r, Enforcer: l, Reified: true}, l.Var())
	}
	return l
}

// fold returns the literal of a relation that needs none of its own. It drops the constants of a clause or a conjunction.
func (g *gates) fold(relation model.Conditional) (model.Lit, bool) {
	switch r := relation.(type) {
	case *model.Clause:
		return foldLits(&r.Lits, model.True)
	case *model.Conjunction:
		return foldLits(&r.Lits, model.False)
	case *model.Linear:
		return g.foldSum(r)
	}
	return 0, false
}

func foldLits(lits *[]model.Lit, deciding model.Lit) (model.Lit, bool) {
	*lits = slices.DeleteFunc(*lits, func(l model.Lit) bool { return l == deciding.Not() })
	switch {
	case slices.Contains(*lits, deciding):
		return deciding, true
	case len(*lits) == 0:
		return deciding.Not(), true
	}
	return (*lits)[0], len(*lits) == 1
}

func (g *gates) foldSum(r *model.Linear) (model.Lit, bool) {
	holdsAt := func(sum int64) bool { return r.Comparison.Distance(arith.Add(sum, -r.Constant)) == 0 }
	switch {
	case len(r.Terms) == 0:
		return constantLit(holdsAt(0)), true
	case len(r.Terms) > 1 || !g.model.Domain(r.Terms[0].Var).IsBinary():
		return 0, false
	case holdsAt(0) == holdsAt(r.Terms[0].Coef):
		return constantLit(holdsAt(0)), true
	case holdsAt(0):
		return r.Terms[0].Var.Lit().Not(), true
	}
	return r.Terms[0].Var.Lit(), true
}

// compare returns x = y, x != y or x <= y.
func compare(x model.Int, kind model.Comparison, y model.Int) model.Conditional {
	difference := &model.Linear{Terms: make([]model.Term, 0, 2), Comparison: kind}
	if difference.Add(1, x) && difference.Add(-1, y) {
		return difference
	}
	// Only two constants can be that far apart.
	return &model.Clause{Lits: []model.Lit{constantLit(kind.Distance(arith.Add(x.Offset, -y.Offset)) == 0)}}
}

// same returns the one literal for x = y.
func (g *gates) same(x, y model.Int) model.Lit {
	if x.Var > y.Var {
		x, y = y, x
	}
	if a, b := g.rangeOf(x), g.rangeOf(y); a.Max < b.Min || b.Max < a.Min {
		return model.False
	}
	return g.shared(comparison{x, y, model.Equal})
}

// atMost returns the one literal for x <= y.
func (g *gates) atMost(x, y model.Int) model.Lit {
	if a, b := g.rangeOf(x), g.rangeOf(y); a.Max <= b.Min || b.Max < a.Min {
		return constantLit(a.Max <= b.Min)
	}
	return g.shared(comparison{x, y, model.AtMost})
}

func (g *gates) shared(c comparison) model.Lit {
	l, known := g.comparisons[c]
	if !known {
		l = g.truth(compare(c.x, c.kind, c.y))
		g.comparisons[c] = l
	}
	return l
}

func (g *gates) and(lits ...model.Lit) model.Lit { return g.truth(&model.Conjunction{Lits: lits}) }
func (g *gates) or(lits ...model.Lit) model.Lit  { return g.truth(&model.Clause{Lits: lits}) }

// imposeAll ties the conjunction of some relations.
func (g *gates) imposeAll(relations []model.Conditional, t tie) {
	if !t.reified {
		for _, r := range relations {
			g.impose(r, t)
		}
		return
	}
	truths := make([]model.Lit, len(relations))
	for i, r := range relations {
		truths[i] = g.truth(r)
	}
	g.impose(&model.Conjunction{Lits: truths}, t)
}
