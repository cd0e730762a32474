// Package flips is local search for 0/1 programs, such as covers and packings. It holds the cost below
// that of the best solution, and weighs the rows that it fails to repair.
package flips

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// These are the promises in a long run, of an arm that has the best solution, once had it, or never did.
const leading, overtaken, trailing = 0.6, 0.2, 0.02

var terms = engine.Terms{
	Needs: engine.AnIncumbent, HeadStart: engine.Span{Ticks: 1 << 21}, Least: 0.05, Most: 8, OnTrial: 8, Trial: engine.Span{Ticks: 1 << 20, Loads: 2},
}

type search struct {
	w       *engine.Worker
	program *program
	*exchange
	// best is the best solution met, until it is handed in.
	best    model.Assignment
	isOver  bool
	offered *engine.Incumbent
}

// New returns the arm, which has weight on a model that Suits.
func New(board *engine.Board, seed uint64) *engine.Arm {
	return &engine.Arm{Name: "flips", Board: board, Role: engine.Outsider, Seed: seed, Terms: terms, Start: start}
}

func start(w *engine.Worker) engine.Strategy {
	p := read(w.Model)
	w.Store.Ticks += w.Board.LoadTicks() / 4
	if p == nil {
		return nil
	}
	best := w.Board.Best()
	x := &exchange{state: newState(p, slices.Clone(best.Values)), random: w.Random, limit: float64(best.Cost)}
	return &search{w: w, program: p, exchange: x}
}

// Promise fades as the last gain recedes, but less in a long run while no other arm has done better.
func (s *search) Promise() float64 {
	board := s.w.Board
	switch {
	case s.isOver:
		return engine.Finished
	case s.offered == nil:
		return trailing * board.Age()
	case s.offered == board.Best():
		return max(s.w.GainRecency(), leading*board.Age())
	}
	return max(s.w.GainRecency(), overtaken*board.Age())
}

func (s *search) Search(deadline int64) {
	s.limit = min(s.limit, float64(s.w.Board.Cost()))
	for !s.isOver && s.w.Clock() < deadline && !s.w.Board.Stopped() {
		s.isOver = !s.step()
		if len(s.violated.items) == 0 && s.cost < s.limit {
			s.limit = s.cost
			s.best = append(s.best[:0], s.values...)
			s.ticks += int64(len(s.values) >> 5)
		}
		s.w.Store.Ticks += s.ticks
		s.ticks = 0
	}
	if s.best != nil {
		s.offer(s.best)
		s.best = nil
	}
}

// offer works out the totals. The rows keep each within its bounds, but not out of a hole.
func (s *search) offer(values model.Assignment) {
	for v, total := range s.program.totals {
		values[v] = total.at(values)
		if !s.w.Model.Domain(v).Contains(values[v]) {
			return
		}
	}
	s.w.Offer(values)
	s.offered = s.w.Board.Best()
}
