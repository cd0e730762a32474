//go:build unix

package tests

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// driverHasJSON asks the driver's help, so as not to repeat the version check that is under test.
func driverHasJSON(t *testing.T) bool {
	t.Helper()
	return strings.Contains(succeed(t, newCommand(t, driver(), "--help")).stdout, "--fzn-format")
}

func needJSON(t *testing.T) {
	t.Helper()
	if !driverHasJSON(t) {
		t.Skip("this MiniZinc writes no JSON")
	}
}

func isJSON(t *testing.T, path string) bool {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.HasPrefix(string(content), "{")
}

func TestAnInstallationServesEveryDriver(t *testing.T) {
	// Not parallel: a file that is open for writing while another test forks cannot be run.
	dir := t.TempDir()
	model := writeFile(t, dir, "m.mzn", "var 1..3: x; constraint x != 2;")
	solvers := filepath.Join(dir, "solvers")
	withInstallation := func(args ...string) string {
		command := newCommand(t, driver(), args...)
		command.Env = append(command.Env, "MZN_SOLVER_PATH="+solvers)
		return succeed(t, command).stdout
	}
	// Each install replaces the one before.
	for _, c := range []struct {
		version  string
		asksJSON bool
	}{{"2.10.0", true}, {"2.6.4", false}, {"2.8.0", true}, {"unknown", false}} {
		seen := writeFile(t, dir, c.version, "#!/bin/sh\necho 'MiniZinc to FlatZinc converter, version "+c.version+"'\n")
		if err := os.Chmod(seen, 0o755); err != nil {
			t.Fatal(err)
		}
		install := direct(t, "install", "--dir", solvers)
		install.Env = append(install.Env, "MINIZINC="+seen)
		succeed(t, install)

		parseAnswer(withInstallation("--solver", "seapearl-go", "-a", model)).expect(t, 2, complete)
		flat := filepath.Join(dir, "m.fzn")
		withInstallation("--solver", "seapearl-go", "--compile", "--fzn", flat, model)
		if got, want := isJSON(t, flat), c.asksJSON && driverHasJSON(t); got != want {
			t.Errorf("installed beside %s: JSON is %v, want %v", c.version, got, want)
		}
		if listed := withInstallation("--solvers"); strings.Count(listed, "org.seapearl.seapearl-go") != 1 {
			t.Errorf("installed beside %s: not listed once:\n%s", c.version, listed)
		}
	}
}

// As text, MiniZinc would list the three billion values one by one.
func TestAHoleInAHugeDomainCostsNothing(t *testing.T) {
	t.Parallel()
	needJSON(t)
	small := writeFile(t, t.TempDir(), "small.mzn", "var bool: b;")
	if !isJSON(t, compile(t, small)) {
		t.Fatal("the solver does not ask for JSON")
	}
	model := writeFile(t, t.TempDir(), "m.mzn", "var 10..3000000000: x; constraint x != 11 /\\ x != 10; solve minimize x;")
	a := solve(t, minizinc(t, model))
	a.expect(t, 1, complete)
	if a.last() != "x = 12;" {
		t.Errorf("got %s, want x = 12;", a.last())
	}
}

func TestTheTextTagRunsAFlatZincFile(t *testing.T) {
	t.Parallel()
	executable(t)
	// MiniZinc 2.10 can write neither the set nor the two index sets of this file as JSON.
	model := writeFile(t, t.TempDir(), "m.fzn", `var 1..3: x;
array [1..2] of var int: grid :: output_array([1..1, 1..2]) = [x, 7];
constraint set_in(x, {1, 3});
solve satisfy;`)
	solve(t, newCommand(t, driver(), "--solver", "seapearl-go,text", "-a", model)).expect(t, 2, complete)
}

func TestBothFormsGiveTheSameSearch(t *testing.T) {
	t.Parallel()
	needJSON(t)
	var answers []answer
	for _, form := range []string{"fzn", "json"} {
		flat := compile(t, "--fzn-format", form, fixture("every_literal"))
		if isJSON(t, flat) != (form == "json") {
			t.Fatalf("MiniZinc did not write %s", form)
		}
		answers = append(answers, solve(t, direct(t, "-a", "-s", "--search", "dfs", flat)))
	}
	text, json := answers[0], answers[1]
	text.expectSome(t, complete)
	if !slices.Equal(json.solutions, text.solutions) {
		t.Errorf("JSON gives %q, and text %q", json.solutions, text.solutions)
	}
	for _, name := range []string{"nodes", "failures", "restarts", "propagators"} {
		if json.statistics[name] != text.statistics[name] {
			t.Errorf("%s: %s from JSON, %s from text", name, json.statistics[name], text.statistics[name])
		}
	}
}
