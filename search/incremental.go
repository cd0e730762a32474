package search

import (
	"context"
	"errors"
	"slices"

	"github.com/seapearl/seapearl-go/internal/memory"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/assuming"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Incremental solves one model again and again under changing assumptions, and keeps what it has learned.
// It searches by clause learning on one thread, and is not for concurrent use.
type Incremental struct {
	problem   *model.Compiled
	options   Options
	assumable []bool // by variable
	// switches are made false before any other decision, unless they are assumed.
	switches []model.Lit
	// counts adds the LP and matching, for a model without an objective. They refute by counting, as no nogood does.
	counts bool

	// These are set by the first search that gets through posting.
	run      run
	worker   *engine.Worker
	searcher *assuming.Searcher
}

// Result is what one search under assumptions has established. Its status is that of a Solver on the model with them.
type Result struct {
	Status Status
	// Solution is the best one found, if Status is Satisfied or Complete.
	Solution Solution
	// Core has the positions of assumptions that cannot hold together, if Status is Unsatisfiable. It need not be
	// minimal: see FindConflict. If it is empty, the model has no solution at all.
	Core []int
}

// NewIncremental takes a problem as New does. Any of its Booleans may be assumed, or negated and assumed. Naming
// those that will be lets presolve do more. It heeds Seed, MemoryLimit, Tolerance and Warn, and Workers when it solves afresh.
func NewIncremental(problem model.Problem, options Options, assumable ...model.Assumption) (*Incremental, error) {
	checked, err := New(problem, Options{MemoryLimit: options.MemoryLimit, Tolerance: options.Tolerance, Warn: options.Warn})
	if err != nil {
		return nil, err
	}
	s := &Incremental{problem: checked.problem, options: options, assumable: make([]bool, len(checked.problem.Variables))}
	lits, err := literals(s.problem, assumable)
	if err != nil {
		return nil, err
	}
	for v := range s.assumable {
		s.assumable[v] = model.Var(v) == model.One || len(lits) == 0 && s.problem.IsBoolean(model.Var(v))
	}
	for _, l := range lits {
		s.assumable[l.Var()] = true
	}
	return s, nil
}

func literals(problem *model.Compiled, assumptions []model.Assumption) ([]model.Lit, error) {
	lits := make([]model.Lit, len(assumptions))
	for i, a := range assumptions {
		if a == nil {
			return nil, errors.New("an assumption is nil")
		}
		var err error
		if lits[i], err = a.Literal(problem); err != nil {
			return nil, err
		}
	}
	return lits, nil
}

// Solve finds a solution in which the assumptions are true, an optimal one if the model has an objective. The end of
// ctx is no error, and a later call goes on with what was learned. A model with continuous variables is solved
// afresh each time, and its core is all the assumptions.
func (s *Incremental) Solve(ctx context.Context, assumptions ...model.Assumption) (Result, error) {
	lits, err := literals(s.problem, assumptions)
	if err != nil {
		return Result{}, err
	}
	if slices.ContainsFunc(lits, func(l model.Lit) bool { return !s.assumable[l.Var()] }) {
		return Result{}, errors.New("an assumption is not among those named to NewIncremental")
	}
	if s.problem.Next != nil {
		return Result{}, errors.New("a hierarchy of objectives cannot be solved under assumptions")
	}
	if s.needsPortfolio() {
		return s.solveAfresh(ctx, lits, 0)
	}
	return s.solve(ctx, lits, engine.Unlimited)
}

// needsPortfolio reports whether clause learning alone cannot settle the model: it has
// continuous variables, or its objective may improve for ever.
func (s *Incremental) needsPortfolio() bool {
	p := s.problem
	sum := p.DomainOfSum(p.Objective.Terms, p.Objective.Constant)
	endless := len(sum) > 0 && (p.Goal == model.Minimize && sum.Min() < -model.MaxInt || p.Goal == model.Maximize && sum.Max() > model.MaxInt)
	return isContinuous(p) || endless
}

// solve gives each search for a solution at most so many conflicts and ticks.
func (s *Incremental) solve(ctx context.Context, lits []model.Lit, allowed engine.Budget) (result Result, err error) {
	if s.run.Board == nil && !s.prepare(ctx) {
		return Result{}, nil
	}
	board := s.run.Board
	defer func() {
		if _, fault := board.Result(); fault != nil {
			err = fault
		}
		if s.searcher == nil {
			s.run = run{}
		}
	}()
	defer board.Recover()
	if s.searcher == nil && !s.post(ctx) {
		return Result{}, nil
	}
	atoms := s.atoms(lits)
	for {
		switch found := s.searcher.Solve(ctx, atoms, allowed); {
		case found.Outcome == engine.Failed && result.Status == Satisfied:
			result.Status = Complete
			return result, nil
		case found.Outcome == engine.Failed:
			return Result{Status: Unsatisfiable, Core: found.Core}, nil
		case found.Outcome != engine.Solved:
			return result, nil
		default:
			solution, wrong := s.run.solution(found.Solution)
			if wrong != nil {
				return result, wrong
			}
			result = Result{Status: Satisfied, Solution: solution}
			if !board.Optimizes() {
				return result, nil
			}
			atoms = append(atoms[:len(lits)], s.worker.Cost.AtMost(found.Solution.Cost-1))
		}
	}
}

// prepare presolves the model so that each assignment of the assumable Booleans keeps its best solution.
func (s *Incremental) prepare(ctx context.Context) bool {
	var kept model.Output
	for v, assumable := range s.assumable {
		if assumable {
			kept.Items = append(kept.Items, model.Var(v).Int())
		}
	}
	shown := *s.problem.Model
	shown.Outputs = []model.Output{kept}
	presolved, err := presolve.Run(ctx, &shown, presolve.Options{MayDrop: true, KeepOutputs: true})
	if err != nil {
		return false
	}
	if s.counts {
		presolved.Model = withMatching(presolved.Model)
	}
	board := engine.NewBoard(structure.Of(presolved.Model), func(*engine.Incumbent) {})
	board.Enumerate = true
	board.Memory = memory.NewLimit(s.options.MemoryLimit)
	s.run = run{Board: board, problem: s.problem, presolved: presolved}
	return true
}

// post reports false if ctx ends meanwhile, which leaves the store incomplete.
func (s *Incremental) post(ctx context.Context) bool {
	release := context.AfterFunc(ctx, s.run.Stop)
	defer release()
	role := engine.Explorer
	if s.counts {
		role = engine.Relaxer
	}
	s.worker = engine.NewWorkerAs(s.run.Board, role, s.options.Seed)
	if !release() || ctx.Err() != nil {
		return false
	}
	off := s.atoms(withEnforcers(s.problem.Model, s.switches))
	for i := range off {
		off[i] = off[i].Not()
	}
	s.searcher = assuming.New(s.worker, off)
	return true
}

func (s *Incremental) atoms(lits []model.Lit) []kernel.Atom {
	atoms := make([]kernel.Atom, len(lits), len(lits)+1)
	for i, l := range lits {
		atoms[i] = s.worker.Int(s.run.presolved.View(l.Int())).AtLeast(1)
	}
	return atoms
}

// solveAfresh gives the model, with the literals as constraints, to free search. No node limit is 0.
func (s *Incremental) solveAfresh(ctx context.Context, lits []model.Lit, nodes int64) (Result, error) {
	problem := vary(s.problem)
	problem.require(&model.Conjunction{Lits: lits})
	result, err := problem.solve(ctx, s.options, nodes)
	if result.Status == Unsatisfiable {
		result.Core = positions(len(lits))
	}
	return result, err
}

func positions(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
