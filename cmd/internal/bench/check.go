package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/seapearl/seapearl-go/mznlib"
)

// leastCheckTime lets a large model be checked in a campaign with a short limit.
const leastCheckTime = 30 * time.Second

func (p Plan) checkLimits() Limits {
	return Limits{Seconds: max(p.Seconds, leastCheckTime.Seconds()), Megabytes: p.Megabytes}
}

// longestJob bounds a run with its checks.
func (p Plan) longestJob() time.Duration {
	longest := 2*p.time() + p.checkLimits().time() + 4*overrun
	if p.SolverTime {
		longest += compileTime
	}
	return longest
}

// withFile writes a scratch file for the time of a call.
func withFile(name, text string, use func(path string) (*transcript, error)) (*transcript, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		return nil, err
	}
	return use(path)
}

// copyAnnotations lets the checker compile a model that includes our annotations, without the rest of our library.
func copyAnnotations(dir string) error {
	const name = "seapearl.mzn"
	text, err := fs.ReadFile(mznlib.Files, name)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), text, 0o600)
}

// check gives solutions back to the model as data, under the standard decompositions. It starts from
// the last, and begins no other once it has spent the time limit.
func (p Plan) check(ctx context.Context, driver string, in Instance, run *transcript) error {
	started := time.Now()
	for _, solution := range slices.Backward(run.solutions) {
		if p.Check == CheckNone || run.Checked > 0 && (p.Check == CheckLast || time.Since(started) > p.time()) {
			break
		}
		replay, err := p.replay(ctx, driver, in, run, solution)
		if err != nil {
			return err
		}
		if floatValue.MatchString(solution) && (replay.Status == Unsatisfiable || replay.Status == Failed) {
			run.Note = strings.TrimSpace(run.Note + " the checker allows floats no tolerance, so its refusal proves nothing")
			break
		}
		if !run.judge(replay) {
			break
		}
	}
	return nil
}

// floatValue finds a float in a solution.
var floatValue = regexp.MustCompile(`[\s\[,|(]-?\d+(\.\d|e[+-]?\d)`)

func (p Plan) replay(ctx context.Context, driver string, in Instance, run *transcript, solution string) (*transcript, error) {
	data, err := run.asData(solution)
	if err != nil {
		return refused(err)
	}
	return withFile("solution.dzn", data, func(path string) (*transcript, error) {
		if err := copyAnnotations(filepath.Dir(path)); err != nil {
			return nil, err
		}
		flags := []string{"-G", "std", "-I", filepath.Dir(path), "--allow-multiple-assignments"}
		replay, err := call(ctx, driver, p.Checker, p.checkLimits(), slices.Concat(flags, []string{path}, in.Files)...)
		if err != nil {
			return nil, err
		}
		return replay, p.numberMembers(ctx, driver, p.Checker, flags, in, replay)
	})
}

// judge takes the replay of the latest unchecked solution, and reports whether that one holds.
// The replay optimises the variables that the model does not print.
func (r *Run) judge(replay *transcript) bool {
	number := len(r.Trace) - r.Checked
	claimed := r.Trace[number-1].Objective
	var lead int // negative if the replay did better than was claimed
	reproduced := len(replay.Trace) > 0 && (claimed == "" || !replay.last().unread())
	if reproduced && claimed != "" {
		lead = r.Goal.compare(replay.last().Objective, claimed)
	}
	switch {
	// MiniZinc 2.10 takes a value outside its variable's domain for an error in the data.
	case replay.Status == Unsatisfiable, replay.Status == Failed && strings.Contains(replay.Note, "out of range: declared domain"):
		r.Fault = fmt.Sprintf("solution %d breaks the model", number)
	case replay.Status == Optimal && lead > 0, r.Status == Optimal && r.Checked == 0 && lead < 0:
		r.Fault = fmt.Sprintf("solution %d is worth %s, not %s", number, replay.last().Objective, claimed)
	case !reproduced || lead > 0:
		r.Note = strings.TrimSpace(fmt.Sprintf("%s solution %d could not be checked: %s %s", r.Note, number, replay.Status, replay.Note))
	default:
		r.Checked++
		return true
	}
	return false
}

// Prepare refuses a solver or a flag that MiniZinc does not know, before any result can suffer from it.
// Without a checker it takes Gecode, which comes with MiniZinc, or failing that the first solver.
func (p *Plan) Prepare(ctx context.Context, driver string) error {
	if p.Megabytes > 0 && residentBytes(os.Getpid()) == 0 {
		return errors.New("--memory needs Linux's /proc")
	}
	try := func(solver string, directly bool) error {
		t, err := withFile("trial.mzn", "var 1..2: x;\n", func(path string) (*transcript, error) {
			trial := Plan{Limits: Limits{Seconds: leastCheckTime.Seconds()}}
			if directly {
				return trial.callDirectly(ctx, driver, filepath.Dir(path), Job{Instance: Instance{Files: []string{path}}, Class: Fixed, Solver: solver})
			}
			return call(ctx, driver, solver, trial.Limits, path)
		})
		if err == nil && t.Status == Failed {
			err = fmt.Errorf("cannot run the solver %q: %s", solver, t.Note)
		}
		return err
	}
	for _, solver := range p.Solvers {
		if err := try(solver, p.SolverTime); err != nil {
			return err
		}
		if err := checkHonoured(ctx, driver, solver); err != nil {
			return err
		}
	}
	if err := p.findFixedSearch(ctx, driver); err != nil {
		return err
	}
	if p.Checker != "" {
		return try(p.Checker, false)
	}
	p.Checker = "gecode"
	if p.Check == CheckNone || try(p.Checker, false) != nil {
		p.Checker = p.Solvers[0]
	}
	return nil
}

// checkHonoured refuses a .msc file in whose place MiniZinc 2.6 would silently run the registered solver of that id.
func checkHonoured(ctx context.Context, driver, solver string) error {
	words, err := splitSolver(solver)
	if err != nil || filepath.Ext(words[0]) != ".msc" {
		return err
	}
	used, err := configurationOf(ctx, driver, words[0])
	if err != nil {
		return err
	}
	named, _ := os.Stat(words[0])
	if actual, err := os.Stat(used.ExtraInfo.ConfigFile); err == nil && !os.SameFile(named, actual) {
		return fmt.Errorf("MiniZinc runs %s in place of %s, which has the same id; give it another id", used.ExtraInfo.ConfigFile, words[0])
	}
	return nil
}
