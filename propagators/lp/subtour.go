package lp

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

type arc struct {
	from, to int32
	lit      literal
}

// tour is a circuit or a subcircuit. A node that is left out has its loop.
type tour struct {
	arcs  []arc
	loops []literal // by node, or none
	// Scratch of a round: the arcs with a value, and the set that each node is in.
	support []arc
	sets    []int32
}

// Tour implements post.Rows.
func (b *builder) Tour(next []kernel.Int, first int64) {
	t := tour{loops: make([]literal, len(next)), sets: make([]int32, len(next))}
	for i, x := range next {
		t.loops[i] = none
		values, lits := b.store.ValueLits(x)
		for k, v := range values {
			a := arc{int32(i), int32(v - first), b.signedColumn(lits[k])}
			t.arcs = append(t.arcs, a)
			if a.from == a.to {
				t.loops[i] = a.lit
			}
		}
		b.entries += len(values)
	}
	b.tours = append(b.tours, t)
}

// separateSubtours joins the nodes along arcs of falling value, and tries each set on the way.
func (r *Relaxation) separateSubtours(t *tour) {
	t.support = t.support[:0]
	for _, a := range t.arcs {
		if r.valueOf(a.lit) > integral {
			t.support = append(t.support, a)
		}
	}
	slices.SortStableFunc(t.support, func(a, b arc) int { return cmp.Compare(r.valueOf(b.lit), r.valueOf(a.lit)) })
	for i := range t.sets {
		t.sets[i] = int32(i)
	}
	for _, a := range t.support {
		set, joined := t.sets[a.from], t.sets[a.to]
		if set == joined {
			continue
		}
		for i, own := range t.sets {
			if own == joined {
				t.sets[i] = set
			}
		}
		r.cutSubtour(t, set)
	}
	r.store.Ticks += int64(len(t.arcs)>>2 + len(t.sets)*len(t.support)>>1)
}

// cutSubtour proposes that an arc leaves a set unless a chosen node on either side is left out.
// It counts the arcs within the smaller side, which are fewer.
func (r *Relaxation) cutSubtour(t *tour, set int32) {
	side := func(node int32) int {
		if t.sets[node] == set {
			return 0
		}
		return 1
	}
	var sizes [2]int64
	loops, skipped := [2]literal{none, none}, [2]float64{2, 2}
	for node, loop := range t.loops {
		k, value := side(int32(node)), 0.0
		sizes[k]++
		if loop != none {
			value = r.valueOf(loop)
		}
		if value < skipped[k] {
			loops[k], skipped[k] = loop, value
		}
	}
	leaving := skipped[0] + skipped[1]
	for _, a := range t.support {
		if side(a.from) < side(a.to) {
			leaving += r.valueOf(a.lit)
		}
	}
	if sizes[1] == 0 || leaving > 0.98 {
		return
	}
	smaller := slices.Index(sizes[:], min(sizes[0], sizes[1]))
	r.draft.bound = sizes[smaller] - 1
	for _, a := range t.arcs {
		if side(a.from) == smaller && side(a.to) == smaller {
			r.writeLiteral(a.lit, 1)
		}
	}
	for _, loop := range loops {
		if loop != none {
			r.writeLiteral(loop, -1)
		}
	}
	r.store.Ticks += int64(len(t.arcs) >> 2)
	r.candidates = r.propose(r.candidates)
}
