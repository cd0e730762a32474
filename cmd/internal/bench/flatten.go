package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

const (
	flatFolder  = "flat"
	compileTime = 10 * time.Minute
)

// flat describes an instance that was compiled for a solver. Its file is written last, beside the .fzn and the .ozn.
type flat struct {
	Format int  `json:"format"`
	Goal   Goal `json:"goal"`
	// Objective is the name of a variable that the solver prints, or a number.
	Objective string `json:"objective,omitempty"`
	// Added is set if the model's output does not expect that variable.
	Added bool `json:"added,omitempty"`
	// JSON is set if the solver asks MiniZinc for FlatZinc in that form.
	JSON bool `json:"json,omitempty"`

	stem string // the files' path without an extension
}

// modelFile has the extension by which a solver tells the two forms apart.
func (f flat) modelFile() string {
	if f.JSON {
		return f.stem + ".fzn.json"
	}
	return f.stem + ".fzn"
}

// refusal is MiniZinc's complaint about one run. Other errors end the campaign.
type refusal struct{ error }

// ask returns what MiniZinc prints.
func ask(ctx context.Context, driver, input string, limits Limits, args ...string) (string, error) {
	var output strings.Builder
	t, err := watch(ctx, limits, strings.NewReader(input), append([]string{driver}, args...), func(_ *transcript, stream io.Reader) {
		_, _ = io.Copy(&output, stream)
	})
	switch {
	case err != nil:
		return "", err
	case t.Status == Failed:
		return "", refusal{errors.New(t.Note)}
	case t.Status == OutOfMemory || t.Seconds >= limits.Seconds:
		return "", refusal{fmt.Errorf("MiniZinc needs more than %v or %d MB", limits.time(), t.Megabytes)}
	}
	return output.String(), nil
}

// flatten compiles an instance for a solver, unless the folder has it already.
func (p Plan) flatten(ctx context.Context, driver, dir, solver string, in Instance) (flat, error) {
	f := flat{Format: format, stem: filepath.Join(dir, flatFolder, digest(in.ID, solver))}
	if err := os.MkdirAll(filepath.Dir(f.stem), 0o755); err != nil {
		return f, err
	}
	lock := flock.New(f.stem + ".lock")
	if _, err := lock.TryLockContext(ctx, samplePause); err != nil {
		return f, fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	defer func() { _ = lock.Unlock() }()
	if err := load(f.stem+".json", &f); !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	err := p.compile(ctx, driver, solver, in, &f)
	if err != nil {
		// MiniZinc may have been stopped halfway through either file.
		_ = os.Remove(f.stem + ".fzn")
		_ = os.Remove(f.stem + ".ozn")
	}
	return f, err
}

func (p Plan) compile(ctx context.Context, driver, solver string, in Instance, f *flat) error {
	args := []string{"--compile", "--solver", solver, "--output-mode", "dzn", "--output-objective", "--fzn", f.stem + ".fzn", "--ozn", f.stem + ".ozn"}
	if _, err := ask(ctx, driver, "", Limits{Seconds: compileTime.Seconds(), Megabytes: p.Megabytes}, append(args, in.Files...)...); err != nil {
		return err
	}
	text, err := os.ReadFile(f.stem + ".fzn")
	if err != nil {
		return err
	}
	shown := f.showObjective(string(text))
	if err := os.Remove(f.stem + ".fzn"); err != nil {
		return err
	}
	if err := outfile.Write(f.modelFile(), []byte(shown)); err != nil {
		return err
	}
	return save(f.stem+".json", *f)
}

var solveItem = regexp.MustCompile(`\s(minimize|maximize) +([^\s;]+);\s*$`)

// showObjective notes the goal of a model as MiniZinc writes it, and has the solver print the objective.
// Working it out from each solution would often cost MiniZinc more than the search took.
func (f *flat) showObjective(model string) string {
	f.JSON = strings.HasPrefix(model, "{")
	if f.JSON {
		return f.showObjectiveInJSON(model)
	}
	const longestEnding = 1024
	item := solveItem.FindStringSubmatch(model[max(0, len(model)-longestEnding):])
	if item == nil {
		f.Goal = "satisfy"
		return model
	}
	f.Goal, f.Objective = Goal(item[1]), item[2]
	end := 0
	for line := range strings.Lines(model) {
		end += len(line)
		kind, rest, _ := strings.Cut(line, ": ")
		rest, named := strings.CutPrefix(rest, f.Objective)
		switch {
		case !named || strings.IndexAny(rest, ":; ") != 0:
		case kind == "int" || kind == "float":
			f.Objective = strings.Trim(rest, " =;\r\n")
			return model
		case strings.HasPrefix(kind, "var ") && !strings.Contains(rest, "output_var"):
			f.Added = true
			return model[:end-len(rest)] + ":: output_var" + model[end-len(rest):]
		}
	}
	return model
}

// jsonEnding matches the list of outputs, the goal and the objective, which is a quoted name or a number.
var jsonEnding = regexp.MustCompile(`\[(.*)\],\s*"solve"\s*:\s*\{\s*"method"\s*:\s*"(minimize|maximize)",\s*"objective"\s*:\s*([^\s,}]+)`)

// showObjectiveInJSON relies on MiniZinc's layout, which spares it decoding the whole model.
func (f *flat) showObjectiveInJSON(model string) string {
	start := max(0, strings.LastIndex(model, "\n  \"output\""))
	ending := jsonEnding.FindStringSubmatch(model[start:])
	if ending == nil {
		f.Goal = "satisfy"
		return model
	}
	outputs, objective := ending[1], ending[3]
	f.Goal = Goal(ending[2])
	f.Objective = strings.Trim(objective, `"`)
	isNumber := f.Objective == objective
	if isNumber || strings.Contains(outputs, objective) {
		return model
	}
	f.Added = true
	if outputs != "" {
		objective += ", "
	}
	return model[:start] + strings.Replace(model[start:], "[", "["+objective, 1)
}

// asData turns a solution as the solver printed it into data for the model.
func (f flat) asData(ctx context.Context, driver string, limits Limits, solution string) (string, error) {
	text, err := ask(ctx, driver, solution+solutionEnd+"\n", limits, "--ozn-file", f.stem+".ozn", "--soln-sep", "")
	return objectiveLine.ReplaceAllString(text, ""), err
}
