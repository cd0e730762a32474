package continuous

import (
	"math"
	"slices"
)

// The pool holds at most poolPerEntry entries for each of the model's, and sparePool more.
const (
	poolPerEntry = 4
	sparePool    = 20_000
	// A cut leaves the LP after so many looks in a row at which it was slack.
	oldAge = 3
)

// retire moves the cuts that have been slack for so many looks from the LP to the pool.
func (p *Program) retire(age int32) {
	for i := p.modelRows; i < p.lasting; i++ {
		r := &p.rows[i]
		r.age++
		if p.lp.Binds(int32(i)) {
			r.age = 0
		}
		if r.age >= age {
			p.pool = append(p.pool, *r)
			p.pooled += len(r.entries)
		}
	}
	p.removeRows(func(i int) bool { return i >= p.modelRows && p.rows[i].age >= age })
	p.lasting = len(p.rows)
	old := 0
	for ; p.pooled > poolPerEntry*p.entries+sparePool; old++ {
		p.pooled -= len(p.pool[old].entries)
	}
	p.pool = slices.Delete(p.pool, 0, old)
}

// recall proposes the cuts of the pool that the solution violates.
func (p *Program) recall() {
	p.store.Ticks += int64(p.pooled) / 4
	p.pool = slices.DeleteFunc(p.pool, func(r row) bool {
		var activity, squares float64
		for _, e := range r.entries {
			activity += e.Value * p.values[e.Index]
			squares += e.Value * e.Value
		}
		norm := math.Sqrt(squares)
		depth := (activity - r.within.Max) / norm
		if depth <= leastDepth {
			return false
		}
		r.age = 0
		p.pooled -= len(r.entries)
		p.cuts = append(p.cuts, cut{r, depth, norm})
		return true
	})
}

func (p *Program) removeRows(doomed func(i int) bool) {
	marks := make([]bool, len(p.rows))
	kept := p.rows[:0]
	for i := range marks {
		marks[i] = doomed(i)
		if !marks[i] {
			kept = append(kept, p.rows[i])
		}
	}
	if len(kept) < len(marks) {
		p.rows = kept
		p.lp.RemoveRows(marks)
		p.solved = false
	}
}
