package descent

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// zoom multiplies the moves in the simplex method, whose tolerance is fixed.
	zoom = 64
	// A column without bounds moves by at most farthest times its size.
	farthest = 1e3
	// steepest limits a slope, and its inverse is the least that counts.
	steepest = 1e7
	// Setting up an LP takes about entryWork for each entry, and a solve may take solveWork.
	entryWork, solveWork = 60, 20_000
	workPerLook          = 1 << 20
)

// aim is the cost of a step's LP.
type aim uint8

const (
	// improving lowers the program's cost, on the tangents of the functions.
	improving aim = iota
	// repairing comes as near to the tangents as the move limits allow.
	repairing
	// wandering has a random cost, and leaves the functions aside.
	wandering
)

// linear is an LP over the moves. Each function has two more columns, by which it may miss its tangent.
type linear struct {
	columns []simplex.Column
	rows    [][]simplex.Entry
	sides   []interval.Interval
}

// step moves the point by the optimum of an LP. It reports false, and stays, if there is none.
func (p *Program) step(goal aim, random *rand.Rand) bool {
	l := linear{columns: p.columns(goal, random)}
	for _, r := range p.Rows {
		p.addRow(&l, r)
	}
	for i := 0; i < len(p.Functions) && goal != wandering; i++ {
		if !p.addTangent(&l, p.Functions[i], goal) {
			return false
		}
	}
	lp := p.solve(&l)
	if lp == nil {
		return false
	}
	for j := range p.point {
		moved := p.Bounds[j].Clamp(p.point[j] + lp.Value(int32(j))/zoom)
		p.moves[j] = moved - p.point[j]
		p.point[j] = moved
	}
	return true
}

func (p *Program) columns(goal aim, random *rand.Rand) []simplex.Column {
	columns := make([]simplex.Column, len(p.point), len(p.point)+2*len(p.Functions))
	for j, x := range p.point {
		limit := min(p.limits[j], farthest*p.size(int32(j)))
		columns[j].Lower = zoom * max(p.Bounds[j].Min-x, -limit)
		columns[j].Upper = zoom * min(p.Bounds[j].Max-x, limit)
		if goal == wandering && limit > 0 && !math.IsInf(p.limits[j], 1) {
			columns[j].Cost = random.NormFloat64() / limit
		}
	}
	if goal == improving && p.Objective != model.NoColumn {
		columns[p.Objective].Cost = p.Sense
	}
	return columns
}

func (p *Program) addRow(l *linear, r *model.Row) {
	entries := make([]simplex.Entry, len(r.Terms))
	room, least := r.Constant, 0.0
	for i, t := range r.Terms {
		entries[i] = simplex.Entry{Index: t.Column, Value: t.Coef}
		room -= t.Coef * p.point[t.Column]
		least += min(t.Coef*l.columns[t.Column].Lower, t.Coef*l.columns[t.Column].Upper)
	}
	if r.Sense == model.Below {
		room -= model.DefaultTolerance * r.Unit()
	}
	sides := interval.Point(zoom * room)
	if r.Sense != model.Exactly {
		sides.Min = 2*min(least, sides.Max, 0) - 1
	}
	l.add(entries, sides)
}

func (l *linear) add(entries []simplex.Entry, sides interval.Interval) {
	if len(entries) > 0 {
		l.rows = append(l.rows, entries)
		l.sides = append(l.sides, sides)
	}
}

// addTangent reports false where the function is not defined.
func (p *Program) addTangent(l *linear, f model.RealFunction, goal aim) bool {
	x, y := p.point[f.X], p.point[f.Y]
	miss := zoom * (f.At(x, y) - p.point[f.Result])
	if math.IsNaN(miss) || math.IsInf(miss, 0) {
		return false
	}
	spare := simplex.Column{}
	if goal == repairing {
		spare = simplex.Column{Cost: 1, Upper: farthest * (zoom + math.Abs(miss))}
	}
	first := int32(len(l.columns))
	l.columns = append(l.columns, spare, spare)
	entries := []simplex.Entry{{Index: f.Result, Value: 1}, {Index: first, Value: 1}, {Index: first + 1, Value: -1}}
	dx, dy := f.Slopes(interval.Point(x), interval.Point(y))
	entries = p.addSlope(entries, f.X, dx, func(move float64) float64 { return f.At(x+move, y) - f.At(x, y) })
	if f.Second != nil {
		entries = p.addSlope(entries, f.Y, dy, func(move float64) float64 { return f.At(x, y+move) - f.At(x, y) })
	}
	l.add(entries, interval.Point(miss))
	return true
}

// addSlope takes a short chord where there is no tangent, as for the root of 0.
func (p *Program) addSlope(entries []simplex.Entry, j int32, slopes interval.Interval, rise func(move float64) float64) []simplex.Entry {
	const chordShare = 0.01
	slope := slopes.Middle()
	if !(math.Abs(slope) < steepest) {
		slope = rise(chordShare*p.limits[j]) / (chordShare * p.limits[j])
	}
	if size := math.Abs(slope); !(1/steepest < size && size < steepest) {
		return entries
	}
	if at := slices.IndexFunc(entries, func(e simplex.Entry) bool { return e.Index == j }); at >= 0 {
		slope -= entries[at].Value
		entries = slices.Delete(entries, at, at+1)
	}
	if slope == 0 {
		return entries
	}
	return append(entries, simplex.Entry{Index: j, Value: -slope})
}

// solve starts from the last basis, and returns nil if it reaches no optimum.
func (p *Program) solve(l *linear) *simplex.Problem {
	for j, scale := range simplex.Scales(len(l.columns), l.rows) {
		l.columns[j].Scale = scale
	}
	lp, size := simplex.New(l.columns), int64(len(l.columns))
	for i, entries := range l.rows {
		lp.AddRow(entries, l.sides[i].Min, l.sides[i].Max)
		size += int64(len(entries))
	}
	for v, state := range p.basis {
		lp.SetState(int32(v), state)
	}
	status, spent := simplex.Unfinished, -entryWork*size
	for status == simplex.Unfinished {
		status = lp.Solve(math.Inf(1), workPerLook)
		if !p.Spend(lp.Work()-spent) || lp.Work() > solveWork*size {
			return nil
		}
		spent = lp.Work()
	}
	if status != simplex.Optimal {
		return nil
	}
	p.basis = p.basis[:0]
	for v := range int32(len(l.columns) + len(l.rows)) {
		p.basis = append(p.basis, lp.State(v))
	}
	return lp
}
