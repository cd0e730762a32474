package tests

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience only keeps a hung command from hanging the tests. None comes near it.
const patience = time.Minute

// result is what a finished command left behind.
type result struct {
	stdout, stderr string
	exitCode       int
}

func newCommand(t *testing.T, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	// Killing the driver outright would leave its solver running.
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = 5 * time.Second
	command.Env = append(os.Environ(), "HOME="+sandbox, "MZN_SOLVER_PATH="+solverFolder())
	return command
}

// direct prepares a call of the solver itself.
func direct(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	return newCommand(t, executable(t), args...)
}

// minizinc prepares a call of the driver with our solver.
func minizinc(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	executable(t)
	return newCommand(t, driver(), append([]string{"--solver", "seapearl-go"}, args...)...)
}

func run(t *testing.T, command *exec.Cmd) result {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("%s: %v", command, err)
	}
	return result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

func succeed(t *testing.T, command *exec.Cmd) result {
	t.Helper()
	r := run(t, command)
	if r.exitCode != 0 {
		t.Fatalf("%s: exit code %d\n%s%s", command, r.exitCode, r.stdout, r.stderr)
	}
	return r
}

func fixture(name string) string { return filepath.Join("testdata", "fixtures", name+".mzn") }

// compile returns the FlatZinc file that the driver makes of its arguments.
func compile(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.fzn")
	succeed(t, minizinc(t, append([]string{"--compile", "--no-output-ozn", "--fzn", path}, args...)...))
	return path
}

func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}
