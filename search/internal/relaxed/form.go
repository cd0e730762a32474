package relaxed

import (
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// form says how much of a model its LP misses.
type form uint8

const (
	general form = iota
	// encoded is an integer program but for choices that are integers, where one would have a Boolean for each value.
	encoded
	// linear is an integer program, of which the LP misses nothing but that it is one.
	linear
)

// leastCostTerms is the fewest terms of a cost that the LP of an encoded program is likely to bound well.
const leastCostTerms = 10

func formOf(m *structure.Structure) form {
	var reader model.LinearReader
	least := linear
	for i := 0; i < len(m.Constraints) && least > general; i++ {
		least = min(least, formOfConstraint(m, &m.Constraints[i], &reader))
	}
	if least == encoded && (m.Goal == model.Satisfy || len(m.CostSum().Terms) < leastCostTerms) {
		return general
	}
	return least
}

func formOfConstraint(m *structure.Structure, c *model.Constraint, reader *model.LinearReader) form {
	sum := reader.Read(c.Relation)
	if sum != nil && sum.Comparison != model.Unequal && c.IsPlain() {
		return linear
	}
	exact := c.IsPlain()
	switch r := c.Relation.(type) {
	case *model.Linear:
		exact = len(r.Terms) == 1
	case *model.Clause, *model.Conjunction, *model.Member:
		exact = true
	case *model.Element:
		exact = exact && m.SizeOf(r.Result) <= 2
	case *model.Lookup, *model.AllDifferent, *model.Cardinality, *model.CardinalityRanges, *model.Count,
		*model.Inverse, *model.BinPacking, *model.BinCapacities, *model.BinLoads:
	case *model.ValueChain, *model.ValueSequence, *model.Lexicographic: // these mostly break symmetry, and leave the bound alone
	default:
		exact = false
	}
	if exact {
		return encoded
	}
	return general
}
