package bench

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"
)

const (
	// overrun is how long MiniZinc has to stop its solver, first at the time limit and then when told to.
	overrun     = 3 * time.Second
	samplePause = 100 * time.Millisecond
	// keptBytes bounds the solutions that wait to be checked. The earliest give way.
	keptBytes = 64 << 20
	noteBytes = 300
)

// message is a line of MiniZinc's --json-stream.
type message struct {
	Type, Status, Message string
	Output                struct{ Dzn string }
	Location              struct {
		Filename  string
		FirstLine int
	}
	Statistics map[string]json.RawMessage
	// Objective is set where Output does not give it.
	Objective json.Number `json:"-"`
}

// transcript is what one call of MiniZinc or a solver printed within its limit.
type transcript struct {
	Run
	solutions []string
	kept      int
	late      int
	verdict   string // MiniZinc's last status
	// firstError is whole, and complaint is the line that stands for any failure.
	firstError, complaint string
	members               []enumMember
	// asData turns one of the solutions into data for the model.
	asData func(solution string) (string, error)
}

func newTranscript() *transcript {
	return &transcript{
		Run:    Run{Started: time.Now(), Statistics: map[string]json.RawMessage{}},
		asData: func(solution string) (string, error) { return solution, nil },
	}
}

// head keeps the start of a stream.
type head []byte

func (h *head) Write(text []byte) (int, error) {
	*h = append(*h, text[:min(len(text), 16*noteBytes-len(*h))]...)
	return len(text), nil
}

func oneLine(text string) string {
	return fmt.Sprintf("%.*s", noteBytes, strings.Join(strings.Fields(text), " "))
}

func splitSolver(solver string) ([]string, error) {
	words, err := shellquote.Split(solver)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%q is not a solver's name followed by its flags", solver)
	}
	return words, nil
}

// call runs MiniZinc under the limits.
func call(ctx context.Context, driver, solver string, limits Limits, args ...string) (*transcript, error) {
	words, err := splitSolver(solver)
	if err != nil {
		return nil, err
	}
	command := slices.Concat([]string{driver, "--json-stream", "--solver"}, words,
		[]string{"--output-mode", "dzn", "--output-objective", "--time-limit", limits.milliseconds()}, args)
	return watch(ctx, limits, nil, command, func(t *transcript, stream io.Reader) { t.read(stream, limits.Seconds) })
}

// watch runs a program under the limits. It fails only if the program cannot be started or ctx ends.
func watch(ctx context.Context, limits Limits, stdin io.Reader, words []string, read func(*transcript, io.Reader)) (*transcript, error) {
	running, stop := context.WithTimeout(ctx, limits.time()+overrun)
	defer stop()
	command := exec.CommandContext(running, words[0], words[1:]...)
	var stderr head
	stdout, sink := io.Pipe()
	command.Stdin = stdin
	command.Stdout = sink
	command.Stderr = &stderr
	command.WaitDelay = overrun
	bindToParent(command)
	runtime.LockOSThread() // the child is bound to the thread that starts it
	defer runtime.UnlockOSThread()

	t := newTranscript()
	if err := command.Start(); err != nil {
		return nil, err
	}
	var watchers sync.WaitGroup
	var peak int
	watchers.Go(func() { read(t, stdout) })
	watchers.Go(func() { peak = watchMemory(running, command.Process.Pid, limits.Megabytes, stop) })
	exit := command.Wait()
	seconds := t.clock()
	stop()
	sink.Close()
	watchers.Wait()

	t.Megabytes = peak
	t.Seconds = min(cmp.Or(t.Seconds, seconds), limits.Seconds)
	t.firstError = t.complaint
	if failed := exit != nil && seconds < limits.Seconds || t.verdict == "ERROR" || t.complaint != ""; failed {
		t.complaint = oneLine(cmp.Or(t.complaint, string(stderr), fmt.Sprint(cmp.Or(exit, errors.New("the solver reported an error")))))
	}
	t.conclude(limits)
	return t, ctx.Err()
}

func (t *transcript) clock() float64 {
	return float64(time.Since(t.Started).Microseconds()) / 1e6
}

// watchMemory returns the peak of a process and its descendants, once ctx ends. It calls stop if that passes the limit.
func watchMemory(ctx context.Context, pid, limit int, stop func()) (peak int) {
	for {
		peak = max(peak, int(residentBytes(pid)>>20))
		if limit > 0 && peak > limit {
			stop()
		}
		select {
		case <-ctx.Done():
			return peak
		case <-time.After(samplePause):
		}
	}
}

func (t *transcript) read(stream io.Reader, limit float64) {
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadBytes('\n')
		// Some solvers' statistics make a line invalid.
		if m := (message{}); json.Unmarshal(line, &m) == nil {
			t.hear(m, t.clock(), limit)
		}
		if err != nil {
			return
		}
	}
}

func (t *transcript) hear(m message, seconds, limit float64) {
	switch {
	case m.Type == "statistics":
		maps.Copy(t.Statistics, m.Statistics)
		// The last statistics follow the stop, so they count as of the limit.
		t.Bounds = withBound(t.Bounds, min(seconds, limit), boundIn(m.Statistics))
	case seconds > limit:
		if m.Type == "solution" {
			t.late++
		}
	case m.Type == "error":
		if at := m.Location; at.Filename != "" {
			m.Message = fmt.Sprintf("%s:%d: %s", filepath.Base(at.Filename), at.FirstLine, m.Message)
		}
		t.complaint = cmp.Or(t.complaint, m.Message)
	case m.Type == "status":
		t.verdict, t.Seconds = m.Status, seconds
	case m.Type == "solution":
		t.Solution = m.Output.Dzn
		t.Trace = append(t.Trace, Step{seconds, m.Objective})
		if m.Objective == "" {
			t.takeObjective()
		}
		t.solutions = append(t.solutions, t.Solution)
		t.kept += len(t.Solution)
		for t.kept > keptBytes && len(t.solutions) > 1 {
			t.kept, t.solutions = t.kept-len(t.solutions[0]), t.solutions[1:]
		}
	}
}

func (t *transcript) conclude(limits Limits) {
	t.Goal = Goal(strings.Trim(string(t.Statistics["method"]), `"`))
	switch {
	case t.verdict == "UNSATISFIABLE" && len(t.Trace) == 0:
		t.Status = Unsatisfiable
	case t.verdict == "OPTIMAL_SOLUTION" && len(t.Trace) > 0:
		t.Status = Optimal
	case limits.Megabytes > 0 && t.Megabytes > limits.Megabytes:
		t.Status = OutOfMemory
	case t.complaint != "":
		t.Status, t.Note = Failed, t.complaint
	case len(t.Trace) > 0:
		t.Status = Satisfied
	default:
		t.Status = Unknown
	}
	if t.late > 0 && t.Note == "" {
		t.Note = fmt.Sprintf("solutions after the time limit, not counted: %d", t.late)
	}
}

// solve makes a run of the campaign in dir.
func (p Plan) solve(ctx context.Context, driver, dir string, job Job) (*transcript, error) {
	if p.SolverTime {
		return p.callDirectly(ctx, driver, dir, job)
	}
	args := slices.Concat([]string{"-i", "-s"}, slices.Concat(p.flags(job)...), job.searchFlag(), job.Instance.Files)
	run, err := call(ctx, driver, job.Solver, p.Limits, args...)
	if err != nil {
		return nil, err
	}
	return run, p.numberMembers(ctx, driver, job.Solver, nil, job.Instance, run)
}
