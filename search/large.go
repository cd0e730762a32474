package search

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/local"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

const (
	// A model is large if posting it takes largeTicks, or if one constraint has largeWidth variables.
	largeTicks, largeWidth = 1 << 24, 2000

	// The main search waits for mainPostings times what posting the model takes, and the other
	// arms, each with a store of its own, for otherPostings. While there is no solution, they
	// count only what reading the model into a store takes, and a third of those times.
	mainPostings, otherPostings = 3, 12
	unsolvedHaste               = 3
)

func isLarge(board *engine.Board) bool {
	return board.PostingTicks() >= largeTicks || board.Model.Bulk().Widest >= largeWidth
}

// searchLarge is free search in which local search comes first, and no store is made until it can be afforded.
func (s *Solver) searchLarge(board *engine.Board) {
	board.SharesClauses = true
	portfolio.New(board, s.largeArms(board)).Run(s.threads())
}

func (s *Solver) largeArms(board *engine.Board) []*engine.Arm {
	seed := s.options.Seed
	tuning, trusted := s.tuning(board)
	arms := s.postedArms(leadingArm(board, seed, s.settings()), tuning, trusted)
	for i, arm := range arms {
		if i == 0 || arm.Terms.Leads {
			arm.Boost(waiting(board, mainPostings))
		} else {
			arm.Boost(waiting(board, otherPostings))
		}
	}
	for i := range min(s.threads(), maxLocalArms) {
		arms = append(arms, local.NewLeading(board, seed+5+uint64(8*i), partSolver, tuning.localStyle()))
	}
	return arms
}

// maxLocalArms bounds the copies of local search, each of which has its own network.
const maxLocalArms = 2

// waiting is the factor of an arm that starts after so many postings, or sooner if local search finds nothing.
func waiting(board *engine.Board, postings int64) func() float64 {
	open := false
	return func() float64 {
		unsolved := board.Best() == nil && board.Elapsed() >= postings*board.LoadTicks()/unsolvedHaste
		open = open || unsolved || board.Elapsed() >= postings*board.PostingTicks()
		return float64(arith.Bit(open))
	}
}

// partSolver takes turns between clause learning and the LP.
func partSolver(board *engine.Board, seed uint64) *engine.Arm {
	if seed%2 == 0 {
		return relaxed.New(board, seed, branch.Settings{})
	}
	return leadingArm(board, seed, branch.Settings{})
}
