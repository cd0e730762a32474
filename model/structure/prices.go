package structure

import "github.com/seapearl/seapearl-go/model"

// Prices are what single variables add to the cost: as its terms, or as indices into constant arrays.
type Prices struct {
	// Slopes has, by variable, the price of a rise by 1.
	Slopes  []float64
	lookups map[model.Var][]pricedLookup
}

type pricedLookup struct {
	*model.Lookup
	weight float64
}

func (s *Structure) findPrices() *Prices {
	p := &Prices{Slopes: make([]float64, len(s.Variables)), lookups: map[model.Var][]pricedLookup{}}
	for _, t := range s.CostSum().Terms {
		p.Slopes[t.Var] += float64(t.Coef)
	}
	for i := range s.Constraints {
		l, is := s.Constraints[i].Relation.(*model.Lookup)
		if is && !l.Index.IsConstant() && p.Slopes[l.Result.Var] != 0 {
			p.lookups[l.Index.Var] = append(p.lookups[l.Index.Var], pricedLookup{l, p.Slopes[l.Result.Var] / float64(l.Result.Scale)})
		}
	}
	return p
}

// IsListed reports whether a variable has a price for each value, and not only a slope.
func (p *Prices) IsListed(v model.Var) bool { return p.lookups[v] != nil }

// Of returns the price of each value of an operand, up to a constant.
func (p *Prices) Of(x model.Int) func(value int64) float64 {
	if x.IsConstant() {
		return func(int64) float64 { return 0 }
	}
	slope, lookups := p.Slopes[x.Var], p.lookups[x.Var]
	return func(value int64) float64 {
		value -= x.Offset
		if x.Scale != 1 {
			value /= x.Scale
		}
		price := slope * float64(value)
		for _, l := range lookups {
			if at := l.Index.At(value) - l.First; uint64(at) < uint64(len(l.Values)) {
				price += l.weight * float64(l.Values[at])
			}
		}
		return price
	}
}
