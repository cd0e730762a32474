package bench

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The folder was written by version 0.1.0, and must stay as it is.
func TestFormat1IsRead(t *testing.T) {
	const stored = "testdata/format-1"
	c, err := Open(stored)
	if err != nil {
		t.Fatal(err)
	}
	results, err := c.Results()
	if err != nil || len(c.Pending()) > 0 {
		t.Fatalf("%v, with %d jobs pending", err, len(c.Pending()))
	}
	if found, err := Find([]string{"testdata/pick"}, ""); err != nil || found[0].ID != c.Instances[0].ID {
		t.Errorf("an instance would be run again: %v, %v", found, err)
	}
	c.Dir = t.TempDir()
	if err := os.CopyFS(c.Dir, os.DirFS(stored)); err != nil {
		t.Fatal(err)
	}
	if err := c.CheckFolder(c.Dir); err != nil {
		t.Errorf("it cannot be resumed: %v", err)
	}
	if err := c.Write(results); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"ranking.csv", "runs.csv"} {
		got, _ := os.ReadFile(filepath.Join(c.Dir, name))
		if want, err := os.ReadFile(filepath.Join(stored, name)); err != nil || string(got) != string(want) {
			t.Errorf("%s is\n%swant\n%s%v", name, got, want, err)
		}
	}
}

func TestForeignFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"format": 2, "solvers": 7}`: "has format 2",
		`{"format": 1, "sol`:          "damaged",
		`{"format": 1}`:               "no time limit",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, planFile), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Start(dir, Plan{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryDamagedRunIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                                   "unexpected end",
		`{"status": "unknown"}`:              "it names no format",
		`{"format": 1, "status": "optimal"}`: "its trace has no solution",
		`{"format": 1, "status": "Optimal"}`: `"Optimal" is no status`,
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS("testdata/format-1")); err != nil {
			t.Fatal(err)
		}
		c, err := Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, job := range c.Jobs()[:2] {
			if err := os.WriteFile(c.runFile(job), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := c.Results(); err == nil || strings.Count(err.Error(), want) != 2 {
			t.Errorf("%s: got %v, want %q twice", text, err, want)
		}
	}
}

func TestLateAnswersDoNotCount(t *testing.T) {
	var heard transcript
	solution := func(objective string) (m message) {
		m.Type = "solution"
		m.Output.Dzn = "x = 1;\n_objective = " + objective + ";\n"
		return m
	}
	heard.hear(solution("-5"), 9, 10)
	heard.hear(solution("-6"), 10.1, 10)
	heard.hear(message{Type: "status", Status: "OPTIMAL_SOLUTION"}, 10.2, 10)
	heard.conclude(Limits{})
	if heard.Status != Satisfied || heard.last() != (Step{9, "-5"}) || heard.Solution != "x = 1;\n" || heard.Note == "" {
		t.Errorf("got %+v", heard.Run)
	}
}
