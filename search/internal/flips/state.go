package flips

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// entriesPerTick is how many scores a tick brings up to date.
const entriesPerTick = 4

// entry is a variable in a row, or a row in a variable's column.
type entry struct {
	coef  float64
	index int32
}

type row struct {
	entries []entry
	// The row is violated by its excess, if that is positive.
	excess float64
	// widest is the largest coefficient: with more slack than that, no flip violates the row.
	widest float64
	// weight is the penalty for each unit of violation, and starts at unit.
	weight, unit float64
}

type variable struct {
	// score is by how much a flip would lower the penalty, and step what it would add to the value.
	score, step float64
	// price is what the value 1 costs more than 0.
	price float64
	// flipped is the number of the flip that last changed it. isStirred says that one of its rows has changed since.
	flipped   int64
	isStirred bool
}

// rise returns what a flip would add to the cost.
func (v *variable) rise() float64 { return v.price * v.step }

// state is an assignment that knows what each flip would gain.
type state struct {
	vars    []variable
	columns [][]entry
	rows    []row
	values  model.Assignment
	cost    float64
	flips   int64
	ticks   int64
	// paying are the variables whose flip would lower the cost.
	violated, paying bag
}

func newState(p *program, values model.Assignment) *state {
	s := &state{
		vars: make([]variable, len(values)), columns: make([][]entry, len(values)), rows: make([]row, len(p.rows)),
		values: values, cost: float64(p.cost.at(values)), violated: newBag(len(p.rows)), paying: newBag(len(values)),
	}
	for v, value := range values {
		s.vars[v] = variable{step: float64(1 - 2*value), isStirred: true}
	}
	for _, t := range p.cost.terms {
		s.vars[t.Var].price = float64(t.Coef)
		s.paying.set(int32(t.Var), s.vars[t.Var].rise() < 0)
	}
	for i, excess := range p.rows {
		s.addRow(int32(i), excess)
	}
	return s
}

func (s *state) addRow(i int32, excess sum) {
	r := &s.rows[i]
	r.excess = float64(excess.at(s.values))
	r.entries = make([]entry, len(excess.terms))
	var total float64
	for k, t := range excess.terms {
		r.entries[k] = entry{float64(t.Coef), int32(t.Var)}
		s.columns[t.Var] = append(s.columns[t.Var], entry{float64(t.Coef), i})
		r.widest = max(r.widest, float64(arith.Abs(t.Coef)))
		total += float64(arith.Abs(t.Coef))
	}
	r.unit = float64(len(r.entries)) / max(total, 1)
	s.violated.set(i, r.excess > 0)
	s.weigh(r)
}

func positive(x float64) float64 {
	if x > 0 {
		return x
	}
	return 0
}

// relief returns by how much a change in a row's excess would lower its violation.
func relief(excess, change float64) float64 { return positive(excess) - positive(excess+change) }

// weigh adds a unit to a row's weight.
func (s *state) weigh(r *row) {
	r.weight += r.unit
	for _, e := range r.entries {
		v := &s.vars[e.index]
		v.score += r.unit * relief(r.excess, e.coef*v.step)
	}
	s.ticks += int64(1 + len(r.entries)/entriesPerTick)
}

func (s *state) flip(x int32) {
	own := &s.vars[x]
	score := own.score
	for _, e := range s.columns[x] {
		s.shift(e.index, e.coef*own.step)
	}
	s.ticks += int64(2 + len(s.columns[x])/2)
	s.flips++
	s.cost += own.rise()
	s.values[x] = 1 - s.values[x]
	*own = variable{score: -score, step: -own.step, price: own.price, flipped: s.flips}
	s.paying.set(x, own.rise() < 0)
}

// shift changes a row's excess.
func (s *state) shift(i int32, change float64) {
	r := &s.rows[i]
	before, after := r.excess, r.excess+change
	r.excess = after
	if before <= -r.widest && after <= -r.widest {
		return
	}
	s.violated.set(i, after > 0)
	for _, e := range r.entries {
		v := &s.vars[e.index]
		own := e.coef * v.step
		v.score += r.weight * (relief(after, own) - relief(before, own))
		v.isStirred = true
	}
	s.ticks += int64(1 + len(r.entries)/entriesPerTick)
}
