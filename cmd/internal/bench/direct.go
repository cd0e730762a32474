package bench

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

const solutionEnd = "----------"

// verdicts gives the markers of FlatZinc the names that MiniZinc has for them.
var verdicts = map[string]string{"==========": "OPTIMAL_SOLUTION", "=====UNSATISFIABLE=====": "UNSATISFIABLE", "=====ERROR=====": "ERROR"}

// configuration is a solver as MiniZinc knows it.
type configuration struct {
	ExtraInfo struct{ Executable, ConfigFile string }
	StdFlags  []string
	// ExtraFlags are rows of a name, a help text, a type and a default.
	ExtraFlags [][]string
}

func configurationOf(ctx context.Context, driver, solver string) (c configuration, err error) {
	text, err := ask(ctx, driver, "", Limits{Seconds: leastCheckTime.Seconds()}, "--solver-json", solver)
	if err != nil {
		return c, err
	}
	if err := json.Unmarshal([]byte(text), &c); err != nil {
		return c, refusal{fmt.Errorf("cannot read MiniZinc's description of %s: %w", solver, err)}
	}
	return c, nil
}

// command starts the solver with those of the standard flags that it declares, as MiniZinc would.
func (c configuration) command(goal Goal, flags [][]string) []string {
	command := []string{c.ExtraInfo.Executable}
	// Only the file has the fixed arguments, where the executable is a list.
	var file struct{ Executable []string }
	if text, err := os.ReadFile(c.ExtraInfo.ConfigFile); err == nil && json.Unmarshal(text, &file) == nil && len(file.Executable) > 0 {
		command = append(command, file.Executable[1:]...)
	}
	if goal.optimises() && slices.Contains(c.StdFlags, "-i") {
		command = append(command, "-i")
	} else if goal.optimises() {
		flags = append([][]string{{"-a"}}, flags...)
	}
	for _, flag := range flags {
		if slices.Contains(c.StdFlags, flag[0]) {
			command = append(command, flag...)
		}
	}
	return command
}

// callDirectly runs a solver's own process on the FlatZinc that is kept in dir.
func (p Plan) callDirectly(ctx context.Context, driver, dir string, job Job) (*transcript, error) {
	words, err := splitSolver(job.Solver)
	if err != nil {
		return nil, err
	}
	solver, err := configurationOf(ctx, driver, words[0])
	if err != nil {
		return refused(err)
	}
	if solver.ExtraInfo.Executable == "" {
		return refused(refusal{errors.New("--solver-time needs a solver with an executable of its own")})
	}
	f, err := p.flatten(ctx, driver, dir, words[0], job.Instance)
	if err != nil {
		return refused(err)
	}
	flags := append(p.flags(job), []string{"-s"}, []string{"-t", p.milliseconds()})
	command := slices.Concat(solver.command(f.Goal, flags), job.searchFlag(), words[1:], []string{f.modelFile()})
	t, err := watch(ctx, p.Limits, nil, command, func(t *transcript, stream io.Reader) { f.read(t, stream, p.Seconds) })
	if err != nil {
		return nil, err
	}
	t.Goal = f.Goal
	t.asData = func(solution string) (string, error) { return f.asData(ctx, driver, p.checkLimits(), solution) }
	if len(t.Trace) > 0 {
		t.Solution, err = t.asData(t.Solution)
		if errors.As(err, &refusal{}) {
			t.Status = Failed
			t.Note = "MiniZinc cannot read the last solution: " + err.Error()
			t.Trace = nil
			t.solutions = nil
			err = nil
		}
	}
	return t, err
}

// refused makes a failed run of a refusal.
func refused(err error) (*transcript, error) {
	if !errors.As(err, &refusal{}) {
		return nil, err
	}
	return &transcript{Run: Run{Status: Failed, Note: err.Error()}}, nil
}

// read hears a solver's output as the messages that MiniZinc would make of it.
func (f flat) read(t *transcript, stream io.Reader, limit float64) {
	var solution strings.Builder
	objective := f.Objective
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadString('\n')
		line = strings.TrimSpace(line)
		name, value, _ := strings.Cut(line, "=")
		statistic, isStatistic := strings.CutPrefix(name, "%%%mzn-stat: ")
		switch {
		case isStatistic:
			t.hear(statisticMessage(statistic, value), t.clock(), limit)
		case verdicts[line] != "":
			t.hear(message{Type: "status", Status: verdicts[line]}, t.clock(), limit)
		case line == solutionEnd:
			t.hear(f.message(solution.String(), objective), t.clock(), limit)
			solution.Reset()
			objective = f.Objective
		case line == "" || line[0] == '%' || line[0] == '=':
		case strings.TrimSpace(name) == f.Objective:
			objective = strings.Trim(value, " ;")
			if f.Added {
				break
			}
			fallthrough
		default:
			solution.WriteString(line + "\n")
		}
		if err != nil {
			return
		}
	}
}

func statisticMessage(name, value string) message {
	raw := []byte(value)
	if !json.Valid(raw) {
		raw, _ = json.Marshal(value)
	}
	return message{Type: "statistics", Statistics: map[string]json.RawMessage{name: raw}}
}

func (f flat) message(solution, objective string) message {
	m := message{Type: "solution", Objective: asNumber(objective)}
	if f.Goal.optimises() && m.Objective == "" {
		return message{Type: "error", Message: fmt.Sprintf("a solution gives no number for the objective %s", f.Objective)}
	}
	m.Output.Dzn = solution
	return m
}
