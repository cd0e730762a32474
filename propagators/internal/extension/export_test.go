package extension

import "testing"

// WithFewPrices treats any column of costs as one of many until the test ends.
func WithFewPrices(t *testing.T) {
	usual := leastPrices
	leastPrices = 1
	t.Cleanup(func() { leastPrices = usual })
}

// WithoutClauses treats every diagram as too large for clauses until the test ends.
func WithoutClauses(t *testing.T) {
	small, budget := smallDiagram, literalBudget
	smallDiagram, literalBudget = -1, -1
	t.Cleanup(func() { smallDiagram, literalBudget = small, budget })
}
