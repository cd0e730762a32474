package scheduling

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// never is the envelope of no task. Adding all lengths leaves it below every time.
const never = -(kernel.Limit + kernel.Limit/2)

// span sums up the tasks under a node. The envelope is the greatest start plus work of the
// tasks from that start on. The second pair is the same with the best single candidate added.
type span struct{ work, envelope, workWith, envelopeWith int64 }

var vacant = span{0, never, 0, never}

func member(start, work int64) span    { return span{work, start + work, work, start + work} }
func candidate(start, work int64) span { return span{0, never, work, start + work} }

// envelopeTree is Vilím's Θ-Λ tree, over leaves in order of earliest start. Node 1 is the root.
type envelopeTree []span

// reset leaves room for n leaves, all vacant.
func (t *envelopeTree) reset(n int) {
	size := 2 << bits.Len(uint(max(n, 1)-1))
	*t = slices.Grow((*t)[:0], size)[:size]
	for i := range *t {
		(*t)[i] = vacant
	}
}

func (t envelopeTree) leaves() int { return len(t) / 2 }

func (t envelopeTree) set(leaf int, value span) {
	n := t.leaves() + leaf
	for t[n] = value; n > 1; {
		n >>= 1
		t.join(n)
	}
}

// joinAll follows leaves that were written directly.
func (t envelopeTree) joinAll() {
	for n := t.leaves() - 1; n > 0; n-- {
		t.join(n)
	}
}

func (t envelopeTree) join(n int) {
	l, r := &t[2*n], &t[2*n+1]
	t[n] = span{
		l.work + r.work,
		max(r.envelope, l.envelope+r.work),
		max(l.workWith+r.work, l.work+r.workWith),
		max(r.envelopeWith, l.envelope+r.workWith, l.envelopeWith+r.work),
	}
}

// critical returns the last leaf from which the envelope of node n is reached.
func (t envelopeTree) critical(n int) int {
	for n < t.leaves() {
		if n *= 2; t[n/2].envelope == t[n+1].envelope {
			n++
		}
	}
	return n - t.leaves()
}

// criticalWith returns the first leaf and the candidate of the root's envelopeWith,
// which must exceed its envelope.
func (t envelopeTree) criticalWith() (first, chosen int) {
	n := 1
	for n < t.leaves() {
		switch l, r := 2*n, 2*n+1; t[n].envelopeWith {
		case t[r].envelopeWith:
			n = r
		case t[l].envelope + t[r].workWith:
			return t.critical(l), t.heaviest(r)
		default:
			n = l
		}
	}
	return n - t.leaves(), n - t.leaves()
}

// heaviest returns the candidate with the most work under node n.
func (t envelopeTree) heaviest(n int) int {
	for n < t.leaves() {
		if n *= 2; t[n/2].workWith != t[n].workWith+t[n+1].work {
			n++
		}
	}
	return n - t.leaves()
}

// timed is a task or a leaf with the time that it is sorted by.
type timed struct {
	time  int64
	index int32
}

func sortByTime(s *kernel.Store, list []timed) {
	slices.SortFunc(list, func(a, b timed) int { return cmp.Compare(a.time, b.time) })
	// This also pays for the pass over an envelope tree that follows a sort.
	s.Ticks += int64(len(list) * bits.Len(uint(len(list))))
}
