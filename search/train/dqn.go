package train

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	stepReward, failureReward, solutionReward = -0.01, -1, 1
	// discount keeps returns near the size of one reward. The sum over a long descent would drown the difference between two options.
	discount = 0.9
	// The share of random choices falls from the first to the last over the first half of the training.
	firstEpsilon, lastEpsilon = 1, 0.1
	// maxTransitions keeps a long episode from flooding the replay memory.
	maxTransitions = 100
	// dqnPace keeps the graph in a sample recent. Under an old one, only the options tell an easy
	// state from a doomed one, and so they get the credit: on colouring, the highest colours.
	dqnPace = 1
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
	// before and after are the cost's lower bound, which in a solution is the cost.
	before, after int64
}

// reward charges a decision at once for what it adds to the cost's bound, up to a unit.
func (t transition) reward(unit float64) float32 {
	if t.ending == failed {
		return stepReward + failureReward
	}
	reward := stepReward - float32(min(1, t.rise()/unit))
	if t.ending == solved {
		reward += solutionReward
	}
	return reward
}

func (t transition) rise() float64 { return float64(t.after) - float64(t.before) }

// typicalRise is the mean over the decisions that raise the cost's bound, and else 1.
func typicalRise(steps []transition) float64 {
	var sum, count float64
	for _, step := range steps {
		if step.ending != failed && step.after > step.before {
			sum += step.rise()
			count++
		}
	}
	return max(sum, 1) / max(count, 1)
}

// playDQN searches depth first with epsilon-greedy choices. A failure or a solution ends a descent.
func (e *episode) playDQN(ctx context.Context) ([]experience, error) {
	var steps []transition
	var kept []int
	epsilon := max(lastEpsilon, firstEpsilon*(1-2*e.progress))
	_, err := e.run(ctx, func(p player) {
		p.adviser.Pace = min(p.adviser.Pace, dqnPace)
		least := p.Store.Min(p.Cost)
		var conflicts int64
		end := func(how ending, bound int64) {
			if last := len(steps) - 1; last >= 0 && steps[last].ending == goesOn {
				if p.Store.Conflicts > conflicts {
					how = failed
				}
				steps[last].ending, steps[last].after = how, bound
			}
			conflicts = p.Store.Conflicts
		}
		p.adviser.Pick = func(a *advice.Advice) int {
			chosen := a.Best()
			if p.Random.Float64() < epsilon {
				chosen = p.Random.IntN(len(a.Options))
			}
			bound := p.Store.Min(p.Cost)
			end(goesOn, bound)
			if a.Informed {
				steps = append(steps, transition{state: p.adviser.Capture(), chosen: chosen, before: bound})
			}
			return chosen
		}
		for brancher := p.brancher(); p.Restart() && p.Dive(brancher, 0, engine.Unlimited) == engine.Solved; {
			end(solved, p.Accept().Cost)
		}
		end(goesOn, least)
		// Descents that end in a solution are few among the failures, and come first.
		kept = p.Random.Perm(len(steps))
		leads := leadsToSolution(steps)
		slices.SortStableFunc(kept, func(a, b int) int { return leads[b] - leads[a] })
		solving, _ := slices.BinarySearchFunc(kept, 0, func(i, zero int) int { return zero - leads[i] })
		kept = kept[max(0, solving-maxTransitions/2):]
	})
	var experiences []experience
	unit := typicalRise(steps)
	for _, i := range kept[:min(len(kept), maxTransitions)] {
		step := steps[i]
		x := experience{Sample: policy.Sample{State: step.state, Chosen: step.chosen, Q: step.reward(unit), QWeight: 1}}
		if step.ending == goesOn {
			if i+1 == len(steps) {
				continue
			}
			x.next = steps[i+1].state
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
