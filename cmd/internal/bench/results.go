package bench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// Result is a run among its rivals.
type Result struct {
	Job
	Run
	// Dispute names a contradiction that no checked solution settles.
	Dispute string
	Score
	// Scored is false until all the rivals have run.
	Scored bool
	rated  *progress
}

// Results reads, compares and scores the runs so far, in the order of the jobs.
func (c *Campaign) Results() ([]*Result, error) {
	results, err := c.loadRuns()
	if err != nil {
		return nil, err
	}
	for _, onInstance := range groups(results, func(r *Result) string { return r.Instance.ID }) {
		confront(onInstance)
		for _, rivals := range contests(onInstance) {
			if len(rivals) == len(c.Solvers) {
				score(rivals, c.Seconds)
			}
		}
		rateProgress(onInstance, c.Seconds)
	}
	return results, nil
}

// loadRuns names all the files that it cannot read, since a crash seldom damages just one.
func (c *Campaign) loadRuns() ([]*Result, error) {
	var results []*Result
	var faults []error
	for _, job := range c.entries() {
		r := &Result{Job: job}
		err := load(c.runFile(job), &r.Run)
		switch {
		case err == nil:
			results = append(results, r)
		case !errors.Is(err, fs.ErrNotExist) && !job.repeats():
			faults = append(faults, err)
		}
	}
	return results, errors.Join(faults...)
}

// groups cuts results where the key changes.
func groups(results []*Result, key func(*Result) string) [][]*Result {
	var all [][]*Result
	start := 0
	for end := 1; end <= len(results); end++ {
		if end == len(results) || key(results[end]) != key(results[start]) {
			all, start = append(all, results[start:end]), end
		}
	}
	return all
}

// contests are the runs of each instance in each class, with each seed.
func contests(results []*Result) [][]*Result {
	return groups(results, func(r *Result) string { return fmt.Sprint(r.Instance.ID, r.Class, " ", r.Seed) })
}

// confront holds each proof about an instance against the solutions of all classes.
// A checked solution refutes a proof; an unchecked one only disputes it.
func confront(results []*Result) {
	var goal Goal
	for _, r := range results {
		goal = cmp.Or(goal, r.Goal)
	}
	for _, r := range results {
		r.Goal = goal
		r.setAsideUnread()
	}
	witnesses := slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !r.solved() || len(r.Trace) == 0 })
	for _, r := range results {
		for _, witness := range witnesses {
			claim := r.contradictedBy(witness)
			switch {
			case claim == "" || r.Fault != "":
			case witness.Checked > 0:
				r.Fault, r.Dispute = claim, ""
			default:
				r.Dispute = claim
				witness.Dispute = fmt.Sprintf("contradicts the proof of %s (%s)", r.Solver, r.Class)
			}
		}
	}
}

func (r *Result) contradictedBy(witness *Result) string {
	switch found := witness.last().Objective; {
	case r.Status == Unsatisfiable:
		return fmt.Sprintf("claims that there is no solution, but %s (%s) found one", witness.Solver, witness.Class)
	case r.Status == Optimal && r.Goal.compare(found, r.last().Objective) < 0:
		return fmt.Sprintf("claims that %s is optimal, but %s (%s) found %s", r.last().Objective, witness.Solver, witness.Class, found)
	}
	return ""
}
