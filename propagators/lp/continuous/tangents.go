package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

// steepest is the largest slope that the simplex method is trusted with, and its inverse the least.
const steepest = 1e7

// drawTangents replaces the rows that hold each function near a plane over the present box.
// By the mean value theorem, their gap falls with the square of its width.
func (p *Program) drawTangents() {
	if len(p.system.Functions) == 0 {
		return
	}
	p.removeRows(func(i int) bool { return i >= p.lasting })
	p.addSupports()
	for _, f := range p.system.Functions {
		p.drawTangent(f)
	}
}

func (p *Program) removeRows(doomed func(i int) bool) {
	marks := make([]bool, len(p.rows))
	kept := p.rows[:0]
	for i := range marks {
		marks[i] = doomed(i)
		if !marks[i] {
			kept = append(kept, p.rows[i])
		}
	}
	if len(kept) < len(marks) {
		p.rows = kept
		p.lp.RemoveRows(marks)
		p.solved = false
	}
}

func (p *Program) drawTangent(f model.RealFunction) {
	first, second := &p.columns[f.X], &p.columns[f.Y]
	x, y := first.Bounds(p.store), second.Bounds(p.store)
	dx, dy := f.Slopes(x, y)
	if !x.IsFinite() || !y.IsFinite() || f.Result == f.X || f.Result == f.Y || f.X == f.Y && f.Second != nil {
		return
	}
	// The rest is result - slopes * arguments, which starts from its value in the middle.
	rest := f.Image(interval.Point(x.Middle()), interval.Point(y.Middle()))
	if rest.IsEmpty() {
		return
	}
	entries := []entry{{Index: f.Result, Value: 1}}
	for _, argument := range [...]struct {
		column        int32
		bounds, slope interval.Interval
	}{{f.X, x, dx}, {f.Y, y, dy}} {
		if argument.slope.IsEmpty() || !(argument.slope.Abs().Max < steepest) {
			return
		}
		slope, middle := interval.Point(argument.slope.Middle()), interval.Point(argument.bounds.Middle())
		if math.Abs(slope.Min) < 1/steepest {
			slope = interval.Point(0)
		} else {
			entries = append(entries, entry{Index: argument.column, Value: -slope.Min})
		}
		rest = rest.Sub(slope.Mul(middle)).Add(argument.slope.Sub(slope).Mul(argument.bounds.Sub(middle)))
	}
	if rest.IsFinite() && len(entries) > 1 {
		tangent := newRow(entries, rest)
		tangent.premises = second.AppendBounds(p.store, first.AppendBounds(p.store, nil))
		p.rows = append(p.rows, tangent)
		p.pass(&tangent)
	}
}
