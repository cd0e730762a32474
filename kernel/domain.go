package kernel

import (
	"math"
	"sort"
)

// Range is the integers from Min to Max. An end beyond ±Limit means no bound.
type Range struct{ Min, Max int64 }

// domain is what an integer has besides its bounds. Both bounds are always values of it.
type domain struct {
	marks []mark // the literals made so far, by ascending value
	// pieces are the initial ranges, or nil if there was just one.
	pieces []piece
	last   int64 // the value it was last fixed to
	// holes counts the false equality literals between the bounds; 0 until there is one.
	holes         Cell
	onFix, onHole int32 // index Store.listeners
	unbounded     bool
}

type piece struct {
	Range
	before uint64 // values in earlier pieces
}

// NewInt returns a variable over non-empty ascending ranges with gaps between them.
// Its cost does not depend on their width. A variable without values refutes the store.
func (s *Store) NewInt(ranges ...Range) Int {
	if len(ranges) == 0 || ranges[0].Min > Limit || ranges[len(ranges)-1].Max < -Limit {
		s.limitUsed = s.limitUsed || len(ranges) > 0
		s.AddClause()
		return Const(0)
	}
	declaredLo, declaredHi := ranges[0].Min, ranges[len(ranges)-1].Max
	lo, hi := max(declaredLo, -Limit), min(declaredHi, Limit)
	if -MaxOffset < lo && hi < MaxOffset {
		switch hi {
		case lo:
			return Const(lo)
		case lo + 1:
			return s.NewBool().Int().Plus(lo)
		}
	}
	d := domain{last: lo, unbounded: lo != declaredLo || hi != declaredHi}
	if lo != declaredLo {
		d.last = min(0, hi)
	}
	if len(ranges) > 1 {
		d.pieces = make([]piece, len(ranges))
		var count uint64
		for i, r := range ranges {
			r = Range{max(r.Min, lo), min(r.Max, hi)}
			d.pieces[i] = piece{r, count}
			count += uint64(r.Max-r.Min) + 1
		}
	}
	s.anyUnbounded = s.anyUnbounded || d.unbounded
	v := s.newVar(integer, lo, hi, origin{of: Var(len(s.nodes)), domain: int32(len(s.domains))})
	s.domains = push(s.domains, d)
	s.primaries = push(s.primaries, v)
	return v.Int()
}

func (s *Store) domainOf(v Var) *domain { return &s.domains[s.origins[v>>1].domain] }

// pieceFrom returns the first piece that ends at or after value, which must exist.
func (d *domain) pieceFrom(value int64) int {
	lo, hi := 0, len(d.pieces)-1
	for lo < hi {
		if mid := (lo + hi) >> 1; d.pieces[mid].Max < value {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// roundUp returns the least initial value of v from k on. k must be within the initial bounds.
func (d *domain) roundUp(v Var, k int64) int64 {
	if d.pieces == nil {
		return k
	}
	if v&1 == 0 {
		return max(k, d.pieces[d.pieceFrom(k)].Min)
	}
	if i := d.pieceFrom(-k); d.pieces[i].Min > -k {
		return -d.pieces[i-1].Max
	}
	return k
}

// weakest returns the least bound that says the same of v as v >= k.
func (d *domain) weakest(v Var, k int64) int64 { return 1 - d.roundUp(v.Neg(), 1-k) }

// rank counts the initial values below value, up to a constant.
func (d *domain) rank(value int64) uint64 {
	if d.pieces == nil {
		return uint64(value)
	}
	p := d.pieces[d.pieceFrom(value)]
	return p.before + uint64(value-p.Min)
}

// unsigned turns a value of v into the value of its positive form, and back.
func unsigned(v Var, value int64) int64 {
	if v&1 != 0 {
		return -value
	}
	return value
}

// Size counts the values of x, saturating at math.MaxInt64.
func (s *Store) Size(x Int) int64 {
	v := x.Var.Positive()
	lo, hi := s.nodes[v].min, -s.nodes[v^1].min
	if lo >= hi-1 {
		return hi - lo + 1
	}
	d := s.domainOf(v)
	return int64(min(d.rank(hi)-d.rank(lo)+1-uint64(s.Load(d.holes)), math.MaxInt64))
}

// Contains reports whether value is still in the domain of x.
func (s *Store) Contains(x Int, value int64) bool {
	lo, hi := s.Min(x), s.Max(x)
	if value <= lo || value >= hi {
		return value == lo || value == hi
	}
	k := value - x.Offset
	d := s.domainOf(x.Var)
	return d.roundUp(x.Var, k) == k && !s.IsFalse(d.equalsAt(unsigned(x.Var, k)))
}

// Next returns the least value of x above value, which must be below Max(x).
// For the greatest value below v, use -Next(x.Neg(), -v).
func (s *Store) Next(x Int, value int64) int64 {
	if lo := s.Min(x); value < lo {
		return lo
	}
	if s.IsBool(x.Var) {
		return value + 1
	}
	return s.skipHoles(s.domainOf(x.Var), x.Var, value-x.Offset+1) + x.Offset
}

// skipHoles returns the least value of v from k on that is not ruled out.
func (s *Store) skipHoles(d *domain, v Var, k int64) int64 {
	for {
		k = d.roundUp(v, k)
		if !s.IsFalse(d.equalsAt(unsigned(v, k))) {
			return k
		}
		k++
	}
}

// Nth returns the value of x that has n smaller ones, for n < Size(x).
func (s *Store) Nth(x Int, n int64) int64 {
	if s.IsBool(x.Var) {
		return s.Min(x) + n
	}
	if x.Var&1 != 0 {
		return -s.Nth(x.Neg(), s.Size(x)-1-n)
	}
	d, lo := s.domainOf(x.Var), s.Low(x.Var)
	rank := d.rank(lo) + uint64(n)
	if s.Load(d.holes) > 0 {
		for _, m := range d.marks[d.find(lo):] {
			if m.value > d.valueAt(rank) {
				break
			}
			if s.IsFalse(m.equals) {
				rank++
			}
		}
	}
	return d.valueAt(rank) + x.Offset
}

func (d *domain) valueAt(rank uint64) int64 {
	if d.pieces == nil {
		return int64(rank)
	}
	p := d.pieces[sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].before > rank })-1]
	return p.Min + int64(rank-p.before)
}

// Values appends the values of x in ascending order.
func (s *Store) Values(values []int64, x Int) []int64 {
	v, hi := s.Min(x), s.Max(x)
	for ; v < hi; v = s.Next(x, v) {
		values = append(values, v)
	}
	return append(values, hi)
}

// RunEnd returns the last of the consecutive values with which the domain of x starts.
func (s *Store) RunEnd(x Int) int64 {
	lo := s.Min(x)
	size := int(s.Size(x))
	return lo + int64(sort.Search(size, func(n int) bool { return s.Nth(x, int64(n)) != lo+int64(n) })) - 1
}
