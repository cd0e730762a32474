// Package lattice finds an integer point of a polyhedron of few dimensions, or proves that there is
// none, in exact arithmetic. Its time depends on the digits of the numbers, not on their size.
//
// The method is that of Lenstra, "Integer programming with a fixed number of variables" (1983):
// solve the equations, reduce the basis until its last coordinate is one in which the polyhedron
// is flat, and try the few values of that.
package lattice

import (
	"math/big"
	"slices"
)

// Verdict is what a search has found out.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota
	Feasible
	Infeasible
)

// The sides of a range.
const (
	lower = 0
	upper = 1
)

// Row keeps the sum of Coefs times the variables within Range, whose open ends are nil.
type Row struct {
	Coefs []big.Int
	Range [2]*big.Int
}

// Solver counts work in ticks, and gives up at a limit.
type Solver struct {
	Ticks, Limit int64
	// Stopped, if set, also makes it give up.
	Stopped func() bool
	product big.Int
}

// Spent reports whether the solver has given up.
func (s *Solver) Spent() bool { return s.Ticks >= s.Limit || s.Stopped != nil && s.Stopped() }

// mul returns a product that lasts until the next.
func (s *Solver) mul(a, b *big.Int) *big.Int {
	s.Ticks += 2 + int64(len(a.Bits())*len(b.Bits()))>>2
	return s.product.Mul(a, b)
}

// addMultiple adds factor times one vector to another.
func (s *Solver) addMultiple(to []big.Int, factor *big.Int, from []big.Int) {
	for i := range from {
		if from[i].Sign() != 0 {
			to[i].Add(&to[i], s.mul(factor, &from[i]))
		}
	}
}

// space says that the rows' values are origin plus an integer combination of the basis, and lie within
// their ranges. The first rows are the variables, so the basis is independent. An end of a range is never
// changed in place.
type space struct {
	origin []big.Int
	basis  [][]big.Int
	ranges [][2]*big.Int
	// curbedBits is the length of the longest entry after the last curb.
	curbedBits int
}

// Solve looks for integers within bounds that satisfy the rows.
func (s *Solver) Solve(bounds [][2]*big.Int, rows []Row) (Verdict, []big.Int) {
	n, m := len(bounds), len(bounds)+len(rows)
	p := &space{origin: make([]big.Int, m), basis: make([][]big.Int, n), ranges: slices.Clone(bounds)}
	for _, row := range rows {
		p.ranges = append(p.ranges, row.Range)
	}
	for j := range p.basis {
		p.basis[j] = make([]big.Int, m)
		p.basis[j][j].SetInt64(1)
		for i, row := range rows {
			p.basis[j][n+i].Set(&row.Coefs[j])
		}
	}
	s.Ticks += int64(n * m)
	verdict, values := s.search(p)
	if verdict == Feasible {
		values = values[:n]
	}
	return verdict, values
}

func (s *Solver) clone(p *space) *space {
	s.Ticks += int64(4 * len(p.origin) * (1 + len(p.basis)))
	q := &space{origin: cloneVector(p.origin), ranges: slices.Clone(p.ranges), curbedBits: p.curbedBits}
	for _, vector := range p.basis {
		q.basis = append(q.basis, cloneVector(vector))
	}
	return q
}

func cloneVector(vector []big.Int) []big.Int {
	clone := make([]big.Int, len(vector))
	for i := range vector {
		clone[i].Set(&vector[i])
	}
	return clone
}

// search returns the values of the rows at an integer point.
func (s *Solver) search(p *space) (Verdict, []big.Int) {
	if !s.solveEquations(p) {
		return Infeasible, nil
	}
	if len(p.basis) == 0 {
		return Feasible, p.origin
	}
	t := s.newTableau(p)
	if verdict := t.satisfy(); verdict != Feasible {
		return verdict, nil
	}
	ranges := slices.Clone(p.ranges)
	for i := range ranges {
		if values := t.integerPoint(); values != nil {
			return Feasible, values
		}
		ranges[i] = t.rangeOf(i)
	}
	p.ranges = ranges
	if !s.solveEquations(p) {
		return Infeasible, nil
	}
	if len(p.basis) == 0 {
		return Feasible, p.origin
	}
	s.reduce(p)
	return s.slice(p)
}

// endlessTries is how many values of a coordinate without a bound are tried.
const endlessTries = 4

// slice tries the values of the last coordinate, from the middle outwards.
func (s *Solver) slice(p *space) (Verdict, []big.Int) {
	t := s.newTableau(p)
	if verdict := t.satisfy(); verdict != Feasible {
		return verdict, nil
	}
	last := len(p.basis) - 1
	ends := t.rangeOf(len(p.origin) + last)
	endless := ends[lower] == nil || ends[upper] == nil
	value := middle(ends)
	result := Infeasible
	for step, outside := int64(1), 0; outside < 2; step++ {
		if s.Spent() || endless && step > endlessTries {
			return Unknown, nil
		}
		outside++
		if within(value, ends) {
			outside = 0
			q := s.clone(p)
			s.addMultiple(q.origin, value, q.basis[last])
			q.basis = q.basis[:last]
			switch verdict, values := s.search(q); verdict {
			case Feasible:
				return Feasible, values
			case Unknown:
				result = Unknown
			}
		}
		value.Add(value, big.NewInt(step*(step%2*2-1)))
	}
	return result, nil
}

// middle returns that of a range, or a value far inside one that is open.
func middle(ends [2]*big.Int) *big.Int {
	const far = 1 << 10
	value := new(big.Int)
	switch lo, hi := ends[lower], ends[upper]; {
	case lo != nil && hi != nil:
		value.Rsh(value.Add(lo, hi), 1)
	case lo != nil:
		value.Add(lo, big.NewInt(far))
	case hi != nil:
		value.Sub(hi, big.NewInt(far))
	}
	return value
}

func within(value *big.Int, ends [2]*big.Int) bool {
	return (ends[lower] == nil || value.Cmp(ends[lower]) >= 0) && (ends[upper] == nil || value.Cmp(ends[upper]) <= 0)
}
