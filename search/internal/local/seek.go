package local

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// gain is the share of the lowest violation that a new one must be under to count.
	gain = 0.8
	// The first walk has walkTicks for each variable, and goes on for as long again after each gain.
	walkTicks = 2000
)

// seeker looks for a first solution. The walk's weights mend the last few constraints best, and annealing
// finds its way where they only churn, so a walk follows each cooling for half as long. The first walk
// then goes on for as long, with the weights that it has learned.
type seeker struct {
	*walk
	melting *annealing // nil until the first walk has paused
	// On the worker's clock, the walk from the last cooling ends at mendEnd, and the first one's turn at walkEnd.
	mendEnd, walkEnd int64
	// parked is the first walk's place while resumed is false, and else that of the coolings.
	parked   parking
	resumed  bool
	least    float64 // the lowest violation that has counted as a gain
	lastGain int64
}

type parking struct {
	values  model.Assignment
	weights []float64
}

func newSeeker(w *walk, now int64) *seeker {
	return &seeker{walk: w, walkEnd: now + walkTicks*int64(len(w.searched)), resumed: true, least: math.Inf(1)}
}

func (s *seeker) step(now int64) {
	if resumes := s.mendEnd <= now && now < s.walkEnd; resumes != s.resumed {
		s.changePlaces()
	} else if now < s.walkEnd {
		s.walk.step()
	} else {
		s.melt(now)
	}
	if s.total >= gain*s.least {
		return
	}
	s.least, s.lastGain = s.total, now
	if s.melting == nil {
		s.walkEnd = max(s.walkEnd, 2*now)
	}
}

func (s *seeker) changePlaces() {
	left := parking{slices.Clone(s.Assignment), make([]float64, len(s.nodes))}
	for i := range s.nodes {
		left.weights[i] = s.nodes[i].weight
	}
	s.resumed = !s.resumed
	if s.melting == nil {
		s.melting = newMelting(s.walk)
	} else {
		s.adopt(s.parked.values)
	}
	s.melting.resetFines()
	for i := 0; i < len(s.nodes) && s.resumed; i++ {
		s.nodes[i].weight = s.parked.weights[i]
	}
	s.parked = left
	s.Ticks += int64(len(s.nodes) >> 2)
}

func (s *seeker) melt(now int64) {
	coolings := s.melting.coolings
	s.melting.step()
	if coolings > 0 && s.melting.coolings > coolings {
		half := (now - s.walkEnd) / 2
		s.mendEnd, s.walkEnd = now+half, now+2*half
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
