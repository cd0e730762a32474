package search

import (
	"slices"
)

// likeness is the share of their traits that two instances of one model have in common, at least.
const likeness = 0.7

// Alike reports whether two lists of Traits seem to be of one model.
func Alike(a, b []string) bool {
	union := len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))))
	return float64(len(a)+len(b)-union) >= likeness*float64(union)
}
