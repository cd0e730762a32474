package lattice

import (
	"math/big"
	"slices"
)

// longBits is the length of a number from which it pays to shorten the basis between two equations.
const longBits = 128

// solveEquations rounds each range to the values that its row can take, and gives up a dimension
// for each that has only one. It reports false if a range is empty.
func (s *Solver) solveEquations(p *space) bool {
	for again := true; again; {
		again = false
		for i := range p.ranges {
			stride := s.stride(p, i)
			if stride.Sign() == 0 {
				if !within(&p.origin[i], p.ranges[i]) {
					return false
				}
				continue
			}
			p.round(i, stride)
			lo, hi := p.ranges[i][lower], p.ranges[i][upper]
			switch {
			case lo == nil || hi == nil:
			case lo.Cmp(hi) > 0:
				return false
			case lo.Cmp(hi) == 0:
				s.eliminate(p, i)
				s.curb(p)
				again = true
			}
		}
	}
	return true
}

// curb reduces a basis whose numbers have grown long, as each elimination may double their digits.
func (s *Solver) curb(p *space) {
	longest := func() (bits int) {
		for row := range p.ranges {
			bits = max(bits, p.longestEntry(row))
		}
		return bits
	}
	s.Ticks += int64(len(p.ranges) * len(p.basis) >> 2)
	if longest() > longBits+2*p.curbedBits {
		s.reduce(p)
		p.curbedBits = longest()
	}
}

// stride returns the distance between the values of a row, or 0 if it has only one.
func (s *Solver) stride(p *space, row int) *big.Int {
	stride := new(big.Int)
	for _, vector := range p.basis {
		switch entry := &vector[row]; {
		case entry.Sign() == 0:
		case entry.BitLen() == 1 || stride.BitLen() == 1:
			return stride.SetInt64(1)
		default:
			s.Ticks += int64(8 + entry.BitLen())
			stride.GCD(nil, nil, stride, entry)
		}
	}
	return stride
}

func (p *space) round(row int, stride *big.Int) {
	if stride.BitLen() == 1 {
		return
	}
	ends := &p.ranges[row]
	if lo := ends[lower]; lo != nil {
		gap := new(big.Int).Sub(&p.origin[row], lo)
		ends[lower] = gap.Add(lo, gap.Mod(gap, stride))
	}
	if hi := ends[upper]; hi != nil {
		gap := new(big.Int).Sub(hi, &p.origin[row])
		ends[upper] = gap.Sub(hi, gap.Mod(gap, stride))
	}
}

// eliminate runs Euclid's algorithm on the basis until one vector alone moves a row, and spends
// that on taking the row to its only value.
func (s *Solver) eliminate(p *space, row int) {
	var factor big.Int
	for {
		least, moving := -1, 0
		for j, vector := range p.basis {
			if vector[row].Sign() == 0 {
				continue
			}
			moving++
			if least < 0 || vector[row].CmpAbs(&p.basis[least][row]) < 0 {
				least = j
			}
		}
		pivot := p.basis[least]
		if moving == 1 {
			factor.Sub(p.ranges[row][lower], &p.origin[row])
			s.addMultiple(p.origin, factor.Quo(&factor, &pivot[row]), pivot)
			p.basis = slices.Delete(p.basis, least, least+1)
			return
		}
		for j, vector := range p.basis {
			if j != least && vector[row].Sign() != 0 {
				factor.Quo(&vector[row], &pivot[row])
				s.addMultiple(vector, factor.Neg(&factor), pivot)
			}
		}
	}
}
