package counting

import "testing"

// LagAlways makes every all_different of a test the kind for long arrays.
func LagAlways(t *testing.T) {
	usual := leastLagging
	leastLagging = 0
	t.Cleanup(func() { leastLagging = usual })
}
