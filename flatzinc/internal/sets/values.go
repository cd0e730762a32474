package sets

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

func unite(a, b model.IntSet) model.IntSet { return model.Union(slices.Concat(a, b)) }

func complement(values model.IntSet) model.IntSet {
	var others model.IntSet
	from := int64(-model.Infinity)
	for _, r := range values {
		others = others.Extend(from, r.Min-1)
		if r.Max == model.Infinity {
			return others
		}
		from = r.Max + 1
	}
	return others.Extend(from, model.Infinity)
}

func without(a, b model.IntSet) model.IntSet { return a.Intersect(complement(b)) }

// lowest returns at most so many of the values, from the least on. They must be bounded.
func lowest(values model.IntSet, count int64) model.IntSet {
	var kept model.IntSet
	for _, r := range values {
		if count > 0 {
			kept = kept.Extend(r.Min, min(r.Max, r.Min+count-1))
			count -= r.Max - r.Min + 1
		}
	}
	return kept
}
