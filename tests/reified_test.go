package tests

import (
	"strconv"
	"strings"
	"testing"
)

// The model's output asserts that each solution is right, so only the counts are left to compare.
func TestReifiedGlobalsKeepEverySolution(t *testing.T) {
	t.Parallel()
	const assignments = 5 * 5 * 5 * 5
	reified := solve(t, minizinc(t, "-a", fixture("reified"), "-D", "half = false"))
	reified.expect(t, assignments, complete)
	var truths int
	for _, solution := range reified.solutions {
		count, err := strconv.Atoi(strings.Fields(solution)[0])
		if err != nil {
			t.Fatal(err)
		}
		truths += count
	}
	solve(t, minizinc(t, "-a", fixture("reified"), "-D", "half = true")).expect(t, truths, complete)
}
