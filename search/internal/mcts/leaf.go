package mcts

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// diveConflicts is the budget of the first dive below a leaf. Each later one gets as much more,
// so that any leaf is finished in the end.
const diveConflicts = 100

// visitLeaf expands the tip of the path, or dives below it if the tree ends there.
func (k *walker) visitLeaf() {
	n, full := k.tip(), k.full()
	k.nodes[n].stage = claimed
	var x kernel.Int
	var open bool
	if !full || k.w.Board.Enumerate {
		k.unlocked(func() { x, open = k.order.Select() })
	}
	switch {
	case !open:
		k.dive(n)
	case k.settings.Batch > 1 && !full:
		k.postpone(n, x)
	default:
		var a *advice.Advice
		k.unlocked(func() { a = k.adviser.Advise(x) })
		if k.settings.Record && a.Informed {
			k.records = append(k.records, record{n, k.adviser.Capture(), a.Valued})
		}
		k.adopt(n, a)
	}
}

func (k *walker) adopt(n id, a *advice.Advice) {
	k.expand(n, a)
	if a.Valued {
		k.credit(n, a.Value)
		if k.settings.Pace > 0 {
			k.returns--
		}
	}
}

// dive searches below a leaf with clause learning. When enumerating, the outputs are fixed
// there, so one solution finishes the leaf, and the claim keeps other workers from finding it too.
func (k *walker) dive(n id) {
	w, s := k.w, k.w.Store
	floor := s.Level()
	budget := w.Conflicts(diveConflicts * (1 + int64(k.nodes[n].visits)))
	var outcome engine.Outcome
	var cost int64
	k.unlocked(func() {
		outcome = w.Dive(k.below, floor, budget)
		if outcome == engine.Solved {
			cost = w.Accept().Cost
		}
	})
	k.endClaim(n, leaf)
	switch outcome {
	case engine.Failed:
		k.fail()
	case engine.Paused:
		k.credit(n, failure)
		k.returns = k.settings.Patience
	case engine.Solved:
		k.credit(n, float32((k.topCost-float64(cost)+1)/(k.topCost-k.leastCost+1)))
		k.best, k.improved = n, !w.Board.Enumerate
		if w.Board.Enumerate {
			k.close(n)
		}
	case engine.Stopped:
	}
	s.Backtrack(floor)
}

// batch holds claimed leaves that wait for the network. Each keeps its path held, which steers
// the next descents elsewhere.
type batch struct {
	leaves  []id
	advice  []advice.Advice
	states  []*policy.State
	outputs []policy.Output
}

func (k *walker) postpone(n id, x kernel.Int) {
	b := &k.batch
	i := len(b.leaves)
	if i == len(b.states) {
		b.advice = append(b.advice, advice.Advice{})
		b.states = append(b.states, &policy.State{})
		b.outputs = append(b.outputs, policy.Output{})
	}
	var posed *advice.Advice
	var state *policy.State
	k.unlocked(func() {
		posed, state = k.adviser.Pose(x)
		if state != nil {
			k.adviser.Refresh()
			b.states[i].CopyFrom(state)
		}
	})
	if state == nil {
		k.adopt(n, posed)
		return
	}
	own := &b.advice[i]
	*own = advice.Advice{X: posed.X, Options: append(own.Options[:0], posed.Options...), Priors: append(own.Priors[:0], posed.Priors...)}
	b.leaves = append(b.leaves, n)
	for _, step := range k.path {
		k.nodes[step.node].holders++
	}
	k.returns = k.settings.Patience
	if len(b.leaves) == k.settings.Batch {
		k.flush()
	}
}

// flush evaluates and expands the leaves that wait.
func (k *walker) flush() {
	b := &k.batch
	count := len(b.leaves)
	if count == 0 {
		return
	}
	var err error
	k.unlocked(func() { err = k.adviser.Graphs.Evaluate(b.states[:count], b.outputs[:count]) })
	if err != nil {
		k.w.Board.Fail(err)
	}
	for i, n := range b.leaves {
		a := &b.advice[i]
		a.Valued = err == nil
		if a.Valued {
			a.Inform(&b.outputs[i])
		}
		for k.adopt(n, a); n != none; n = k.nodes[n].parent {
			k.release(n)
		}
	}
	b.leaves = b.leaves[:0]
}
