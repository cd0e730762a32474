package numbers

import (
	"math/big"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers/lattice"
)

// rowTicks is the cost of an entry of a relaxation.
const rowTicks = 8

// decider searches a cluster by cases, each of which is a linear program in integers.
type decider struct {
	*cluster
	lattice.Solver
	reader model.LinearReader
}

// branch is a part of a search: a box, and the cases of disjunctions that hold in it.
type branch struct {
	box
	cases []*model.Linear
}

// decide returns a point of the branch that no constraint is known to refuse, if there is one.
func (d *decider) decide(b branch) (lattice.Verdict, model.Assignment) {
	if d.Spent() {
		return lattice.Unknown, nil
	}
	r := d.relax(b.box, b.cases)
	d.Ticks += int64(rowTicks * r.columns * len(r.rows))
	verdict, exact := d.Solve(r.bounds, r.rows)
	if verdict != lattice.Feasible {
		return verdict, nil
	}
	point, fits := narrowed(exact[:len(b.box)])
	if !fits {
		return lattice.Unknown, nil
	}
	parts, violated := d.split(b, point)
	if !violated {
		return lattice.Feasible, point
	}
	result := lattice.Infeasible
	for _, part := range parts {
		switch verdict, point := d.decide(part); verdict {
		case lattice.Feasible:
			return verdict, point
		case lattice.Unknown:
			result = verdict
		}
	}
	return result, nil
}

func narrowed(exact []big.Int) (point model.Assignment, fits bool) {
	limit := big.NewInt(model.MaxInt)
	for i := range exact {
		if exact[i].CmpAbs(limit) > 0 {
			return nil, false
		}
		point = append(point, exact[i].Int64())
	}
	return point, true
}

// split returns parts of a branch that hold all its solutions, if the point is none. Products of
// wide variables come last, as only many parts make their rows exact.
func (d *decider) split(b branch, point model.Assignment) (parts []branch, violated bool) {
	var narrowest model.Var
	for i := range d.constraints {
		c := &d.constraints[i]
		if parts, violated := d.splitByCases(b, c, point); violated {
			return parts, true
		}
		v := b.culprit(c.Relation, point)
		if v != model.One && (narrowest == model.One || b.width(v) < b.width(narrowest)) {
			narrowest = v
		}
	}
	for v, domain := range d.domains {
		if value := point[v]; domain.Min() < value && value < domain.Max() && !domain.Contains(value) {
			above := domain.Ceiling(value)
			below := domain.Intersect(model.Span(-model.Infinity, value)).Max()
			return b.within(model.Var(v), model.Range{Min: -model.Infinity, Max: below}, model.Range{Min: above, Max: model.Infinity}), true
		}
	}
	if narrowest == model.One {
		return nil, false
	}
	return b.halves(narrowest, point[narrowest]), true
}

func (b box) width(v model.Var) int64 { return arith.Add(b[v].Max, -b[v].Min) }

// splitByCases deals with the constraints that are a choice among sums.
func (d *decider) splitByCases(b branch, c *model.Constraint, point model.Assignment) (parts []branch, violated bool) {
	switch r := b.plainer(c.Relation).(type) {
	case *model.Element:
		if x, inside := itemAt(r, point.Of(r.Index)); !inside || point.Of(x) != point.Of(r.Result) {
			return b.around(r.Index, point), true
		}
	case *model.Maximum:
		if !slices.Contains(point.AppendAll(nil, r.Items), point.Of(r.Result)) {
			return b.reaching(r)
		}
	case *model.Quotient:
		return b.bySign(r.X, r.Y, point)
	case *model.Remainder:
		return b.bySign(r.X, r.Y, point)
	case *model.Linear, *model.Clause, *model.Conjunction:
		return d.splitSum(b, c, point)
	}
	return nil, false
}

func (d *decider) splitSum(b branch, c *model.Constraint, point model.Assignment) (parts []branch, violated bool) {
	relation := c.Relation.(model.Conditional)
	if !point.IsTrue(c.Enforcer) {
		if !c.Reified {
			return nil, false
		}
		relation = relation.Negation()
	}
	l := d.reader.Read(relation)
	var exact arith.Exact
	excess := -l.Constant
	for _, t := range l.Terms {
		excess = exact.MulAdd(t.Coef, point[t.Var], excess)
	}
	switch {
	case exact.Overflowed || l.Comparison.Distance(excess) == 0:
		return nil, false
	case !b.isFixed(c.Enforcer.Int()):
		return b.around(c.Enforcer.Int(), point), true
	}
	// All other sums that are in force have rows, so this is a disequality.
	below := &model.Linear{Terms: l.Terms, Constant: l.Constant - 1}
	above := (&model.Linear{Terms: l.Terms, Constant: l.Constant}).Negation().(*model.Linear)
	return []branch{b.given(below), b.given(above)}, true
}

func (b branch) given(l *model.Linear) branch { return branch{b.box, append(slices.Clip(b.cases), l)} }

// reaching has a part for each item that may be the greatest.
func (b branch) reaching(r *model.Maximum) (parts []branch, violated bool) {
	for _, x := range r.Items {
		l := &model.Linear{}
		if !l.Add(1, r.Result) || !l.Add(-1, x) {
			return nil, false
		}
		parts = append(parts, b.given(l))
	}
	return parts, true
}

// bySign settles the signs in a division, which its rows need.
func (b branch) bySign(x, y model.Int, point model.Assignment) (parts []branch, violated bool) {
	switch {
	case point.Of(y) == 0:
		return b.around(y, point), true
	case b.sign(x, 0) == 0:
		zero := arith.FloorDiv(-x.Offset, x.Scale)
		return b.within(x.Var, model.Range{Min: zero + 1, Max: model.Infinity}, model.Range{Min: -model.Infinity, Max: zero}), true
	}
	return nil, false
}

// culprit returns the variable to halve if a product or a division fails at a point, or a power may be a low one. Else it returns One.
func (b box) culprit(relation model.Relation, point model.Assignment) model.Var {
	switch r := b.plainer(relation).(type) {
	case *model.Product:
		switch {
		case arith.Mul(point.Of(r.X), point.Of(r.Y)) == point.Of(r.Result):
		case b.width(r.X.Var) < b.width(r.Y.Var):
			return r.X.Var
		default:
			return r.Y.Var
		}
	case *model.Power:
		if !b.isFixed(r.Exponent) && b.of(r.Exponent).Min <= 2 {
			return r.Exponent.Var
		}
	case *model.Quotient:
		if y := point.Of(r.Y); y != 0 && point.Of(r.X)/y != point.Of(r.Result) {
			return r.Y.Var
		}
	case *model.Remainder:
		if y := point.Of(r.Y); y != 0 && point.Of(r.X)%y != point.Of(r.Result) {
			return r.Y.Var
		}
	}
	return model.One
}

// within has a part for each range that meets the bounds of a variable.
func (b branch) within(v model.Var, ranges ...model.Range) (parts []branch) {
	for _, r := range ranges {
		r = model.Range{Min: max(r.Min, b.box[v].Min), Max: min(r.Max, b.box[v].Max)}
		if r.Min <= r.Max {
			part := branch{slices.Clone(b.box), b.cases}
			part.box[v] = r
			parts = append(parts, part)
		}
	}
	return parts
}

// around parts the point's value of an operand from those below and above it. If that is its only
// value, the caller has found it to be wrong.
func (b branch) around(x model.Int, point model.Assignment) []branch {
	if b.isFixed(x) {
		return nil
	}
	value := point[x.Var]
	return b.within(x.Var, model.Range{Min: value, Max: value},
		model.Range{Min: -model.Infinity, Max: value - 1}, model.Range{Min: value + 1, Max: model.Infinity})
}

// halves puts the half with a value first. An open range is cut at twice that value.
func (b branch) halves(v model.Var, value int64) []branch {
	own := b.box[v]
	cut := own.Min + int64(uint64(own.Max-own.Min)/2)
	switch reach := min(arith.Add(arith.Abs(value), arith.Abs(value)), model.MaxInt-1) + 1; {
	case !isEnd(own.Max):
		cut = reach
	case !isEnd(own.Min):
		cut = -reach - 1
	}
	parts := b.within(v, model.Range{Min: -model.Infinity, Max: cut}, model.Range{Min: cut + 1, Max: model.Infinity})
	if value > cut {
		slices.Reverse(parts)
	}
	return parts
}
