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

// Seeker shares time among the styles that look for a solution. A dive that rounds down may take a level
// for each column, where one that rounds up takes one for each row, so turns would be no fair shares.
type Seeker struct {
	ticks, wins [Styles]int64
}

// Next returns the style that has taken the least time for each win, which are counted from one.
func (s *Seeker) Next() Style {
	best := Upwards
	for _, style := range [...]Style{Nearest, Downwards} {
		if s.price(style) < s.price(best) {
			best = style
		}
	}
	return best
}

func (s *Seeker) price(style Style) int64 {
	handicaps := [Styles]int64{Upwards: 1, Nearest: 1, Downwards: 2}
	return handicaps[style] * s.ticks[style] / (1 + s.wins[style])
}

// Record notes a dive.
func (s *Seeker) Record(style Style, ticks int64, won bool) {
	s.ticks[style] += ticks + 1
	if won {
		s.wins[style]++
	}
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
