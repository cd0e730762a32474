package train

import (
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

const (
	// Of the contests on few instances, variedShare are on a variation, and of those fixedShare have a part fixed.
	variedShare, fixedShare = 0.6, 0.3
	// A variation lowers each cost by at most mostDiscount, and fixes at most mostFixed of an array.
	mostDiscount, mostFixed = 0.5, 0.3
)

// Variation makes a new instance from a given one. Every solution that agrees with Fixed remains one.
type Variation struct {
	// Seed draws the new costs.
	Seed  uint64
	Fixed []flatzinc.Fixing
}

func (v Variation) of(instance search.Instance) search.Instance {
	// Equal costs stay equal, as they are often one datum.
	discounted := instance.Model.Discounted(func(cost int64) float64 {
		return 1 - mostDiscount*rand.New(rand.NewPCG(v.Seed, uint64(cost))).Float64()
	})
	return search.Instance{Name: instance.Name, Model: discounted.Fixed(v.Fixed)}
}

// vary returns the variation for a contest, or nil for the instance as it is.
func (t *trainer) vary(instance search.Instance) *Variation {
	solution, solved := t.solutions[instance.Name]
	if !solved || t.random.Float64() >= variedShare {
		return nil
	}
	variation := &Variation{Seed: t.random.Uint64()}
	if t.random.Float64() < fixedShare {
		variation.Fixed = partOf(solution, instance.Model, t.random)
	}
	return variation
}

// partOf returns the values of the same stretch of each output array, which tends to be that of some people, jobs or items.
func partOf(solution flatzinc.Assignment, m *flatzinc.Model, random *rand.Rand) (part []flatzinc.Fixing) {
	length := mostFixed * random.Float64()
	start := (1 - length) * random.Float64()
	for _, output := range m.Outputs {
		if output.Value.Kind != flatzinc.Array {
			continue
		}
		items := m.Array(output.Value)
		size := float64(len(items))
		for _, x := range items[int(start*size):int((start+length)*size)] {
			if x.Kind == flatzinc.Var && x != m.Solve.Objective && !m.Variables[x.Value].Float && !m.Variables[x.Value].Set {
				part = append(part, flatzinc.Fixing{Variable: x.Value, Value: solution.Of(x)})
			}
		}
	}
	return part
}
