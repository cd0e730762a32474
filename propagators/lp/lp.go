// Package lp is the linear relaxation of a model, as a propagator. A simplex method in floats
// suggests how to add up rows. The sum is then made in exact integers, and only that prunes.
package lp

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	workPerTick = 6
	// One solve below the root may take nodeTicks, and rowTicks more for each row.
	nodeTicks = 1 << 14
	rowTicks  = 32
	// thoroughness multiplies those for a Thorough one.
	thoroughness = 64
	// nodeRounds is how often one run of the propagator may add rows.
	nodeRounds = 3
	// integral is how near to an integer a value counts as one.
	integral = 1e-5
)

// alias says where a variable is in the LP.
type alias struct {
	same   kernel.Lit // an equivalent variable, or itself
	column int32
	used   bool // a row mentions this literal
}

// Relaxation is the LP of one store. Rows wait in a pool until a solution violates them.
type Relaxation struct {
	// TrivialBound is the least cost by propagation alone.
	TrivialBound float64

	// Prunings counts the conflicts that the LP has found, or explained a part of.
	Prunings int64

	// Paused keeps it from solving, while many decisions are made in a row.
	Paused bool
	// Thorough gives a solve far more time, for a search that has only the LP to go by.
	Thorough bool
	watcher  kernel.Watcher

	store   *kernel.Store
	columns []column
	aliases []alias // by Var.Index
	problem *simplex.Problem
	charged int64 // the part of the problem's work that is in the store's ticks
	status  simplex.Status

	// cost is sign times a column, plus an offset. Without an objective the column is none.
	cost       kernel.Int
	costColumn int32
	costFloor  float64 // below every cost

	// synced lists the columns whose bounds were passed on, of which the cell counts those that still stand.
	synced     []int32
	syncedSize kernel.Cell

	rootStates []simplex.State // by column
	mentioned  int             // the columns that were open when the rows were last written

	draft draft
	prover
	rowSet
	cutter
	brancher
	cliques  cliques
	tours    []tour
	families []*family
	rowsOf   [][]*row // by column: the model's short rows

	sequences []sequence
}

// New relaxes a model that was posted under Record, in a store that is at the root's fixpoint,
// and posts the propagator. It returns nil if the model is too large.
func New(binder *post.Binder, cost kernel.Int) *Relaxation {
	s := binder.Store
	r := &Relaxation{TrivialBound: float64(s.Min(cost)), store: s, cost: cost, costColumn: none, syncedSize: s.NewCell(0), cliques: cliques{starts: []int32{0}}}
	r.kept = s.NewCell(0)
	b := builder{Relaxation: r, binder: binder, byHash: map[uint64]*row{}, supports: map[[2]kernel.Lit]bool{}}
	b.alias(kernel.Var(2 * (s.NumVars() - 1)))
	if !s.Fixed(cost) && b.Fits(cost) {
		if s.IsBool(cost.Var) {
			b.alias(cost.Var).used = true
		} else {
			r.costColumn = b.columnOf(cost.Var)
		}
	}
	built := b.build()
	binder.Linear.Record = nil
	if !built {
		return nil
	}
	if !s.Fixed(cost) && s.IsBool(cost.Var) && b.Fits(cost) {
		r.cost = r.standIn(kernel.Lit(cost.Var)).Int().Plus(s.Min(cost))
		r.costColumn = b.columnOf(r.cost.Var)
	}
	r.cliques.index(len(r.columns))
	r.mentioned = len(r.columns)
	r.indexLinks()
	r.makeProblem()
	r.Rule = branching.NewRule(s, r, len(r.columns))
	s.Ticks += 4 * int64(b.entries+len(r.columns))
	s.Post(r, kernel.Slowest)
	return r
}

func (r *Relaxation) makeProblem() {
	rows := make([][]simplex.Entry, len(r.pool))
	for i, w := range r.pool {
		rows[i] = w.entries(make([]simplex.Entry, 0, len(w.terms)))
	}
	r.costFloor = float64(r.store.Low(r.cost.Var) - 1)
	columns := make([]simplex.Column, len(r.columns))
	for j, scale := range simplex.Scales(len(columns), rows) {
		c := &columns[j]
		c.Lower, c.Upper = r.bounds(int32(j))
		if c.Scale = scale; int32(j) == r.costColumn {
			c.Cost = float64(r.costSign())
		}
	}
	r.problem, r.values = simplex.New(columns), make([]float64, len(columns))
	r.activateEquations()
}

// MissesCost reports whether the cost was too wide for a column, and no longer is. It is for the root.
func (r *Relaxation) MissesCost() bool {
	return r.costColumn == none && !r.store.Fixed(r.cost) && Fits(r.store, r.cost)
}

func (r *Relaxation) costSign() int64 { return 1 - 2*int64(r.cost.Var&1) }

// bounds returns what the simplex method is told of a column. It never sees a lower bound of
// the cost: a solution that rests on that bound says nothing about the other columns.
func (r *Relaxation) bounds(j int32) (lower, upper float64) {
	x := r.columns[j].v.Int()
	lower, upper = float64(r.store.Min(x)), float64(r.store.Max(x))
	switch {
	case j != r.costColumn:
	case r.costSign() > 0:
		lower = r.costFloor
	default:
		upper = -r.costFloor
	}
	return lower, upper
}

// standIn returns the literal that represents l and all that are equivalent to it.
func (r *Relaxation) standIn(l kernel.Lit) kernel.Lit {
	for i := kernel.Var(l).Index(); i < len(r.aliases) && r.aliases[i].same != l&^1; i = kernel.Var(l).Index() {
		next := r.aliases[i].same
		if k := kernel.Var(next).Index(); k != i {
			r.aliases[i].same = r.aliases[k].same ^ next&1
		}
		l = next ^ l&1
	}
	return l
}

// Attach implements kernel.Propagator.
func (r *Relaxation) Attach(w kernel.Watcher) {
	r.watcher = w
	for j, c := range r.columns {
		if own := w.Tagged(int32(j)); int32(j) == r.costColumn {
			own.OnMax(r.cost)
		} else {
			own.OnBounds(c.v.Int())
		}
	}
}

// Propagate implements kernel.Propagator. At the root it leaves the work to Tighten.
func (r *Relaxation) Propagate(s *kernel.Store) bool {
	r.undo()
	for _, j := range s.Changes() {
		r.sync(j)
		if j == r.costColumn {
			r.provedAt = none
		}
	}
	if s.Level() == 0 {
		return true
	}
	r.synced = append(r.synced, s.Changes()...)
	s.Save(r.syncedSize, int64(len(r.synced)))
	if r.Paused {
		return true
	}
	budget := r.nodeBudget()
	r.solve(budget)
	r.observeTaken()
	for round := 0; round < nodeRounds && r.status == simplex.Optimal && r.separationDue() && r.separate(false); round++ {
		r.solve(budget)
	}
	return r.prune()
}

func (r *Relaxation) sync(j int32) {
	lower, upper := r.bounds(j)
	r.problem.SetBounds(j, lower, upper)
	r.store.Ticks += 2
}

// undo passes on the bounds that backtracking has restored.
func (r *Relaxation) undo() {
	standing := r.store.Load(r.syncedSize)
	for _, j := range r.synced[standing:] {
		r.sync(j)
		r.provedAt = none
	}
	r.synced = r.synced[:standing]
}

func (r *Relaxation) nodeBudget() int64 {
	budget := nodeTicks + rowTicks*int64(len(r.active))
	if r.Thorough {
		return thoroughness * budget
	}
	return budget
}

// cutoff returns the value of the problem's objective from which a node is of no use.
func (r *Relaxation) cutoff() float64 {
	if r.costColumn == none {
		return math.Inf(1)
	}
	return 0.01 - float64(r.store.Low(r.cost.Var.Neg()))
}

func (r *Relaxation) solve(ticks int64) {
	r.status = r.problem.Solve(r.cutoff(), ticks*workPerTick)
	r.charge()
}

func (r *Relaxation) charge() {
	ticks := r.problem.Work() / workPerTick
	r.store.Ticks, r.charged = r.store.Ticks+ticks-r.charged, ticks
}

// Progress is what Tighten has achieved.
type Progress uint8

// The kinds of progress.
const (
	// Settled means that there is nothing to add.
	Settled Progress = iota
	// Unsolved means that time ran out, or that rows of the model were added.
	Unsolved
	// Cut means that the solution satisfied the model's rows, and that cuts were added.
	Cut
)

// Tighten is one round at the root's fixpoint: it solves for about so many ticks, requires what
// follows, and adds violated rows, with cuts if asked. The store must then be propagated.
func (r *Relaxation) Tighten(ticks int64, cuts bool) Progress {
	r.undo()
	r.readRootBounds()
	r.provedAt, r.summedAt = none, none
	r.solve(ticks)
	switch {
	case !r.prune():
		r.store.AddClause()
	case r.status == simplex.Unfinished:
		return Unsolved
	case r.status != simplex.Optimal || !r.separate(cuts):
	case r.cutsAdded:
		return Cut
	default:
		return Unsolved
	}
	return Settled
}

// Cut is one round of cuts at a fixpoint below the root. It reports whether it has added any,
// in which case the next propagation solves.
func (r *Relaxation) Cut() bool {
	if r.status != simplex.Optimal || r.store.Level() == 0 || !r.separate(true) {
		return false
	}
	r.Rest(false)
	return true
}

// Saturate adds the rows that the solution violates until there are none, or until the clock reaches the deadline.
// It is for a fixpoint below the root, and leaves the pruning to the next run of the propagator.
func (r *Relaxation) Saturate(deadline int64) {
	for s := r.store; s.Ticks < deadline; {
		r.solve(deadline - s.Ticks)
		if r.status != simplex.Optimal || !r.separate(false) {
			return
		}
	}
}

// Rest sets Paused. When that ends, the next propagation solves.
func (r *Relaxation) Rest(paused bool) {
	r.Paused = paused
	if !paused {
		r.provedAt = none
		r.watcher.Wake()
	}
}

// Cutoff returns the Objective from which a node is of no use.
func (r *Relaxation) Cutoff() float64 { return r.cutoff() + float64(r.cost.Offset) }

// Objective returns the cost of the last solution, which is a hint and no proof.
func (r *Relaxation) Objective() float64 { return r.problem.Objective() + float64(r.cost.Offset) }

// Value returns the value of v in the last solution, or false if v is not in the LP.
func (r *Relaxation) Value(v kernel.Var) (float64, bool) {
	same := kernel.Var(r.standIn(kernel.Lit(v)))
	if same.Index() >= len(r.aliases) || r.aliases[same.Index()].column == none {
		return 0, false
	}
	value := r.problem.Value(r.aliases[same.Index()].column)
	if same&1 != 0 {
		value = -value
	}
	return value + float64(same&1-v&1), true
}

func isFractional(value float64) bool { return math.Abs(value-math.RoundToEven(value)) > integral }
