package model

import (
	"errors"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
)

// Level is the problem of a later objective in a hierarchy, with that objective's value in the solution so far.
type Level struct {
	*Compiled
	Objective int64
	// FloatObjective stands in for Objective if that is a float.
	FloatObjective float64
}

// StartFrom hints at the values, in the problem's own terms, of those of its own variables that are integers.
func (c *Compiled) StartFrom(values []int64, isInteger func(Var) bool) {
	step := Step{IsHint: true}
	for v := One + 1; int(v) <= c.Inputs; v++ {
		if isInteger(v) && !c.Variables[v].Introduced {
			step.Vars = append(step.Vars, v.Int())
			step.Hints = append(step.Hints, values[v-1])
		}
	}
	c.Search.Steps = append([]Step{step}, c.Search.Steps...)
}

// laterObjective only decides among the optima of those before it.
type laterObjective struct {
	Objective
	goal Goal
}

// ThenMinimize adds an objective that decides among the optima of the earlier ones.
func (b *Builder) ThenMinimize(e Expr) { b.thenOptimize(Minimize, e) }

// ThenMaximize is ThenMinimize for the greatest value.
func (b *Builder) ThenMaximize(e Expr) { b.thenOptimize(Maximize, e) }

func (b *Builder) thenOptimize(goal Goal, e Expr) {
	if b.model.Goal == Satisfy {
		b.fail(errors.New("a later objective needs a first one, from Minimize or Maximize"))
	}
	terms, constant := b.sum(e)
	b.later = append(slices.Clip(b.later), laterObjective{Objective{terms, constant}, goal})
}

// withLevels sets a built model's Next.
func withLevels(c *Compiled, later []laterObjective) *Compiled {
	if len(later) == 0 {
		return c
	}
	problem, m := *c, *c.Model // as they are before others extend or presolve them
	c.Next = func(values []int64) (Level, error) {
		next, narrowed := problem, m
		noWorse := &Linear{Terms: m.Objective.Terms, Constant: sumOf(m.Objective.Terms, values)}
		if m.Goal == Maximize {
			noWorse.Constant--
			noWorse = noWorse.Negation().(*Linear)
		}
		narrowed.Constraints = append(slices.Clip(m.Constraints), Constraint{Relation: noWorse})
		narrowed.Goal = later[0].goal
		narrowed.Objective = later[0].Objective
		next.Model = &narrowed
		withLevels(&next, later[1:]).StartFrom(values, func(Var) bool { return true })
		return Level{Compiled: &next, Objective: arith.Add(sumOf(later[0].Terms, values), later[0].Constant)}, nil
	}
	return c
}

// sumOf takes values in a built model's own terms.
func sumOf(terms []Term, values []int64) (sum int64) {
	for _, t := range terms {
		sum += t.Coef * values[t.Var-1] // what wraps around comes back, as the whole is a solution's objective
	}
	return sum
}
