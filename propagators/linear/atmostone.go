package linear

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// pairwise is the most literals for which binary clauses beat a propagator.
const pairwise = 6

// AtMostOne posts that no two of the literals are true.
func (y *System) AtMostOne(lits []kernel.Lit) {
	lits = slices.DeleteFunc(slices.Clone(lits), y.store.IsFalse)
	y.Record.addAtMostOne(lits)
	if len(lits) > pairwise {
		y.store.Post(&atMostOne{lits: lits}, kernel.Fast)
		return
	}
	for i, a := range lits {
		for _, b := range lits[:i] {
			y.store.AddClause(a.Not(), b.Not())
		}
	}
}

// ExactlyOne posts that one of the literals is true and the others are false.
func (y *System) ExactlyOne(lits []kernel.Lit) {
	y.AtMostOne(lits)
	y.store.AddClause(lits...)
}

// atMostOne acts as the binary clauses would, in linear space.
type atMostOne struct {
	kernel.Eager
	lits []kernel.Lit
}

func (p *atMostOne) Attach(w kernel.Watcher) {
	for i, l := range p.lits {
		w.Tagged(int32(i)).OnTrue(l)
	}
}

func (p *atMostOne) Propagate(s *kernel.Store) bool {
	for _, tag := range s.Changes() {
		chosen := p.lits[tag]
		if !s.IsTrue(chosen) {
			continue
		}
		s.Ticks += int64(len(p.lits) >> 2)
		for i, l := range p.lits {
			if !s.IsFalse(l) && i != int(tag) && !s.ImplyLit(l.Not(), chosen) {
				return false
			}
		}
	}
	return true
}
