package tests

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

// greedyModel has a solution at once. Every better one needs a trail that is quadratic in the
// number of variables, as each step lifts all that follow.
func greedyModel(t *testing.T) string {
	const n = 30_000
	var vars, rules, order, sums strings.Builder
	random := rand.New(rand.NewPCG(1, 0))
	for i := range n {
		fmt.Fprintf(&vars, "var 0..1: b%d;\nvar 0..%d: sum%[1]d;\n", i, 9*n)
		fmt.Fprintf(&order, "b%d,", i)
		fmt.Fprintf(&sums, "sum%d,", i) // presolve leaves what the search names
		if i > 0 {
			fmt.Fprintf(&rules, "constraint int_lin_eq([1,-1,%d],[sum%d,sum%d,b%[2]d],0);\n", -2-random.IntN(7), i, i-1)
			fmt.Fprintf(&rules, "constraint int_lin_le([1,-1],[b%d,on],0);\n", i)
		}
	}
	text := fmt.Sprintf("var 0..1: on :: output_var;\n%s%sconstraint int_eq(sum0,0);\n"+
		"solve :: int_search([on,%s%ssum0],input_order,indomain_min,complete) maximize sum%d;\n", &vars, &rules, &order, &sums, n-1)
	return writeFile(t, t.TempDir(), "greedy.fzn", text)
}

func expectMemoryStop(t *testing.T, r result, cause string) {
	t.Helper()
	if strings.Count(r.stderr, "\n") != 1 {
		t.Errorf("want one line of cause, got:\n%s", r.stderr)
	}
	expectAll(t, r.stderr, "out of memory", cause)
}

func TestMemoryLimitKeepsTheBestSolution(t *testing.T) {
	t.Parallel()
	r := succeed(t, direct(t, "--memory-limit", "300", "--search", "dfs", greedyModel(t)))
	expectMemoryStop(t, r, "300 MB")
	parseAnswer(r.stdout).expect(t, 1, noClaim)
}

func TestProcessLimitKeepsTheBestSolution(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces ulimit -v")
	}
	r := succeed(t, newCommand(t, "sh", "-c", `ulimit -v 2000000 && exec "$@"`, "sh", executable(t), "--search", "dfs", greedyModel(t)))
	expectMemoryStop(t, r, "ulimit -v")
	parseAnswer(r.stdout).expect(t, 1, noClaim)
}

func TestMemoryLimitBelowTheModelClaimsNothing(t *testing.T) {
	t.Parallel()
	r := succeed(t, direct(t, "--memory-limit", "20", greedyModel(t)))
	expectMemoryStop(t, r, "20 MB")
	parseAnswer(r.stdout).expect(t, 0, unknown)
}
