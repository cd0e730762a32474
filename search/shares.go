package search

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// A prover whose own promise earns it leadingWeight would have most of an untuned run.
	leadingWeight = 2
	// Beside such a one, no other arm's factor is above this share of its weight.
	rivalShare = 0.5
	// A favoured local search counts as having this merit at least, as its gains come late and far apart.
	trustedMerit = 0.25
)

// shares turns a tuning into the factors of the arms of one board. It is made for short runs, and
// must not hold up a proof. Only the board's scheduler calls the factors.
type shares struct {
	Tuning
	board *engine.Board
	// merits has each prover's weight without its factor, and weights with it, as they last were.
	merits, weights []float64
}

func (t Tuning) on(board *engine.Board) *shares { return &shares{Tuning: t, board: board} }

// leader returns the weight of a prover that is closing in on a proof, or 0.
func (t *shares) leader() float64 {
	if t.board.Inner() || len(t.merits) == 0 || slices.Max(t.merits) < leadingWeight {
		return 0
	}
	return t.weights[slices.Index(t.merits, slices.Max(t.merits))]
}

// freshness is how far the tuned shares hold, from 0 to 1. They wait until an easy instance would be over.
// They fade once the best solution has stood for most of the run, and beside a leading prover much sooner.
func (t *shares) freshness() float64 {
	const easy, patience, leadersPatience = 1 << 22, 3, 1.25
	switch {
	case t.board.Inner():
		return 1
	case t.board.Elapsed() < easy:
		return 0
	}
	lastGain := t.board.LastGain() + t.board.LoadTicks() + easy
	if t.leader() > 0 {
		return min(engine.Recency(int64(leadersPatience*float64(lastGain)), t.board.Elapsed()), 1)
	}
	return min(patience*float64(lastGain)/float64(t.board.Elapsed()), 1)
}

// finding is the factor of an arm that proves nothing. What is above 1 fades.
func (t *shares) finding(factor float64) func() float64 {
	return func() float64 {
		most := factor
		if leader := t.leader(); leader > 0 {
			most = min(factor, rivalShare*leader)
		}
		return min(most, math.Pow(most, t.freshness()))
	}
}

// finder gives its factor to a local search.
func (t *shares) finder(arm *engine.Arm, factor float64) *engine.Arm {
	finding := t.finding(factor)
	return arm.Boost(func() float64 {
		boost, merit := finding(), arm.Merit()
		if merit == 0 {
			return boost
		}
		return max(boost, (boost-1)*trustedMerit/merit)
	})
}

// prover gives its factor to an arm that can prove. One below 1 fades, and is void while the arm leads. One above fades to its square root.
func (t *shares) prover(arm *engine.Arm, factor float64) *engine.Arm {
	// Where the others are favoured, it has little enough time as it is.
	factor = max(factor, min(factor*max(t.Neighbourhoods, t.Network, t.Local, t.Specialists), 1))
	own := len(t.merits)
	t.merits, t.weights = append(t.merits, 0), append(t.weights, 0)
	return arm.Boost(func() float64 {
		t.merits[own] = arm.Merit()
		boost := max(math.Pow(factor, t.freshness()), min(factor, math.Sqrt(factor)))
		if t.merits[own] >= leadingWeight && !t.board.Inner() {
			boost = max(boost, 1)
		}
		t.weights[own] = boost * t.merits[own]
		return boost
	})
}
