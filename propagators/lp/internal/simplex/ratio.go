package simplex

import (
	"math"
	"slices"
)

// An entering variable's pivot is at least pivotShare of those that are flipped.
const pivotShare = 1e-3

// breakpoint is the dual step at which a reduced cost changes sign, with the size of its pivot.
type breakpoint struct {
	ratio, size float64
	variable    int32
}

// ratioTest passes breakpoints for as long as flipping their variables to the other bound
// leaves some of the excess. It returns the entering variable and those to flip.
func (p *Problem) ratioTest(side, excess float64) (breakpoint, []breakpoint) {
	heap := p.findBreakpoints(side, excess)
	p.passed = p.passed[:0]
	for i := len(heap)/2 - 1; i >= 0; i-- {
		siftDown(heap, i)
	}
	p.work += 8 * len(heap)
	// Past the last flip, a larger pivot is worth a dual infeasibility within the tolerance (Harris).
	best, reach, largest := none, math.MaxFloat64, 0.0
	for len(heap) > 0 && heap[0].ratio <= reach {
		b := heap[0]
		heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
		siftDown(heap, 0)
		v := &p.vars[b.variable]
		if excess -= b.size * (v.upper - v.lower); excess <= primalTolerance {
			reach = min(reach, b.ratio+dualTolerance/b.size)
			if best == none || b.size > p.passed[best].size {
				best = len(p.passed)
			}
		}
		if reach == math.MaxFloat64 {
			largest = max(largest, b.size)
		}
		p.passed = append(p.passed, b)
		p.work += 20
	}
	if best == none {
		return breakpoint{variable: none}, nil
	}
	for p.passed[best].size < pivotShare*largest { // a shorter step is better than a poor pivot
		best--
	}
	entering := p.passed[best]
	return entering, slices.DeleteFunc(p.passed[:best], func(b breakpoint) bool {
		return (entering.ratio-b.ratio)*b.size <= dualTolerance
	})
}

// findBreakpoints leaves out those beyond one whose flip alone would use up the excess.
func (p *Problem) findBreakpoints(side, excess float64) []breakpoint {
	found, duals, reach := p.breakpoints[:0], p.duals, math.MaxFloat32
	for _, e := range p.pivotRow {
		d := duals[e.Index]
		size, reduced := side*e.Value*d.direction, d.reduced*d.direction
		switch {
		case reduced > reach*size:
		case size > singular:
			b := breakpoint{max(reduced, 0) / size, size, e.Index}
			found = append(found, b)
			if v := &p.vars[e.Index]; size*(v.upper-v.lower) >= excess {
				reach = min(reach, b.ratio+dualTolerance/size)
			}
		case size == 0:
			p.pricedInVain(e.Index)
		}
	}
	p.work += 3*len(p.pivotRow) + stepWork*len(found)
	p.breakpoints = found
	return slices.DeleteFunc(found, func(b breakpoint) bool { return b.ratio > reach })
}

func siftDown(heap []breakpoint, i int) {
	for child := 2*i + 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].ratio < heap[child].ratio {
			child++
		}
		if heap[i].ratio <= heap[child].ratio {
			return
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
}
