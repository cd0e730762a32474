package search

import (
	"context"
	"errors"
	"time"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/shrink"
)

// stopGrace is how long a search may take to notice that its context has ended.
const stopGrace = 2 * time.Second

// Conflict says why some assumptions cannot all hold.
type Conflict struct {
	// Status is Unsatisfiable if they cannot, Satisfied if they can, or Unknown.
	Status Status
	// Members are the positions of assumptions that cannot hold together.
	Members []int
	// Minimal says that they can without any one of them.
	Minimal bool
}

// FindConflict finds a minimal set of the assumptions with which the problem has no solution. When ctx ends it returns
// the smallest so far. If groups is not nil it has a number for each assumption, and a conflict within few groups is preferred.
func FindConflict(ctx context.Context, problem model.Problem, options Options, assumptions []model.Assumption, groups []int) (Conflict, error) {
	if groups != nil && len(groups) != len(assumptions) {
		return Conflict{}, errors.New("each assumption needs a group")
	}
	s, err := NewIncremental(problem, options, assumptions...)
	if err != nil {
		return Conflict{}, err
	}
	s.dropObjective()
	s.switches, _ = literals(s.problem, assumptions) // NewIncremental has checked them
	judge := newJudge(s)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var fault error
	oracle := func(members []int, effort int) (shrink.Verdict, []int) {
		verdict, core, err := judge.decide(ctx, members, effort)
		if err != nil {
			fault = err
			stop()
		}
		return verdict, core
	}
	for effort := 0; ctx.Err() == nil; effort++ {
		switch verdict, core := oracle(positions(len(assumptions)), effort); verdict {
		case shrink.Satisfiable:
			return Conflict{Status: Satisfied}, fault
		case shrink.Conflicting:
			members, minimal := shrink.Minimal(ctx, groups, core, oracle)
			return Conflict{Unsatisfiable, members, minimal}, fault
		case shrink.Undecided:
		}
	}
	return Conflict{}, fault
}

func (s *Incremental) dropObjective() {
	satisfaction := vary(s.problem)
	satisfaction.setGoal(model.Satisfy, model.Objective{})
	s.problem = satisfaction.Compiled
}

// promptly leaves behind a search that is slow to stop, as one in the analysis of a very long conflict is.
// It starts none once ctx has ended, so that two never share a store.
func promptly(ctx context.Context, solve func() (Result, error)) (Result, error) {
	var result Result
	var err error
	ended := make(chan struct{})
	select {
	case <-ctx.Done():
		return Result{}, nil
	default:
	}
	go func() {
		defer close(ended)
		result, err = solve()
	}()
	select {
	case <-ended:
		return result, err
	case <-ctx.Done():
	}
	select {
	case <-ended:
		return result, err
	case <-time.After(stopGrace):
		return Result{}, nil
	}
}

func gather[T int | model.Lit](items []T, positions []int) []T {
	gathered := make([]T, len(positions))
	for i, at := range positions {
		gathered[i] = items[at]
	}
	return gathered
}

// Repair is a way out of all conflicts.
type Repair struct {
	// Status is Complete if no fewer assumptions would do, Satisfied if that is not proved, Unsatisfiable
	// if dropping them all does not help, or Unknown.
	Status Status
	// Dropped are the positions of the assumptions that are false in the solution.
	Dropped []int
	// Solution takes no heed of the problem's objective.
	Solution Solution
}

// FindRepair finds a solution with as few false assumptions as there can be. When ctx ends it returns the best so far.
// A conflict that FindConflict has found among them saves proving it again; the zero value will do.
func FindRepair(ctx context.Context, problem model.Problem, options Options, assumptions []model.Assumption, known Conflict) (Repair, error) {
	s, err := NewIncremental(problem, options, assumptions...)
	if err != nil {
		return Repair{}, err
	}
	lits, _ := literals(s.problem, assumptions) // NewIncremental has checked them
	dropped := &model.Linear{}
	for _, l := range lits {
		dropped.Add(1, l.Not().Int())
	}
	fewest := vary(s.problem)
	fewest.setGoal(model.Minimize, model.Objective{Terms: dropped.Terms, Constant: -dropped.Constant})
	// The problem's own search would settle its variables with no regard for the assumptions.
	fewest.Search = model.Search{}
	if known.Status == Unsatisfiable {
		if !within(known.Members, len(lits)) {
			return Repair{}, errors.New("the conflict is one of other assumptions")
		}
		fewest.require((&model.Conjunction{Lits: gather(lits, known.Members)}).Negation())
	}
	result, err := promptly(ctx, func() (Result, error) { return fewest.solve(ctx, options, 0) })
	repair := Repair{Status: result.Status, Solution: result.Solution}
	if result.Status == Satisfied || result.Status == Complete {
		for i, l := range lits {
			if !result.Solution.Holds(l) {
				repair.Dropped = append(repair.Dropped, i)
			}
		}
	}
	return repair, err
}

func within(positions []int, n int) bool {
	for _, at := range positions {
		if at < 0 || at >= n {
			return false
		}
	}
	return true
}
