package search

import (
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
)

// searchByMCTS runs the whole search and reports true, if MCTS is asked for and suits the model.
func (s *Solver) searchByMCTS(w *engine.Worker, plan *branch.Plan) bool {
	byModel := w.Model.Search.Chooses(model.TreeSearchValue) && s.settings().Override == nil && !s.options.Free && slices.Contains([]Strategy{"", Auto, Fixed}, s.options.Strategy)
	if s.options.Strategy != MCTS && !byModel {
		return false
	}
	s.adviser(w) // its graph is of the model as posted
	if !w.Restart() || !mcts.Suits(w.Store) {
		return false
	}
	settings := *s.learner.Tree
	if s.learner.queue != nil {
		settings.Batch = max(settings.Batch, gpuBatch)
	}
	if settings.Lifetime == 0 || w.Board.Enumerate || s.options.Unaided || s.options.Strategy == Fixed {
		s.shareOneTree(w, plan, mcts.NewTree(settings))
	} else {
		w.Board.SharesClauses = true
		portfolio.New(w.Board, s.treeArms(w, plan, settings)).Run(s.threads())
	}
	return true
}

func (s *Solver) shareOneTree(w *engine.Worker, plan *branch.Plan, tree *mcts.Tree) {
	var others sync.WaitGroup
	for i := 1; i < s.threads(); i++ {
		others.Go(func() {
			defer w.Board.Recover()
			other := engine.NewWorker(w.Board, s.options.Seed+uint64(i))
			defer other.Publish()
			if w.Board.Stopped() {
				return
			}
			if plan, adviser := branch.NewPlan(other, s.settings()), s.adviser(other); other.Restart() {
				tree.Search(other, plan, adviser)
			}
		})
	}
	tree.Search(w, plan, s.adviser(w))
	others.Wait()
}

// treeArms gives each thread trees of its own, whose rollouts are the restarts of a main search.
// Other arms help to a first solution and repair the best one, which then guides the next trees.
func (s *Solver) treeArms(w *engine.Worker, plan *branch.Plan, tree mcts.Settings) []*engine.Arm {
	board, seed, settings := w.Board, s.options.Seed, s.settings()
	tuning, _ := s.tuning(board)
	arms := []*engine.Arm{
		engine.ArmIn(treeArmName, w, mcts.Regrow(tree, w, plan, s.adviser(w), newMainSearch(w, plan, styles[0]))),
		tuning.localArm(seed + 5),
		targetArm(board, seed+10),
	}
	arms = append(arms, tuning.specialists(seed, settings)...)
	tree.Opening = 0 // another thread's first tree would be the same
	for i := range s.threads() {
		own := seed + uint64(8*i)
		if i > 0 {
			arms = append(arms, s.otherTreeArm(board, own, tree, styleOf(i)))
		}
		if i%threadsPerImprover == 0 {
			arms = append(arms, tuning.neighbourhoods(own+2, settings))
		}
	}
	return arms
}

const treeArmName = "mcts"

func (s *Solver) otherTreeArm(board *engine.Board, seed uint64, tree mcts.Settings, style style) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		plan := branch.NewPlan(w, s.settings())
		return mcts.Regrow(tree, w, plan, s.adviser(w), newOtherSearch(w, plan, style))
	}
	return &engine.Arm{Name: treeArmName, Board: board, Seed: seed, Terms: engine.Fixed(otherWeight), Start: start}
}
