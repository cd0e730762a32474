package builtin

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

const (
	// fewResults is the most values of a product that are factored.
	fewResults = 32
	// factorTicks is about what it takes to factor a number.
	factorTicks = 1 << 12
)

// divisors keeps the bounds of a product's factors on divisors of its result. Bounds alone would take as
// many steps as the square root of that, so it factors a result once they have taken some with it.
type divisors struct {
	results kernel.Range
	runs    int64
	list    []int64
}

// patience is the number of runs on the same results after which they are factored.
func (d *divisors) patience() int64 {
	if kernel.Checked {
		return 1
	}
	return 256 * (d.results.Max - d.results.Min + 1)
}

// filter is for a positive z with few values.
func (d *divisors) filter(s *kernel.Store, x, y, z kernel.Int) bool {
	if results := (kernel.Range{Min: s.Min(z), Max: s.Max(z)}); results != d.results {
		*d = divisors{results: results, list: d.list[:0]}
	}
	d.runs++
	if d.runs < d.patience() {
		return true
	}
	if len(d.list) == 0 {
		for n := d.results.Min; n <= d.results.Max; n++ {
			d.list = arith.AppendDivisors(d.list, n)
			s.Ticks += factorTicks
		}
		slices.Sort(d.list)
	}
	return d.round(s, x, z) && d.round(s, y, z)
}

// round lifts the lower bound of a factor. The upper one follows from that of the other.
func (d *divisors) round(s *kernel.Store, x, z kernel.Int) bool {
	at, found := slices.BinarySearch(d.list, s.Min(x))
	if found || at == 0 || at == len(d.list) {
		return true
	}
	return s.Imply(x.AtLeast(d.list[at]), x.AtLeast(d.list[at-1]+1), z.AtLeast(d.results.Min), z.AtMost(d.results.Max))
}
