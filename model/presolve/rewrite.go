package presolve

import (
	"github.com/seapearl/seapearl-go/internal/slab"
	"github.com/seapearl/seapearl-go/model"
)

// rewriter is the model.Mapper from a pass's input to its output.
type rewriter struct {
	*stage
	output *model.Model
	// links tie the variables that sums too large to fold have kept to their views.
	links  []model.Constraint
	arrays map[arrayKey][]model.Int

	sums     slab.Slab[model.Linear]
	terms    slab.Slab[model.Term]
	clauses  slab.Slab[model.Clause]
	literals slab.Slab[model.Lit]
}

// rewrite returns the model on the roots that are not fixed.
func (p *pass) rewrite() (*model.Model, *stage) {
	r := &rewriter{stage: &stage{}, arrays: map[arrayKey][]model.Int{}}
	if !r.numberRoots(p) {
		return unsatisfiable(p.input), &stage{views: make([]model.Int, len(p.views)), origins: []model.Int{model.Constant(1)}}
	}
	if len(p.removed) > 0 || len(p.definitions) > 0 {
		r.definitions = p.definitions
		r.removed = p.removed
		r.roots = p.views
	}
	m := r.output
	m.Constraints = p.constraints[:0]
	for _, c := range p.live() {
		if rewritten, needed := r.constraint(*c); needed {
			m.Constraints = append(m.Constraints, rewritten)
		}
	}
	clear(p.constraints[len(m.Constraints):])
	m.Constraints = append(m.Constraints, r.links...)
	m.Goal = p.input.Goal
	objective := r.Int(p.input.Cost())
	if m.Goal == model.Maximize {
		objective = objective.Neg()
	}
	m.Objective = model.ObjectiveOf(objective)
	m.Search = p.input.Search.Map(r)
	for _, output := range p.input.Outputs {
		m.Outputs = append(m.Outputs, model.Output{Items: r.Ints(output.Items), IsArray: output.IsArray})
	}
	return m, r.stage
}

func unsatisfiable(like *model.Model) *model.Model {
	m := model.New(0)
	m.Goal = like.Goal
	m.Constraints = []model.Constraint{{Relation: &model.Clause{}}}
	return m
}

// numberRoots reports false if one has no value.
func (r *rewriter) numberRoots(p *pass) bool {
	open := 0
	for v, d := range p.domains {
		if p.resolve(model.Var(v)).Var != model.Var(v) {
			continue
		}
		if len(d) == 0 {
			return false
		}
		if !d.IsSingle() {
			open++
		}
	}
	r.output = model.New(open)
	r.views = make([]model.Int, len(p.views))
	r.origins = append(make([]model.Int, 0, open+1), model.Constant(1))
	for i, d := range p.domains {
		root, introduced := model.Var(i), p.input.Variables[i].Introduced
		switch {
		case p.views[root].Var != root:
		case d.IsSingle():
			r.views[root] = model.Constant(d.Min())
		case p.isTwoValued(root):
			r.views[root] = r.addVariable(model.Variable{Domain: model.Binary, Introduced: introduced}, root, d.Min())
		default:
			r.views[root] = r.addVariable(model.Variable{Domain: d, Introduced: introduced}, root, 0)
		}
	}
	for v, view := range p.views {
		if view.Var != model.Var(v) {
			r.views[v] = view.Through(r.views[view.Var])
			variable := &r.output.Variables[r.views[v].Var]
			variable.Introduced = variable.Introduced && p.input.Variables[v].Introduced
		}
	}
	return true
}

// addVariable adds one that is an earlier one less a shift, and returns the view of the earlier.
func (r *rewriter) addVariable(v model.Variable, earlier model.Var, shift int64) model.Int {
	r.origins = append(r.origins, model.Int{Scale: 1, Offset: -shift, Var: earlier})
	return model.Int{Scale: 1, Offset: shift, Var: r.output.AddVariable(v)}
}

func (r *rewriter) constraint(c model.Constraint) (model.Constraint, bool) {
	if clause, is := c.Relation.(*model.Clause); is {
		c.Relation = r.clauses.New(model.Clause{Lits: r.Lits(clause.Lits)})
	} else {
		c.Relation = c.Relation.Map(r)
	}
	c.Enforcer = r.Int(c.Enforcer.Int()).Lit()
	c.Defines = r.views[c.Defines].Var
	return c.Settled()
}

func (r *rewriter) Int(x model.Int) model.Int { return x.Through(r.views[x.Var]) }

func (r *rewriter) Ints(xs []model.Int) []model.Int {
	var key arrayKey
	if len(xs) >= longArray {
		key = arrayKey{&xs[0], len(xs)}
		if done := r.arrays[key]; done != nil {
			return done
		}
	}
	rewritten := make([]model.Int, len(xs))
	for i, x := range xs {
		rewritten[i] = r.Int(x)
	}
	if key.first != nil {
		r.arrays[key] = rewritten
	}
	return rewritten
}

func (r *rewriter) Lits(lits []model.Lit) []model.Lit {
	rewritten := r.literals.Make(len(lits))
	for _, l := range lits {
		rewritten = append(rewritten, r.Int(l.Int()).Lit())
	}
	return rewritten
}

func (r *rewriter) Linear(l *model.Linear) *model.Linear {
	sum := r.sums.New(model.Linear{Terms: r.terms.Make(len(l.Terms)), Constant: l.Constant, Comparison: l.Comparison})
	for _, t := range l.Terms {
		if !sum.Add(t.Coef, r.views[t.Var]) {
			sum.Add(t.Coef, r.keep(t.Var))
		}
	}
	return sum
}

// keep returns a variable that equals an earlier one.
func (r *rewriter) keep(earlier model.Var) model.Int {
	view := r.views[earlier]
	reach := r.output.RangeOf(view)
	kept := r.addVariable(model.Variable{Domain: model.IntSet{reach}, Introduced: true}, earlier, 0)
	if !view.IsConstant() {
		link := &model.Linear{Comparison: model.Equal}
		link.Add(1, view)
		link.Add(-1, kept)
		r.links = append(r.links, model.Constraint{Relation: link, Defines: kept.Var})
	}
	return kept
}
