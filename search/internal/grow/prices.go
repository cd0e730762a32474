package grow

import (
	"math"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// longSum is the fewest terms of a sum that counts as a resource.
const longSum = 16

// price is what a variable adds to the objective, and to the resources.
type price struct{ cost, load float64 }

// pricesOf scales the loads so that they add up to as much as the costs. Without an objective they are the costs.
func pricesOf(m *structure.Structure) []price {
	prices := make([]price, len(m.Variables))
	var costs, loads float64
	for _, t := range m.CostSum().Terms {
		if m.Domain(t.Var).IsBinary() {
			prices[t.Var].cost += float64(t.Coef)
			costs += math.Abs(float64(t.Coef))
		}
	}
	for i := range m.Constraints {
		if sum := m.Constraints[i].PlainSum(); sum != nil && len(sum.Terms) >= longSum {
			loads += addLoads(m, prices, sum)
		}
	}
	for v := range prices {
		if p := &prices[v]; costs == 0 {
			p.cost = p.load
		} else if loads > 0 {
			p.load *= costs / loads
		}
	}
	return prices
}

// addLoads shares a load of 1 among the Booleans of a sum, if all use up its bound, and returns that load.
// An equation is read the way that makes them do so.
func addLoads(m *structure.Structure, prices []price, sum *model.Linear) float64 {
	var total, magnitude float64
	for _, t := range sum.Terms {
		if m.Domain(t.Var).IsBinary() {
			total += float64(t.Coef)
			magnitude += math.Abs(float64(t.Coef))
		}
	}
	if total == 0 || math.Abs(total) < magnitude || total < 0 && sum.Comparison != model.Equal {
		return 0
	}
	for _, t := range sum.Terms {
		if m.Domain(t.Var).IsBinary() {
			prices[t.Var].load += float64(t.Coef) / total
		}
	}
	return 1
}
