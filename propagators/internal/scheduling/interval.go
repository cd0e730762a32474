package scheduling

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Interval is the times from Start up to, but without, End.
type Interval struct {
	Start, Length, End kernel.Int
	// Wide means that Start + Length may not fit a view. End is then unset, and only
	// linear constraints can speak of the interval.
	Wide bool
}

// Intervals pairs starts with lengths.
func Intervals(b *post.Binder, starts, lengths []kernel.Int) []Interval {
	intervals := make([]Interval, len(starts))
	for i, start := range starts {
		v := &intervals[i]
		v.Start, v.Length = start, lengths[i]
		switch {
		case !b.IsModest(v.Length) || arith.Abs(start.Offset) > post.Modest:
			v.Wide = true
		case b.Store.Fixed(v.Length):
			v.End = start.Plus(b.Store.Min(v.Length))
		case b.IsModest(start):
			v.End = b.SumOf(start, v.Length)
		default:
			v.Wide = true
		}
	}
	return intervals
}

// mirrored returns the interval with time running backwards, so that a rule for starts serves ends too.
func (v Interval) mirrored() Interval {
	v.Start, v.End = v.End.Neg(), v.Start.Neg()
	return v
}

// MayPrecede reports whether the bounds allow v to end by the start of next.
func (v *Interval) MayPrecede(s *kernel.Store, next *Interval) bool {
	return v.Wide || s.Min(v.End) <= s.Max(next.Start)
}

// Apart reports whether the bounds alone keep two intervals from overlapping.
func (v *Interval) Apart(s *kernel.Store, other *Interval) bool {
	return !v.Wide && !other.Wide && (s.Max(v.End) <= s.Min(other.Start) || s.Max(other.End) <= s.Min(v.Start))
}

// Precede returns a new literal which implies that v ends by the start of next.
func (v *Interval) Precede(b *post.Binder, next *Interval) kernel.Lit {
	if !v.MayPrecede(b.Store, next) {
		return kernel.False
	}
	guard := b.Store.NewBool()
	b.Linear.AtMost(v.overrun(b, next.Start), 0, guard)
	return guard
}

// overrun returns End - time as terms, which last until the binder is asked for others.
func (v *Interval) overrun(b *post.Binder, time kernel.Int) []linear.Term {
	terms := append(b.Terms(), linear.Term{Coef: -1, X: time})
	if v.Wide {
		return append(terms, linear.Term{Coef: 1, X: v.Start}, linear.Term{Coef: 1, X: v.Length})
	}
	return append(terms, linear.Term{Coef: 1, X: v.End})
}

// Watch subscribes to the bounds of both ends.
func (v *Interval) Watch(w kernel.Watcher) {
	w.OnBounds(v.Start)
	if v.End.Var != v.Start.Var {
		w.OnBounds(v.End)
	}
}

// task is an interval that takes some of a resource. On a unary resource the demand is
// a literal that says whether the task is present.
type task struct {
	Interval
	demand kernel.Int
}

// watch subscribes to all that can make the task take more of its resource.
func (t *task) watch(s *kernel.Store, w kernel.Watcher) {
	w = w.Guarded(s.Literal(t.demand.AtLeast(1)))
	t.Watch(w)
	w.OnMin(t.Length)
	w.OnMin(t.demand)
}

// fitsNatively reports whether the tasks' lengths and demands can be summed and added to a time.
func fitsNatively(b *post.Binder, tasks []task) bool {
	var total int64
	for i := range tasks {
		t := &tasks[i]
		total = arith.Add(total, arith.Add(b.Store.Max(t.Length), b.Store.Max(t.demand)))
		if t.Wide || total > post.Modest {
			return false
		}
	}
	return true
}

// atLeast appends the premise x >= k, unless x is a constant.
func atLeast(why []kernel.Atom, x kernel.Int, k int64) []kernel.Atom {
	if x.Var.Index() == 0 {
		return why
	}
	return append(why, x.AtLeast(k))
}

// journal is a stack that backtracking shortens.
type journal[T any] struct {
	entries []T
	size    kernel.Cell
}

// push returns the position of the new entry.
func (j *journal[T]) push(s *kernel.Store, entry T) int32 {
	at := s.Load(j.size)
	if int(at) == cap(j.entries) {
		j.entries = append(make([]T, 0, 2*at+16), j.entries...)
	}
	j.entries = append(j.entries[:at], entry)
	s.Save(j.size, at+1)
	return int32(at)
}
