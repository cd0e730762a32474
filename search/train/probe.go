package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// rolloutConflicts is how many conflicts a rollout may recover from.
	rolloutConflicts = 10
	// An episode has about so many rollouts, within a multiple of its node limit.
	rollouts, rolloutNodes = 32, 8
	// maxStake caps a difference in cost, as a multiple of the episode's mean.
	maxStake = 3
	// tieStake is what a shorter way to the same cost is worth.
	tieStake = 1.0 / 3
)

// outcome is where a rollout ended.
type outcome struct {
	cost  int64 // engine.NoCost without a solution
	depth int
}

// fork is a decision of the network's own descent.
type fork struct {
	state            *policy.State
	x                kernel.Int
	level            int
	favourite, rival int
	other            outcome // after the rival
}

// probe follows the network from the root, then changes one decision at a time and follows it
// again. The better of each two outcomes is taught. Imitation alone cannot tell the decisions
// that mattered from those that did not, and so only confirms a network that is nearly right.
func (e *episode) probe(ctx context.Context, samples *samples) error {
	longer := *e
	longer.nodeLimit = rolloutNodes * min(e.nodeLimit, math.MaxInt32)
	_, err := longer.run(ctx, func(p player) {
		brancher, s := p.brancher(), p.Store
		if p.adviser.Pace > 0 {
			p.adviser.Pace = math.MaxInt32 // a new pass between two rollouts would be a second difference
		}
		rollOut := func() outcome {
			if p.Dive(brancher, s.Level(), p.Conflicts(rolloutConflicts)) != engine.Solved {
				return outcome{cost: engine.NoCost}
			}
			return outcome{s.Min(p.Cost), s.Level()}
		}
		var forks []fork
		p.adviser.Pick = func(a *advice.Advice) int {
			for len(forks) > 0 && forks[len(forks)-1].level >= s.Level() {
				forks = forks[:len(forks)-1] // undone by a backjump
			}
			if a.Informed {
				forks = append(forks, fork{state: p.adviser.Capture(), x: a.X, level: s.Level(), favourite: a.Best(), rival: p.drawRival(a)})
			}
			return a.Best()
		}
		own := rollOut()
		var differing []fork
		for _, f := range slices.Backward(forks) {
			if p.Random.IntN(len(forks)) >= rollouts || f.level >= s.Level() {
				continue
			}
			s.Backtrack(f.level)
			changed := false
			p.adviser.Pick = func(a *advice.Advice) int {
				if !changed && s.Level() == f.level && a.X == f.x && len(a.Options) == len(f.state.Candidates) {
					changed = true
					return f.rival
				}
				return a.Best()
			}
			f.other = rollOut()
			if changed && !p.Board.Stopped() && f.other != own {
				differing = append(differing, f)
			}
		}
		e.teach(samples, own, differing)
	})
	return err
}

// drawRival draws another option than the best, mostly by the priors.
func (p player) drawRival(a *advice.Advice) int {
	const floor = 0.01
	best := a.Best()
	rival := 0
	earliest := -1.0
	for i, prior := range a.Priors {
		if time := p.Random.ExpFloat64() / (float64(prior) + floor); i != best && (earliest < 0 || time < earliest) {
			rival, earliest = i, time
		}
	}
	return rival
}

// teach favours the lower cost by how much lower it is, or failing that the shorter way.
func (e *episode) teach(samples *samples, own outcome, forks []fork) {
	gap := func(f fork) float64 {
		if max(own.cost, f.other.cost) == engine.NoCost {
			return 0
		}
		return math.Abs(float64(own.cost) - float64(f.other.cost))
	}
	var sum, count float64
	for _, f := range forks {
		if gap(f) > 0 {
			sum, count = sum+gap(f), count+1
		}
	}
	for _, f := range forks {
		winner, weight := 0, e.ProbeWeight
		if cmp.Or(cmp.Compare(f.other.cost, own.cost), cmp.Compare(f.other.depth, own.depth)) < 0 {
			winner = 1
		}
		if own.cost == f.other.cost {
			weight *= tieStake
		} else if gap(f) > 0 {
			weight *= float32(min(gap(f)*count/sum, maxStake))
		}
		samples.add(f.duel(), pointTo(winner, 2, weight))
	}
}

// duel is the fork's state with the favourite and the rival alone, as its rollouts say nothing of the other options.
func (f fork) duel() *policy.State {
	duel := &policy.State{Graph: f.state.Graph, Alive: f.state.Alive, Features: f.state.Features}
	width := observe.Features.PairFeatures
	for _, i := range []int{f.favourite, f.rival} {
		duel.AddCandidate(f.state.Candidates[i], f.state.PairFeatures[i*width:][:width]...)
	}
	duel.EndGroup()
	return duel
}
