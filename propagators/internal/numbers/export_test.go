package numbers

import (
	"math"
	"testing"
)

// InspectAlways has a test look for runaways at each step, with no cluster to forestall that.
func InspectAlways(t *testing.T) {
	set(t, &wide, math.MaxInt64)
	set(t, &vast, 3)
	set(t, &longTrail, 0)
	set(t, &trailPerVariable, 0)
	set(t, &backOff, 0)
	set(t, &leastMoves, 1)
}

func set[T int | int64](t *testing.T, variable *T, value T) {
	old := *variable
	t.Cleanup(func() { *variable = old })
	*variable = value
}
