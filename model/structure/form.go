package structure

import "github.com/seapearl/seapearl-go/model"

// Form says how much of a model its LP misses.
type Form uint8

// The forms.
const (
	General Form = iota
	// Encoded is an integer program but for choices that are integers, where one would have a Boolean for each value.
	Encoded
	// Linear is an integer program, of which the LP misses nothing but that it is one.
	Linear
)

// leastCostTerms is the fewest terms of a cost that the LP of an encoded program is likely to bound well.
const leastCostTerms = 10

func (s *Structure) findForm() Form {
	var reader model.LinearReader
	least := Linear
	for i := 0; i < len(s.Constraints) && least > General; i++ {
		least = min(least, s.formOf(&s.Constraints[i], &reader))
	}
	if least == Encoded && (s.Goal == model.Satisfy || len(s.CostSum().Terms) < leastCostTerms) {
		return General
	}
	return least
}

func (s *Structure) formOf(c *model.Constraint, reader *model.LinearReader) Form {
	sum := reader.Read(c.Relation)
	if sum != nil && sum.Comparison != model.Unequal && c.IsPlain() {
		return Linear
	}
	exact := c.IsPlain()
	switch r := c.Relation.(type) {
	case *model.Linear:
		exact = len(r.Terms) == 1
	case *model.Clause, *model.Conjunction, *model.Member:
		exact = true
	case *model.Element:
		exact = exact && s.SizeOf(r.Result) <= 2
	case *model.Lookup, *model.AllDifferent, *model.Cardinality, *model.CardinalityRanges, *model.Count,
		*model.Inverse, *model.BinPacking, *model.BinCapacities, *model.BinLoads:
	case *model.ValueChain, *model.ValueSequence, *model.Lexicographic: // these mostly break symmetry, and leave the bound alone
	default:
		exact = false
	}
	if exact {
		return Encoded
	}
	return General
}
