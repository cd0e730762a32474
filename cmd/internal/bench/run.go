package bench

import (
	"cmp"
	"encoding/json"
	"math"
	"time"
)

// Status is how a run ended.
type Status string

// The statuses. Optimal and Unsatisfiable are what the solver claims.
const (
	Optimal       Status = "optimal"
	Satisfied     Status = "satisfied"
	Unsatisfiable Status = "unsatisfiable"
	Unknown       Status = "unknown"
	OutOfMemory   Status = "out of memory"
	Failed        Status = "error"
)

// Goal is the kind of a model's solve item, as MiniZinc names it.
type Goal string

// The goals that optimise.
const (
	Minimize Goal = "minimize"
	Maximize Goal = "maximize"
)

func (g Goal) optimises() bool { return g == Minimize || g == Maximize }

// floatTolerance is the relative difference within which two float objectives are the same.
const floatTolerance = 1e-6

// compare is negative if a is the better objective. Integers are compared exactly, however large.
func (g Goal) compare(a, b json.Number) int {
	if g == Maximize {
		a, b = b, a
	}
	if x, err := a.Int64(); err == nil {
		if y, err := b.Int64(); err == nil {
			return cmp.Compare(x, y)
		}
	}
	if x, y := float(a), float(b); math.Abs(x-y) > floatTolerance*max(1, math.Abs(x), math.Abs(y)) {
		return cmp.Compare(x, y)
	}
	return 0
}

// float is 0 for the objective of a satisfaction model.
func float(n json.Number) float64 {
	x, _ := n.Float64()
	return x
}

// Step is the arrival of a solution, or of a bound.
type Step struct {
	Seconds   float64     `json:"seconds"`
	Objective json.Number `json:"objective,omitempty"`
}

// Run is what is stored of a job.
type Run struct {
	Format int `json:"format"`
	// Title is for people; the file's name says which job this is.
	Title   string    `json:"title"`
	Host    string    `json:"host"`
	Started time.Time `json:"started"`

	Status Status `json:"status"`
	Goal   Goal   `json:"goal,omitempty"`
	// Seconds include compilation unless Limits.SolverTime is set, and do not exceed the limit.
	Seconds   float64 `json:"seconds"`
	Megabytes int     `json:"megabytes"`
	Trace     []Step  `json:"trace,omitempty"`
	// Bounds has each new objectiveBound of the solver's statistics. Runs stored by earlier versions lack it.
	Bounds []Step `json:"bounds,omitempty"`
	// Solution is the last one, as MiniZinc data.
	Solution   string                     `json:"solution,omitempty"`
	Statistics map[string]json.RawMessage `json:"statistics,omitempty"`
	Note       string                     `json:"note,omitempty"`

	// Checked counts the solutions that the model accepted, from the last one back.
	Checked int `json:"checked"`
	// Fault says why the answer is wrong, if it is.
	Fault string `json:"fault,omitempty"`
}

func (r *Run) last() Step { return r.Trace[len(r.Trace)-1] }

// solved and the next two follow the Challenge's terms.
func (r *Run) solved() bool {
	return r.Fault == "" && (len(r.Trace) > 0 || r.Status == Unsatisfiable)
}

func (r *Run) finished() bool {
	return r.solved() && (!r.Goal.optimises() || r.Status == Optimal || r.Status == Unsatisfiable)
}

func (r *Run) timeUsed(limit float64) float64 {
	if r.finished() {
		return r.Seconds
	}
	return limit
}
