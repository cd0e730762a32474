package search

import (
	"slices"
	"strings"
)

// likeness is the share of their traits that two instances of one model have in common, at least.
const likeness = 0.7

// Alike reports whether two lists of Traits seem to be of one model.
func Alike(a, b []string) bool {
	a, b = fullyReified(a), fullyReified(b)
	union := len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))))
	return float64(len(a)+len(b)-union) >= likeness*float64(union)
}

// fullyReified hides whether a reification is half or full, which differs among releases and among versions of MiniZinc.
func fullyReified(traits []string) []string {
	full := make([]string, len(traits))
	for i, trait := range traits {
		full[i] = trait
		if !strings.HasPrefix(trait, "output ") {
			full[i] = strings.Replace(trait, "_imp", "_reif", 1)
		}
	}
	slices.Sort(full)
	return slices.Compact(full)
}
