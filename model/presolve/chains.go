package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// leastChain is the depth from which partial sums go. Clause learning gains from having a
	// few to speak of, but a long chain passes each change along link by link.
	leastChain = 128
	// longestLink bounds the terms of an equation that is looked at again for each of them.
	longestLink = 16
	// maxChained bounds the magnitudes in a link and in a merged sum, so that adding them is safe.
	maxChained = 1 << 56
)

// definition says that a root is the sum of some terms on other roots and a constant.
type definition struct {
	root     model.Var
	terms    []model.Term
	constant int64
	// reach holds the values that the sum can have, and constraint is its equation.
	reach      model.Range
	constraint int32
}

// chains finds partial sums: variables that one equation defines, one other sum uses, and whose
// domains say nothing that their terms do not. They form trees, each below one sum that stays.
type chains struct {
	*pass
	// rows gives, by root, the two sums that are all its uses, counted from 1.
	rows [][2]int32
	// defined gives the definition of a root, or nil.
	defined []*definition
	// above leads from each constraint to the top of its tree.
	above []int32
	// hidden marks the roots that do not tell solutions apart. It is nil if none needs to.
	hidden []bool
}

// mergeChains writes each deep tree of partial sums as one sum, in near-linear time.
func (p *pass) mergeChains(keepOutputs bool) {
	var queue []int32
	for i, c := range p.live() {
		if isLink(c) {
			queue = append(queue, i)
		}
	}
	if len(queue) < leastChain {
		return
	}
	c := p.newChains(keepOutputs)
	var tops []int32
	for ; len(queue) > 0; queue = queue[1:] {
		user, found := c.define(queue[0])
		if !found {
			continue
		}
		tops = append(tops, user)
		if isLink(&p.constraints[user]) {
			queue = append(queue, user)
		}
	}
	slices.Sort(tops)
	for _, i := range slices.Compact(tops) {
		if c.above[i] == i {
			c.merge(i)
		}
	}
}

func isLink(c *model.Constraint) bool {
	l := c.PlainSum()
	return l != nil && l.Comparison == model.Equal && len(l.Terms) <= longestLink
}

func (p *pass) newChains(keepOutputs bool) *chains {
	n := len(p.views)
	c := &chains{pass: p, rows: make([][2]int32, n), defined: make([]*definition, n), above: make([]int32, len(p.constraints))}
	others := p.newVisitor(func(root model.Var) { c.rows[root] = [2]int32{-1, -1} })
	for i, constraint := range p.live() {
		c.above[i] = i
		l, isLinear := constraint.Relation.(*model.Linear)
		if !isLinear {
			others.constraint(constraint)
			continue
		}
		others.Int(constraint.Enforcer.Int())
		for _, t := range l.Terms {
			switch rows := &c.rows[p.resolve(t.Var).Var]; {
			case rows[0] == 0:
				rows[0] = i + 1
			case rows[1] == 0:
				rows[1] = i + 1
			default:
				*rows = [2]int32{-1, -1}
			}
		}
	}
	others.Int(p.input.Cost())
	p.input.Search.Map(others)
	if keepOutputs {
		c.hidden = slices.Repeat([]bool{true}, n)
		p.newVisitor(func(root model.Var) { c.hidden[root] = false }).outputs()
	}
	return c
}

func (c *chains) top(i int32) int32 {
	for c.above[i] != i {
		c.above[i] = c.above[c.above[i]]
		i = c.above[i]
	}
	return i
}

// reachOf returns the values of a term, saturated.
func (c *chains) reachOf(t model.Term) model.Range {
	reach := model.Range{Min: -model.Infinity, Max: model.Infinity}
	if d := c.defined[t.Var]; d != nil {
		reach = d.reach
	} else if domain := c.domains[t.Var]; len(domain) > 0 {
		reach = model.Range{Min: domain.Min(), Max: domain.Max()}
	}
	a, b := arith.Mul(t.Coef, reach.Min), arith.Mul(t.Coef, reach.Max)
	return model.Range{Min: min(a, b), Max: max(a, b)}
}

// magnitude bounds the sum of the magnitudes of the terms and the constant. It saturates.
func (c *chains) magnitude(l *model.Linear) int64 {
	total := arith.Abs(l.Constant)
	for _, t := range l.Terms {
		reach := c.reachOf(t)
		total = arith.Add(total, max(-reach.Min, reach.Max, arith.Abs(t.Coef)))
	}
	return total
}

// onRoots returns the sum of a constraint on unfixed roots, or nil if its numbers are too large.
func (c *chains) onRoots(i int32) *model.Linear {
	l := c.constraints[i].Relation.(*model.Linear)
	sum := &model.Linear{Terms: make([]model.Term, 0, len(l.Terms)), Constant: l.Constant, Comparison: l.Comparison}
	for _, t := range l.Terms {
		if !sum.Add(t.Coef, c.onRoot(t.Var.Int())) {
			return nil
		}
	}
	if c.magnitude(sum) > maxChained {
		return nil
	}
	return sum
}

// define makes an equation the definition of a partial sum, and returns the constraint that uses that.
func (c *chains) define(i int32) (user int32, found bool) {
	if c.above[i] != i {
		return 0, false
	}
	sum := c.onRoots(i)
	if sum == nil {
		return 0, false
	}
	// rest is the reach of the constant less all terms.
	rest := model.Range{Min: sum.Constant, Max: sum.Constant}
	for _, t := range sum.Terms {
		reach := c.reachOf(t)
		rest.Min -= reach.Max
		rest.Max -= reach.Min
	}
	for k, t := range sum.Terms {
		rows := c.rows[t.Var]
		user = rows[0] + rows[1] - i - 2
		if rows[1] <= 0 || arith.Abs(t.Coef) != 1 || c.defined[t.Var] != nil || c.top(user) == i {
			continue
		}
		own := c.reachOf(t)
		a, b := t.Coef*(rest.Min+own.Max), t.Coef*(rest.Max+own.Min)
		reach := model.Range{Min: min(a, b), Max: max(a, b)}
		if !c.domains[t.Var].Covers(model.IntSet{reach}) {
			continue
		}
		terms := slices.Delete(sum.Terms, k, k+1)
		for j := range terms {
			terms[j].Coef *= -t.Coef
		}
		c.defined[t.Var] = &definition{t.Var, terms, t.Coef * sum.Constant, reach, i}
		c.above[i] = user
		return user, true
	}
	return 0, false
}

// merge substitutes the tree below a constraint, if it is deep and nothing stands against that.
func (c *chains) merge(top int32) {
	sum := c.onRoots(top)
	if sum == nil {
		return
	}
	var exact arith.Exact
	var gone []*definition
	level := sum.Terms
	sum.Terms = nil
	depth := -1
	for ; len(level) > 0; depth++ {
		var next []model.Term
		for _, t := range level {
			d := c.defined[t.Var]
			if d == nil {
				sum.Terms = append(sum.Terms, t)
				continue
			}
			gone = append(gone, d)
			sum.Constant = exact.MulAdd(-t.Coef, d.constant, sum.Constant)
			for _, inner := range d.terms {
				next = append(next, model.Term{Coef: exact.MulAdd(t.Coef, inner.Coef, 0), Var: inner.Var})
			}
		}
		level = next
	}
	if depth < leastChain || exact.Overflowed || c.magnitude(sum) > maxChained || c.losesOutputs(gone) {
		return
	}
	c.constraints[top].Relation = sum
	c.constraints[top].Source = 0
	for _, d := range slices.Backward(gone) {
		c.drop(d.constraint)
		c.domains[d.root] = model.Span(d.reach.Min, d.reach.Min)
		c.definitions = append(c.definitions, d)
	}
}

// losesOutputs reports whether a partial sum is shown, while one of the terms that stay is not.
func (c *chains) losesOutputs(gone []*definition) bool {
	if c.hidden == nil {
		return false
	}
	isShown := func(d *definition) bool { return !c.hidden[d.root] }
	staysHidden := func(t model.Term) bool { return c.hidden[t.Var] && c.defined[t.Var] == nil }
	hasHidden := func(d *definition) bool { return slices.ContainsFunc(d.terms, staysHidden) }
	return slices.ContainsFunc(gone, isShown) && slices.ContainsFunc(gone, hasHidden)
}
