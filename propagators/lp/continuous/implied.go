package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
)

// gatesPerRow limits the integers of a row whose implied bounds are looked at.
const gatesPerRow = 4

// implyBounds proposes implied-bound cuts from one side of a row. If an integer at one of its bounds leaves
// another column little room, then that is within this room plus its whole range for each step of the
// integer. This splits x + y <= M open into a row for x and one for y.
func (p *Program) implyBounds(r *row, sign float64) {
	tried := 0
	for _, e := range r.entries {
		// The gate is measured from the bound at which it takes the most room.
		gate := p.fromLeast(e.Index, -sign*e.Value)
		if !gate.integer || gate.value < Integral || gate.value > 1-Integral || tried == gatesPerRow {
			continue
		}
		tried++
		p.store.Ticks += 2 * int64(len(r.entries))
		var room total
		room.add(sign * r.within.Max)
		for _, other := range r.entries {
			at := end(p.columns[other.Index].root, sign*other.Value)
			if other.Index == gate.index {
				at = gate.from
			}
			room.add(-sign * other.Value * at)
		}
		for _, other := range r.entries {
			if other.Index != gate.index {
				p.implyBound(&gate, other.Index, sign*other.Value, max(room.ceiling(), 0))
			}
		}
	}
}

func (p *Program) implyBound(gate *part, j int32, coef, room float64) {
	x := p.fromLeast(j, coef)
	shut := room / math.Abs(coef) * (1 + 2*interval.Epsilon)
	opening := (p.columns[j].root.Width() - shut) * (1 + 4*interval.Epsilon)
	if !(opening > 0 && x.value > shut+opening*gate.value+leastDepth) {
		return
	}
	p.clearTally()
	var limit total
	limit.add(shut)
	p.addPart(&x, 1, &limit)
	p.addPart(gate, -opening, &limit)
	p.propose(&limit)
}
