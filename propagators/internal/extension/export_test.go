package extension

import "testing"

// WithoutClauses treats every diagram as too large for clauses until the test ends.
func WithoutClauses(t *testing.T) {
	small, budget := smallDiagram, literalBudget
	smallDiagram, literalBudget = -1, -1
	t.Cleanup(func() { smallDiagram, literalBudget = small, budget })
}
