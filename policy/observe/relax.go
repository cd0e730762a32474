package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

// The relaxation runs for a fixed number of steps, so that it is as rough on any size of instance.
const epochs, stepsPerEpoch = 6, 20

// entry is a coefficient of a variable that runs from 0 to 1, in a row whose largest is 1.
type entry struct {
	row  int32
	coef float32
}

// relaxation is the linear constraints and clauses of a model, with a rough solution of their LP.
type relaxation struct {
	columns    [][]entry // by variable
	limits     []float32 // by row
	owners     []int32   // the constraint of each row
	entries    int
	costs      []float32 // by variable, from one end of its domain to the other
	primal     []float32
	dual       []float32
	reduced    []float32
	rowNorm    []float32
	columnNorm []float32
}

func (o *Observer) relax() *relaxation {
	r := &relaxation{columns: make([][]entry, len(o.variables)), costs: make([]float32, len(o.variables))}
	for i, c := range o.constraints {
		if clause, is := c.source.Relation.(*model.Clause); is && c.source.IsPlain() {
			terms, limit := o.sum(o.reader.Read(clause))
			r.addRow(o, int32(i), terms, limit)
		}
		for _, row := range o.rows[c.row:][:c.rows] {
			r.addRow(o, int32(i), row.terms, row.limit)
		}
	}
	for i := range o.variables {
		if v := &o.variables[i]; !v.summed {
			r.costs[i] = float32(max(-1, min(share(v.slope*v.root.width(), o.steepest), 1)))
		}
	}
	r.solve(o.store)
	o.store.Ticks += int64(r.entries*(4+epochs*stepsPerEpoch/8) + (len(r.columns)+len(r.limits))*epochs*stepsPerEpoch/2)
	return r
}

// addRow leaves out the rows that add up the cost, which the variables' slopes stand for.
func (r *relaxation) addRow(o *Observer, owner int32, terms []term, limit float64) {
	var largest float64
	for _, t := range terms {
		v := &o.variables[t.variable]
		if v.summed {
			return
		}
		largest = max(largest, math.Abs(t.coef*v.root.width()))
		limit -= t.coef * float64(v.root.lo)
	}
	if largest == 0 {
		return
	}
	for _, t := range terms {
		coef := t.coef * o.variables[t.variable].root.width() / largest
		r.columns[t.variable] = append(r.columns[t.variable], entry{int32(len(r.limits)), float32(coef)})
	}
	r.limits = append(r.limits, float32(limit/largest))
	r.owners = append(r.owners, owner)
	r.entries += len(terms)
}

// solve is the preconditioned primal-dual method of Pock and Chambolle (2011). After each epoch
// it goes on from the mean, and balances its two step lengths by how far each side has moved.
func (r *relaxation) solve(s *kernel.Store) {
	columns, rows := len(r.columns), len(r.limits)
	r.primal = make([]float32, columns)
	r.dual = make([]float32, rows)
	r.reduced = make([]float32, columns)
	r.columnNorm = slices.Repeat([]float32{1e-3}, columns)
	r.rowNorm = make([]float32, rows)
	var costs, norms float64
	for j, column := range r.columns {
		for _, e := range column {
			r.columnNorm[j] += abs(e.coef)
			r.rowNorm[e.row] += abs(e.coef)
		}
		costs += float64(abs(r.costs[j]))
		norms += float64(r.columnNorm[j])
	}
	balance := costs/norms + 1e-9
	sums := make([]float32, rows)
	for range epochs {
		primal, dual := slices.Clone(r.primal), slices.Clone(r.dual)
		meanPrimal := make([]float32, columns)
		meanDual := make([]float32, rows)
		for step := 0; step < stepsPerEpoch && !s.Interrupted(); step++ {
			r.step(float32(balance), sums, meanPrimal, meanDual)
		}
		r.primal, r.dual = meanPrimal, meanDual
		if moved, answered := distance(primal, r.primal, r.columnNorm), distance(dual, r.dual, r.rowNorm); min(moved, answered) > 1e-9 {
			balance = math.Sqrt(balance * answered / moved)
		}
	}
	for j := range r.columns {
		r.reduced[j] = r.reducedCost(j)
	}
}

func (r *relaxation) step(balance float32, sums, meanPrimal, meanDual []float32) {
	clear(sums)
	for j, column := range r.columns {
		old := r.primal[j]
		now := old - r.reducedCost(j)/(balance*r.columnNorm[j])
		if now < 0 {
			now = 0
		} else if now > 1 {
			now = 1
		}
		r.primal[j] = now
		meanPrimal[j] += now / stepsPerEpoch
		if ahead := 2*now - old; ahead != 0 {
			for _, e := range column {
				sums[e.row] += e.coef * ahead
			}
		}
	}
	for i, sum := range sums {
		r.dual[i] = max(0, r.dual[i]+balance*(sum-r.limits[i])/r.rowNorm[i])
		meanDual[i] += r.dual[i] / stepsPerEpoch
	}
}

func (r *relaxation) reducedCost(j int) float32 {
	cost, dual := r.costs[j], r.dual
	for _, e := range r.columns[j] {
		cost += e.coef * dual[e.row]
	}
	return cost
}

func distance(a, b, weights []float32) float64 {
	var squares float64
	for i, weight := range weights {
		squares += float64(weight * (a[i] - b[i]) * (a[i] - b[i]))
	}
	return math.Sqrt(squares)
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

// unit is what a variable that the LP pays for typically adds to the cost, as a share of the most that any does.
func (r *relaxation) unit() float64 {
	var sum, weights float64
	for j, cost := range r.costs {
		paid := r.primal[j]
		if cost < 0 {
			paid = 1 - paid
		}
		if cost != 0 {
			sum += float64(abs(cost) * (paid + 1e-4))
			weights += float64(paid + 1e-4)
		}
	}
	if sum == 0 {
		return 1
	}
	return sum / weights
}
