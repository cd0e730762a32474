//go:build unix

package tests

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

var stopSignals = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}

func start(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
}

// startUntil starts a command and reads one of its streams up to a line that holds the cue.
// It returns the whole stream, from its beginning.
func startUntil(t *testing.T, command *exec.Cmd, openStream func() (io.ReadCloser, error), cue string) io.ReadCloser {
	t.Helper()
	stream, err := openStream()
	if err != nil {
		t.Fatal(err)
	}
	start(t, command)
	var seen strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(stream, &seen)); lines.Scan(); {
		if strings.Contains(lines.Text(), cue) {
			return struct {
				io.Reader
				io.Closer
			}{io.MultiReader(strings.NewReader(seen.String()), stream), stream}
		}
	}
	t.Fatalf("%s never printed %q", command, cue)
	return nil
}

// stop sends the signal, reads the stream to its end, and requires a clean exit.
func stop(t *testing.T, command *exec.Cmd, signal syscall.Signal, stream io.Reader) string {
	t.Helper()
	if err := command.Process.Signal(signal); err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(stream)
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSignalPrintsTheBestSolution(t *testing.T) {
	t.Parallel()
	model := compile(t, endlessOptimisation...)
	for _, signal := range stopSignals {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			var stdout strings.Builder
			command := direct(t, "-v", "-s", model)
			command.Stdout = &stdout
			stop(t, command, signal, startUntil(t, command, command.StderrPipe, "objective="))
			a := parseAnswer(stdout.String())
			a.expect(t, 1, noClaim)
			a.expectBest(t)
		})
	}
}

func TestSignalTearsNoSolution(t *testing.T) {
	t.Parallel()
	model := compile(t, endlessEnumeration...)
	for _, signal := range stopSignals {
		command := direct(t, "-a", "-s", model)
		a := parseAnswer(stop(t, command, signal, startUntil(t, command, command.StdoutPipe, "----------")))
		a.expectSome(t, noClaim)
		a.expectCounted(t)
	}
}

func TestInterruptedDriverKeepsTheSolutions(t *testing.T) {
	t.Parallel()
	command := minizinc(t, append([]string{"-i"}, endlessOptimisation...)...)
	stream := startUntil(t, command, command.StdoutPipe, "----------")
	if err := command.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(stream)
	if err != nil {
		t.Fatal(err)
	}
	// The driver ends by raising the signal on itself, so its exit status says nothing of ours.
	_ = command.Wait()
	// MiniZinc 2.10 appends this line of its own accord.
	parseAnswer(strings.TrimSuffix(string(text), unknown+"\n")).expectSome(t, noClaim)
}

// namedPipe returns a model file whose reader waits for as long as the test likes.
func namedPipe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "slow.fzn")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSignalWhileReading(t *testing.T) {
	t.Parallel()
	for _, signal := range stopSignals {
		model := namedPipe(t)
		command := direct(t, model)
		stdout, err := command.StdoutPipe()
		if err != nil {
			t.Fatal(err)
		}
		start(t, command)
		// Opening waits for the solver to open the other end.
		writer, err := os.OpenFile(model, os.O_WRONLY, 0)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { writer.Close() })
		if _, err := writer.WriteString("var 1..3: x :: output_var;\nconstraint int_le("); err != nil {
			t.Fatal(err)
		}
		parseAnswer(stop(t, command, signal, stdout)).expect(t, 0, unknown)
	}
}

// Opening a pipe without a writer blocks, and no context can interrupt it.
func TestTimeLimitDoesNotWaitForAStuckSolver(t *testing.T) {
	t.Parallel()
	a := solve(t, direct(t, "-s", "-t", "20", namedPipe(t)))
	a.expect(t, 0, unknown)
	if a.statistics["initTime"] == "" {
		t.Errorf("statistics are %v", a.statistics)
	}
}

func TestClosedPipeEndsTheProcessQuietly(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	command := direct(t, "-a", compile(t, endlessEnumeration...))
	command.Stderr = &stderr
	startUntil(t, command, command.StdoutPipe, "----------").Close()
	err := command.Wait()
	if status := command.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE || stderr.Len() > 0 {
		t.Errorf("ended with %v, and wrote %q", err, stderr.String())
	}
}
