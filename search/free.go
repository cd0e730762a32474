package search

import (
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/cores"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/jump"
	"github.com/seapearl/seapearl-go/search/lns"
	"github.com/seapearl/seapearl-go/search/portfolio"
	"github.com/seapearl/seapearl-go/search/probe"
	"github.com/seapearl/seapearl-go/search/relaxed"
	"github.com/seapearl/seapearl-go/search/scatter"
)

// searchFreely shares the threads among every arm that there is.
func (s *Solver) searchFreely(w *engine.Worker, plan *branch.Plan) {
	w.Board.Trading = true
	portfolio.Run(w.Board, s.threads(), s.freeArms(w, plan))
}

func (s *Solver) freeArms(w *engine.Worker, plan *branch.Plan) []engine.Arm {
	board, seed, settings := w.Board, s.options.Seed, s.settings()
	arms := []engine.Arm{
		newMainSearch(w, plan, styles[0]),
		cores.New(board, seed+1, settings),
		lns.New(board, seed+2, settings),
		relaxed.New(board, seed+3, settings),
		scatter.New(board, settings, s.options.Scatter).Reserve(seed + 7),
		jump.New(board, seed+5, settings),
		probe.New(board, seed+6),
	}
	for i := 1; i < s.threads(); i++ {
		own := seed + uint64(8*i)
		if arms = append(arms, &otherSearch{board: board, seed: own, settings: settings, style: styles[i%len(styles)]}); i%2 == 0 {
			arms = append(arms, lns.New(board, own+1, settings))
		}
	}
	return arms
}

// searchMostly gives nearly all the time to arms that need a solution to start from. The main
// search finds that, and keeps enough time to finish a small model.
func (s *Solver) searchMostly(w *engine.Worker, plan *branch.Plan, newArm func(seed uint64) engine.Arm) {
	const favour = 20
	arms := []engine.Arm{newMainSearch(w, plan, styles[0])}
	for i := range s.threads() {
		arms = append(arms, favoured{newArm(s.options.Seed + uint64(i+1)), favour})
	}
	portfolio.Run(w.Board, s.threads(), arms)
}

// favoured gives an arm a fixed weight for as long as it has any.
type favoured struct {
	engine.Arm
	weight float64
}

func (f favoured) Weight() float64 {
	if f.Arm.Weight() > 0 {
		return f.weight
	}
	return 0
}

func (s *Solver) threads() int { return min(max(s.options.Workers, 1), MaxWorkers) }
