package propagators

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// truthRule lies here, as it needs the rules of all families.
func truthRule(of func(model.Relation) *post.Entry) post.Entry {
	return post.Rule[*model.Truth]{
		Post: func(c *post.Call, r *model.Truth) {
			p := &truth{lit: c.Lit(r.Lit), open: c.Store.NewCell(0), violation: of(r.Of).Violation}
			local := &numbering{}
			p.relation = r.Of.Map(local)
			p.operands = c.Ints(local.operands)
			p.meter.Assignment = make(model.Assignment, len(p.operands)+1)
			p.meter.Assignment[model.One] = 1
			c.Store.Post(p, kernel.Slow)
		},
		NoRows: "it only tests full assignments",
		Violation: func(m *post.Meter, r *model.Truth) int64 {
			violation := of(r.Of).Violation(m, r.Of)
			if m.IsTrue(r.Lit) {
				return violation
			}
			return arith.Bit(violation == 0)
		},
	}.Entry()
}

// truth sets a literal to whether a relation holds, once all its operands are fixed. Their values are the reason.
type truth struct {
	lit      kernel.Lit
	operands []kernel.Int
	open     kernel.Cell // every operand before this one is fixed

	// In relation and meter, variable i + 1 stands for operand i.
	relation  model.Relation
	meter     post.Meter
	violation func(*post.Meter, model.Relation) int64
}

func (p *truth) Attach(w kernel.Watcher) {
	for _, x := range p.operands {
		w.OnFix(x)
	}
}

func (p *truth) Propagate(s *kernel.Store) bool {
	open := int(s.Load(p.open))
	if fixed := slices.IndexFunc(p.operands[open:], func(x kernel.Int) bool { return !s.Fixed(x) }); fixed >= 0 {
		s.Save(p.open, int64(open+fixed))
		return true
	}
	for i, x := range p.operands {
		p.meter.Assignment[i+1] = s.Min(x)
	}
	p.meter.Ticks = 0
	verdict := p.lit
	if p.violation(&p.meter, p.relation) != 0 {
		verdict = verdict.Not()
	}
	s.Ticks += p.meter.Ticks
	return s.Set(verdict.Atom(), 0)
}

func (p *truth) Explain(past kernel.Past, _ kernel.Atom, _ int32, why []kernel.Atom) []kernel.Atom {
	for _, x := range p.operands {
		why = past.Fixing(why, x)
	}
	return why
}

// numbering is the model.Mapper that gives each operand a variable of its own, from 1 on.
type numbering struct{ operands []model.Int }

func (n *numbering) Int(x model.Int) model.Int {
	if x.IsConstant() {
		return x
	}
	n.operands = append(n.operands, x)
	return model.Var(len(n.operands)).Int()
}

func (n *numbering) Ints(xs []model.Int) []model.Int {
	numbered := make([]model.Int, len(xs))
	for i, x := range xs {
		numbered[i] = n.Int(x)
	}
	return numbered
}

func (n *numbering) Lits(lits []model.Lit) []model.Lit {
	numbered := make([]model.Lit, len(lits))
	for i, l := range lits {
		numbered[i] = n.Int(l.Int()).Lit()
	}
	return numbered
}

func (n *numbering) Linear(l *model.Linear) *model.Linear {
	terms := slices.Clone(l.Terms)
	for i, t := range terms {
		terms[i].Var = n.Int(t.Var.Int()).Var
	}
	return &model.Linear{Terms: terms, Constant: l.Constant, Comparison: l.Comparison}
}
