// Package simplex is a sparse dual simplex method for linear programs that change a little
// between solves. Every variable and row has two finite bounds, so any basis can be made
// dual feasible and there is no first phase. Results are approximate: a caller that needs
// certainty checks the multipliers.
package simplex

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Column describes a variable. Scale is the size of its natural unit; see Scales.
type Column struct{ Cost, Lower, Upper, Scale float64 }

// variable is a column or the slack of a row, in scaled units.
type variable struct {
	lower, upper float64
	value        float64
	weight       float64 // if basic: the squared norm of its row of the inverse
	cost         float64
	step         int32 // in the basis, or none
	atUpper      bool
}

// dual is what the ratio test reads of a variable. The direction is that in which it can leave
// its bound, or 0 if it is basic or fixed.
type dual struct{ reduced, direction float64 }

// Problem minimises a cost subject to lower <= row * x <= upper. It keeps its basis.
type Problem struct {
	// Pivots counts the changes of basis, Moves the changes of the solution.
	Pivots, Moves int64
	// Polishes lets a long solve perturb the costs coarsely, and then Polish.
	Polishes bool

	width     int32 // the number of columns; the slack of row i is variable width+i
	vars      []variable
	scales    []float64 // by variable: a value is its scaled value times this
	duals     []dual
	costs     []Entry // scaled, without perturbation
	perturbed []float64
	costScale float64
	random    *rand.Rand
	coarse    bool // the perturbation is that of a long solve
	trusted   bool // the bounds at which the variables rest are to be kept
	// concludedAt is the Pivots of the last result. polishSteps is what Polish has left.
	concludedAt int64
	polishSteps int

	rows, columns matrix // each row starts with its slack
	reshaped      bool   // the rows have changed since the basis was factored
	factorWork    int
	factorings    int
	checkpoint    checkpoint
	probing       bool
	factors
	pricing
	iteration
}

// New returns a problem without rows.
func New(columns []Column) *Problem {
	p := &Problem{width: int32(len(columns)), reshaped: true}
	p.rows.reset()
	p.idle = make([]uint8, len(columns))
	p.vars = make([]variable, 0, len(columns))
	p.costScale = costUnit(columns)
	p.random = rand.New(rand.NewPCG(1, 1))
	for j, c := range columns {
		p.addVariable(c.Lower, c.Upper, c.Scale, none)
		cost := c.Cost * c.Scale / p.costScale
		p.vars[j].cost = cost
		if cost != 0 {
			p.costs = append(p.costs, Entry{int32(j), cost})
		}
		p.perturbed[j] = cost + p.nudge(int32(j))*(1+p.random.Float64())
	}
	return p
}

func (p *Problem) addVariable(lower, upper, scale float64, step int32) {
	p.vars = append(p.vars, variable{lower: lower / scale, upper: upper / scale, value: lower / scale, weight: 1, step: step})
	p.scales = append(p.scales, scale)
	p.duals = append(p.duals, dual{})
	p.perturbed = append(p.perturbed, 0)
}

// AddRow appends a row over distinct columns, at least one. Its slack starts in the basis.
func (p *Problem) AddRow(row []Entry, lower, upper float64) {
	var largest float64
	for _, e := range row {
		largest = max(largest, math.Abs(e.Value)*p.scales[e.Index])
	}
	scale := powerOfTwo(largest)
	start := len(p.rows.entries)
	if cap(p.rows.entries) <= start+len(row) {
		p.rows.entries = slices.Grow(p.rows.entries, start+len(row)+1) // append grows large lists too slowly
	}
	p.rows.entries = append(p.rows.entries, Entry{int32(len(p.vars)), -1})
	p.rows.entries = append(p.rows.entries, row...)
	p.rows.endLine()
	line := p.rows.entries[start:]
	front, back := 1, len(line)-1
	for _, e := range row {
		e.Value *= p.scales[e.Index] / scale
		if p.isListed(e.Index) {
			line[front] = e
			front++
		} else {
			line[back] = e
			back--
		}
	}
	p.listed = append(p.listed, int32(front))
	p.addVariable(lower, upper, scale, 0)
	p.reshaped = true
}

// RemoveRows deletes the rows that are marked, and keeps the order of the others.
// The basis survives if none of them Binds.
func (p *Problem) RemoveRows(doomed []bool) {
	old := p.rows
	p.rows, p.columns = p.columns, old
	p.rows.reset()
	to := p.width
	for i, gone := range doomed {
		if gone {
			continue
		}
		p.rows.entries = append(p.rows.entries, Entry{to, -1})
		p.rows.entries = append(p.rows.entries, old.line(int32(i))[1:]...)
		p.rows.endLine()
		from := int(p.width) + i
		p.vars[to] = p.vars[from]
		p.scales[to] = p.scales[from]
		p.perturbed[to] = p.perturbed[from]
		p.listed[to-p.width] = p.listed[i]
		to++
	}
	p.vars, p.duals = p.vars[:to], p.duals[:to]
	p.scales, p.perturbed = p.scales[:to], p.perturbed[:to]
	p.listed = p.listed[:to-p.width]
	p.reshaped = true
}

// State is the place of a variable in a basis. The zero value is that of a new row's slack.
type State struct {
	weight            float32
	Nonbasic, atUpper bool
}

// State returns that of a column, or of the slack of row i, which is variable i plus the number of columns.
func (p *Problem) State(variable int32) State {
	v := &p.vars[variable]
	return State{float32(min(v.weight, math.MaxFloat32)), v.step == none, v.atUpper}
}

// SetState puts a variable in or out of the basis. The next solve repairs what is no basis.
func (p *Problem) SetState(variable int32, state State) {
	v := &p.vars[variable]
	v.atUpper = state.atUpper
	v.step = 0
	if state.Nonbasic {
		v.step = none
	}
	v.weight = cmp.Or(float64(state.weight), 1)
	p.reshaped = true
}

// Rest is a nonbasic variable, numbered as for State, and the bound at which it is.
type Rest struct {
	Variable int32
	AtUpper  bool
}

// Nonbasic lists the variables that are out of the basis.
func (p *Problem) Nonbasic() (nonbasic []Rest) {
	for j := range p.vars {
		if v := &p.vars[j]; v.step == none {
			atUpper := v.atUpper
			if v.lower >= v.upper {
				atUpper = p.reducedCost(int32(j)) < 0
			}
			nonbasic = append(nonbasic, Rest{int32(j), atUpper})
		}
	}
	return nonbasic
}

// StartAt takes a vertex that is nearly optimal. The next solve keeps it though its reduced costs
// have wrong signs, and leaves those to Polish.
func (p *Problem) StartAt(nonbasic []Rest) {
	for j := range p.vars {
		p.SetState(int32(j), State{})
	}
	for _, r := range nonbasic {
		p.SetState(r.Variable, State{Nonbasic: true, atUpper: r.AtUpper})
	}
	p.trusted = true
	p.polishSteps = 0
	p.Polish()
}

// SetBounds changes the bounds of a column, or of a slack as State numbers them.
func (p *Problem) SetBounds(column int32, lower, upper float64) {
	v := &p.vars[column]
	v.lower, v.upper = lower/p.scales[column], upper/p.scales[column]
	switch {
	case p.reshaped:
	case v.step != none:
		p.violations.rate(v.step, v)
	default:
		if v.lower < v.upper {
			p.wake(column)
		}
		if p.isListed(column) {
			v.chooseBound(p.duals[column].reduced)
		}
		p.moveToBound(column)
	}
}

// wake lets a nonbasic variable be priced.
func (p *Problem) wake(j int32) {
	p.duals[j].reduced = p.reducedCost(j)
	p.list(j)
}

func (v *variable) direction() float64 {
	switch {
	case v.lower >= v.upper:
		return 0
	case v.atUpper:
		return -1
	}
	return 1
}

// chooseBound picks the bound at which a nonbasic variable is dual feasible.
func (v *variable) chooseBound(reduced float64) {
	if math.Abs(reduced) > 2*dualTolerance {
		v.atUpper = reduced < 0
	}
}

func (v *variable) bound() float64 {
	if v.atUpper {
		return v.upper
	}
	return v.lower
}

// Value returns the value of a column in the last solution.
func (p *Problem) Value(column int32) float64 { return p.vars[column].value * p.scales[column] }

// ReducedCost returns about how fast the cost rises as a column leaves its bound.
func (p *Problem) ReducedCost(column int32) float64 {
	if p.vars[column].step != none {
		return 0
	}
	return math.Abs(p.reducedCost(column)) * p.costScale / p.scales[column]
}

// Activity returns the value of a row in the last solution.
func (p *Problem) Activity(row int32) float64 { return p.Value(p.width + row) }

// Binds reports whether the slack of a row is out of the basis.
func (p *Problem) Binds(row int32) bool { return p.vars[p.width+row].step == none }

// Objective returns the cost of the last solution, which is about a lower bound even if
// the solve was cut short.
func (p *Problem) Objective() float64 {
	var sum float64
	for _, c := range p.costs {
		sum += c.Value * p.vars[c.Index].value
	}
	return sum * p.costScale
}

// Work counts the operations so far, each about as long as an entry of a short line takes.
// Inside, the unit is an entry of a long one.
func (p *Problem) Work() int64 { return int64(p.work) * 2 / 3 }

// Multipliers, by row, are positive for an upper bound and negative for a lower one.
// They are for a problem whose rows have not changed since Solve, and last until the next call.

// Duals returns the multipliers whose sum of rows bounds the cost from below.
func (p *Problem) Duals() []Entry {
	for _, c := range p.costs {
		if step := p.vars[c.Index].step; step != none {
			p.loadStep(&p.scratch, step, c.Value)
		}
	}
	return p.multipliers(-p.costScale)
}

// Ray returns, after Infeasible, the multipliers whose sum of rows no point within the bounds satisfies.
func (p *Problem) Ray() []Entry {
	p.loadStep(&p.scratch, p.blocked.Index, 1)
	return p.multipliers(-p.blocked.Value)
}

// TableauRow returns the multipliers whose sum of rows has a 1 for a basic column and 0 for
// the other basic ones. For a column outside the basis it returns nothing.
func (p *Problem) TableauRow(column int32) []Entry {
	if p.vars[column].step == none {
		return nil
	}
	p.loadStep(&p.scratch, p.vars[column].step, 1)
	return p.multipliers(p.scales[column])
}

func (p *Problem) multipliers(factor float64) []Entry {
	p.solveUpperTransposed(&p.scratch, 0)
	p.finishInverseRow()
	for i, e := range p.inverseRow {
		row := p.rowAt[e.Index]
		p.inverseRow[i] = Entry{row, factor * e.Value / p.scales[p.width+row]}
	}
	return p.inverseRow
}
