package branching

import (
	"math"
	"math/rand/v2"
)

// Style is how a dive picks among the splits.
type Style uint8

// The styles.
const (
	// Proving takes what a Rule chooses.
	Proving Style = iota
	// The others look for a solution. They round the variable that is nearest to an integer, to its
	// ceiling, or to its floor.
	Nearest
	Upwards
	Downwards
	Styles
)

// Seeking returns the styles that look for a solution, in turn.
func Seeking(turn int64) Style {
	order := [...]Style{Nearest, Upwards, Nearest, Upwards, Downwards}
	return order[turn%int64(len(order))]
}

// Side returns where the style takes a split. Proving leans upwards, which tends to decide more.
func (style Style) Side(b *Split) int {
	upFrom := [Styles]float64{Proving: 0.3, Nearest: 0.5, Upwards: 0, Downwards: 1}
	if b.Distance(Down) > upFrom[style] {
		return Up
	}
	return Down
}

// Easiest returns the split that the style moves least. Among equals, the dives should differ.
func (style Style) Easiest(splits []Split, random *rand.Rand) (best Split) {
	const jitter = 0.1
	least := math.Inf(1)
	for i := range splits {
		b := &splits[i]
		if distance := b.Distance(style.Side(b)) + jitter*random.Float64(); distance < least {
			best, least = *b, distance
		}
	}
	return best
}
