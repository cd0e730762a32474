package engine

import "time"

// Strategy is one way of searching, in a worker of its own.
type Strategy interface {
	// Search works until the worker's clock reaches the deadline, or the run ends.
	Search(deadline int64)
	// Promise rates from 0 to 1 what more time would yield, or is Resting, Finished or Stale.
	Promise() float64
}

// Resting is the promise of a strategy that has nothing to do for now. A Finished one gives up its worker.
// A Stale one, which says so only at the end of a turn, starts again in a new worker.
const (
	Resting  = -1
	Finished = -2
	Stale    = -3
)

// Arm is a strategy with its life in a run: when it starts, what it has spent, and what share of
// time it deserves. It runs on one thread at a time.
type Arm struct {
	Name  string
	Board *Board
	Role  Role
	Seed  uint64
	Terms Terms
	// Start returns the strategy for a new worker at its root, or nil if the model does not suit it.
	Start func(w *Worker) Strategy

	boosts   []func() float64
	worker   *Worker
	strategy Strategy
	over     bool
}

// ArmIn returns the arm of a strategy that has its worker already, with a fixed weight of 1.
func ArmIn(name string, w *Worker, strategy Strategy) *Arm {
	return &Arm{Name: name, Board: w.Board, Terms: Fixed(1), worker: w, strategy: strategy}
}

// Boost multiplies the arm's weight by a factor, which may change. It returns the arm.
func (a *Arm) Boost(factor func() float64) *Arm {
	a.boosts = append(a.boosts, factor)
	return a
}

// Weight returns the share of time that the arm deserves now. The main search has 1.
// An arm with 0 is passed over until it says otherwise.
func (a *Arm) Weight() float64 {
	weight := a.Merit()
	for _, factor := range a.boosts {
		weight *= factor()
	}
	return weight
}

// Merit is the weight without its boosts.
func (a *Arm) Merit() float64 {
	if a.over || !a.Terms.admit(a.Board) {
		return 0
	}
	var promise float64
	var spent int64
	if a.strategy != nil {
		promise = a.strategy.Promise()
		spent = a.worker.Clock()
	}
	return a.Terms.weight(a.Board, promise, spent)
}

// Price estimates the ticks that the arm's worker takes to make.
func (a *Arm) Price() int64 {
	if a.Role == Outsider {
		return a.Board.LoadTicks()
	}
	return a.Board.PostingTicks()
}

// Turn works for about so many ticks, less if the run ends, and returns how many it took.
func (a *Arm) Turn(ticks int64) int64 {
	var start int64
	if a.over {
		return 0
	}
	defer func(board *Board, name string, began time.Time) { board.chargeArm(name, time.Since(began)) }(a.Board, a.Name, time.Now())
	if a.worker == nil {
		a.begin()
	} else {
		start = a.worker.Clock()
	}
	w := a.worker
	w.turnStart = start
	w.Arm = a.Name
	if a.strategy != nil {
		a.strategy.Search(w.Clock() + ticks)
	}
	w.Publish()
	switch {
	case a.strategy == nil || a.strategy.Promise() == Finished:
		*a = Arm{Name: a.Name, Board: a.Board, over: true}
	case a.strategy.Promise() == Stale:
		a.worker = nil
		a.strategy = nil
	}
	return w.Clock() - start
}

func (a *Arm) begin() {
	a.worker = NewWorkerAs(a.Board, a.Role, a.Seed)
	if a.Role == Outsider || a.worker.Restart() {
		a.strategy = a.Start(a.worker)
	}
}
