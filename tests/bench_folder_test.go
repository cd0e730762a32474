//go:build linux

package tests

import (
	"os"
	"testing"
)

func TestBenchKeepsFilesThatItDidNotWrite(t *testing.T) {
	t.Parallel()
	const own = "my own\n"
	for _, name := range []string{"campaign.json", "ranking.csv", "anytime.csv", "runs.csv", "solutions.csv", "report.html"} {
		c := newCampaign(t, 1, "--solver", "seapearl-go")
		c.results = t.TempDir()
		writeFile(t, c.results, name, own)
		run(t, c.command(t)).expectRefusal(t, 1, name)
		left, _ := os.ReadDir(c.results)
		if len(left) != 1 || c.read(t, name) != own {
			t.Errorf("%s holds %q, among %v", name, c.read(t, name), left)
		}
	}
}

func TestBenchKeepsItsResultsAmongItsInstances(t *testing.T) {
	t.Parallel()
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--solver-time", "--check", "none")
	c.results = c.instances
	succeed(t, c.command(t))
	expectAll(t, succeed(t, c.command(t)).stderr, "1 runs on 1 instances; 0 to do")

	const list = "problem,model,data_file\npick,pick.mzn,3.dzn\n"
	c.instances = writeFile(t, c.results, "runs.csv", list)
	run(t, c.command(t)).expectRefusal(t, 1, "runs.csv")
	reported := run(t, c.command(t, "--report-only"))
	reported.stdout = "" // the ranking is printed even where it cannot be saved
	reported.expectRefusal(t, 1, "runs.csv")
	if got := c.read(t, "runs.csv"); got != list {
		t.Errorf("the list became %q", got)
	}
}
