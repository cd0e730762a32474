package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// direction is a variable's rise, or as the negation its fall.
type direction = model.Lit

// raising returns the direction that raises coef * v.
func raising(coef int64, v model.Var) direction {
	if coef > 0 {
		return v.Lit()
	}
	return v.Lit().Not()
}

// locks says, by direction, what stands in its way.
type locks struct {
	// rows are the positions of the plain inequalities, and elsewhere is true if anything else does.
	rows      [][]int
	elsewhere []bool
	// causes are the directions that move a defined variable in this one.
	causes [][]direction
}

func (r *restatement) findLocks() *locks {
	n := 2 * len(r.Variables)
	l := &locks{make([][]int, n), make([]bool, n), make([][]direction, n)}
	var reader model.LinearReader
	var vars []model.Var
	for i := range r.Constraints {
		c := &r.Constraints[i]
		if c.Relation == nil {
			continue
		}
		if row := reader.Read(c.Relation); row != nil && c.IsPlain() && row.Comparison == model.AtMost {
			for _, t := range row.Terms {
				l.rows[raising(t.Coef, t.Var)] = append(l.rows[raising(t.Coef, t.Var)], i)
			}
		} else if !r.readMonotone(c, l) {
			vars = c.AppendVars(vars[:0])
			for _, v := range vars {
				l.elsewhere[v.Lit()] = true
				l.elsewhere[v.Lit().Not()] = true
			}
		}
	}
	l.elsewhere[raising(r.Cost().Scale, r.Cost().Var)] = true
	l.spread()
	return l
}

// readMonotone reports false unless the constraint defines a variable as a sum or a maximum.
func (r *restatement) readMonotone(c *model.Constraint, l *locks) bool {
	if c.Defines == model.One || !c.IsPlain() {
		return false
	}
	// reach is what the inputs alone would let the result be.
	var result model.Int
	var inputs []model.Int
	var reach model.Range
	switch f := c.Relation.(type) {
	case *model.Maximum:
		result, inputs, reach = f.Result, f.Items, model.Range{Min: -model.Infinity, Max: -model.Infinity}
		for _, x := range inputs {
			reach = model.Range{Min: max(reach.Min, r.RangeOf(x).Min), Max: max(reach.Max, r.RangeOf(x).Max)}
		}
	case *model.Linear:
		at := slices.IndexFunc(f.Terms, func(t model.Term) bool { return t.Var == c.Defines })
		if f.Comparison != model.Equal || at < 0 || arith.Abs(f.Terms[at].Coef) != 1 {
			return false
		}
		result = model.Int{Scale: -f.Terms[at].Coef, Var: c.Defines}
		others := slices.Delete(slices.Clone(f.Terms), at, at+1)
		reach = r.reachOf(others, -f.Constant)
		for _, t := range others {
			inputs = append(inputs, model.Int{Scale: t.Coef, Var: t.Var})
		}
	}
	if result.Var != c.Defines {
		return false
	}
	rise, hasHoles := raising(result.Scale, result.Var), len(r.Domain(result.Var)) > 1 || arith.Abs(result.Scale) > 1
	l.elsewhere[rise] = l.elsewhere[rise] || hasHoles || reach.Max > r.RangeOf(result).Max
	l.elsewhere[rise.Not()] = l.elsewhere[rise.Not()] || hasHoles || reach.Min < r.RangeOf(result).Min
	for _, x := range inputs {
		l.causes[rise] = append(l.causes[rise], raising(x.Scale, x.Var))
		l.causes[rise.Not()] = append(l.causes[rise.Not()], raising(x.Scale, x.Var).Not())
	}
	return true
}

func (r *restatement) reachOf(terms []model.Term, constant int64) model.Range {
	reach := model.Range{Min: constant, Max: constant}
	for _, t := range terms {
		reach = model.Range{Min: arith.Add(reach.Min, r.Bounds(t).Min), Max: arith.Add(reach.Max, r.Bounds(t).Max)}
	}
	return reach
}

// spread passes the locks of defined variables on to their inputs.
func (l *locks) spread() {
	var open []direction
	for d := range direction(len(l.rows)) {
		if l.elsewhere[d] || len(l.rows[d]) > 0 {
			open = append(open, d)
		}
	}
	for len(open) > 0 {
		d := open[len(open)-1]
		open = open[:len(open)-1]
		for _, cause := range l.causes[d] {
			if !l.elsewhere[cause] {
				l.elsewhere[cause] = true
				open = append(open, cause)
			}
		}
	}
}
