package counting

import (
	"math/bits"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// holeWidth is the widest span inside which a taken value is removed at once.
// A wider variable only has its bounds kept off taken values, which needs no literal.
const holeWidth = 1024

// distinct keeps taken values from the other variables, without listing any domain.
type distinct struct {
	kernel.Eager
	xs     []kernel.Int
	except model.IntSet
	// taken is a stack of which only the first count entries survive backtracking.
	// It is hashed by value: buckets and links hold positions in it, from 1.
	taken   []takenValue
	count   kernel.Cell
	buckets []int32
	why     []kernel.Atom
}

type takenValue struct {
	value        int64
	holder, link int32
}

func newDistinct(s *kernel.Store, xs []kernel.Int, except model.IntSet) *distinct {
	return &distinct{xs: xs, except: except, count: s.NewCell(0), buckets: make([]int32, 2<<bits.Len(uint(len(xs))))}
}

func (p *distinct) Attach(w kernel.Watcher) {
	for i, x := range p.xs {
		w.Tagged(int32(i)).OnBounds(x)
	}
}

func (p *distinct) bucket(value int64) *int32 {
	const goldenRatio = 0x9e3779b97f4a7c15
	i, _ := bits.Mul64(uint64(value)*goldenRatio, uint64(len(p.buckets)))
	return &p.buckets[i]
}

// holderOf returns the variable that has taken a value, or -1.
func (p *distinct) holderOf(value int64) int32 {
	for at := *p.bucket(value); at != 0; at = p.taken[at-1].link {
		if t := &p.taken[at-1]; t.value == value {
			return t.holder
		}
	}
	return -1
}

// forgetUndone drops the values that backtracking has freed.
func (p *distinct) forgetUndone(s *kernel.Store) {
	for last := len(p.taken) - 1; last >= int(s.Load(p.count)); last-- {
		*p.bucket(p.taken[last].value) = p.taken[last].link
		p.taken = p.taken[:last]
	}
}

func (p *distinct) Propagate(s *kernel.Store) bool {
	p.forgetUndone(s)
	s.Ticks += int64(len(s.Changes()))
	for _, i := range s.Changes() {
		x := p.xs[i]
		if !p.avoid(s, i, s.Min(x)) || !p.avoid(s, i, s.Max(x)) {
			return false
		}
		if v := s.Min(x); s.Fixed(x) && p.holderOf(v) < 0 && !p.except.Contains(v) && !p.take(s, i) {
			return false
		}
	}
	return true
}

// avoid removes a value from variable i if another has taken it.
func (p *distinct) avoid(s *kernel.Store, i int32, value int64) bool {
	holder := p.holderOf(value)
	if holder < 0 || holder == i {
		return true
	}
	p.why = s.Now().Fixing(p.why[:0], p.xs[holder])
	return s.Remove(p.xs[i], value, p.why...)
}

// note records that a fixed variable has taken its value.
func (p *distinct) note(s *kernel.Store, i int32) {
	value := s.Min(p.xs[i])
	bucket := p.bucket(value)
	p.taken = append(p.taken, takenValue{value, i, *bucket})
	*bucket = int32(len(p.taken))
	s.Save(p.count, int64(len(p.taken)))
}

func (p *distinct) take(s *kernel.Store, i int32) bool {
	value := s.Min(p.xs[i])
	p.note(s, i)
	s.Ticks += int64(len(p.xs) >> 1)
	p.why = s.Now().Fixing(p.why[:0], p.xs[i])
	for j, x := range p.xs {
		lo, hi := s.Min(x), s.Max(x)
		if j != int(i) && (value == lo || value == hi || uint64(hi-lo) < holeWidth) && !s.Remove(x, value, p.why...) {
			return false
		}
	}
	return true
}
