// Package routes builds and improves routes by insertion. It reads from a model's constraints how times,
// loads and the like are carried along the arcs of its tour, searches on that alone, and has a store
// check and complete what it finds.
package routes

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// minRequests is the fewest that complete search does not settle as fast.
	minRequests = 4
	// completionConflicts is the effort to find the other variables, given the arcs.
	completionConflicts = 100
	// The search gets searchesPerOffer times what handing in its last routes took, before it hands in the next.
	searchesPerOffer = 3
)

var terms = engine.Terms{HeadStart: engine.Span{Ticks: 1 << 20}, Least: 0.05, Most: 3, OnTrial: 2, Trial: engine.Span{Ticks: 1 << 20, Loads: 16}}

type search struct {
	w        *engine.Worker
	tour     structure.Tour
	next     []kernel.Int
	brancher engine.Brancher

	// The arcs are read over several turns. The reader is nil once they all are.
	reader     *arcReader
	successors [][]int
	problem    *problem
	nodesRead  int

	recreation *recreation // nil while reading, or if the tour does not suit
	// fewestAbsent is the least number of unserved requests so far, and lastServed the worker's clock when it was reached.
	fewestAbsent  int
	lastServed    int64
	offeredLength float64
	nextOffer     int64
	seen          *engine.Incumbent
	hasGained     bool
}

// Suits reports whether a model has one tour.
func Suits(m *structure.Structure) bool {
	return len(m.Tours()) == 1 && len(m.Tours()[0].Next) <= maxNodes
}

// New returns the arm, for a model that Suits.
func New(board *engine.Board, seed uint64, settings branch.Settings) *engine.Arm {
	start := func(w *engine.Worker) engine.Strategy {
		tour := w.Model.Tours()[0]
		successors := listSuccessors(w.Model, tour)
		if successors == nil {
			return nil
		}
		reader := newArcReader(w.Model, tour)
		return &search{
			w: w, tour: tour, next: w.Ints(tour.Next), brancher: branch.NewPlan(w, settings).Guided(),
			reader: reader, successors: successors, problem: newProblem(findResources(reader, successors), len(successors)),
			fewestAbsent: math.MaxInt, offeredLength: math.Inf(1),
		}
	}
	return &engine.Arm{Name: "routes", Board: board, Role: engine.Explorer, Seed: seed, Terms: terms, Start: start}
}

// Promise fades as the last request that was served, or the last gain, recedes into the past.
func (s *search) Promise() float64 {
	switch {
	case s.reader != nil:
		return 1
	case s.recreation == nil:
		return engine.Finished
	case s.w.Board.Best() == nil:
		return math.Cbrt(engine.Recency(s.lastServed, s.w.Clock()))
	case !s.hasGained:
		return 0
	}
	return s.w.GainRecency()
}

func (s *search) Search(deadline int64) {
	for s.reader != nil && s.running(deadline) {
		s.read()
	}
	if s.recreation == nil {
		return
	}
	r := s.recreation
	s.catchUp()
	for s.running(deadline) {
		r.step()
		s.w.Store.Ticks += r.ticks
		r.ticks = 0
		if len(r.absent) < s.fewestAbsent {
			s.fewestAbsent = len(r.absent)
			s.lastServed = s.w.Clock()
		}
		if r.bestLength < s.offeredLength && s.w.Clock() >= s.nextOffer {
			s.offer()
		}
	}
}

func (s *search) running(deadline int64) bool { return s.w.Clock() < deadline && !s.w.Board.Stopped() }

// read takes in the arcs of one more node, and starts the search after the last.
func (s *search) read() {
	p, reader := s.problem, s.reader
	p.readArcs(reader, s.nodesRead, s.successors[s.nodesRead])
	s.nodesRead++
	if s.nodesRead == p.nodes {
		if p.findVehicles(s.tour, s.successors) {
			p.findRequests(reader)
		}
		if len(p.requests) >= minRequests {
			s.recreation = newRecreation(p, s.w.Random)
		}
		s.reader = nil
	}
	s.w.Store.Ticks += reader.Ticks
	reader.Ticks = 0
}

// offer hands in the best routes. If the store finds no better solution with them, it may give them to other vehicles.
func (s *search) offer() {
	start := s.w.Clock()
	s.offeredLength = s.recreation.bestLength
	if !s.complete(true) {
		s.complete(false)
	}
	s.nextOffer = s.w.Clock() + searchesPerOffer*(s.w.Clock()-start)
}

// complete keeps as many of the best routes' arcs as a better solution can, and reports whether it has found one.
func (s *search) complete(withDepots bool) bool {
	w := s.w
	if !w.Restart() {
		return false
	}
	defer w.Store.Backtrack(0)
	w.Store.OpenLevel()
	if w.Board.Best() != nil && !w.Impose(w.Cost.AtMost(w.Board.Cost()-1)) {
		return false
	}
	for _, nodes := range s.recreation.best {
		if !withDepots {
			nodes = nodes[1 : len(nodes)-1]
		}
		for i := 1; i < len(nodes); i++ {
			w.Keep(s.next[nodes[i-1]], s.tour.First+int64(nodes[i]))
		}
	}
	found, _ := w.Descend(s.brancher, completionConflicts, w.Board.Optimizes())
	if found != nil {
		s.seen = found
		s.hasGained = true
	}
	return found != nil
}

// catchUp goes on from another arm's solution if its routes are shorter.
func (s *search) catchUp() {
	best, r := s.w.Board.Best(), s.recreation
	if best == nil || best == s.seen {
		return
	}
	s.seen = best
	routes := make([][]int32, len(r.vehicles))
	var length float64
	for i, v := range r.vehicles {
		routes[i] = []int32{v.start}
		for at := v.start; len(routes[i]) == 1 || r.requestOf[at] != none; {
			to := int32(best.Values.Of(s.tour.Next[at]) - s.tour.First)
			if len(routes[i]) > r.nodes {
				return
			}
			length += r.length(at, to)
			routes[i] = append(routes[i], to)
			at = to
		}
	}
	if length < r.bestLength {
		r.load(routes)
		r.keepIfBest()
		s.offeredLength = r.bestLength
	}
}
