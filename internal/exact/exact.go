// Package exact turns a rounded solution of homogeneous equations into a rational one near it.
package exact

import (
	"maps"
	"math"
	"math/big"
	"slices"
)

// Term is Coef times the unknown at Index.
type Term struct {
	Coef  *big.Rat
	Index int32
}

// equation says that its terms add up to zero. It has a coefficient of 1 for its pivot, and none for earlier pivots.
type equation struct {
	coefs map[int32]*big.Rat
	pivot int32
}

// Snap changes the point so that each sum is zero, by Gauss's method. Its zeros stay.
// The work counts the words of the numbers made. If it is told to stop, the point is of no use.
func Snap(point []*big.Rat, sums [][]Term, stop func(work int) bool) (work int, done bool) {
	e := eliminator{point: point, uses: make([]int, len(point)), rank: map[int32]int{}}
	for _, sum := range sums {
		for _, t := range sum {
			e.uses[t.Index]++
		}
	}
	shortFirst := slices.SortedStableFunc(slices.Values(sums), func(a, b []Term) int { return len(a) - len(b) })
	for _, sum := range shortFirst {
		if !e.add(sum, stop) {
			return e.work, false
		}
	}
	for _, eq := range slices.Backward(e.equations) {
		e.solve(eq)
		if stop(e.work) {
			return e.work, false
		}
	}
	return e.work, true
}

type eliminator struct {
	point []*big.Rat
	// uses counts, for each unknown, the sums that are still to come.
	uses      []int
	equations []equation
	// rank finds the equation of a pivot.
	rank map[int32]int
	work int
}

func (e *eliminator) add(sum []Term, stop func(work int) bool) bool {
	coefs := map[int32]*big.Rat{}
	for _, t := range sum {
		e.uses[t.Index]--
		if e.point[t.Index].Sign() != 0 {
			e.addTo(coefs, t.Index, t.Coef)
		}
	}
	for earliest := e.earliestIn(coefs); earliest != nil; earliest = e.earliestIn(coefs) {
		factor := new(big.Rat).Neg(coefs[earliest.pivot])
		for i, own := range earliest.coefs {
			e.addTo(coefs, i, new(big.Rat).Mul(factor, own))
		}
		if stop(e.work) {
			return false
		}
	}
	if len(coefs) > 0 {
		e.keep(coefs)
	}
	return true
}

// earliestIn returns the first equation whose pivot a sum has, or nil.
func (e *eliminator) earliestIn(coefs map[int32]*big.Rat) *equation {
	first := len(e.equations)
	for i := range coefs {
		if rank, is := e.rank[i]; is {
			first = min(first, rank)
		}
	}
	if first == len(e.equations) {
		return nil
	}
	return &e.equations[first]
}

func (e *eliminator) addTo(coefs map[int32]*big.Rat, i int32, amount *big.Rat) {
	sum := new(big.Rat).Set(amount)
	if old, has := coefs[i]; has {
		sum.Add(sum, old)
	}
	coefs[i] = sum
	if sum.Sign() == 0 {
		delete(coefs, i)
	}
	e.charge(sum)
}

func (e *eliminator) charge(x *big.Rat) { e.work += 1 + len(x.Num().Bits()) + len(x.Denom().Bits()) }

// keep pivots on a large term, which the correction changes little. Among those, the rarest unknown fills in least.
func (e *eliminator) keep(coefs map[int32]*big.Rat) {
	const threshold = 0.01
	unknowns := slices.Sorted(maps.Keys(coefs))
	sizes := make([]float64, len(unknowns))
	for at, i := range unknowns {
		coef, _ := coefs[i].Float64()
		value, _ := e.point[i].Float64()
		sizes[at] = math.Abs(coef * value)
	}
	largest := slices.Max(sizes)
	pivot := unknowns[max(slices.Index(sizes, largest), 0)]
	for at, i := range unknowns {
		if sizes[at] >= threshold*largest && e.uses[i] < e.uses[pivot] {
			pivot = i
		}
	}
	divisor := new(big.Rat).Set(coefs[pivot])
	for _, coef := range coefs {
		coef.Quo(coef, divisor)
	}
	e.rank[pivot] = len(e.equations)
	e.equations = append(e.equations, equation{coefs, pivot})
}

// solve sets the pivot from the other unknowns.
func (e *eliminator) solve(eq equation) {
	rest := new(big.Rat)
	for _, i := range slices.Sorted(maps.Keys(eq.coefs)) {
		if i != eq.pivot {
			rest.Sub(rest, new(big.Rat).Mul(eq.coefs[i], e.point[i]))
			e.charge(rest)
		}
	}
	e.point[eq.pivot] = rest
}
