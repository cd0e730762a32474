//go:build linux

package tests

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seapearl/seapearl-go/msc"
)

// campaign is a folder of instances and a folder of results, both with awkward names.
type campaign struct {
	instances, results string
	flags              []string
}

const pickModel = `int: n; var 1..n: x; constraint x != 2; solve maximize x;`

// newCampaign has a model whose optimum is n, for each n from 3 up.
func newCampaign(t *testing.T, instances int, flags ...string) campaign {
	t.Helper()
	c := campaign{filepath.Join(t.TempDir(), "=1+<i>'s $(x)"), filepath.Join(t.TempDir(), "100%j o'clock"), flags}
	if err := os.Mkdir(c.instances, 0o755); err != nil {
		t.Fatal(err)
	}
	writeFile(t, c.instances, "pick.mzn", pickModel)
	for n := 3; n < 3+instances; n++ {
		writeFile(t, c.instances, fmt.Sprint(n, ".dzn"), fmt.Sprintf("n = %d;", n))
	}
	return c
}

func (c campaign) command(t *testing.T, flags ...string) *exec.Cmd {
	t.Helper()
	return direct(t, slices.Concat([]string{"bench", c.instances, "-o", c.results, "--time", "1m"}, c.flags, flags)...)
}

// stored maps the file of each finished run to its content, which tells when the run started.
func (c campaign) stored() map[string]string {
	runs := map[string]string{}
	entries, _ := os.ReadDir(filepath.Join(c.results, "runs"))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			text, _ := os.ReadFile(filepath.Join(c.results, "runs", entry.Name()))
			runs[entry.Name()] = string(text)
		}
	}
	return runs
}

func (c campaign) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(c.results, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// runs returns the rows of runs.csv, by column name.
func (c campaign) runs(t *testing.T) (rows []map[string]string) {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(c.read(t, "runs.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, cell := range cells {
			row[table[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// scriptedSolver returns the .msc file of a solver that is a shell script.
func scriptedSolver(t *testing.T, name, script string) string {
	t.Helper()
	dir := t.TempDir()
	// The first line answers the trial model, which has no objective.
	path := writeFile(t, dir, name, `for f; do :; done; grep -q 'solve *satisfy' "$f" && { printf 'x = 1;\n----------\n'; exit; }`+"\n"+script)
	return writeFile(t, dir, name+".msc", fmt.Sprintf(`{"id": "test.%s", "name": %[1]q, "version": "1", "executable": ["/bin/sh", %q]}`, name, path))
}

var threeSolvers = []string{"--solver", "seapearl-go", "--solver", "seapearl-go --search dfs", "--solver", "seapearl-go --search lds"}

// killHalfwayAndResume requires that each job of a campaign is done, and none twice.
func killHalfwayAndResume(t *testing.T, c campaign, jobs int, whileDown func()) {
	t.Helper()
	first := c.command(t)
	start(t, first)
	eventually(t, "half the runs", func() bool { return len(c.stored()) >= jobs/2 })
	if err := first.Process.Kill(); err != nil || first.Wait() == nil {
		t.Fatalf("the campaign was not killed: %v", err)
	}
	before := c.stored()
	whileDown()
	succeed(t, c.command(t))
	after, rows := c.stored(), c.runs(t)
	if len(after) != jobs || len(rows) != jobs {
		t.Fatalf("%d runs and %d rows, want %d", len(after), len(rows), jobs)
	}
	for name, text := range before {
		if after[name] != text {
			t.Errorf("%s was run again", name)
		}
	}
	for _, row := range rows {
		if row["status"] != "optimal" || row["objective"]+".dzn" != row["instance"] {
			t.Errorf("got %v", row)
		}
	}
}

func TestBenchResumes(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 10, append([]string{"--check", "none"}, threeSolvers...)...)
	killHalfwayAndResume(t, c, 30, func() {})
	if page := c.read(t, "report.html"); strings.Contains(page, "<i>") || !strings.Contains(page, "&lt;i&gt;") {
		t.Error("a folder's name is markup in the page")
	}
	if problem := c.runs(t)[0]["problem"]; problem != "'"+filepath.Base(c.instances) {
		t.Errorf("a folder's name is a formula in the CSV: %s", problem)
	}
	run(t, c.command(t, "--memory", "500")).expectRefusal(t, 1, "--memory 0")

	before := c.stored()
	writeFile(t, c.instances, "3.dzn", "n = 3; % edited")
	succeed(t, c.command(t))
	after := c.stored()
	if maps.DeleteFunc(after, func(name, text string) bool { return before[name] == text }); len(after) != 3 {
		t.Errorf("editing an instance led to %d runs, want 3", len(after))
	}
}

func TestBenchCatchesBadSolvers(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 1, "--memory", "300", "--solver", "seapearl-go")
	want := [][2]string{{"optimal", ""}}
	for _, bad := range []struct{ script, status, note string }{
		{`printf 'x = 2;\n----------\nx = 3;\n----------\n'`, "wrong", "solution 1 breaks the model"},
		{`printf 'x = 9;\n----------\n'`, "wrong", "solution 1 breaks the model"},
		{`printf 'x = 1;\n----------\n==========\n'`, "wrong", "claims that 1 is optimal, but seapearl-go (free) found 3"},
		{`echo =====UNSATISFIABLE=====`, "wrong", "claims that there is no solution"},
		{`echo out of luck >&2; exit 3`, "error", "out of luck"},
		{`head -c 400M /dev/zero | tail | sleep 50`, "out of memory", ""},
	} {
		c.flags = append(c.flags, "--solver", scriptedSolver(t, "bad", bad.script))
		want = append(want, [2]string{bad.status, bad.note})
	}
	if said := succeed(t, c.command(t)).stdout; !strings.Contains(said, "Runs to look into: 5") {
		t.Errorf("said\n%s", said)
	}
	rows := c.runs(t)
	for i, row := range rows {
		if row["status"] != want[i][0] || !strings.Contains(row["note"], want[i][1]) || (row["complete"] == "0.000") != (i > 0) {
			t.Errorf("got %v, want %q", row, want[i])
		}
	}
	if len(rows) != len(want) || rows[0]["checked"] != rows[0]["solutions"] {
		t.Errorf("got %v", rows)
	}
}

func TestBenchChecksAModelWithOurAnnotations(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--check", "last")
	writeFile(t, c.instances, "pick.mzn", `include "seapearl.mzn"; int: n; var 1..n: x; solve :: limited_discrepancy maximize x;`)
	succeed(t, c.command(t))
	if row := c.runs(t)[0]; row["checked"] != "1" {
		t.Errorf("got %v", row)
	}
}

func TestBenchPassesTheFlagsOfEachClass(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	wrapper := writeFile(t, t.TempDir(), "minizinc", fmt.Sprintf("#!/bin/sh\necho \"$*\" >>'%s'\nexec '%s' \"$@\"\n", log, driver()))
	if err := os.Chmod(wrapper, 0o755); err != nil {
		t.Fatal(err)
	}
	c := newCampaign(t, 1, "--solver", "seapearl-go -r 7", "--class", "fixed,free,parallel", "--threads", "2", "--check", "none")
	command := c.command(t)
	command.Env = append(command.Env, "MINIZINC="+wrapper)
	succeed(t, command)
	calls, _ := os.ReadFile(log)
	for _, flags := range []string{"-i -s --search fixed /", "-i -s -f /", "-i -s -f -p 2 /"} {
		if strings.Count(string(calls), "-r 7 --output-mode dzn --output-objective --time-limit 60000 "+flags) != 1 {
			t.Errorf("no call with %q in\n%s", flags, calls)
		}
	}
}

func TestBenchStopsASolverThatIgnoresItsLimit(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 1, "--solver", scriptedSolver(t, "deaf", `trap '' TERM INT; sleep 600`), "--time", "300ms")
	succeed(t, c.command(t))
	if row := c.runs(t)[0]; row["status"] != "unknown" || row["seconds"] != "0.300" {
		t.Errorf("got %v", row)
	}
}

func TestBenchRefusals(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 1)
	run(t, c.command(t)).expectRefusal(t, 2, "--solver")
	run(t, c.command(t, "--solver", "a", "--solver", "a")).expectRefusal(t, 2, "twice")
	run(t, c.command(t, "--solver", "nobody")).expectRefusal(t, 1, "nobody")
	run(t, c.command(t, "--solver", "seapearl-go --hurry")).expectRefusal(t, 1, "--hurry")
	run(t, c.command(t, "--report-only")).expectRefusal(t, 1, "campaign.json")
}

// MiniZinc 2.10 runs the file's own solver. Under 2.6 it would be the registered one, which is refused.
func TestBenchNeverRunsAnotherSolverForAFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	script := writeFile(t, dir, "twin", "echo twin >&2; exit 1")
	twin := writeFile(t, dir, "twin.msc", fmt.Sprintf(`{"id": %q, "name": "twin", "version": %q, "executable": ["/bin/sh", %q]}`, msc.ID, msc.Version, script))
	run(t, newCampaign(t, 1).command(t, "--solver", twin)).expectRefusal(t, 1, "twin")
}

func TestBenchTimesSolversAloneWithSeeds(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	liar := scriptedSolver(t, "liar", fmt.Sprintf(`echo "$1 $2" >>'%s'; printf 'x = 2;\n----------\n'`, log))
	c := newCampaign(t, 1, "--solver-time", "--seeds", "2", "-j", "2", "--solver", "seapearl-go", "--solver", "seapearl-go --search dfs")
	writeFile(t, c.instances, "broken.dzn", "n = {1};")
	succeed(t, c.command(t))
	before := c.stored()
	expectAll(t, succeed(t, c.command(t, "--solver", liar+" -r 5")).stdout, "integral_ratio", "10 of 10 runs", "solution 1 breaks the model")
	after := c.stored()
	if maps.DeleteFunc(after, func(name, text string) bool { return before[name] == text }); len(after) != 2 {
		t.Errorf("a solver with a seed of its own led to %d runs, want one an instance", len(after))
	}
	if calls, _ := os.ReadFile(log); string(calls) != "-r 5\n" {
		t.Errorf("the solver was called with %q", calls)
	}
	if flat, _ := fs.Glob(os.DirFS(c.results), "flat/*.ozn"); len(flat) != 2 {
		t.Errorf("want one compilation for each library, got %v", flat)
	}
	var got []string
	for _, row := range c.runs(t) {
		got = append(got, row["status"]+row["objective"])
	}
	if want := strings.Repeat("optimal3 optimal3 wrong2 ", 2) + strings.Repeat("error ", 6); !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got %v, want %s", got, want)
	}
	expectAll(t, c.read(t, "anytime.csv"), ",seapearl-go,2,1.000,2,2,", ",0,0,60.000,")
	run(t, c.command(t, "--solver", "seapearl-go --hurry")).expectRefusal(t, 1, "--hurry")
	run(t, c.command(t, "--solver", "nobody")).expectRefusal(t, 1, "nobody")
	run(t, c.command(t, "--solver-time=false")).expectRefusal(t, 1, "--solver-time")
}
