package continuous

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
)

// A flow path adds up at most longestFlow rows, and ends after fruitlessSteps that deepen nothing.
const (
	longestFlow    = 30
	fruitlessSteps = 6
	// flowNoise is as pathNoise.
	flowNoise = 0.3
)

// gate says that a float is at most leak above its least value, unless an integer leaves one of its bounds.
type gate struct {
	integer part
	leak    float64
}

// flow is what the sums along a path have in common for one column, measured from a bound.
type flow struct {
	part
	// demand is the limit of the sum that brought it in. Its coef is the least in any since.
	demand float64
}

// flowPath is the scratch of the flow path inequalities (Van Roy and Wolsey, Valid inequalities and
// separation for uncapacitated fixed charge networks). Let each of a series of sums keep some inflows
// within a demand plus outflows. If the last sum that brings in an open inflow is k, then all inflows
// are within the demand of k. So they are within the outflows plus each gate times the demand of its sum.
type flowPath struct {
	flowLimit total
	gates     []gate // by column
	flows     []flow
	flowOf    []int32 // by column: the position in flows, from 1
}

func (p *Program) findGates() {
	p.gates = slices.Repeat([]gate{{integer: part{index: none}}}, len(p.columns))
	p.flowOf = make([]int32, len(p.columns))
	for i, r := range p.rows[:p.modelRows] {
		if !p.isVariableBound(int32(i)) {
			continue
		}
		x, y := r.entries[0], r.entries[1]
		if p.columns[x.Index].kind == integer {
			x, y = y, x
		}
		shut := end(p.columns[y.Index].root, -y.Value)
		least := p.columns[x.Index].root.Min
		if x.Value < 0 || math.IsInf(shut, 0) || math.IsInf(least, 0) {
			continue
		}
		room := interval.Point(r.within.Max).Sub(interval.Point(y.Value).Mul(interval.Point(shut)))
		leak := room.Div(interval.Point(x.Value), interval.Whole).Sub(interval.Point(least)).Max
		if leak <= Integral*(1+math.Abs(y.Value/x.Value)) {
			p.gates[x.Index] = gate{part{direction: math.Copysign(1, -y.Value), from: shut, index: y.Index}, max(leak, 0)}
		}
	}
}

// followFlow goes upstream from a row, and proposes the deepest cut on the way.
func (p *Program) followFlow(first int32, sign float64) {
	p.path = append(p.path[:0], entry{Index: first, Value: sign})
	best, deepest := 0, leastDepth
	for step := 1; step <= min(longestFlow, best+fruitlessSteps) && p.addFlows(step); step++ {
		excess, next := p.judgeFlows()
		if excess > deepest {
			best, deepest = step, excess
		}
		if next.Index == none {
			break
		}
		p.path = append(p.path, next)
	}
	p.clearFlows()
	for step := 1; step <= best; step++ {
		p.addFlows(step)
	}
	if best > 0 {
		p.writeFlowCut()
		p.clearFlows()
	}
}

func (p *Program) clearFlows() {
	for _, f := range p.flows {
		p.flowOf[f.index] = 0
	}
	p.flows = p.flows[:0]
}

// addFlows takes in the sum of the path's first rows. It reports false if a column has no bound.
func (p *Program) addFlows(step int) bool {
	if step == 1 {
		p.clearTally()
		p.flowLimit = total{}
	}
	m := p.path[step-1]
	p.addEntries(p.rows[m.Index].entries, m.Value)
	p.flowLimit.add(m.Value * p.rows[m.Index].within.Max)
	limit := p.flowLimit
	known := len(p.flows)
	for _, j := range p.used {
		t := p.tally[j]
		if p.flowOf[j] == 0 {
			from := p.fromNearestBound(j, p.gates[j].integer.index != none && t.coef > 0)
			if math.IsInf(from.from, 0) {
				return false
			}
			from.coef = math.Inf(1)
			p.flows = append(p.flows, flow{part: from})
			p.flowOf[j] = int32(len(p.flows))
		}
		f, coef := &p.flows[p.flowOf[j]-1], 0.0
		if p.isNoise(t) {
			limit.error += p.worth(j, math.Abs(t.coef)+t.error())
		} else {
			coef = f.direction*t.coef - t.error()
			limit.add(-t.coef * f.from)
			limit.error += t.error() * math.Abs(f.from)
		}
		f.coef = min(f.coef, coef)
	}
	for i := known; i < len(p.flows); i++ {
		p.flows[i].demand = max(limit.ceiling(), 0)
	}
	p.store.Ticks += 2 * int64(len(p.used))
	return true
}

// gain returns how far an inflow exceeds what its gate lets through.
func (p *Program) gain(f *flow) float64 {
	g := &p.gates[f.index].integer
	if g.index == none || f.direction < 0 || f.coef <= 0 {
		return 0
	}
	return max(f.coef*f.value-f.demand*g.direction*(p.Value(g.index)-g.from), 0)
}

// judgeFlows returns the violation of the cut so far, and the row that feeds the inflow of which it makes least use.
func (p *Program) judgeFlows() (excess float64, next entry) {
	next.Index = none
	most := Integral
	for i := range p.flows {
		f := &p.flows[i]
		gain := p.gain(f)
		excess += gain + min(f.coef, 0)*f.value
		t := p.tally[f.index]
		if f.integer || p.isNoise(t) || f.value <= Integral {
			continue
		}
		unused := (f.direction*t.coef*f.value - gain) * math.Exp(flowNoise*p.random.NormFloat64())
		if unused <= most {
			continue
		}
		if e := p.tightestRow(f.index, -t.coef); e.Index != none {
			most = unused
			next = entry{Index: e.Index, Value: -t.coef / e.Value}
		}
	}
	return excess, next
}

func (p *Program) writeFlowCut() {
	p.clearTally()
	var limit total
	for i := range p.flows {
		f := &p.flows[i]
		switch g := &p.gates[f.index]; {
		case f.coef < 0:
			p.addPart(&f.part, f.coef, &limit)
		case p.gain(f) > 0:
			p.addPart(&f.part, f.coef, &limit)
			p.addPart(&g.integer, -f.demand, &limit)
			limit.add(f.coef * g.leak)
		}
	}
	p.propose(&limit)
}
