// Package relaxed is the arm of free search that keeps the linear relaxation solved at each
// node, and steers by its solution. Where the LP says enough, that is branch and cut with clause learning.
package relaxed

import (
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/lp"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/bestfirst"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// Dives end after so many conflicts times the Luby sequence. Those that the LP leads are
	// longer, as their nogoods keep less of the tree.
	restartScale      = 50
	splitRestartScale = 200
	// The LP leads on any model once it has a part in leadingShare of the conflicts.
	leadingShare = 0.8
)

type arm struct {
	follower bool
	// setsQuantities says that the arm's main use is to set the quantities, given most choices.
	setsQuantities bool
	// stale says that a new LP would have the cost, which was unbounded when this one was made. Only the first may be.
	stale, first bool

	w          *engine.Worker
	relaxation *lp.Relaxation
	own, told  engine.Brancher // its own search, and the model's
	splitting  *splitting
	near       *neighbourhoods
	seeker     branching.Seeker
	restarts   int64
	// tree is the best-bound search of an integer program, which goes on until the tick treeEnd.
	tree    *bestfirst.Tree
	treeEnd int64
	// brancher and budget are those of the dive under way. Between dives there is no brancher.
	brancher engine.Brancher
	budget   engine.Budget

	root
	yield
}

// New returns the arm. It has no weight on a model that it cannot relax.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	return newArm(board, seed, settings, false)
}

// NewFollower returns the arm for a board that withholds solutions. While there is nothing to
// refute it follows the model's search, with the LP as one more propagator.
func NewFollower(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	return newArm(board, seed, settings, true)
}

func newArm(board *engine.Board, seed uint64, settings branch.Settings, follower bool) *engine.Arm {
	starts := 0
	start := func(w *engine.Worker) engine.Strategy {
		starts++
		if w.Relaxation == nil {
			return nil
		}
		a := &arm{follower: follower, first: starts == 1, w: w, relaxation: w.Relaxation}
		a.trivial = w.Relaxation.TrivialBound
		a.bound = a.trivial
		a.cutBound = a.trivial
		a.setsQuantities = !a.isProgram() && pricesQuantities(w.Model)
		plan := branch.NewPlan(w, settings)
		a.own = rounding{w.Store, a.relaxation, plan.Guided()}
		a.told = branch.Sequence{plan.Search, rounding{w.Store, a.relaxation, plan.Activity()}}
		a.splitting = &splitting{w: w, inner: a.own, start: w.Store.Ticks}
		a.tree = bestfirst.New(w, program{a.relaxation, w, a.splitting, a.cutsPay}, a.relaxation.Rule)
		a.near = newNeighbourhoods(w)
		return a
	}
	return &engine.Arm{Name: "LP", Board: board, Role: engine.Relaxer, Seed: seed, Terms: termsOn(board), Start: start}
}

func (a *arm) Search(deadline int64) {
	w := a.w
	a.rivalry.Begin(w)
	defer a.measure(a.mark())
	for !w.Board.Stopped() {
		if follows := a.follower && w.Board.Irrefutable(); follows != w.FollowsModel {
			w.FollowsModel = follows
			a.endDive(false)
		}
		// Parts have had their ticks in other stores.
		own := deadline - w.Delegated
		switch {
		case !w.Busy(deadline):
			return
		case a.treeEnd > 0:
			a.growTree(own)
		case a.brancher != nil:
			a.dive(own)
		case !w.Restart():
		case a.first && a.relaxation.MissesCost() && w.Board.Best() != nil && !a.follower:
			a.stale = true
			return
		default:
			if (a.regionIsDue() || a.tighten(own)) && w.Restart() {
				a.beginDive()
			}
		}
	}
}

// isProgram reports whether the model is an integer program, or an encoded one.
func (a *arm) isProgram() bool { return a.w.Model.Form() != structure.General }

// leads reports whether the LP should choose the variables, and not only their values.
func (a *arm) leads() bool { return a.isProgram() || a.pruned() > leadingShare }

// regionIsDue gives half of the time to regions of the best solution. They need no solve at the root.
func (a *arm) regionIsDue() bool {
	return a.setsQuantities && !a.w.FollowsModel && a.w.Board.Best() != nil && a.near.records[regional].price() <= a.diveTicks
}

func (a *arm) beginDive() {
	w := a.w
	switch {
	case w.FollowsModel:
		a.brancher = a.told
	case a.regionIsDue() && a.near.open(regional):
		a.brancher = a.own
		a.budget = w.Conflicts(neighbourhoodConflicts / 2)
		return
	case a.leads() && !a.setsQuantities:
		a.beginSplitting()
		return
	default:
		a.brancher = a.own
	}
	a.budget = w.Conflicts(branch.Luby(restartScale)(a.restarts))
	a.restarts++
}

// beginSplitting starts on a neighbourhood if one is due, and else on the whole model.
func (a *arm) beginSplitting() {
	w, s := a.w, a.w.Store
	a.brancher = a.splitting
	a.relaxation.Thorough = a.isProgram() && w.Board.Optimizes()
	a.splitting.begin(branching.Proving)
	a.relaxation.MarkRoot()
	if w.Board.Optimizes() && a.near.openIfDue(a.diveTicks) {
		a.budget = w.Conflicts(neighbourhoodConflicts).Until(s.Ticks + 2*bestfirst.Turn(s.Ticks/2))
		if a.searchesParts() {
			a.searchPart(a.budget.Ticks - s.Ticks)
		} else if a.near.kind == hopeful {
			a.splitting.begin(branching.Upwards)
		}
		return
	}
	if a.isProgram() && w.Board.Optimizes() && w.Board.Best() != nil {
		a.treeEnd = s.Ticks + bestfirst.Turn(s.Ticks)
	}
	if a.isProgram() && w.Board.Best() == nil && a.restarts%2 == 0 && w.Board.Optimizes() {
		a.splitting.begin(a.seeker.Next())
	}
	a.budget = w.Conflicts(branch.Luby(splitRestartScale)(a.restarts)).Until(2*s.Ticks + firstCutTicks)
	a.restarts++
}

func (a *arm) dive(deadline int64) {
	w, s := a.w, a.w.Store
	start := s.Ticks
	outcome := w.Dive(a.brancher, a.near.floor, a.budget.Until(deadline))
	goesOn := outcome == engine.Paused && s.Conflicts < a.budget.Conflicts && s.Ticks < a.budget.Ticks
	if outcome == engine.Solved {
		w.Accept()
	}
	if !a.near.isOpen() {
		a.diveTicks += s.Ticks - start
		a.seeker.Record(a.splitting.style, s.Ticks-start, outcome == engine.Solved)
	} else {
		a.near.current().ticks += s.Ticks - start
		goesOn = goesOn || outcome == engine.Solved && a.near.demandMore()
	}
	if !goesOn {
		a.endDive(outcome != engine.Paused)
	}
}

func (a *arm) growTree(deadline int64) {
	s := a.w.Store
	start := s.Ticks
	a.tree.Search(min(deadline, a.treeEnd))
	a.diveTicks += s.Ticks - start
	if s.Ticks >= a.treeEnd {
		a.endDive(false)
	}
}

func (a *arm) endDive(finished bool) {
	a.treeEnd = 0
	if a.near.isOpen() {
		a.near.close(finished)
	}
	if a.brancher == a.splitting {
		a.relaxation.ReturnToRoot()
	}
	a.brancher = nil
}
