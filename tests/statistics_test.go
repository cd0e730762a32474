package tests

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
)

func TestStatistics(t *testing.T) {
	t.Parallel()
	a := solve(t, direct(t, "-s", "-i", compile(t, fixture("climb"))))
	a.expectSome(t, complete)
	for _, name := range strings.Fields(`initTime solveTime peakMem nodes failures restarts peakDepth nogoods
		backjumps propagations propagators variables intVariables boolVariables`) {
		if value, err := strconv.ParseFloat(a.statistics[name], 64); err != nil || value < 0 {
			t.Errorf("%s = %q", name, a.statistics[name])
		}
	}
	for name, want := range map[string]string{
		"objective": "9", "objectiveBound": "9", "solutions": strconv.Itoa(len(a.solutions)),
	} {
		if got := a.statistics[name]; got != want {
			t.Errorf("%s = %q, want %s", name, got, want)
		}
	}
}

func TestStatisticsAppearOnlyWhereTheyApply(t *testing.T) {
	t.Parallel()
	model := compile(t, fixture("permutations"), "-D", "n=3")
	if got := solve(t, direct(t, model)).statistics; len(got) > 0 {
		t.Errorf("without -s got %v", got)
	}
	got := solve(t, direct(t, "-s", model)).statistics
	if got["nodes"] == "" || got["objective"] != "" || got["objectiveBound"] != "" {
		t.Errorf("for a satisfaction model got %v", got)
	}
}

func TestJSONStream(t *testing.T) {
	t.Parallel()
	var solutions int
	var status, objective string
	for line := range strings.Lines(succeed(t, minizinc(t, "--json-stream", "-s", "-i", fixture("climb"))).stdout) {
		var message struct {
			Type, Status string
			Statistics   map[string]json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		switch message.Type {
		case "solution":
			solutions++
		case "status":
			status = message.Status
		case "statistics":
			objective += string(message.Statistics["objective"])
		}
	}
	// Each solution has its objective, and the last statistics repeat the best.
	if solutions < 2 || status != "OPTIMAL_SOLUTION" || objective != "1234567899" {
		t.Errorf("%d solutions, status %q, objective %q", solutions, status, objective)
	}
}
