package flips

import (
	"math"
	"math/rand/v2"
)

const (
	// maxScanned is the most paying variables among which one is chosen.
	maxScanned = 2048
	// A variable mends no row for up to longestTenure flips after its own.
	longestTenure = 5
	// leastRise stands in for the price of a flip that costs nothing.
	leastRise = 0.5
)

// exchange mends a violated row, and saves what that has cost elsewhere. So it looks only at assignments below a limit.
type exchange struct {
	*state
	random *rand.Rand
	limit  float64
}

// step reports false if no cost is below the limit.
func (x *exchange) step() bool {
	start := x.flips
	if violated := x.violated.items; len(violated) > 0 {
		x.mend(&x.rows[violated[x.random.IntN(len(violated))]])
	}
	if x.cost < x.limit {
		return true
	}
	for x.cost >= x.limit {
		if len(x.paying.items) == 0 {
			return false
		}
		x.save(start)
	}
	for _, i := range x.violated.items {
		x.weigh(&x.rows[i])
	}
	return true
}

// choice is the best of some variables: by merit, and then the one that has rested longest.
type choice struct {
	index   int32
	merit   float64
	flipped int64
}

var (
	lastResort = math.Inf(-1)
	noChoice   = choice{absent, lastResort, math.MaxInt64}
)

func (c *choice) consider(index int32, merit float64, flipped int64) {
	if merit > c.merit || merit == c.merit && flipped < c.flipped {
		*c = choice{index, merit, flipped}
	}
}

// mend flips, of the variables that lower a row's excess, the one that gains most for its price.
func (x *exchange) mend(r *row) {
	best := noChoice
	rested := x.flips - 1 - x.random.Int64N(longestTenure)
	for _, e := range r.entries {
		switch v := &x.vars[e.index]; {
		case e.coef*v.step > 0:
		case v.isStirred && v.flipped <= rested:
			best.consider(e.index, v.score/max(v.rise(), leastRise), v.flipped)
		default:
			best.consider(e.index, lastResort, v.flipped)
		}
	}
	x.ticks += int64(2 + len(r.entries)/entriesPerTick)
	if best.index != absent {
		x.flip(best.index)
	}
}

// save flips the paying variable that adds the least penalty for its price. It spares those flipped after a moment.
func (x *exchange) save(moment int64) {
	best, paying := noChoice, x.paying.items
	if len(paying) > maxScanned {
		paying = paying[x.random.IntN(len(paying)-maxScanned+1):][:maxScanned]
	}
	for _, index := range paying {
		if v := &x.vars[index]; v.flipped > moment {
			best.consider(index, lastResort, v.flipped)
		} else {
			best.consider(index, -v.score/v.rise(), v.flipped)
		}
	}
	x.ticks += int64(2 + len(paying)/entriesPerTick)
	x.flip(best.index)
}
