package presolve

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// largestEntry bounds the coefficients, limits and finite activities of a program, so that adding a few is safe.
const largestEntry = 1 << 56

// A program with more than mostRows is left alone, as that would hold up its first solution.
const mostRows = 1 << 15

// row compares a sum over open roots, in ascending order, with a limit.
type row struct {
	terms []model.Term
	limit int64
	equal bool
	// reach holds all values of the sum. An end may be infinite, and goes stale as domains narrow.
	reach model.Range
}

// entry is a coefficient of a column.
type entry struct {
	coef int64
	row  int32
}

// program is a model that has nothing but plain sums and clauses, by rows and by columns.
type program struct {
	*pass
	rows []row
	// These are by root. The row that defines the objective is in the costs, and not in the columns.
	columns [][]entry
	costs   []int64
	// spared marks the roots that keep all their values.
	spared []bool
	size   int
}

// asProgram returns nil for any other model, for a tall one, and for one without an objective.
func (p *pass) asProgram(keepOutputs bool) *program {
	if p.input.Goal == model.Satisfy || len(p.input.Constraints) > mostRows {
		return nil
	}
	for _, c := range p.live() {
		if l := p.reader.Read(c.Relation); l == nil || l.Comparison == model.Unequal || !c.IsPlain() {
			return nil
		}
	}
	if slices.ContainsFunc(p.domains, func(d model.IntSet) bool { return len(d) == 0 }) {
		return nil
	}
	n := len(p.views)
	g := &program{pass: p, columns: make([][]entry, n), costs: make([]int64, n), spared: make([]bool, n)}
	for _, c := range p.live() {
		if !g.addRow(p.reader.Read(c.Relation)) {
			return nil
		}
	}
	if p.ctx.Err() != nil {
		return nil
	}
	spare := p.newVisitor(func(root model.Var) { g.spared[root] = true })
	p.input.Search.Map(spare)
	if keepOutputs {
		spare.outputs()
	}
	g.findCosts()
	return g
}

// addRow reports false if a number is too large.
func (g *program) addRow(l *model.Linear) bool {
	sum := model.Linear{Terms: make([]model.Term, 0, len(l.Terms)), Constant: l.Constant}
	for _, t := range l.Terms {
		if !sum.Add(t.Coef, g.onRoot(t.Var.Int())) {
			return false
		}
	}
	slices.SortFunc(sum.Terms, func(a, b model.Term) int { return cmp.Compare(a.Var, b.Var) })
	var exact [2]arith.Exact
	var reach model.Range
	for i, t := range sum.Terms {
		if arith.Abs(t.Coef) > largestEntry || i > 0 && sum.Terms[i-1].Var == t.Var {
			return false
		}
		bounds := g.boundsOf(t)
		reach.Min = exact[0].MulAdd(1, bounds.Min, reach.Min)
		reach.Max = exact[1].MulAdd(1, bounds.Max, reach.Max)
		exact[0].Overflowed = exact[0].Overflowed || arith.Abs(bounds.Min) > largestEntry
		exact[1].Overflowed = exact[1].Overflowed || arith.Abs(bounds.Max) > largestEntry
		g.columns[t.Var] = append(g.columns[t.Var], entry{t.Coef, int32(len(g.rows))})
	}
	if exact[0].Overflowed || arith.Abs(reach.Min) > largestEntry {
		reach.Min = -model.Infinity
	}
	if exact[1].Overflowed || arith.Abs(reach.Max) > largestEntry {
		reach.Max = model.Infinity
	}
	g.rows = append(g.rows, row{sum.Terms, sum.Constant, l.Comparison == model.Equal, reach})
	g.size += len(sum.Terms)
	return arith.Abs(sum.Constant) <= largestEntry
}

// boundsOf returns those of a term on a root, saturated.
func (g *program) boundsOf(t model.Term) model.Range {
	d := g.domains[t.Var]
	a, b := arith.Mul(t.Coef, d.Min()), arith.Mul(t.Coef, d.Max())
	return model.Range{Min: min(a, b), Max: max(a, b)}
}

// findCosts sees through the equation that defines the objective, if that lets it fall as far as its terms can.
func (g *program) findCosts() {
	cost := g.onRoot(g.input.Cost())
	if cost.IsConstant() {
		return
	}
	total, sign := cost.Var, int64(cmp.Compare(cost.Scale, 0))
	g.costs[total] = sign
	column := g.columns[total]
	if g.spared[total] || len(g.domains[total]) > 1 || len(column) != 1 || arith.Abs(column[0].coef) != 1 || !g.rows[column[0].row].equal {
		return
	}
	definition, factor := &g.rows[column[0].row], -sign*column[0].coef
	least := -factor * definition.limit
	for _, t := range definition.terms {
		if t.Var == total {
			continue
		}
		own := g.boundsOf(model.Term{Coef: factor * t.Coef, Var: t.Var}).Min
		if least = arith.Add(least, own); max(arith.Abs(own), arith.Abs(least)) > largestEntry {
			return
		}
	}
	if g.boundsOf(model.Term{Coef: sign, Var: total}).Min > least {
		return
	}
	at := column[0].row
	for _, t := range definition.terms {
		g.costs[t.Var] = factor * t.Coef
		g.columns[t.Var] = slices.DeleteFunc(g.columns[t.Var], func(e entry) bool { return e.row == at })
	}
	g.spared[total] = true
	definition.terms = nil
}
