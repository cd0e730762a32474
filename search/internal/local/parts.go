package local

import (
	"context"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	leastPart, firstPart = 4, 50
	// partStep is the factor by which a part grows after one that was searched to the end, and else shrinks.
	partStep = 1.1
	// partTicks is the effort for one part, beyond posting it.
	partTicks = 1 << 18
	// fruitlessCutTicks is what a cut that gives no part counts for at least.
	fruitlessCutTicks = 1 << 10
)

// Solver returns an arm that can finish the board of a small model.
type Solver func(board *engine.Board, seed uint64) *engine.Arm

// parts is neighbourhood search at the cost of the neighbourhood: it solves a presolved copy of the free part.
type parts struct {
	solver Solver
	size   float64
}

// improve searches one part of the annealing's solution, and returns the ticks that other workers have spent on it.
func (p *parts) improve(w *engine.Worker, a *annealing) int64 {
	cut := a.cutPart(int(p.size))
	if cut == nil {
		p.resize(false, a)
		return fruitlessCutTicks
	}
	presolved, _ := presolve.Run(context.Background(), cut.Model, presolve.Options{MayDrop: true})
	inner := w.Board.Within(structure.Of(presolved.Model), func(*engine.Incumbent) {})
	defer inner.Close()
	spent := p.solver(inner, w.Random.Uint64()).Turn(partTicks)
	p.resize(inner.Stopped(), a)
	if best := inner.Best(); best != nil {
		a.takeOver(cut.free, presolved.Restore(best.Values)[1:])
	}
	return spent + inner.LoadTicks()
}

func (p *parts) resize(grow bool, a *annealing) {
	if grow {
		p.size = min(p.size*partStep, float64(len(a.searched)))
	} else {
		p.size = max(p.size/partStep, leastPart)
	}
}

// takeOver gives some variables new values, if the network agrees that this is a solution.
func (a *annealing) takeOver(vars []model.Var, values []int64) {
	for i, v := range vars {
		if own := &a.vars[v]; own.definer == none {
			a.set(v, own.nearest(values[i]))
		}
	}
	a.settle()
	if a.broken > 0 {
		a.undo()
	} else {
		a.accept()
	}
}
