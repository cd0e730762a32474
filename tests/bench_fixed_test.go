//go:build linux

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// offerSearch writes the .msc of a solver whose --search has these choices, and which logs its flags on each line of dir/log.
func offerSearch(t *testing.T, dir, choices string) string {
	t.Helper()
	script := writeFile(t, dir, "solver", fmt.Sprintf(`for f; do :; done
grep -q 'solve *satisfy' "$f" || echo "[${*%%"$f"}]" >>'%s/log'
printf 'x = 1;\n----------\n'`, dir))
	return writeFile(t, dir, "solver.msc", fmt.Sprintf(`{"id": "test.offers", "name": "offers", "version": "1", "executable": ["/bin/sh", %q],
		"stdFlags": ["-f"], "extraFlags": [["--search", "", "opt:%s", "auto"]]}`, script, choices))
}

// loggedFlags leaves out the -i that MiniZinc adds.
func loggedFlags(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "log"))
	return strings.NewReplacer("-i ", "", " -i ]", "]", " ]", "]", "\n", "").Replace(string(text))
}

func TestBenchAsksForFixedSearchInTheFixedClass(t *testing.T) {
	t.Parallel()
	for _, way := range ways {
		dir := t.TempDir()
		solver := offerSearch(t, dir, "auto:fixed:dfs")
		c := newCampaign(t, 1, way, "--check", "none", "--solver", solver)
		succeed(t, c.command(t, "--class", "fixed", "--solver", solver+" --search dfs", "--solver", solver+" -f"))
		succeed(t, c.command(t, "--class", "free"))
		const want = "[--search fixed][--search dfs][-f][-f]"
		if got := loggedFlags(dir); got != want {
			t.Errorf("%s: the calls were %s, want %s", way, got, want)
		}
	}
}

func TestBenchDoesNotMixRunsWithAndWithoutFixedSearch(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c := newCampaign(t, 1, "--check", "none", "--class", "fixed,free", "--solver", offerSearch(t, dir, "auto:unfixed"))
	succeed(t, c.command(t))
	offerSearch(t, dir, "auto:fixed")
	expectAll(t, succeed(t, c.command(t, "--report-only")).stdout, "2 of 2 runs")
	expectAll(t, succeed(t, c.command(t)).stderr, "1 to do", "made anew: 1")
	const want = "[][-f][--search fixed]"
	if got := loggedFlags(dir); got != want || len(c.stored()) != 3 || len(c.runs(t)) != 2 {
		t.Errorf("the calls were %s, want %s; %d runs are stored", got, want, len(c.stored()))
	}
}
