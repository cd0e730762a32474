package local

import (
	"github.com/seapearl/seapearl-go/model"
)

const (
	// fanOut is how many constraints of a variable, and variables of a constraint, a part takes at a time.
	fanOut = 6
	// itemsPerVariable bounds what a part's constraints may hold, for each variable that it is meant to free.
	itemsPerVariable = 100
	// definedPerVariable bounds what is freed because it is defined. The rest of a long chain stays as it is.
	definedPerVariable = 10
)

// part is a small model of its own: some variables, what they define, and their constraints
// with everything else at its present value. It is the model.Mapper that makes those.
type part struct {
	*model.Model
	state *state
	// free lists the whole model's variables in the order of the part's, from the one after model.One on.
	free    []model.Var
	numbers map[model.Var]model.Var
	// nodes are those that read a free variable, each with the terms of those if it is a sum.
	nodes []int32
	terms map[int32][]model.Term
}

// cutPart frees about so many connected variables. It returns nil if they cannot change the
// cost, or reach too far into the model.
func (w *walk) cutPart(size int) *part {
	p := &part{Model: model.New(size), state: w.state, numbers: map[model.Var]model.Var{}, terms: map[int32][]model.Term{}}
	w.gather(p, size)
	cost := w.model.Cost()
	if !p.close(size) || p.numbers[cost.Var] == model.One {
		return nil
	}
	for _, i := range p.nodes {
		p.addConstraint(i)
	}
	cost = p.Int(cost)
	p.Goal = model.Minimize
	p.Objective = model.ObjectiveOf(cost)
	better := &model.Linear{Terms: p.Objective.Terms, Constant: w.Of(w.model.Cost()) - 1 - cost.Offset}
	p.Constraints = append(p.Constraints, model.Constraint{Relation: better})
	return p
}

// gather walks from a searched variable to others that share a constraint with it.
func (w *walk) gather(p *part, size int) {
	take := func(v model.Var) {
		if v != model.One && w.vars[v].keeper == nil && len(p.free) < size {
			p.release(v)
		}
	}
	for next, tries := 0, 0; len(p.free) < size && tries < 2*size; tries++ {
		if next == len(p.free) {
			take(w.searched[w.random.IntN(len(w.searched))])
			continue
		}
		uses := w.vars[p.free[next]].uses
		next++
		for range min(len(uses), fanOut) {
			node := &w.nodes[uses[w.random.IntN(len(uses))].node]
			// A long constraint ties its variables only loosely.
			if w.random.IntN(len(node.inputs)) >= fanOut*fanOut {
				continue
			}
			for range min(len(node.inputs), fanOut) {
				v, _ := w.blame(node)
				take(v)
			}
		}
	}
}

func (p *part) release(v model.Var) {
	if p.numbers[v] == model.One {
		p.numbers[v] = p.AddVariable(p.state.model.Variables[v])
		p.free = append(p.free, v)
	}
}

// close takes in the nodes of the free variables, and frees what those define. It reports
// false once they hold too much for a part of this size.
func (p *part) close(size int) bool {
	s, items := p.state, itemsPerVariable*size
	touch := func(i int32) {
		if _, known := p.terms[i]; known {
			return
		}
		node := &s.nodes[i]
		p.terms[i] = nil
		p.nodes = append(p.nodes, i)
		if !node.isSum() {
			items -= model.Size(node.Relation)
		}
		if node.defines() && len(p.free) < definedPerVariable*size {
			p.release(node.result.Var)
		}
	}
	for next := 0; next < len(p.free) && items >= 0; next++ {
		v := p.free[next]
		for _, u := range s.vars[v].uses {
			touch(u.node)
			if u.coef != 0 {
				p.terms[u.node] = append(p.terms[u.node], model.Term{Coef: u.coef, Var: v})
			}
		}
		for r := s.vars[v].readers; r != nil; r = r.next {
			touch(r.node)
		}
		items -= len(s.vars[v].uses)
		s.Ticks += int64(20 + 20*len(s.vars[v].uses))
	}
	return items >= 0
}

func (p *part) addConstraint(i int32) {
	node := &p.state.nodes[i]
	c := *node.Constraint
	c.Enforcer = p.Int(c.Enforcer.Int()).Lit()
	c.Defines = p.numbers[node.result.Var]
	if node.isSum() {
		c.Relation = p.sum(node, p.terms[i])
	} else {
		c.Relation = c.Relation.Map(p)
	}
	if settled, needed := c.Settled(); needed {
		p.Constraints = append(p.Constraints, settled)
	}
}

// sum reads only the free terms, however long the whole is.
func (p *part) sum(node *node, terms []model.Term) *model.Linear {
	l := &model.Linear{Terms: terms, Constant: -p.state.excessOf(node), Comparison: node.comparison}
	for k, t := range terms {
		l.Constant += t.Coef * p.state.Assignment[t.Var]
		terms[k].Var = p.numbers[t.Var]
	}
	if node.defines() && node.IsPlain() {
		l.Add(-node.result.Scale, p.Int(node.result.Var.Int())) // the network has ruled out overflow
	}
	return l
}

func (p *part) Int(x model.Int) model.Int {
	if number := p.numbers[x.Var]; number != model.One {
		return x.Through(number.Int())
	}
	return model.Constant(p.state.Of(x))
}

func (p *part) Ints(xs []model.Int) []model.Int {
	own := make([]model.Int, len(xs))
	for i, x := range xs {
		own[i] = p.Int(x)
	}
	return own
}

func (p *part) Lits(lits []model.Lit) []model.Lit {
	own := make([]model.Lit, len(lits))
	for i, l := range lits {
		own[i] = p.Int(l.Int()).Lit()
	}
	return own
}

// Linear is never reached, as sums are read from their nodes.
func (p *part) Linear(*model.Linear) *model.Linear { panic("local: a sum was mapped") }
