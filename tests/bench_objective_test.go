//go:build linux

package tests

import (
	"fmt"
	"strings"
	"testing"
)

// ways are the two ways in which bench calls a solver.
var ways = []string{"--solver-time=false", "--solver-time"}

// modelCampaign has one instance, which is the model alone.
func modelCampaign(t *testing.T, model string, flags ...string) campaign {
	t.Helper()
	c := newCampaign(t, 0, flags...)
	writeFile(t, c.instances, "pick.mzn", model)
	return c
}

func TestBenchReadsEveryKindOfObjective(t *testing.T) {
	t.Parallel()
	for name, kind := range map[string]struct{ model, worse, bestNumber, worseNumber string }{
		"enum":         {"enum L = {Low, Mid, High}; var L: x; solve maximize x;", "x = 2;", "3", "2"},
		"constructors": {"enum A = {a, b}; enum L = {Z} ++ C(A) ++ D(1..2); var L: x; solve maximize x;", "x = 3;", "5", "3"},
		"anonymous":    {"enum L = anon_enum(3); var L: x; solve minimize x;", "x = 2;", "1", "2"},
		"quoted":       {"enum L = {'9', 'a; b', '1'}; var L: x; solve minimize x;", "x = 2;", "1", "2"},
		// Under --solver-time the objective is a variable of the compiler's, which the script finds in the solve item.
		"Boolean": {"var bool: x; solve maximize x;", `x = false;$(sed -n 's/^var 0..1: \([A-Z_0-9]*\):: output_var.*/\n\1 = 0;/p' "$f")`, "1", "0"},
	} {
		for _, way := range ways {
			t.Run(name+way, func(t *testing.T) {
				t.Parallel()
				worse := scriptedSolver(t, "worse", fmt.Sprintf("echo \"%s\"; echo ----------", kind.worse))
				c := modelCampaign(t, kind.model, way, "--solver", "seapearl-go", "--solver", worse)
				succeed(t, c.command(t))
				var got []string
				for _, row := range c.runs(t) {
					got = append(got, row["status"], row["objective"], row["incomplete"], row["note"])
					if row["checked"] != row["solutions"] {
						t.Errorf("not checked: %v", row)
					}
				}
				want := fmt.Sprintf("optimal,%s,1.000,,satisfied,%s,0.000,", kind.bestNumber, kind.worseNumber)
				if strings.Join(got, ",") != want {
					t.Errorf("got %q, want %s", got, want)
				}
			})
		}
	}
}

// From MiniZinc 2.8, seapearl-go gets these models as JSON.
func TestBenchFindsAnObjectiveThatIsNoOutput(t *testing.T) {
	t.Parallel()
	for objective, want := range map[string]string{"2 * x + 1": "7", "-4": "-4", "n": "5"} {
		c := modelCampaign(t, "int: n = 5; var 1..3: x; solve maximize "+objective+";", "--solver-time", "--solver", "seapearl-go")
		succeed(t, c.command(t))
		row := c.runs(t)[0]
		if row["objective"] != want || row["checked"] == "0" || row["note"] != "" {
			t.Errorf("%s: got %v", objective, row)
		}
	}
}

func TestBenchDoesNotScoreAnObjectiveWithoutAValue(t *testing.T) {
	t.Parallel()
	c := modelCampaign(t, "var opt 1..3: x; constraint absent(x); solve minimize x;", "--solver", "seapearl-go", "--solver", "seapearl-go -r 1")
	expectAll(t, succeed(t, c.command(t)).stdout, "Runs to look into: 2", "the objective could not be read")
	for _, row := range c.runs(t) {
		if row["status"] != "error" || row["incomplete"] != "0.000" {
			t.Errorf("got %v", row)
		}
	}
}
