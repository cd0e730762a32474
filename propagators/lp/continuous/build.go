package continuous

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
	"github.com/seapearl/seapearl-go/propagators/reals"
)

// An enforcer enters its row with a coefficient of at most largestSwitch times the row's own.
const largestSwitch = 1e6

// builder writes the rows of a Program.
type builder struct {
	*Program
	binder   *post.Binder
	columnOf map[model.Var]int32
	aliases  map[int32]entry
}

// New relaxes a model with a model.Reals, in a store at the root's fixpoint, and posts the
// propagator. The search may branch on the columns listed as split, and on those of functions.
// Forgo is called before the first conflict that may be the work of rounding.
func New(b *post.Binder, system *model.Reals, split []int32, forgo func()) *Program {
	p := &Program{store: b.Store, system: system, margin: none, cost: none, definition: none, reach: firstReach, zoom: 1, fresh: true, Whole: true}
	build := builder{Program: p, binder: b, columnOf: map[model.Var]int32{}, aliases: map[int32]entry{}}
	build.addColumns(split)
	for i := range system.Rows {
		build.addRealRow(&system.Rows[i])
	}
	build.addIntegerRows()
	build.findCost()
	build.findCurves()
	for i := range p.rows {
		p.tighten(&p.rows[i])
	}
	p.proofs = b.Store.NewCell(0)
	p.tally = make([]tally, len(p.columns))
	p.cancelled = make([]bool, len(p.columns))
	p.forgo = forgo
	p.bound = math.Inf(-1)
	p.modelRows = len(p.rows)
	p.lasting = len(p.rows)
	p.load()
	b.Store.Post(p, kernel.Slowest)
	return p
}

func (b *builder) addColumns(split []int32) {
	for _, n := range reals.Numbers(b.binder, b.system) {
		if n.Integer {
			b.addColumn(n, integer)
		} else {
			b.addColumn(n, loose)
		}
	}
	for _, f := range b.system.Functions {
		split = append(slices.Clip(split), f.X, f.Y, f.Result)
	}
	split = append(slices.Clip(split), b.thinColumns()...)
	// These must have a column of their own.
	needed := map[int32]bool{b.system.Objective: true}
	for _, j := range split {
		needed[j] = true
		if b.columns[j].kind == loose {
			b.columns[j].kind = tracked
		}
	}
	for j, c := range b.system.Columns {
		_, taken := b.columnOf[c.X.Var]
		switch {
		case !c.Integer || c.X.IsConstant():
		case !taken && c.X == c.X.Var.Int():
			b.columnOf[c.X.Var] = int32(j)
		case c.X.Offset == 0 && !needed[int32(j)]:
			b.columns[j].kind = alias
			b.columns[j].root = interval.Point(0)
			b.aliases[int32(j)] = entry{Index: b.integer(c.X.Var), Value: float64(c.X.Scale)}
		default:
			b.addRow([]entry{{Index: int32(j), Value: 1}, {Index: b.integer(c.X.Var), Value: -float64(c.X.Scale)}}, interval.Point(float64(c.X.Offset)))
		}
	}
}

// thinColumns lists those of strict rows that are too narrow for the margin of the simplex method.
// Only bisection can find their values.
func (b *builder) thinColumns() (columns []int32) {
	// A range that is narrower still, and was not declared so, may be all rounding error.
	const thin, noise = 10 * model.DefaultTolerance, 1e-13
	for i := range b.system.Rows {
		r := &b.system.Rows[i]
		if r.Sense != model.Below {
			continue
		}
		unit := r.Unit()
		for _, t := range r.Terms {
			c := &b.columns[t.Column]
			if width := c.root.Width(); width > noise*min(c.Range.Width(), 1) && width*math.Abs(t.Coef) < thin*unit {
				columns = append(columns, t.Column)
			}
		}
	}
	return columns
}

func (b *builder) addColumn(n reals.Number, k kind) int32 {
	c := column{Number: n, kind: k}
	c.root = c.rootBounds(b.store)
	b.columns = append(b.columns, c)
	return int32(len(b.columns) - 1)
}

// integer returns the column of a variable of the model.
func (b *builder) integer(v model.Var) int32 {
	if _, known := b.columnOf[v]; !known {
		b.columnOf[v] = b.addColumn(reals.Number{View: b.binder.Var(v), Range: interval.Whole, Integer: true}, integer)
	}
	return b.columnOf[v]
}

func atMost(limit float64) interval.Interval { return interval.Interval{Min: math.Inf(-1), Max: limit} }

// addRow joins the entries of one column. Of a row in which that is unsafe, the LP does without.
func (b *builder) addRow(entries []entry, within interval.Interval) {
	slices.SortFunc(entries, func(x, y entry) int { return int(x.Index - y.Index) })
	joined := entries[:0]
	for _, e := range entries {
		last := len(joined) - 1
		switch {
		case last < 0 || joined[last].Index != e.Index:
			joined = append(joined, e)
		case cancels(joined[last].Value, e.Value):
			return
		default:
			joined[last].Value += e.Value
		}
	}
	joined = slices.DeleteFunc(joined, func(e entry) bool { return e.Value == 0 })
	if len(joined) > 0 {
		b.rows = append(b.rows, newRow(joined, within))
		b.entries += len(joined)
	}
}

// cancels reports whether the sum of two coefficients would magnify their rounding errors.
func cancels(a, b float64) bool {
	const exactUpTo = 1 << 52
	largest := max(math.Abs(a), math.Abs(b))
	exact := a == math.Trunc(a) && b == math.Trunc(b) && largest < exactUpTo
	return !exact && math.Abs(a+b) < largest/4
}

func (b *builder) addRealRow(r *model.Row) {
	entries := make([]entry, len(r.Terms), len(r.Terms)+2)
	for i, t := range r.Terms {
		entries[i] = entry{Index: t.Column, Value: t.Coef}
		if base, is := b.aliases[t.Column]; is {
			entries[i] = entry{Index: base.Index, Value: t.Coef * base.Value}
		}
	}
	if r.Sense == model.Below {
		if b.margin == none {
			b.margin = b.addColumn(reals.Number{View: kernel.Const(0)}, margin)
		}
		entries = append(entries, entry{Index: b.margin, Value: r.Unit()})
	}
	switch enforcer := b.binder.Lit(r.Enforcer); {
	case b.store.IsFalse(enforcer):
	case b.store.IsTrue(enforcer) && r.Sense == model.Exactly:
		b.addRow(entries, interval.Point(r.Constant))
	case b.store.IsTrue(enforcer):
		b.addRow(entries, atMost(r.Constant))
	case r.Sense == model.Exactly:
		b.addEnforced(scaled(entries, -1), -r.Constant, r.Enforcer)
		fallthrough
	default:
		b.addEnforced(entries, r.Constant, r.Enforcer)
	}
}

func scaled(entries []entry, factor float64) []entry {
	result := make([]entry, len(entries))
	for i, e := range entries {
		result[i] = entry{Index: e.Index, Value: factor * e.Value}
	}
	return result
}

// addEnforced gives a row a big-M term if its bounds allow a moderate one, and else a waiver.
func (b *builder) addEnforced(entries []entry, limit float64, enforcer model.Lit) {
	b.Whole = false
	excess, largest := interval.Point(-limit), 0.0
	for _, e := range entries {
		bounds := b.columns[e.Index].root
		if e.Index == b.margin {
			bounds.Max = b.wantedMargin()
		}
		excess = excess.Add(bounds.Mul(interval.Point(e.Value)))
		largest = max(largest, math.Abs(e.Value))
	}
	// This much more covers the rounding of limit + M.
	const room = 1e-9
	bigM := excess.Max + room*(math.Abs(excess.Max)+math.Abs(limit))
	// An excess may be all rounding, and too small to scale.
	bigM = max(bigM, largest/largestSwitch)
	switch {
	case excess.Max <= 0:
	case bigM > largestSwitch*largest || math.Abs(limit) > largestSwitch*largest:
		waived := b.addColumn(reals.Number{View: b.binder.Lit(enforcer).Not().Int()}, waiver)
		b.addRow(append(entries, entry{Index: waived, Value: -largest}), atMost(limit))
	case enforcer.IsNegated():
		b.addRow(append(entries, entry{Index: b.integer(enforcer.Var()), Value: -bigM}), atMost(limit))
	default:
		b.addRow(append(entries, entry{Index: b.integer(enforcer.Var()), Value: bigM}), atMost(limit+bigM))
	}
}

// findCost also looks for the equation that defines the cost, whose terms the simplex method is better off with.
func (b *builder) findCost() {
	m := b.binder.Model
	switch cost := m.Cost(); {
	case m.Goal == model.Satisfy || cost.IsConstant():
		return
	case b.system.Objective == model.NoColumn:
		b.cost = b.integer(cost.Var)
		b.sense = math.Copysign(1, float64(cost.Scale))
	case m.Goal == model.Maximize:
		b.cost = b.system.Objective
		b.sense = -1
	default:
		b.cost = b.system.Objective
		b.sense = 1
	}
	for i, r := range b.rows {
		at := slices.IndexFunc(r.entries, func(e entry) bool { return e.Index == b.cost })
		if at >= 0 && r.within.IsPoint() && (b.definition == none || len(r.entries) > len(b.rows[b.definition].entries)) {
			b.definition = int32(i)
			b.weight = -b.sense / r.entries[at].Value
		}
	}
}
