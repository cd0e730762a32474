package tests

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The ways in which an answer can end.
const (
	complete      = "=========="
	unsatisfiable = "=====UNSATISFIABLE====="
	unknown       = "=====UNKNOWN====="
	noClaim       = ""
)

// answer is the output of the solver or the driver, with white space collapsed.
type answer struct {
	solutions []string
	// ending is all that follows the last solution, except comments. A torn solution shows here.
	ending     string
	statistics map[string]string
}

func parseAnswer(stdout string) answer {
	a := answer{statistics: map[string]string{}}
	var words []string
	for line := range strings.Lines(stdout) {
		if statistic, ok := strings.CutPrefix(line, "%%%mzn-stat: "); ok {
			name, value, _ := strings.Cut(strings.TrimSpace(statistic), "=")
			a.statistics[name] = value
		} else if strings.TrimRight(line, "\r\n") == "----------" {
			a.solutions = append(a.solutions, strings.Join(words, " "))
			words = nil
		} else if !strings.HasPrefix(line, "%") {
			words = append(words, strings.Fields(line)...)
		}
	}
	a.ending = strings.Join(words, " ")
	return a
}

// solve runs a command that must succeed without a warning.
func solve(t *testing.T, command *exec.Cmd) answer {
	t.Helper()
	r := succeed(t, command)
	if r.stderr != "" {
		t.Errorf("%s warned:\n%s", command, r.stderr)
	}
	return parseAnswer(r.stdout)
}

// expect requires exactly so many solutions, all different, and then the ending.
func (a answer) expect(t *testing.T, solutions int, ending string) {
	t.Helper()
	distinct := len(slices.Compact(slices.Sorted(slices.Values(a.solutions))))
	if len(a.solutions) != solutions || distinct != solutions || a.ending != ending {
		t.Fatalf("%d solutions (%d distinct), then %q; want %d, then %q",
			len(a.solutions), distinct, a.ending, solutions, ending)
	}
}

// expectSome requires at least one solution, all different, and then the ending.
func (a answer) expectSome(t *testing.T, ending string) {
	t.Helper()
	a.expect(t, max(1, len(a.solutions)), ending)
}

func (a answer) last() string { return a.solutions[len(a.solutions)-1] }
