package mcts

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Rollouts is the clause-learning search below the leaves of a rebuilt tree.
type Rollouts interface {
	// Roll searches above a floor as engine.Worker.Dive does. If the deadline comes before
	// the rollout is over, the next call goes on with it.
	Roll(floor int, deadline int64) (outcome engine.Outcome, over bool)
}

// regrower is the strategy that grows one tree after another. The first is the tree that training
// plays. The later ones branch on the variables of recent conflicts, and value a leaf by a rollout.
// Each is complete in itself, and starts with the nogoods of those before it.
type regrower struct {
	*walker
	rollouts Rollouts
	// opening is the clock at which the first tree ends. A later one ends after left more
	// rollouts, or when its guide is no longer the best solution.
	opening int64
	left    int
	guide   *engine.Incumbent
	// lifetime grows with each tree that lives it out, so that some tree lasts until its root is closed.
	lifetime int
}

// Regrow returns a strategy with trees of its own. The worker must be at the root, and Suits its store.
func Regrow(settings Settings, w *engine.Worker, plan *branch.Plan, adviser *advice.Adviser, rollouts Rollouts) engine.Strategy {
	k := NewTree(settings).newWalker(w, plan, adviser)
	k.push(root)
	return &regrower{walker: k, rollouts: rollouts, opening: w.Clock() + settings.Opening, lifetime: settings.Lifetime}
}

func (r *regrower) Promise() float64 { return 1 }

func (r *regrower) Search(deadline int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for r.w.Clock() < deadline && !r.w.Board.Stopped() {
		switch {
		case r.rolling:
			r.roll(deadline)
		case r.outlived() && !r.nodes[root].closed:
			r.rebuild()
		default:
			r.advance()
		}
	}
}

func (r *regrower) outlived() bool {
	if !r.rebuilt {
		return r.w.Clock() >= r.opening
	}
	return r.left == 0 || r.guide != r.w.Board.Best()
}

func (r *regrower) rebuild() {
	if r.rebuilt && r.left == 0 {
		r.lifetime++
	}
	r.flush()
	r.cut(1)
	r.clear()
	r.path = r.path[:0]
	r.push(root)
	r.rebuilt = true
	r.left = r.lifetime
	r.guide = r.w.Board.Best()
}

// halfGlue is the glue at which a rollout returns half of a failure.
const halfGlue = 10

// roll goes on with the rollout below the tip. One that ends open returns the more, the tighter its nogoods are.
func (r *regrower) roll(deadline int64) {
	w, n := r.w, r.tip()
	outcome, over := r.rollouts.Roll(r.path[len(r.path)-1].level, deadline)
	if !over {
		return
	}
	r.rolling = false
	r.left--
	switch outcome {
	case engine.Failed:
		r.improved = false
		r.fail()
	case engine.Solved:
		w.Accept()
	case engine.Paused:
		r.credit(n, failure*float32(w.Glue/(w.Glue+halfGlue)))
	case engine.Stopped:
	}
	r.cut(1)
	w.Restarts++
}

// sprout asks for a rollout below a new leaf, and expands one that has had its rollout.
func (k *walker) sprout() {
	n := k.tip()
	var x kernel.Int
	var open bool
	if k.nodes[n].visits > 0 && !k.full() {
		x, open = k.selectByConflict()
	}
	if !open {
		k.rolling = true
		return
	}
	a := k.adviser.Advise(x)
	k.followGuide(a)
	k.expand(n, a)
}

// selectByConflict returns the variable whose literal is the most active, or else follows the order.
func (k *walker) selectByConflict() (kernel.Int, bool) {
	s := k.w.Store
	if v, active := s.MostActive(); active {
		if x := s.Owner(v).Int(); !s.Fixed(x) && x.Var.Index() != k.w.Cost.Var.Index() {
			return x, true
		}
	}
	return k.order.Select()
}

// followGuide moves a share of the priors to the option that the best solution takes.
func (k *walker) followGuide(a *advice.Advice) {
	value, known := k.w.Store.ValueIn(k.w.Guide, a.X)
	taken := slices.IndexFunc(a.Options, func(o observe.Option) bool { return known && o.Min <= value && value <= o.Max })
	if taken < 0 {
		return
	}
	for i := range a.Priors {
		a.Priors[i] *= 1 - k.settings.Guidance
	}
	a.Priors[taken] += k.settings.Guidance
}
