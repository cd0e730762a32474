package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestNumberOfSolutions(t *testing.T) {
	t.Parallel()
	model := compile(t, fixture("permutations"), "-D", "n=3")
	for _, c := range []struct {
		flags     string
		solutions int
		ending    string
	}{
		{"", 1, noClaim},
		{"-i", 1, noClaim},
		{"-a", 6, complete},
		{"-n 0", 6, complete},
		{"-n 1", 1, noClaim},
		{"-n 4", 4, noClaim},
		{"-n 7", 6, complete},
		{"-a -n 2", 2, noClaim},
		{"-a -t 0", 6, complete},
		{"-a -t 18446744073709551615", 6, complete},
	} {
		t.Run(c.flags, func(t *testing.T) {
			solve(t, direct(t, append(strings.Fields(c.flags), model)...)).expect(t, c.solutions, c.ending)
		})
	}
	solve(t, minizinc(t, "-n", "4", fixture("permutations"), "-D", "n=3")).expect(t, 4, noClaim)
}

func TestIntermediateSolutions(t *testing.T) {
	t.Parallel()
	model := compile(t, fixture("climb"))
	for flags, intermediate := range map[string]bool{"": false, "-n 2": false, "-a": true, "-i": true} {
		for _, a := range []answer{
			solve(t, direct(t, append(strings.Fields(flags), model)...)),
			solve(t, minizinc(t, append(strings.Fields(flags), fixture("climb"))...)),
		} {
			a.expectSome(t, complete)
			if len(a.solutions) > 1 != intermediate || !strings.Contains(a.last(), "total = 9;") {
				t.Errorf("with %q got %q", flags, a.solutions)
			}
		}
	}
}

func TestValueSelectionOverridesTheModel(t *testing.T) {
	t.Parallel()
	for selection, want := range map[string]string{"auto": "x = [4, 3, 2, 1];", "lex": "x = [1, 2, 3, 4];"} {
		a := solve(t, minizinc(t, "--value-selection", selection, fixture("permutations"), "-D", "n=4"))
		if !slices.Equal(a.solutions, []string{want}) {
			t.Errorf("%s gave %q, want %s", selection, a.solutions, want)
		}
	}
}

func TestSeedDecidesTheSearch(t *testing.T) {
	t.Parallel()
	model := compile(t, fixture("permutations"), "-D", "n=15")
	withSeed := func(seed string) []string {
		a := solve(t, direct(t, "--value-selection", "random", "-r", seed, "-n", "5", model))
		a.expect(t, 5, noClaim)
		return a.solutions
	}
	first := withSeed("18446744073709551615")
	if again := withSeed("18446744073709551615"); !slices.Equal(first, again) {
		t.Errorf("one seed gave %q and %q", first, again)
	}
	if slices.Equal(first, withSeed("2")) {
		t.Errorf("two seeds gave %q", first)
	}
}

func TestUnknownAnnotationWarnsOnce(t *testing.T) {
	t.Parallel()
	model := writeFile(t, t.TempDir(), "m.fzn", `var 1..2: x :: output_var;
		solve :: seq_search([divination([x]), divination([x])]) satisfy;`)
	r := succeed(t, direct(t, "-a", model))
	parseAnswer(r.stdout).expect(t, 2, complete)
	if strings.Count(r.stderr, "\n") != 1 || !strings.Contains(r.stderr, "divination") {
		t.Errorf("want one warning that names the annotation, got:\n%s", r.stderr)
	}
}

func TestVerboseWritesOnlyToStandardError(t *testing.T) {
	t.Parallel()
	model := compile(t, fixture("climb"))
	quiet, verbose := succeed(t, direct(t, model)), succeed(t, direct(t, "-v", model))
	if verbose.stdout != quiet.stdout || !strings.Contains(verbose.stderr, "objective=9") {
		t.Errorf("stdout:\n%sstderr:\n%s", verbose.stdout, verbose.stderr)
	}
}

func TestHelpListsCommandsAndFlags(t *testing.T) {
	t.Parallel()
	help := succeed(t, direct(t, "--help")).stdout
	for _, want := range []string{"install", "uninstall", "--all-solutions", "--time-limit", "--search", "--node-limit"} {
		if !strings.Contains(help, want) {
			t.Errorf("%s is missing from:\n%s", want, help)
		}
	}
}

func TestVersion(t *testing.T) {
	t.Parallel()
	if got := succeed(t, direct(t, "--version")).stdout; !regexp.MustCompile(`^seapearl-go \d+\.\d+\.\d+\n$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

func TestCPUProfile(t *testing.T) {
	t.Parallel()
	profile := filepath.Join(t.TempDir(), "cpu.prof")
	command := direct(t, compile(t, fixture("climb")))
	command.Env = append(command.Env, "SEAPEARL_CPUPROFILE="+profile)
	solve(t, command).expect(t, 1, complete)
	const gzipMagic = "\x1f\x8b"
	if data, err := os.ReadFile(profile); err != nil || !strings.HasPrefix(string(data), gzipMagic) {
		t.Errorf("no profile: %v", err)
	}
}
