package search

import (
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/cores"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/flips"
	"github.com/seapearl/seapearl-go/search/internal/guided"
	"github.com/seapearl/seapearl-go/search/internal/lns"
	"github.com/seapearl/seapearl-go/search/internal/local"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
	"github.com/seapearl/seapearl-go/search/internal/probe"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
	"github.com/seapearl/seapearl-go/search/internal/routes"
	"github.com/seapearl/seapearl-go/search/internal/soft"
)

// searchFreely shares the threads among every arm that there is.
func (s *Solver) searchFreely(w *engine.Worker, plan *branch.Plan) {
	w.Board.SharesClauses = true
	portfolio.New(w.Board, s.armsIn(w, plan)).Run(s.threads())
}

// armsIn returns the arms of free search, the main one in the given worker.
func (s *Solver) armsIn(w *engine.Worker, plan *branch.Plan) []*engine.Arm {
	tuning, trusted := s.tuning(w.Board)
	arms := append(s.postedArms(tuning.mainArm(w, plan), tuning, trusted), tuning.localArm(s.options.Seed+5))
	return append(arms, backtrackingArm(w.Board, s.options.Seed+9, s.settings()))
}

// Every thread brings a main search. Neighbourhoods come with one in threadsPerImprover, and cores
// and the LP with one in threadsPerProver, as each arm costs a store.
const threadsPerImprover, threadsPerProver = 4, 8

// postedArms returns the main arm, and all the others that post the model.
func (s *Solver) postedArms(main *engine.Arm, tuning *shares, trusted bool) []*engine.Arm {
	board, seed, settings := main.Board, s.options.Seed, s.settings()
	arms := append(tuning.arms(main, seed, settings), probe.New(board, seed+6), soft.New(board, seed+7, settings))
	arms = append(arms, canonicalArm(board, seed+5), targetArm(board, seed+10))
	// A model's search that has led the run to a solution has had its say.
	if len(board.Model.Search.Steps) > 0 && board.Best() == nil {
		arms = append(arms, firstDiveArm(board, seed+7, settings))
	}
	arms = append(arms, tuning.specialists(seed, settings)...)
	for i := range s.threads() {
		own := seed + uint64(8*i)
		if i > 0 {
			arms = append(arms, otherArm(board, own, settings, styleOf(i)))
		}
		if i > 0 && i%threadsPerProver == 0 {
			arms = append(arms, cores.New(board, own+2, settings), relaxed.New(board, own+3, settings))
		}
		if i > 0 && (i%threadsPerImprover == 2 || tuning.Neighbourhoods > 1) {
			arms = append(arms, tuning.neighbourhoods(own+1, settings))
		}
		if s.learner.guides && (i == 0 || trusted) {
			arms = append(arms, s.networkArm(own+4, tuning, trusted))
			tuning.Dives = 0 // another thread's would be the same
		}
	}
	return arms
}

// tuning returns the weights' own if that is for this model, which it reports.
func (s *Solver) tuning(board *engine.Board) (*shares, bool) {
	switch t := s.learner.Tuning; {
	case t == nil || !s.learner.guides:
	case Alike(t.Model, s.problem.Traits()):
		return t.on(board), true
	default:
		s.warn("the weights were trained on another model, so they get little time unless they win")
	}
	untuned := Untuned()
	untuned.Dives = 2 // tree search and DQN train only the second
	return untuned.on(board), false
}

func (t Tuning) mainArm(w *engine.Worker, plan *branch.Plan) *engine.Arm {
	tuned := styles[0]
	tuned.modelBias *= t.ModelSearch
	return mainArm(w, plan, tuned)
}

// arms returns the main search, and those that work on the objective beside it.
func (t *shares) arms(main *engine.Arm, seed uint64, settings branch.Settings) []*engine.Arm {
	board := main.Board
	return []*engine.Arm{
		main,
		t.prover(cores.New(board, seed+1, settings), t.Cores),
		t.neighbourhoods(seed+2, settings),
		t.prover(relaxed.New(board, seed+3, settings), t.Relaxation),
	}
}

func (t *shares) neighbourhoods(seed uint64, settings branch.Settings) *engine.Arm {
	style := lns.Style{Effort: t.Effort, Patience: int(t.Patience), Heat: t.Heat, General: t.General}
	style.Picking = t.Freeing.source()
	return lns.New(t.board, seed, settings, style).Boost(t.finding(t.Neighbourhoods))
}

func (t Tuning) localStyle() local.Style {
	return local.Style{Prompt: t.Local > 1, Picking: t.Moving.source()}
}

func (t *shares) localArm(seed uint64) *engine.Arm {
	return t.finder(local.New(t.board, seed, t.localStyle()), t.Local)
}

// specialists returns those local searches of 0/1 programs, of routes and of schedules that suit the model.
func (t *shares) specialists(seed uint64, settings branch.Settings) (arms []*engine.Arm) {
	if t.board.Optimizes() && flips.Suits(t.board.Model) {
		arms = append(arms, t.finder(flips.New(t.board, seed+12), t.Specialists))
	}
	if routes.Suits(t.board.Model) {
		arms = append(arms, t.finder(routes.New(t.board, seed+4, settings), t.Specialists))
	}
	if len(t.board.Model.Resources()) > 0 {
		arms = append(arms, t.finder(local.NewSchedules(t.board, seed+11), t.Specialists))
	}
	return arms
}

func (s *Solver) networkArm(seed uint64, t *shares, trusted bool) *engine.Arm {
	// The workers of a focus are short-lived, so they get no adviser of their own.
	var settings branch.Settings
	boost := t.finding(t.Network * max(1, t.Neighbourhoods, t.Cores, t.Relaxation))
	return guided.New(t.board, seed, guided.Settings{
		Trusted: trusted, Boost: func() float64 { return boost() * t.freshness() },
		Dives: int(min(t.Dives, 2)), Miss: t.Miss, Stay: t.Stay, Branch: settings, Adviser: s.adviser,
		Arms: func(w *engine.Worker) []*engine.Arm {
			return t.on(w.Board).arms(t.mainArm(w, branch.NewPlan(w, settings)), w.Random.Uint64(), settings)
		},
	})
}

// searchMostly gives nearly all the time to arms that need a solution to start from. The main
// search finds that, and keeps enough time to finish a small model.
func (s *Solver) searchMostly(w *engine.Worker, plan *branch.Plan, newArm func(seed uint64) *engine.Arm) {
	const favour = 20
	arms := []*engine.Arm{mainArm(w, plan, styles[0])}
	for i := range s.threads() {
		arm := newArm(s.options.Seed + uint64(i+1))
		arm.Terms.Least, arm.Terms.Most = favour, favour
		arms = append(arms, arm)
	}
	portfolio.New(w.Board, arms).Run(s.threads())
}

func (s *Solver) threads() int { return min(max(s.options.Workers, 1), MaxWorkers) }
