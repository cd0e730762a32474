package lattice

import "math/big"

// openBits is how many bits wider than any other an open range counts.
const openBits = 12

// reduction is the LLL algorithm in integers, in de Weger's form. Lengths measure each row
// against the width of its range, so that the polyhedron is about round.
type reduction struct {
	*Solver
	basis  [][]big.Int
	shifts []uint // by row, the logarithm of its weight in a scalar product
	// volumes[j] is the Gram determinant of the first j vectors, and shares[k][j] is volumes[j+1]
	// times the Gram-Schmidt coefficient of vector k on vector j.
	volumes []big.Int
	shares  [][]big.Int
	known   int // the vectors for which those are computed
}

// reduce changes the basis to one of short, nearly orthogonal vectors. It may stop at any time.
func (s *Solver) reduce(p *space) {
	n := len(p.basis)
	r := &reduction{Solver: s, basis: p.basis, shifts: p.shifts(), volumes: make([]big.Int, n+1), shares: make([][]big.Int, n)}
	r.volumes[0].SetInt64(1)
	for k := 1; k < n && !s.Spent(); {
		for r.known <= k {
			r.orthogonalize()
		}
		r.shorten(k, k-1)
		if r.swap(k) {
			k = max(k-1, 1)
			continue
		}
		for j := k - 2; j >= 0; j-- {
			r.shorten(k, j)
		}
		k++
	}
}

func (p *space) shifts() []uint {
	const open = -1
	var width big.Int
	bits, most := make([]int, len(p.ranges)), 0
	for i, ends := range p.ranges {
		bits[i] = open
		if ends[lower] != nil && ends[upper] != nil {
			bits[i] = width.Sub(ends[upper], ends[lower]).BitLen()
		}
		most = max(most, bits[i])
	}
	widest := most
	for i := range bits {
		if bits[i] == open {
			widest = max(widest, max(most, p.longestEntry(i))+openBits)
		}
	}
	shifts := make([]uint, len(bits))
	for i, own := range bits {
		if own != open {
			shifts[i] = uint(2 * (widest - own))
		}
	}
	return shifts
}

func (p *space) longestEntry(row int) (bits int) {
	for _, vector := range p.basis {
		bits = max(bits, vector[row].BitLen())
	}
	return bits
}

// orthogonalize takes in the next vector.
func (r *reduction) orthogonalize() {
	k := r.known
	r.known++
	r.shares[k] = make([]big.Int, k)
	for j := range k + 1 {
		u := &r.volumes[k+1]
		if j < k {
			u = &r.shares[k][j]
		}
		for i, shift := range r.shifts {
			term := r.mul(&r.basis[k][i], &r.basis[j][i])
			u.Add(u, term.Lsh(term, shift))
		}
		for i := range j {
			u.Set(r.mul(u, &r.volumes[i+1]))
			u.Sub(u, r.mul(&r.shares[k][i], &r.shares[j][i]))
			u.Quo(u, &r.volumes[i])
		}
	}
}

// shorten takes from vector k the nearest multiple of vector j.
func (r *reduction) shorten(k, j int) {
	share, volume := &r.shares[k][j], &r.volumes[j+1]
	var factor big.Int
	factor.Add(share, factor.Rsh(volume, 1))
	if factor.Div(&factor, volume).Sign() == 0 {
		return
	}
	factor.Neg(&factor)
	r.addMultiple(r.basis[k], &factor, r.basis[j])
	r.addMultiple(r.shares[k], &factor, r.shares[j])
	share.Add(share, r.mul(&factor, volume))
}

// swap exchanges vector k with the one before, if that takes an eighth off the volume between them.
func (r *reduction) swap(k int) bool {
	share := &r.shares[k][k-1]
	var volume, enough, old big.Int
	volume.Set(r.mul(&r.volumes[k-1], &r.volumes[k+1]))
	volume.Add(&volume, r.mul(share, share))
	volume.Quo(&volume, &r.volumes[k])
	if enough.Sub(&r.volumes[k], enough.Rsh(&r.volumes[k], 3)); volume.Cmp(&enough) >= 0 {
		return false
	}
	r.basis[k], r.basis[k-1] = r.basis[k-1], r.basis[k]
	for j := range k - 1 {
		r.shares[k][j], r.shares[k-1][j] = r.shares[k-1][j], r.shares[k][j]
	}
	for i := k + 1; i < r.known; i++ {
		before, at := &r.shares[i][k-1], &r.shares[i][k]
		old.Set(at)
		at.Set(r.mul(&r.volumes[k+1], before))
		at.Sub(at, r.mul(share, &old))
		at.Quo(at, &r.volumes[k])
		before.Set(r.mul(&volume, &old))
		before.Add(before, r.mul(share, at))
		before.Quo(before, &r.volumes[k+1])
	}
	r.volumes[k].Set(&volume)
	return true
}
