// Package simplex is a sparse dual simplex method for linear programs that change a little
// between solves. Every variable and row has two finite bounds, so any basis can be made
// dual feasible and there is no first phase. Results are approximate: a caller that needs
// certainty checks the multipliers.
package simplex

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Costs are perturbed against ties, each by about so much of the objective over the variable's
// whole range, within limits that suit the tolerances.
const (
	perturbation      = 1e-4
	leastPerturbation = 1e-9
	mostPerturbation  = 1e-6
)

// Column describes a variable. Scale is the size of its natural unit; see Scales.
type Column struct{ Cost, Lower, Upper, Scale float64 }

// variable is a column or the slack of a row, in scaled units.
type variable struct {
	lower, upper float64
	value        float64
	reduced      float64
	step         int32 // in the basis, or none
	atUpper      bool
}

// Problem minimises a cost subject to lower <= row * x <= upper. It keeps its basis.
type Problem struct {
	// Pivots counts the changes of basis, Moves the changes of the solution.
	Pivots, Moves int64

	width     int32 // the number of columns; the slack of row i is variable width+i
	vars      []variable
	scales    []float64 // by variable: a value is its scaled value times this
	weights   []float64 // by basic variable: the squared norm of its row of the inverse
	costs     []Entry   // scaled, without perturbation
	perturbed []float64
	costScale float64

	rows, columns matrix // each row ends with its slack
	reshaped      bool   // the rows have changed since the basis was factored
	factorWork    int
	factorings    int
	checkpoint    checkpoint
	factors
	iteration
}

// New returns a problem without rows.
func New(columns []Column) *Problem {
	p := &Problem{width: int32(len(columns)), reshaped: true}
	p.rows.reset()
	for _, c := range columns {
		p.costScale = max(p.costScale, math.Abs(c.Cost*c.Scale))
	}
	if p.costScale == 0 {
		p.costScale = 1
	}
	random := rand.New(rand.NewPCG(1, 1))
	for j, c := range columns {
		p.addVariable(c.Lower, c.Upper, c.Scale, none)
		cost := c.Cost * c.Scale / p.costScale
		if cost != 0 {
			p.costs = append(p.costs, Entry{int32(j), cost})
		}
		nudge := perturbation * c.Scale / (p.costScale * max(1, c.Upper-c.Lower))
		p.perturbed = append(p.perturbed, cost+min(max(nudge, leastPerturbation), mostPerturbation)*(1+random.Float64()))
	}
	return p
}

func (p *Problem) addVariable(lower, upper, scale float64, step int32) {
	p.vars = append(p.vars, variable{lower: lower / scale, upper: upper / scale, value: lower / scale, step: step})
	p.scales, p.weights = append(p.scales, scale), append(p.weights, 1)
}

func powerOfTwo(x float64) float64 { return math.Ldexp(1, math.Ilogb(x*math.Sqrt2)) }

// Scales returns a scale for each column that brings the entries of the rows near to 1,
// by geometric means.
func Scales(width int, rows [][]Entry) []float64 {
	const passes = 3
	scales, least, most := make([]float64, width), make([]float64, width), make([]float64, width)
	for j := range scales {
		scales[j] = 1
	}
	for range passes {
		for j := range scales {
			least[j], most[j] = math.MaxFloat64, 0
		}
		for _, row := range rows {
			lo, hi := math.MaxFloat64, 0.0
			for _, e := range row {
				size := math.Abs(e.Value) * scales[e.Index]
				lo, hi = min(lo, size), max(hi, size)
			}
			factor := 1 / math.Sqrt(lo*hi)
			for _, e := range row {
				size := math.Abs(e.Value) * factor
				least[e.Index], most[e.Index] = min(least[e.Index], size), max(most[e.Index], size)
			}
		}
		for j := range scales {
			if most[j] > 0 {
				scales[j] = powerOfTwo(1 / math.Sqrt(least[j]*most[j]))
			}
		}
	}
	return scales
}

// AddRow appends a row over distinct columns, at least one. Its slack starts in the basis.
func (p *Problem) AddRow(row []Entry, lower, upper float64) {
	var largest float64
	for _, e := range row {
		largest = max(largest, math.Abs(e.Value)*p.scales[e.Index])
	}
	scale := powerOfTwo(largest)
	for _, e := range row {
		p.rows.entries = append(p.rows.entries, Entry{e.Index, e.Value * p.scales[e.Index] / scale})
	}
	p.rows.entries = append(p.rows.entries, Entry{int32(len(p.vars)), -1})
	p.rows.endLine()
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
		p.rows.entries = append(p.rows.entries, old.line(int32(i))...)
		p.rows.entries[len(p.rows.entries)-1].Index = to
		p.rows.endLine()
		from := int(p.width) + i
		p.vars[to], p.scales[to], p.weights[to] = p.vars[from], p.scales[from], p.weights[from]
		to++
	}
	p.vars, p.scales, p.weights, p.reshaped = p.vars[:to], p.scales[:to], p.weights[:to], true
}

// State is the place of a variable in a basis. The zero value is that of a new row's slack.
type State struct {
	weight            float32
	Nonbasic, atUpper bool
}

// State returns that of a column, or of the slack of row i, which is variable i plus the number of columns.
func (p *Problem) State(variable int32) State {
	v := &p.vars[variable]
	return State{float32(min(p.weights[variable], math.MaxFloat32)), v.step == none, v.atUpper}
}

// SetState puts a variable in or out of the basis. The next solve repairs what is no basis.
func (p *Problem) SetState(variable int32, state State) {
	v := &p.vars[variable]
	v.atUpper = state.atUpper
	v.step = 0
	if state.Nonbasic {
		v.step = none
	}
	p.weights[variable] = cmp.Or(float64(state.weight), 1)
	p.reshaped = true
}

// SetBounds changes the bounds of a column, or of a slack as State numbers them.
func (p *Problem) SetBounds(column int32, lower, upper float64) {
	v := &p.vars[column]
	v.lower, v.upper = lower/p.scales[column], upper/p.scales[column]
	switch {
	case p.reshaped:
	case v.step != none:
		p.suspects.set(v.step)
	default:
		v.chooseBound()
		p.moveToBound(column)
	}
}

// chooseBound picks the bound at which a nonbasic variable is dual feasible.
func (v *variable) chooseBound() {
	if math.Abs(v.reduced) > 2*dualTolerance {
		v.atUpper = v.reduced < 0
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
	return math.Abs(p.vars[column].reduced) * p.costScale / p.scales[column]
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

// Work counts the operations so far, each about one update of an entry.
func (p *Problem) Work() int64 { return int64(p.work) }

// Multipliers, by row, are positive for an upper bound and negative for a lower one.
// They are for a problem whose rows have not changed since Solve, and last until the next call.

// Duals returns the multipliers whose sum of rows bounds the cost from below.
func (p *Problem) Duals() []Entry {
	for _, c := range p.costs {
		if step := p.vars[c.Index].step; step != none {
			p.scratch.add(step, c.Value)
		}
	}
	return p.multipliers(-p.costScale)
}

// Ray returns, after Infeasible, the multipliers whose sum of rows no point within the bounds satisfies.
func (p *Problem) Ray() []Entry {
	p.scratch.add(p.blocked.Index, 1)
	return p.multipliers(-p.blocked.Value)
}

// TableauRow returns the multipliers whose sum of rows has a 1 for a basic column and 0 for
// the other basic ones. For a column outside the basis it returns nothing.
func (p *Problem) TableauRow(column int32) []Entry {
	if p.vars[column].step == none {
		return nil
	}
	p.scratch.add(p.vars[column].step, 1)
	return p.multipliers(p.scales[column])
}

func (p *Problem) multipliers(factor float64) []Entry {
	p.solveTransposed(&p.scratch)
	p.inverseRow = p.scratch.drain(p.inverseRow)
	for i, e := range p.inverseRow {
		row := p.rowAt[e.Index]
		p.inverseRow[i] = Entry{row, factor * e.Value / p.scales[p.width+row]}
	}
	return p.inverseRow
}
