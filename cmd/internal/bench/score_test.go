package bench

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"
)

// ran makes a checked run. Its steps are written as seconds:objective.
func ran(goal Goal, status Status, seconds float64, steps ...string) *Result {
	r := &Result{Run: Run{Goal: goal, Status: status, Seconds: seconds, Checked: len(steps)}}
	for _, step := range steps {
		at, objective, _ := strings.Cut(step, ":")
		r.Trace = append(r.Trace, Step{float(json.Number(at)), json.Number(objective)})
	}
	return r
}

func wrong(r *Result) *Result {
	r.Fault = "wrong"
	return r
}

// The figures are worked out from the rules, for a limit of 100 seconds.
func TestScores(t *testing.T) {
	const satisfy = Goal("satisfy")
	for name, c := range map[string]struct {
		rivals []*Result
		want   []Score
	}{
		"the same answer shares a point by whole seconds": {
			[]*Result{ran(satisfy, Satisfied, 1.9, "1.9"), ran(satisfy, Satisfied, 3.5, "3.5"), ran(satisfy, Unknown, 100)},
			[]Score{{1.75, 1.75, 1.9}, {1.25, 1.25, 3.5}, {0, 0, 100}},
		},
		"two answers within a second are level": {
			[]*Result{ran(satisfy, Unsatisfiable, 0.1), ran(satisfy, Unsatisfiable, 0.9)},
			[]Score{{0.5, 0.5, 0.1}, {0.5, 0.5, 0.9}},
		},
		"no answer earns nothing, even against none": {
			[]*Result{ran(Minimize, Unknown, 100), ran(Minimize, Failed, 2)},
			[]Score{{0, 0, 100}, {0, 0, 100}},
		},
		// Areas: 4/4 + (4 + 6·1)/2 + 20/4, and 8/4 + (8 + 32·½)/2 + 100/4, and 2/4 + (2 + 98·½)/2 + 100/4.
		"a proof wins only where proofs count": {
			[]*Result{ran(Minimize, Optimal, 20, "4:30", "10:10"), ran(Minimize, Satisfied, 100, "8:20", "40:10"), ran(Minimize, Satisfied, 100, "2:20")},
			[]Score{{2, 1.5, 11}, {1, 1.5, 39}, {0, 0, 51}},
		},
		"maximising mirrors minimising": {
			[]*Result{ran(Maximize, Optimal, 20, "4:-30", "10:-10"), ran(Maximize, Satisfied, 100, "8:-20", "40:-10"), ran(Maximize, Satisfied, 100, "2:-20")},
			[]Score{{2, 1.5, 11}, {1, 1.5, 39}, {0, 0, 51}},
		},
		"two proofs are told apart by time only where proofs count": {
			[]*Result{ran(Minimize, Optimal, 10, "4:7"), ran(Minimize, Optimal, 40, "8:7")},
			[]Score{{0.8, 0.5, 5.5}, {0.2, 0.5, 16}},
		},
		"giving up early saves no time": {
			[]*Result{ran(Minimize, Failed, 5, "4:7"), ran(Minimize, Satisfied, 100, "4:7")},
			[]Score{{0.5, 0.5, 28}, {0.5, 0.5, 28}},
		},
		"a wrong answer is no answer, and does not widen the span": {
			[]*Result{wrong(ran(Minimize, Optimal, 1, "1:0")), ran(Minimize, Satisfied, 100, "4:9")},
			[]Score{{0, 0, 100}, {1, 1, 28}},
		},
	} {
		score(c.rivals, 100)
		for i, want := range c.want {
			got := c.rivals[i].Score
			if off := math.Abs(got.Complete-want.Complete) + math.Abs(got.Incomplete-want.Incomplete) + math.Abs(got.Area-want.Area); !(off < 1e-9) {
				t.Errorf("%s: solver %d has %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestObjectivesAreComparedExactlyUnlessFloats(t *testing.T) {
	if Minimize.compare("4611686018427387903", "4611686018427387904") >= 0 {
		t.Error("large integers were rounded")
	}
	if Minimize.compare("2.0", "2.0000000001") != 0 || Maximize.compare("2.5", "2.0") >= 0 {
		t.Error("floats are compared wrongly")
	}
}

func TestConfront(t *testing.T) {
	for _, checked := range []int{0, 1} {
		results := []*Result{ran("", Unsatisfiable, 1), ran(Maximize, Optimal, 1, "1:5"), ran(Maximize, Satisfied, 9, "1:4"), ran(Maximize, Optimal, 1, "1:6")}
		for i, r := range results {
			r.Solver, r.Checked = strconv.Itoa(i), min(r.Checked, checked)
		}
		confront(results)
		for i, r := range results {
			if faulty := r.Fault != ""; faulty != (checked == 1 && i < 2) {
				t.Errorf("checked %d: solver %d has the fault %q", checked, i, r.Fault)
			}
			if disputed := r.Dispute != ""; disputed != (checked == 0) {
				t.Errorf("checked %d: solver %d has the dispute %q", checked, i, r.Dispute)
			}
		}
	}
}
