package engine

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
)

// Leap is how much better than necessary the next solution is asked to be. It doubles while
// solutions keep coming, so that a wide objective is not improved by one at a time.
type Leap struct{ size, streak int64 }

// Gained records a solution that took the cost from one value to another.
func (l *Leap) Gained(from, to int64) {
	l.streak++
	if from != NoCost {
		l.size = arith.Mul(2, max(l.size, arith.Add(from, -to)))
	}
}

// Missed records a search that ended without a solution.
func (l *Leap) Missed() { l.size, l.streak = l.size/8, 0 }

// Take decides on the lower cost, which learning takes back if it is out of reach.
func (l *Leap) Take(w *Worker) {
	s := w.Store
	if size := min(l.size/2, s.Size(w.Cost)/2, kernel.MaxOffset); size > 0 && l.streak != 1 {
		w.Decide(w.Cost.AtMost(s.Max(w.Cost) - size))
	}
}
