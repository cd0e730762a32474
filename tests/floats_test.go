//go:build unix

package tests

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFloatsThroughTheDriver(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		model, flags string
		solutions    int
		status, text string
	}{
		"decimal coefficients": {"var 0..5: a; var 0..5: b; constraint 0.5 * a + 1.25 * b <= 3.6;", "-a", 14, "==========", ""},
		"objective": {
			"var 0.0..8.0: p; var 0..3: n; constraint p <= 2.5 * n \\/ p <= 1.0; solve maximize p - n;",
			"-s --tolerance 1e-8", 1, "==========", "objective=4.5\n",
		},
		"two roots":          {"var -3.0..3.0: x; constraint x * x = 2.25;", "-a", 2, "==========", "x = -1.5;"},
		"extremes":           {"array[1..3] of var 1.0..2.0: x; constraint max(x) < min(x);", "", 0, "=====UNSATISFIABLE=====", ""},
		"search":             {"var 0.0..8.0: x; solve :: float_search([x], 0.01, input_order, indomain_reverse_split) satisfy;", "", 1, "", "x = 7.99"},
		"warm start":         {"var 0.0..8.0: x; var 0.0..8.0: y; constraint x + y = 5.0; solve :: warm_start([x], [1.25]) satisfy;", "", 1, "", "y = 3.75;"},
		"unbounded":          {"var float: x; var float: y; constraint x <= 2.5 * y; solve maximize x;", "", 0, "=====UNBOUNDED=====", ""},
		"unbounded integers": {"var int: x; var int: y; constraint x <= 2 * y; solve maximize x;", "", 0, "=====UNBOUNDED=====", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := run(t, minizinc(t, append(strings.Fields(c.flags), writeFile(t, t.TempDir(), "m.mzn", c.model))...))
			parseAnswer(r.stdout).expect(t, c.solutions, c.status)
			if !strings.Contains(r.stdout, c.text) {
				t.Errorf("%q is missing from %q", c.text, r.stdout)
			}
		})
	}
}

func TestTrainingOnContinuousModelsSaysThatItLearnsNothing(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	model := writeFile(t, folder, "m.fzn", "var 0.5..2.5: x :: output_var; solve maximize x;")
	weights := filepath.Join(folder, "w.safetensors")
	expectAll(t, succeed(t, direct(t, "train", model, "-o", weights)).stdout, "nothing to learn", "untrained weights")
	expectAll(t, succeed(t, direct(t, "-f", "--weights", weights, model)).stdout, "x = 2.5;")
}
