package tests

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedDataFitsTheModels(t *testing.T) {
	t.Parallel()
	for name, size := range map[string]string{
		"set-cover":         "--elements 8 --sets 12",
		"max-cut":           "--vertices 6 --degree 3",
		"job-shop":          "--jobs 3 --machines 2",
		"flexible-job-shop": "--jobs 3 --steps 2 --machines 2",
		"roster":            "--people 2 --weeks 1 --shifts 2",
		"timetable":         "--classes 2 --hours 2",
		"routing":           "--customers 4",
	} {
		for _, flags := range []string{size, size + " --broad"} {
			dir := generate(t, strings.Fields(name+" --count 1 -r 7 "+flags)...)
			model := filepath.Join("../examples", name, name+".mzn")
			solve(t, minizinc(t, "-f", model, filepath.Join(dir, name+"-7-0001.dzn"))).expect(t, 1, complete)
		}
	}
}

func TestGenerateNamesBadInput(t *testing.T) {
	t.Parallel()
	for args, cause := range map[string]string{
		"set-cover --sets 1":              "--sets must lie between 2 and 20000",
		"set-cover --density NaN":         "--density must lie between 0.0001 and 1",
		"set-cover --flatzinc":            "unknown flag --flatzinc",
		"max-cut --vertices 5 --degree 5": "--degree must lie between 1 and 4",
		"job-shop --max-duration 0":       "--max-duration must lie between 1 and 10000",
		"flexible-job-shop --choices 0":   "--choices must lie between 1 and 100",
		"roster --shifts 10":              "--shifts must lie between 1 and 9",
		"timetable --load 1.5":            "--load must lie between 0.2 and 1",
		"routing --customers 1001":        "--customers must lie between 1 and 1000",
		"routing --fleet 9:1,8:1":         "out of order",
		"routing --count 3 " + townFile:   "do not go with files",
	} {
		r := run(t, direct(t, append(strings.Fields("generate "+args), "-o", t.TempDir())...))
		if r.exitCode == 0 || !strings.Contains(r.stderr, cause) || strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("%s: exit code %d with %q, want one line with %q", args, r.exitCode, r.stderr, cause)
		}
	}
}
