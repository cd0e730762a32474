package tests

import (
	"strconv"
	"strings"
	"testing"
)

// The shortest ruler with 16 marks has length 177.
var (
	endlessOptimisation = []string{fixture("ruler"), "-D", "marks=16; longest=400"}
	endlessRefutation   = []string{fixture("ruler"), "-D", "marks=16; longest=176"}
	endlessEnumeration  = []string{fixture("permutations"), "-D", "n=20"}
)

// expectCounted requires that the statistics count the solutions printed, so that none was lost.
func (a answer) expectCounted(t *testing.T) {
	t.Helper()
	if got := a.statistics["solutions"]; got != strconv.Itoa(len(a.solutions)) {
		t.Errorf("%d solutions are printed, and %q counted", len(a.solutions), got)
	}
}

// expectBest requires that the last ruler printed is the best one found.
func (a answer) expectBest(t *testing.T) {
	t.Helper()
	if objective := a.statistics["objective"]; !strings.Contains(strings.ReplaceAll(a.last(), " ", ""), ","+objective+"]") {
		t.Errorf("got %s, want a length of %q", a.last(), objective)
	}
}

func TestTimeLimitClaimsNoProof(t *testing.T) {
	t.Parallel()
	solve(t, direct(t, "-t", "200", compile(t, endlessRefutation...))).expect(t, 0, unknown)
	solve(t, minizinc(t, append([]string{"--time-limit", "700"}, endlessRefutation...)...)).expect(t, 0, unknown)
}

func TestTimeLimitKeepsTheBestSolution(t *testing.T) {
	t.Parallel()
	model := compile(t, endlessOptimisation...)
	// A busy machine may need longer to reach the first solution.
	var a answer
	for limit := 200; len(a.solutions) == 0; limit *= 2 {
		a = solve(t, direct(t, "-s", "-t", strconv.Itoa(limit), model))
	}
	a.expect(t, 1, noClaim)
	a.expectBest(t)
}

func TestNodeLimit(t *testing.T) {
	t.Parallel()
	const limit = 500
	for _, c := range []struct {
		name   string
		model  []string
		ending string
	}{
		{"optimisation", endlessOptimisation, noClaim},
		{"enumeration", endlessEnumeration, noClaim},
		{"refutation", endlessRefutation, unknown},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := solve(t, minizinc(t, append([]string{"-a", "-s", "--node-limit", strconv.Itoa(limit)}, c.model...)...))
			nodes, err := strconv.Atoi(a.statistics["nodes"])
			if err != nil || nodes < limit || nodes > limit+1 || a.ending != c.ending {
				t.Errorf("%q nodes, then %q; want %d, then %q", a.statistics["nodes"], a.ending, limit, c.ending)
			}
			a.expectCounted(t)
		})
	}
}

func TestATimeLimitThatCompilingHasUsedUpIsNoError(t *testing.T) {
	t.Parallel()
	r := succeed(t, direct(t, "-t", "-35", greedyModel(t)))
	parseAnswer(r.stdout).expect(t, 0, unknown)
}
