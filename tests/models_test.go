package tests

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// mode is a way of running the solver. Every model must get the same answer in each.
type mode struct {
	name  string
	flags []string
	// followsModel says that the first solution is the one that the search annotation leads to.
	followsModel bool
}

var modes = []mode{
	{name: "default", followsModel: true},
	{name: "fixed", flags: []string{"--search", "fixed"}, followsModel: true},
	{name: "free", flags: []string{"-f"}},
	{name: "parallel", flags: []string{"-f", "-p", "2"}},
	{name: "dfs", flags: []string{"--search", "dfs"}, followsModel: true},
	{name: "lns", flags: []string{"--search", "lns"}},
	{name: "scatter", flags: []string{"--search", "scatter"}},
	{name: "portfolio", flags: []string{"-p", "3"}},
	{name: "lds", flags: []string{"--search", "lds"}},
	{name: "random", flags: []string{"--value-selection", "random", "-r", "7"}},
	{name: "learned", flags: []string{"--value-selection", "learned"}},
	{name: "mcts", flags: []string{"--search", "mcts"}},
}

// TestModels solves each model under testdata/answers, whose first line states its answer:
//
//	% solutions: N     exactly N solutions, none twice
//	% optimum: V       the objective V, proved optimal
//	% first: x = 1;    the first solution under the model's own search
//
// Each model runs in the first mainModes modes. Any other mode takes one model in modelsPerTurn.
const mainModes, modelsPerTurn = 3, 3

var everyMode = flag.Bool("modes.all", false, "run every model in every mode")

func TestModels(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join("testdata", "answers", "*", "*.mzn"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no models: %v", err)
	}
	for i, path := range paths {
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".mzn")
		for k, m := range modes {
			if k >= mainModes && (i+k)%modelsPerTurn != 0 && !*everyMode {
				continue
			}
			t.Run(name+"/"+m.name, func(t *testing.T) {
				t.Parallel()
				checkModel(t, path, m)
			})
		}
	}
}

func checkModel(t *testing.T, path string, m mode) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	header, _, _ := strings.Cut(string(text), "\n")
	kind, want, _ := strings.Cut(strings.TrimSpace(header), ": ")
	args := append([]string{path, "--output-mode", "dzn", "--non-unique"}, m.flags...)

	switch kind {
	case "% solutions":
		count, err := strconv.Atoi(want)
		if err != nil {
			t.Fatal(err)
		}
		if count == 0 {
			// MiniZinc warns when it sees the contradiction itself.
			parseAnswer(succeed(t, minizinc(t, append(args, "-a")...)).stdout).expect(t, 0, unsatisfiable)
		} else {
			solve(t, minizinc(t, append(args, "-a")...)).expect(t, count, complete)
		}
	case "% optimum":
		a := solve(t, minizinc(t, append(args, "--output-objective")...))
		a.expect(t, 1, complete)
		if !strings.Contains(a.last(), "_objective = "+want+";") {
			t.Errorf("got %s, want the objective %s", a.last(), want)
		}
	case "% first":
		a := solve(t, minizinc(t, args...))
		a.expect(t, 1, noClaim)
		if m.followsModel && a.last() != want {
			t.Errorf("got %s, want %s", a.last(), want)
		}
	default:
		t.Fatalf("the first line states no answer: %s", header)
	}
}

func TestExamples(t *testing.T) {
	t.Parallel()
	solve(t, minizinc(t, "-a", "../examples/queens/queens.mzn", "../examples/queens/8.dzn")).expect(t, 92, complete)

	a := solve(t, minizinc(t, "../examples/job-shop/job-shop.mzn", "../examples/job-shop/workshop.dzn"))
	a.expect(t, 1, complete)
	if !strings.HasSuffix(a.last(), "makespan = 39") {
		t.Errorf("got %s, want a makespan of 39", a.last())
	}
}
