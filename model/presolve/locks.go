package presolve

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// fixByLocks is dual fixing: a variable that can move one way without harm to any constraint,
// or to the objective, goes to that end of its domain.
func (p *pass) fixByLocks(keepOutputs bool) {
	locked := make([]bool, 2*len(p.views)) // by move
	lockRise := func(coef int64, x model.Int) {
		x = x.Through(p.resolve(x.Var))
		locked[rise(model.Term{Coef: arith.Mul(coef, x.Scale), Var: x.Var})] = true
	}
	both := p.newVisitor(func(root model.Var) {
		locked[2*root] = true
		locked[2*root+1] = true
	})
	for _, c := range p.live() {
		l := p.reader.Read(c.Relation)
		if l == nil || l.Comparison != model.AtMost || c.Reified {
			both.constraint(c)
			continue
		}
		for _, t := range l.Terms {
			lockRise(t.Coef, t.Var.Int())
		}
		lockRise(1, c.Enforcer.Int())
	}
	lockRise(1, p.input.Cost())
	p.input.Search.Map(both)
	if keepOutputs {
		both.outputs()
	}
	for v, d := range p.domains {
		switch {
		case p.views[v].Var != model.Var(v) || len(d) == 0:
		case !locked[2*v+1] && arith.Abs(d.Min()) <= model.MaxInt:
			p.domains[v] = model.Span(d.Min(), d.Min())
		case !locked[2*v] && arith.Abs(d.Max()) <= model.MaxInt:
			p.domains[v] = model.Span(d.Max(), d.Max())
		}
	}
}
