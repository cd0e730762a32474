package tests

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const colouringModel, knapsackModel = "../examples/colouring/colouring.mzn", "../examples/knapsack/multi-knapsack.mzn"

func expectAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func generate(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	succeed(t, direct(t, append(append([]string{"generate"}, args...), "-o", dir)...))
	return dir
}

func TestLearnedAnnotationsConsultTheNetwork(t *testing.T) {
	t.Parallel()
	for _, tree := range []string{"true", "false"} {
		r := succeed(t, minizinc(t, "-s", "--output-objective", "-D", "tree="+tree, fixture("learned")))
		expectAll(t, r.stdout, "_objective = 3;", "==========", `device="cpu`)
	}
}

func TestGeneratedFlatZincMatchesTheModels(t *testing.T) {
	t.Parallel()
	for model, args := range map[string][]string{colouringModel: {"colouring"}, knapsackModel: {"knapsack", "--items", "9", "--knapsacks", "2"}} {
		name := args[0] + "-1-0001"
		data := filepath.Join(generate(t, append(args, "--count", "1")...), name+".dzn")
		flat := filepath.Join(generate(t, append(args, "--count", "1", "--flatzinc")...), name+".fzn")
		want := succeed(t, direct(t, "-s", flat)).stdout
		_, objective, _ := strings.Cut(want, "objective=")
		objective, _, _ = strings.Cut(objective, "\n")
		expectAll(t, succeed(t, minizinc(t, "-s", model, data)).stdout, "objective="+objective+"\n", "==========")
	}
}

func TestTrainResumeSolveAndEvaluate(t *testing.T) {
	t.Parallel()
	data, out := generate(t, "colouring", "--vertices", "8", "--count", "3"), t.TempDir()
	writeFile(t, data, "broken.dzn", "n = 3;")
	writeFile(t, data, "pair.json", `{"n": 2, "edges": 1, "tail": [1], "head": [2]}`)
	weights := filepath.Join(out, "w.safetensors")
	training := []string{"train", colouringModel, data, "-o", weights, "--rounds", "2"}

	r := succeed(t, direct(t, training...))
	expectAll(t, r.stderr, "skipping "+filepath.Join(data, "broken.dzn"), " nodes, best ")
	expectAll(t, r.stdout, "after 2 rounds of mcts on 3 instances")
	expectAll(t, succeed(t, direct(t, append(training, "--resume")...)).stdout, "after 4 rounds")
	expectAll(t, run(t, direct(t, append(training, "--resume", "--algorithm", "dqn")...)).stderr, "trained by mcts")

	solve(t, minizinc(t, "--search", "mcts", "-p", "2", "--weights", weights, colouringModel, "../examples/colouring/20.dzn")).expect(t, 1, complete)

	expectAll(t, succeed(t, direct(t, "evaluate", colouringModel, data, "--weights", weights, "--report", out)).stdout, "random", "mcts", "100.0%")
	for file, want := range map[string]string{"report.html": `alt="Learning curves"`, "runs.csv": "pair.json,mcts,1,2,true"} {
		text, err := os.ReadFile(filepath.Join(out, file))
		if err != nil {
			t.Fatal(err)
		}
		expectAll(t, string(text), want)
	}
}

func TestImitatedWeightsServeFreeSearch(t *testing.T) {
	t.Parallel()
	data, weights := generate(t, "knapsack", "--max-weight", "1000", "--count", "3"), filepath.Join(t.TempDir(), "w.safetensors")
	r := succeed(t, direct(t, "train", knapsackModel, data, "-o", weights, "--rounds", "3", "--node-limit", "2000"))
	expectAll(t, r.stdout, "after 3 rounds of imitation", "with them its speed is between", "\nNext: ")

	small := []string{"--weights", weights, knapsackModel, "../examples/knapsack/15.dzn"}
	solve(t, minizinc(t, append(small, "-f")...)).expect(t, 1, complete)
	solve(t, minizinc(t, small...)).expect(t, 1, complete)
	expectAll(t, succeed(t, minizinc(t, append(small, "--search", "fixed")...)).stderr, "add -f")
}

func TestReadingCountsAsTrainingTime(t *testing.T) {
	t.Parallel()
	command := direct(t, "train", generate(t, "colouring", "--flatzinc", "--count", "5"), "-o", filepath.Join(t.TempDir(), "w"), "--time", "1ns")
	command.Env = append(command.Environ(), "GOMAXPROCS=1")
	expectAll(t, succeed(t, command).stderr, "leaving out the last 3 of 5 instances", "the time was over before the first round")
}

func TestStoppedTrainingLeavesAFileToResume(t *testing.T) {
	t.Parallel()
	data := generate(t, "colouring", "--flatzinc", "--count", "5")
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		training := []string{"train", data, "-o", filepath.Join(t.TempDir(), "w.safetensors")}
		command := direct(t, training...)
		progress, err := command.StderrPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		// The first score follows the first checkpoint.
		if _, err := bufio.NewReader(progress).ReadString('\n'); err != nil {
			t.Fatal(err)
		}
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := command.Wait(); (err == nil) != (signal == os.Interrupt) {
			t.Errorf("after %v: %v", signal, err)
		}
		succeed(t, direct(t, append(training, "--resume", "--rounds", "1")...))
	}
}

func TestLearningCommandsNameBadInput(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	flat, out := writeFile(t, dir, "m.fzn", "var 1..2: x; solve satisfy;"), filepath.Join(dir, "w")
	for cause, args := range map[string][]string{
		"not a seapearl-go weight file": {"--weights", flat, flat},
		"needs its .mzn model":          {"train", "../examples/colouring/20.dzn", "-o", out},
		"expected data":                 {"train", colouringModel, dir, "-o", out},
		"cannot resume":                 {"train", flat, "-o", out, "--resume"},
		"missing":                       {"train", flat, "-o", filepath.Join(dir, "missing", "w")},
		"--density":                     {"generate", "colouring", "--density", "2", "-o", dir},
	} {
		if r := run(t, direct(t, args...)); r.exitCode == 0 || !strings.Contains(r.stderr, cause) || strings.Count(r.stderr, "\n") != 1 {
			t.Errorf("%v: exit code %d with %q, want one line with %q", args, r.exitCode, r.stderr, cause)
		}
	}
}
