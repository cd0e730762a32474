package search

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/shrink"
)

// A set of assumptions gets firstConflicts or firstTicks in each of two stores, and then free search with
// nodesPerConflict for each conflict. Each rise in effort doubles them all.
const (
	firstConflicts   = 2000
	firstTicks       = 1 << 24
	nodesPerConflict = 8
	maxEffort        = 30
	// maxMatchedTuples limits the solutions of equations that are listed for the sake of matching.
	maxMatchedTuples = 1 << 20
)

// judge decides sets of switches. One of its solvers counts and the other does not. The one to succeed last comes first.
type judge [2]*Incremental

// newJudge takes a solver that has not searched yet.
func newJudge(plain *Incremental) *judge {
	counting := *plain
	counting.counts = true
	return &judge{plain, &counting}
}

// decide is a shrink.Oracle.
func (j *judge) decide(ctx context.Context, members []int, effort int) (shrink.Verdict, []int, error) {
	result, err := promptly(ctx, func() (Result, error) {
		return j.solve(ctx, gather(j[0].switches, members), min(effort, maxEffort))
	})
	switch result.Status {
	case Unknown:
		return shrink.Undecided, nil, err
	case Unsatisfiable:
		return shrink.Conflicting, gather(members, result.Core), err
	default:
		return shrink.Satisfiable, nil, err
	}
}

func (j *judge) solve(ctx context.Context, lits []model.Lit, effort int) (Result, error) {
	conflicts := int64(firstConflicts) << effort
	if j[0].needsPortfolio() {
		return j[0].solveAfresh(ctx, lits, nodesPerConflict*conflicts)
	}
	for i, solver := range j {
		result, err := solver.solve(ctx, lits, engine.Budget{Conflicts: conflicts, Ticks: firstTicks << effort})
		if result.Status != Unknown || err != nil || ctx.Err() != nil {
			j[0], j[i] = solver, j[0]
			return result, err
		}
	}
	return j[0].solveAfresh(ctx, lits, nodesPerConflict*conflicts)
}

// withMatching makes all_different domain consistent, and also equations such as slot = rooms*period + room, whose
// holes it must see.
func withMatching(m *model.Model) *model.Model {
	strong := *m
	strong.Constraints = slices.Clone(m.Constraints)
	var tuples int64
	for i := range strong.Constraints {
		c := &strong.Constraints[i]
		switch r := c.Relation.(type) {
		case *model.AllDifferent:
			c.Strength = model.DomainStrength
		case *model.Linear:
			if n, isPairing := pairs(m, r); isPairing && c.IsPlain() && n <= maxMatchedTuples-tuples {
				tuples += n
				c.Strength = model.DomainStrength
			}
		}
	}
	return &strong
}

// pairs reports whether an equation is like z = k*x + y, and how many values x and y have together.
func pairs(m *model.Model, r *model.Linear) (n int64, isPairing bool) {
	const operands = 3
	if r.Comparison != model.Equal || len(r.Terms) != operands {
		return 0, false
	}
	var sizes [operands]int64
	for i, t := range r.Terms {
		sizes[i] = m.Variables[t.Var].Domain.Size()
		isPairing = isPairing || arith.Abs(t.Coef) > 1
	}
	slices.Sort(sizes[:])
	return arith.Mul(sizes[0], sizes[1]), isPairing
}

// withEnforcers adds the Booleans that a switch implies and that no constraint decides: those of half-reified
// constraints. Left at a saved phase, they would keep up what has been switched off.
func withEnforcers(m *model.Model, switches []model.Lit) []model.Lit {
	isSwitch := map[model.Lit]bool{}
	for _, l := range switches {
		isSwitch[l] = true
	}
	isDecided := make([]bool, len(m.Variables))
	var implied []model.Lit
	for _, c := range m.Constraints {
		if c.Reified {
			isDecided[c.Enforcer.Var()] = true
		}
		if clause, is := c.Relation.(*model.Clause); is && c.IsPlain() && len(clause.Lits) == 2 {
			for i, l := range clause.Lits {
				if isSwitch[l.Not()] {
					implied = append(implied, clause.Lits[1-i])
				}
			}
		}
	}
	return slices.Concat(switches, slices.DeleteFunc(implied, func(l model.Lit) bool { return isDecided[l.Var()] }))
}
