package train

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search/advice"
	"github.com/seapearl/seapearl-go/search/engine"
)

const (
	stepReward    = -0.01
	failureReward = -1
	// The share of random choices falls from the first to the last over the first half of the training.
	firstEpsilon, lastEpsilon = 0.3, 0.02
	// maxTransitions keeps a long episode from flooding the replay memory.
	maxTransitions = 100
)

// ending is how a decision ended a descent, if it did.
type ending uint8

const (
	goesOn ending = iota
	failed
	solved
)

type transition struct {
	state  *policy.State
	chosen int
	ending ending
	cost   int64 // of the solution
}

// playDQN searches depth first with epsilon-greedy choices. A failure or a solution ends a descent.
func (e *episode) playDQN(ctx context.Context) ([]experience, error) {
	var steps []transition
	var kept []int
	epsilon := max(lastEpsilon, firstEpsilon*(1-2*e.progress))
	worst := int64(-engine.NoCost)
	best, err := e.run(ctx, func(p player) {
		var conflicts int64
		end := func(how ending, cost int64) {
			if last := len(steps) - 1; last >= 0 && steps[last].ending == goesOn {
				if p.Store.Conflicts > conflicts {
					how = failed
				}
				steps[last].ending, steps[last].cost = how, cost
			}
			conflicts = p.Store.Conflicts
		}
		p.adviser.Pick = func(a *advice.Advice) int {
			chosen := a.Best()
			if p.Random.Float64() < epsilon {
				chosen = p.Random.IntN(len(a.Options))
			}
			if end(goesOn, 0); a.Informed {
				steps = append(steps, transition{state: p.adviser.Capture(), chosen: chosen})
			}
			return chosen
		}
		for brancher := p.brancher(); p.Restart() && p.Dive(brancher, 0, engine.Unlimited) == engine.Solved; {
			cost := p.Accept().Cost
			end(solved, cost)
			worst = max(worst, cost)
		}
		end(goesOn, 0)
		// Descents that end in a solution are few among the failures, and come first.
		kept = p.Random.Perm(len(steps))
		leads := leadsToSolution(steps)
		slices.SortStableFunc(kept, func(a, b int) int { return leads[b] - leads[a] })
		solving, _ := slices.BinarySearchFunc(kept, 0, func(i, zero int) int { return zero - leads[i] })
		kept = kept[max(0, solving-maxTransitions/2):]
	})
	var experiences []experience
	for _, i := range kept[:min(len(kept), maxTransitions)] {
		x := experience{Sample: policy.Sample{State: steps[i].state, Chosen: steps[i].chosen, QWeight: 1}}
		last := i
		for last < min(i+e.Horizon, len(steps))-1 && steps[last].ending == goesOn {
			last++
		}
		x.Q = stepReward * float32(last-i+1)
		switch {
		case steps[last].ending == failed:
			x.Q += failureReward
		case steps[last].ending == solved: // from 1 for the episode's best down to nearly 0 for its worst
			x.Q += float32((float64(worst) - float64(steps[last].cost) + 1) / (float64(worst) - float64(best.Cost) + 1))
		case last+1 < len(steps):
			x.next = steps[last+1].state
		default:
			continue
		}
		experiences = append(experiences, x)
	}
	return experiences, err
}

// leadsToSolution has a 1 for each step of a descent that ended in a solution.
func leadsToSolution(steps []transition) []int {
	leads := make([]int, len(steps)+1)
	for i, step := range slices.Backward(steps) {
		switch step.ending {
		case solved:
			leads[i] = 1
		case goesOn:
			leads[i] = leads[i+1]
		case failed:
		}
	}
	return leads
}
