// Package counting posts the constraints that limit how often values are taken.
package counting

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns those of the family.
func Rules() []post.Entry {
	return []post.Entry{
		allDifferentRule.Entry(), cardinalityRule.Entry(), cardinalityRangesRule.Entry(), countRule.Entry(),
		inverseRule.Entry(), valueCountRule.Entry(), occursRule.Entry(),
	}
}

// Domains are listed up to maxListed values in all, or maxListedByChoice where a propagator can
// do without, as long as they average no more than shortDomain values or twice the number of variables.
const (
	maxListed         = 1 << 20
	maxListedByChoice = 1 << 18
	shortDomain       = 128
)

func listable(s *kernel.Store, xs []kernel.Int, limit int64) bool {
	var total int64
	for _, x := range xs {
		total = arith.Add(total, s.Size(x))
	}
	n := int64(len(xs))
	return total <= min(n*max(2*n, shortDomain), max(limit, 16*n))
}

// allValues returns, in ascending order, the values that any of the variables has.
func allValues(s *kernel.Store, xs []kernel.Int) []int64 {
	var values []int64
	for _, x := range xs {
		values = s.Values(values, x)
	}
	return sortedSet(values)
}

func sortedSet(values []int64) []int64 {
	slices.Sort(values)
	return slices.Compact(values)
}

// takers returns, for each of the ascending values, the literals that a variable takes it.
// It walks the shorter of each domain and the values.
func takers(s *kernel.Store, xs []kernel.Int, values []int64) [][]kernel.Lit {
	columns := make([][]kernel.Lit, len(values))
	for _, x := range xs {
		own := values
		if s.Size(x) <= int64(len(values)) {
			own, _ = s.ValueLits(x)
		}
		for _, v := range own {
			if k, found := slices.BinarySearch(values, v); found && s.Contains(x, v) {
				columns[k] = append(columns[k], s.Equals(x, v))
			}
		}
	}
	return columns
}
