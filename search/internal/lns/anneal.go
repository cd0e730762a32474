package lns

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

// firstCooling is the number of neighbourhoods in which the heat first falls to nothing.
const firstCooling = 200

// cooling is one fall of the heat. Each starts from the best solution, and is half as long again as the last.
type cooling struct{ left, length int }

// anneal moves to the best other solution of the neighbourhood, unless that is worse than chance
// allows at the present heat. It reports whether the neighbourhood was searched to the end.
func (a *Improver) anneal() bool {
	a.cooling.left--
	heat := a.Heat * math.Exp(a.logGain) * float64(a.cooling.left) / float64(a.cooling.length)
	allowed := int64(min(heat*a.w.Random.ExpFloat64(), kernel.MaxOffset))
	return a.search(min(arith.Add(a.current.Cost, allowed), kernel.Limit), true, true)
}

func (a *Improver) reheat() {
	a.cooling.length = max(firstCooling, a.cooling.length*3/2)
	a.cooling.left = a.cooling.length
	if a.best.Cost < a.current.Cost {
		a.current = a.best
	}
}
