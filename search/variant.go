package search

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// variant is a compiled problem whose goal, search and list of constraints are its own to change.
type variant struct{ *model.Compiled }

func vary(problem *model.Compiled) variant {
	compiled, typed := *problem, *problem.Model
	typed.Constraints = slices.Clip(typed.Constraints)
	typed.Search.OnRestart = nil // it may end a search without a proof
	compiled.Model = &typed
	return variant{&compiled}
}

// Compile implements model.Problem.
func (v variant) Compile() (*model.Compiled, error) { return v.Compiled, nil }

func (v variant) require(relation model.Relation) {
	v.Constraints = append(v.Constraints, model.Constraint{Relation: relation})
}

func (v variant) setGoal(goal model.Goal, objective model.Objective) {
	v.Goal = goal
	v.Next = nil
	v.Objective = objective
	if v.Floats != nil {
		floats := *v.Floats
		floats.Objective = nil
		v.Floats = &floats
	}
}

func (v variant) solve(ctx context.Context, options Options, nodes int64) (Result, error) {
	solver, err := New(v, Options{Free: true, Workers: options.Workers, Seed: options.Seed, MemoryLimit: options.MemoryLimit, NodeLimit: nodes})
	if err != nil {
		return Result{}, err
	}
	solution, err := solver.Solve(ctx)
	return Result{Status: solver.Status(), Solution: solution}, err
}
