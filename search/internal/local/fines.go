package local

import "math"

const (
	// A violation first costs firstFine times a typical rise, and never less than leastFine times.
	firstFine, leastFine = 2, 0.03
	// After each round the fines of the violated nodes grow by fineRise, or without any all fall by fineFall.
	fineRise, fineFall = 1.07, 0.97
	longestRound       = 256
	// From manyViolated nodes on, all fines grow, which costs less than going through those.
	manyViolated = 32
	maxWeight    = 1e9
)

// fines price the violations that annealing lets pass. They settle where it is at a solution now and then.
type fines struct {
	scale     float64
	roundLeft int
}

func (a *annealing) resetFines() {
	a.fines.scale = firstFine * a.typicalRise()
	for i := range a.nodes {
		a.nodes[i].weight = 1
	}
}

// fine returns that of the move under trial.
func (a *annealing) fine() float64 {
	switch {
	case a.melts:
	case a.heat > 0:
		return a.change * a.fines.scale
	case a.broken > 0:
		return math.Inf(1)
	}
	return 0
}

func (a *annealing) adjustFines() {
	a.fines.roundLeft--
	if a.fines.roundLeft > 0 {
		return
	}
	a.fines.roundLeft = min(len(a.searched), longestRound)
	switch {
	case len(a.violated) == 0:
		a.fines.scale = max(a.fines.scale*fineFall, a.typicalRise()*leastFine)
	case len(a.violated) >= manyViolated:
		a.fines.scale = min(a.fines.scale*fineRise, maxWeight*a.typicalRise())
	default:
		for _, i := range a.violated {
			a.nodes[i].weight = min(a.nodes[i].weight*fineRise, maxWeight)
		}
	}
}
