package local

import (
	"math"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// gain is the share of the lowest violation that a new one must be under to count.
	gain = 0.8
	// The first walk has walkTicks for each variable, and goes on for as long again after each gain.
	walkTicks = 2000
)

// seeker looks for a first solution. The walk's weights mend the last few constraints best, and annealing
// finds its way where they only churn, so a walk follows each cooling for half as long.
type seeker struct {
	*walk
	melting *annealing // nil until the first walk is over
	// The present or last walk ends at walkEnd on the worker's clock.
	walkEnd  int64
	wasWalk  bool
	least    float64 // the lowest violation that has counted as a gain
	lastGain int64
}

func newSeeker(w *walk, now int64) *seeker {
	return &seeker{walk: w, walkEnd: now + walkTicks*int64(len(w.searched)), least: math.Inf(1)}
}

func (s *seeker) step(now int64) {
	walks := now < s.walkEnd
	if walks {
		s.walk.step()
	} else {
		s.melt(now)
	}
	s.wasWalk = walks
	if s.total >= gain*s.least {
		return
	}
	s.least, s.lastGain = s.total, now
	if s.melting == nil {
		s.walkEnd = max(s.walkEnd, 2*now)
	}
}

func (s *seeker) melt(now int64) {
	if s.melting == nil {
		s.melting = newMelting(s.walk)
	}
	if s.wasWalk {
		s.melting.resetFines()
	}
	coolings := s.melting.coolings
	s.melting.step()
	if coolings > 0 && s.melting.coolings > coolings {
		s.walkEnd = now + (now-s.walkEnd)/2
	}
}

// recency fades as the last gain recedes, and slowly when little is violated: gains are then rare even near a solution.
func (s *seeker) recency(now int64) float64 {
	const nearly = 10
	recency := engine.Recency(s.lastGain, now)
	if s.least <= nearly {
		return math.Cbrt(recency)
	}
	return recency
}
