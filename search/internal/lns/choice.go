package lns

import (
	"math"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// record is how a neighbourhood, or a way to search one, has fared.
type record struct {
	tries int
	yield engine.Yield
	spent int64
}

func (r *record) cost() float64 { return float64(r.spent+1) / float64(r.tries+1) }

func (r *record) note(gain float64, ticks int64) {
	r.spent += ticks
	r.yield.Record(gain, ticks, r.spent/2)
}

// weight shares the time among rivals whose rates of gain add up as given: a third evenly, the rest by those rates.
func (r *record) weight(rivals int, rates float64) float64 {
	if rates == 0 {
		return 1 / float64(rivals)
	}
	return 1/float64(rivals) + 2*r.yield.Rate()/rates
}

// way is a brancher for neighbourhoods.
type way struct {
	engine.Brancher
	record
}

// choose takes the first of exponential clocks that run faster with weight and slower with cost.
func (a *Improver) choose() (chosen *neighbourhood) {
	var rates float64
	cheapest := math.Inf(1)
	for _, n := range a.neighbourhoods {
		rates += n.yield.Rate()
		if n.tries > 0 {
			cheapest = min(cheapest, n.cost())
		}
	}
	earliest := math.Inf(1)
	for _, n := range a.neighbourhoods {
		weight := n.weight(len(a.neighbourhoods), rates) + n.favour
		if n.general {
			weight *= a.General
		}
		cost := n.cost()
		if n.tries == 0 && a.windows != nil && !math.IsInf(cheapest, 1) {
			cost = cheapest // trying each at once would take as long as dozens of windows
		}
		if at := a.w.Random.ExpFloat64() * cost / weight; at < earliest {
			chosen, earliest = n, at
		}
	}
	return chosen
}

func (a *Improver) chooseWay() (chosen *way) {
	var rates float64
	for _, w := range a.ways {
		rates += w.yield.Rate()
	}
	earliest := math.Inf(1)
	for _, w := range a.ways {
		if at := a.w.Random.ExpFloat64() * w.cost() / w.weight(len(a.ways), rates); at < earliest {
			chosen, earliest = w, at
		}
	}
	chosen.tries++
	return chosen
}
