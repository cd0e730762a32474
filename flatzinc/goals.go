package flatzinc

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

var goalSenses = map[string]Goal{
	"min_goal": Minimize, "int_min_goal": Minimize, "float_min_goal": Minimize,
	"max_goal": Maximize, "int_max_goal": Maximize, "float_max_goal": Maximize, "sat_goal": Maximize,
}

// objective is one level of a hierarchy.
type objective struct {
	sense Goal
	value Expr
}

// readGoals reads goal_hierarchy, whole or not at all.
func (c *compiler) readGoals(array Expr) bool {
	m := c.input
	if array.Kind != Array {
		return false
	}
	var goals []objective
	for _, e := range m.Array(array) {
		if e.Kind != Annotation {
			return false
		}
		call := m.Call(e)
		sense, known := goalSenses[call.Name]
		if !known || len(call.Args) != 1 || !slices.Contains([]Kind{Var, Int, Bool, Float}, call.Args[0].Kind) || m.isSet(call.Args[0]) {
			return false
		}
		goals = append(goals, objective{sense, call.Args[0]})
	}
	c.goals = append(c.goals, goals...)
	return true
}

// compileObjective takes that of the model's level. The solve item's own comes before those of a hierarchy.
func (c *compiler) compileObjective() {
	m := c.input
	if m.Solve.Goal != Satisfy {
		c.goals = slices.Insert(c.goals, 0, objective{m.Solve.Goal, m.Solve.Objective})
	}
	if len(c.goals) == 0 {
		return
	}
	goal := c.goals[m.level]
	c.output.Goal = goal.sense
	if m.isFloat(goal.value) {
		c.system().Objective = c.column(goal.value)
	} else {
		c.output.Objective = model.ObjectiveOf(operand(goal.value))
	}
}

// nextLevel returns a model's Compiled.Next.
func (m *Model) nextLevel(goals []objective, tolerance float64) func([]int64) (model.Level, error) {
	if m.level+1 >= len(goals) {
		return nil
	}
	return func(values []int64) (model.Level, error) {
		next := *m
		next.level++
		next.Constraints = append(slices.Clip(m.Constraints), m.noWorse(goals[m.level], values, tolerance))
		compiled, err := next.CompileWithin(tolerance)
		if err != nil {
			return model.Level{}, err
		}
		compiled.StartFrom(values, func(v model.Var) bool { return !m.Variables[v-1].Float && !m.Variables[v-1].Set })
		level, value := model.Level{Compiled: compiled}, goals[next.level].value
		if m.isFloat(value) {
			level.FloatObjective = Assignment(values).Float(value)
		} else {
			level.Objective = Assignment(values).Of(value)
		}
		return level, nil
	}
}

// noWorse keeps an objective as good as it is in a solution, a float within the tolerance.
func (m *Model) noWorse(goal objective, solution Assignment, tolerance float64) Constraint {
	name, limit := "int_le", Expr{solution.Of(goal.value), Int}
	switch e := goal.value; {
	case m.isFloat(e):
		value := solution.Float(e)
		slack := tolerance * max(math.Abs(value), 1)
		if goal.sense == Maximize {
			slack = -slack
		}
		name = "float_le"
		limit = NewFloat(value + slack)
	case e.Kind == Bool || e.Kind == Var && m.Variables[e.Value].Bool:
		name = "bool_le"
		limit.Kind = Bool
	}
	args := []Expr{goal.value, limit}
	if goal.sense == Maximize {
		slices.Reverse(args)
	}
	return Constraint{Name: name, Args: args, Line: m.Solve.Line, Defines: -1}
}
