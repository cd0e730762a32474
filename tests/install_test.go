package tests

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func listFolder(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestBareExecutableInstallsForTheUser(t *testing.T) {
	// Not parallel: a file that is open for writing while another test forks cannot be run.
	home := filepath.Join(t.TempDir(), "Zoë & co's home")
	bare := filepath.Join(home, "seapearl-go.exe")
	if err := os.Mkdir(home, 0o755); err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(executable(t))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(bare, program, 0o755); err != nil {
		t.Fatal(err)
	}
	model := writeFile(t, home, "m.mzn", "var set of 1..2: s;")
	atHome := func(program string, args ...string) *exec.Cmd {
		command := newCommand(t, program, args...)
		command.Dir = home
		command.Env = append(command.Env, "HOME="+home, "APPDATA="+home, "MZN_SOLVER_PATH=")
		return command
	}

	succeed(t, atHome(bare, "install"))
	solve(t, atHome(driver(), "--solver", "seapearl-go", "-a", model)).expect(t, 4, complete)
	succeed(t, atHome(bare, "uninstall"))
	if listed := succeed(t, atHome(driver(), "--solvers")).stdout; strings.Contains(listed, "seapearl-go") {
		t.Errorf("still listed:\n%s", listed)
	}
}

func TestInstallReplacesAnOlderLibrary(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	library := filepath.Join(dir, "seapearl-go-mznlib")
	succeed(t, direct(t, "install", "--dir", dir))
	want := listFolder(t, library)
	writeFile(t, library, "fzn_retired.mzn", "")
	succeed(t, direct(t, "install", "--dir", dir))
	if got := listFolder(t, library); !slices.Equal(got, want) {
		t.Errorf("the library holds %q, want %q", got, want)
	}
}

func TestUninstallRemovesOnlyWhatInstallWrote(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	others := []string{"other.msc", "seapearl-go"}
	for _, name := range others {
		writeFile(t, dir, name, "")
	}
	succeed(t, direct(t, "install", "--dir", dir))
	for _, want := range []string{"Removed", "not registered"} {
		said := succeed(t, direct(t, "uninstall", "--dir", dir)).stdout
		if got := listFolder(t, dir); !slices.Equal(got, others) || !strings.Contains(said, want) {
			t.Errorf("said %q and left %q; want %q and %q", said, got, want, others)
		}
	}
}

func TestInstallIntoAFileIsRefused(t *testing.T) {
	t.Parallel()
	file := writeFile(t, t.TempDir(), "occupied", "")
	run(t, direct(t, "install", "--dir", file)).expectRefusal(t, 1, file)
}

// listedSolver is what the IDE reads about a solver.
type listedSolver struct {
	ID         string
	StdFlags   []string
	ExtraFlags [][4]string
}

func TestDriverListsFlagsThatWork(t *testing.T) {
	t.Parallel()
	model := fixture("climb")
	executable(t)
	var solvers []listedSolver
	if err := json.Unmarshal([]byte(succeed(t, newCommand(t, driver(), "--solvers-json")).stdout), &solvers); err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(solvers, func(s listedSolver) bool { return s.ID == "org.seapearl.seapearl-go" })
	if i < 0 || len(solvers[i].ExtraFlags) == 0 {
		t.Fatalf("not listed with its flags: %v", solvers)
	}
	if got, want := strings.Join(solvers[i].StdFlags, " "), "-a -i -n -f -p -r -s -t -v"; got != want {
		t.Errorf("the standard flags are %s, want %s", got, want)
	}
	kinds := map[string]string{}
	for _, row := range solvers[i].ExtraFlags {
		name, help, kind, byDefault := row[0], row[1], row[2], row[3]
		kinds[name] = kind
		if help == "" || strings.Contains(help, "$") {
			t.Errorf("the help of %s is %q", name, help)
		}
		values := []string{byDefault}
		if choices, ok := strings.CutPrefix(kind, "opt:"); ok {
			values = strings.Split(choices, ":")
		}
		for _, value := range values {
			solve(t, minizinc(t, name, value, model)).expect(t, 1, complete)
		}
	}
	// A harness finds out from this list how to ask for the fixed class.
	if !slices.Contains(strings.Split(kinds["--search"], ":"), "fixed") {
		t.Errorf("--search is listed as %q, without fixed", kinds["--search"])
	}
	if kinds["--memory-limit"] != "int" {
		t.Errorf("--memory-limit is listed as %q, want int", kinds["--memory-limit"])
	}
}
