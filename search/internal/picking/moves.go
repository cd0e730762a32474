package picking

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// The search works so many times as long as a look takes before the next.
	worksPerLook = 8
	// evenShare of the draws ignore the network, and so reach what has changed since the last look.
	evenShare = 0.25
)

// Moves draws the variables that local search moves.
type Moves struct {
	view
	cumulative []float64 // of the weights
	// wait is the ticks of search until the next look.
	wait int64
	// drawn is the last item, and failed the last of an even draw that brought nothing.
	drawn, failed int
	wasEven       bool
}

// NewMoves is for one search of some variables.
func NewMoves(m *structure.Structure, vars []model.Var, source Source, random *rand.Rand) *Moves {
	return &Moves{view: newView(m, operands(vars), source, random), cumulative: make([]float64, len(vars)), failed: none}
}

// Draw returns a variable. Record must follow.
func (p *Moves) Draw(values model.Assignment) model.Var {
	if p.wait <= 0 {
		p.weigh(values)
	}
	p.wasEven = !p.Network.IsUsable() || p.random.Float64() < evenShare
	if p.wasEven {
		p.drawn = p.random.IntN(len(p.items))
	} else {
		p.drawn, _ = slices.BinarySearch(p.cumulative, p.random.Float64()*p.cumulative[len(p.items)-1])
		p.Ticks += 2
	}
	return p.items[p.drawn].Var
}

func (p *Moves) weigh(values model.Assignment) {
	start := p.Ticks
	p.look(values)
	p.failed = none
	p.wait = worksPerLook * (p.Ticks - start + int64(scoreTicks*len(p.items)))
	if !p.Network.IsUsable() {
		p.Ticks = 0 // a search that only teaches is not to be slower for it
		return
	}
	var total float64
	for i := range p.features {
		total += math.Exp(p.Network.boundedScore(&p.features[i]))
		p.cumulative[i] = total
	}
	p.Ticks += int64(scoreTicks * len(p.items))
}

// Record notes what the move of the drawn variable took, and whether it brought a gain.
func (p *Moves) Record(ticks int64, gained bool) {
	p.wait -= ticks
	switch {
	case p.Log == nil || !p.wasEven:
	case !gained:
		p.failed = p.drawn
	case p.failed != none:
		p.Log.add(&p.features[p.drawn], &p.features[p.failed])
	}
}
