package continuous

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// A cut has at most longestCut entries, and one more for every columnsPerEntry columns. One that starts
	// from a row of the model may have as many as that row.
	longestCut      = 24
	columnsPerEntry = 40
	// A round adds up to cutsPerRound, none of them as parallel as mostParallel to another.
	cutsPerRound = 500
	mostParallel = 0.7
	// A round tries so many rows of the tableau.
	tableauRows = 200
	// A path adds up at most longestPath rows, of at most longestRow entries.
	longestPath = 8
	longestRow  = 500
	cutsPerPath = 3
	// pathNoise is the spread of the logarithm of the factor by which distances are disturbed.
	pathNoise = 1
)

// cutter is the scratch of a round of cuts.
type cutter struct {
	base base
	// longest is the most entries that a cut may have.
	longest  int
	divisors []float64
	cuts     []cut
	// rowsOf has the model's rows by column, each with the column's coefficient.
	rowsOf    [][]entry
	path, sum []entry
	random    *rand.Rand
	dense     []float64
	// values is the solution to cut off.
	values []float64
	// pool has the cuts that have left the LP, the oldest first, with so many entries.
	pool   []row
	pooled int
	flowPath
	network
}

// Cut adds rows that the solution violates and no integer solution does, and drops those that have
// gone slack. It reports whether it has changed
// the LP, in which case the store must be propagated.
func (p *Program) Cut() bool {
	if !p.solved || len(p.system.Functions) > 0 || !slices.ContainsFunc(p.columns, func(c column) bool { return c.kind == integer }) {
		return false
	}
	p.indexRows()
	p.cuts = p.cuts[:0]
	for j := range p.values {
		p.values[j] = p.Value(int32(j))
	}
	p.recall()
	p.separate()
	if len(p.cuts) == 0 {
		return false
	}
	p.retire(oldAge)
	p.addDeepest()
	p.lasting = len(p.rows)
	p.Wake()
	return true
}

func (p *Program) separate() {
	usual := longestCut + len(p.columns)/columnsPerEntry
	for i := int32(0); i < int32(p.modelRows) && !p.store.Interrupted(); i++ {
		r := &p.rows[i]
		if i == p.definition || len(r.entries) > longestRow || p.isVariableBound(i) || p.slackOf(i) > r.largest {
			continue
		}
		p.longest = max(usual, len(r.entries))
		p.implyBounds(r, 1)
		p.followPath(i)
		p.followFlow(i, 1)
		if r.within.IsPoint() {
			p.implyBounds(r, -1)
			p.followFlow(i, -1)
		}
	}
	p.longest = longestRow
	p.separateDicuts()
	if p.store.Level() == 0 {
		p.longest = usual
		p.roundTableau()
	}
}

// DropSlackCuts is for the root. The store must then be propagated.
func (p *Program) DropSlackCuts() {
	if p.lasting > p.modelRows {
		p.retire(1)
	}
	p.Wake()
}

func (p *Program) indexRows() {
	if p.rowsOf != nil {
		return
	}
	p.rowsOf = make([][]entry, len(p.columns))
	p.random = rand.New(rand.NewPCG(1, 1))
	p.values = make([]float64, len(p.columns))
	p.findGates()
	p.dense = make([]float64, len(p.columns))
	for i, r := range p.rows[:p.modelRows] {
		for _, e := range r.entries {
			if int32(i) != p.definition && len(r.entries) <= longestRow {
				p.rowsOf[e.Index] = append(p.rowsOf[e.Index], entry{Index: int32(i), Value: e.Value})
			}
		}
	}
	p.findNetwork()
}

func (p *Program) slackOf(i int32) float64 { return max(p.rows[i].within.Max-p.activity(i), 0) }

// isVariableBound reports whether a row that holds a float has one integer beside it.
func (p *Program) isVariableBound(i int32) bool {
	entries := p.rows[i].entries
	return len(entries) == 2 && (p.columns[entries[0].Index].kind == integer) != (p.columns[entries[1].Index].kind == integer)
}

// nearestBound returns how far a float is from its bounds, and the row if the nearest is a variable one.
func (p *Program) nearestBound(j int32) (distance float64, bound entry) {
	bounds, value := p.columns[j].root, p.Value(j)
	distance = min(value-bounds.Min, bounds.Max-value)
	bound.Index = none
	for _, e := range p.rowsOf[j] {
		if !p.isVariableBound(e.Index) {
			continue
		}
		// At a tie the variable bound wins, unless both keep the float at zero.
		if gap := p.slackOf(e.Index) / math.Abs(e.Value); gap < distance+Integral && value-bounds.Min > Integral {
			distance, bound = gap, e
		}
	}
	p.store.Ticks += int64(len(p.rowsOf[j]))
	return distance, bound
}

// followPath adds rows to a first one, each to cancel the float that is furthest from its bounds, and rounds each sum.
func (p *Program) followPath(first int32) {
	p.path = append(p.path[:0], entry{Index: first, Value: 1})
	found := 0
	for range longestPath {
		next := p.substituteBounds()
		if p.round(p.sum) {
			found++
		}
		if found == cutsPerPath || next.Index == none {
			return
		}
		p.path = append(p.path, next)
	}
}

// substituteBounds makes the sum of the path and of the variable bounds that stand in for its floats.
// It returns the row to add to the path next.
func (p *Program) substituteBounds() (next entry) {
	p.clearTally()
	for _, m := range p.path {
		p.addEntries(p.rows[m.Index].entries, m.Value)
	}
	p.sum = append(p.sum[:0], p.path...)
	next.Index = none
	furthest := 0.0
	for _, j := range p.used {
		t := p.tally[j]
		if p.isNoise(t) || p.columns[j].kind == integer {
			continue
		}
		distance, bound := p.nearestBound(j)
		if bound.Index != none {
			p.sum = append(p.sum, entry{Index: bound.Index, Value: -t.coef / bound.Value})
		}
		if distance <= Integral {
			continue
		}
		// The same path would give the same cuts in each round.
		distance *= math.Exp(pathNoise * p.random.NormFloat64())
		if distance <= furthest {
			continue
		}
		if e := p.tightestRow(j, 0); e.Index != none {
			furthest = distance
			next = entry{Index: e.Index, Value: -t.coef / e.Value}
		}
	}
	return next
}

// tightestRow returns the short, binding row of a column that is not on the path.
// In an inequality, the column must not have the opposite of the sign.
func (p *Program) tightestRow(j int32, sign float64) entry {
	best, shortest := entry{Index: none}, math.MaxInt
	for _, e := range p.rowsOf[j] {
		length := len(p.rows[e.Index].entries)
		usable := sign*e.Value >= 0 || p.rows[e.Index].within.IsPoint()
		if usable && length < shortest && p.slackOf(e.Index) < Integral && !p.isVariableBound(e.Index) &&
			!slices.ContainsFunc(p.path, func(m entry) bool { return m.Index == e.Index }) {
			best, shortest = e, length
		}
	}
	return best
}

// roundTableau gives Gomory's cuts for the most fractional integers.
func (p *Program) roundTableau() {
	distance := func(j int32) float64 { return math.Abs(fractionOf(p.Value(j)) - 0.5) }
	fractional := slices.DeleteFunc(p.Integers(), func(j int32) bool { return distance(j) > 0.5-leastFraction })
	slices.SortFunc(fractional, func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
	for _, j := range fractional[:min(len(fractional), tableauRows)] {
		if p.store.Interrupted() {
			return
		}
		p.round(p.lp.TableauRow(j))
	}
}

func (p *Program) addDeepest() {
	slices.SortStableFunc(p.cuts, func(a, b cut) int {
		return cmp.Compare(b.depth, a.depth)
	})
	taken := p.cuts[:0]
	for _, c := range p.cuts {
		if len(taken) < cutsPerRound && !p.isParallel(c, taken) {
			taken = append(taken, c)
			p.rows = append(p.rows, c.row)
			p.pass(&c.row)
		}
	}
}

func (p *Program) isParallel(c cut, others []cut) bool {
	for _, e := range c.entries {
		p.dense[e.Index] = e.Value / c.norm
	}
	parallel := slices.ContainsFunc(others, func(other cut) bool {
		var product float64
		for _, e := range other.entries {
			product += p.dense[e.Index] * e.Value
		}
		return product > mostParallel*other.norm
	})
	for _, e := range c.entries {
		p.dense[e.Index] = 0
	}
	return parallel
}
