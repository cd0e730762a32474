// Package portfolio shares the time of one or more threads among the arms of a search.
package portfolio

import (
	"math"
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// A turn starts short, so that every arm is heard early, and grows with the run.
const (
	shortestTurn = 1 << 18
	longestTurn  = 1 << 23
	turnsPerRun  = 32
)

// Arm is what the scheduler needs of an engine.Arm.
type Arm interface {
	Weight() float64
	Price() int64
	Turn(ticks int64) int64
}

type entry struct {
	arm     Arm // nil once it is dropped
	weight  float64
	credit  float64 // ticks earned and not yet spent
	started bool
	running bool
}

// Scheduler pays out each turn's time as credit, by weight, and runs the richest idle arm.
// On one thread its choices depend on ticks alone, so a run can be repeated.
type Scheduler struct {
	// Until, if set, is asked between turns whether to return before the board is stopped.
	Until func() bool

	board   *engine.Board
	mutex   sync.Mutex
	changed *sync.Cond
	entries []entry
	threads int64
}

// New returns a scheduler whose first arm starts at once. The others first have to earn what
// their worker costs to make. Some arm must have weight sooner or later.
func New[A Arm](board *engine.Board, arms []A) *Scheduler {
	s := &Scheduler{board: board, threads: 1, entries: make([]entry, len(arms))}
	s.changed = sync.NewCond(&s.mutex)
	for i, arm := range arms {
		s.entries[i].arm = arm
		if i > 0 {
			s.entries[i].credit = -float64(arm.Price())
		}
	}
	return s
}

// Run returns when the board is stopped, or Until says so.
func (s *Scheduler) Run(threads int) {
	s.threads = int64(threads)
	if s.board.SimulatesThreads {
		s.simulate(threads)
		return
	}
	s.board.MakeRoom = s.makeRoom
	defer func() { s.board.MakeRoom = nil }()
	var group sync.WaitGroup
	for range threads - 1 {
		group.Go(func() { s.serve(math.MaxInt64) })
	}
	s.serve(math.MaxInt64)
	group.Wait()
}

// Turn runs arms on the caller's thread for at least so many ticks, unless the board stops,
// and returns how many they took.
func (s *Scheduler) Turn(ticks int64) int64 {
	start := s.board.Elapsed()
	s.serve(start + ticks)
	return s.board.Elapsed() - start
}

func (s *Scheduler) serve(deadline int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer s.changed.Broadcast()
	for s.goesOn(deadline) {
		e := s.richest()
		if e == nil {
			s.idle()
			continue
		}
		if !s.admit(e) {
			continue
		}
		ticks := s.turnLength()
		e.running = true
		s.mutex.Unlock()
		spent, starved := s.turn(e.arm, ticks)
		s.mutex.Lock()
		e.running = false
		s.settle(e, max(spent, 1))
		s.relieve(e, starved)
		s.changed.Broadcast()
	}
}

func (s *Scheduler) goesOn(deadline int64) bool {
	return !s.board.Stopped() && s.board.Elapsed() < deadline && (s.Until == nil || !s.Until())
}

func (s *Scheduler) turnLength() int64 {
	return min(max(s.board.Elapsed()/s.threads/turnsPerRun, shortestTurn), longestTurn)
}

func (s *Scheduler) anyRunning() bool {
	return slices.ContainsFunc(s.entries, func(e entry) bool { return e.running })
}

// idle waits for an arm to come free. If none runs, time passes until one has weight.
func (s *Scheduler) idle() {
	if s.anyRunning() {
		s.changed.Wait()
	} else {
		s.board.Elapse(longestTurn)
	}
}

func (s *Scheduler) turn(arm Arm, ticks int64) (spent int64, starved *engine.Starved) {
	defer s.board.RecoverArm(&starved)
	return arm.Turn(ticks), nil
}

func (s *Scheduler) richest() *entry {
	var richest *entry
	for i := range s.entries {
		e := &s.entries[i]
		if e.running || e.arm == nil {
			continue
		}
		e.weight = e.arm.Weight()
		if e.weight > 0 && (richest == nil || e.credit > richest.credit) {
			richest = e
		}
	}
	return richest
}

func (s *Scheduler) settle(ran *entry, spent int64) {
	s.board.Elapse(spent)
	var total float64
	for _, e := range s.entries {
		total += e.weight
	}
	for i := range s.entries {
		e := &s.entries[i]
		// An arm cannot use more than one thread, so what it is owed beyond a few turns lapses.
		e.credit = min(e.credit+float64(spent)*e.weight/total, 4*longestTurn)
	}
	ran.credit -= float64(spent)
}
