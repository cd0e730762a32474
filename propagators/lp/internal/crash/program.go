package crash

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

type entry = simplex.Entry

// bounds are those of a column or a slack. Each may have been taken over from another variable,
// which is then the one that leaves the basis when the bound is met.
type bounds struct {
	lower, upper           float64
	lowerOwner, upperOwner simplex.Rest
}

type column struct {
	cost float64
	rows []int32 // some may be gone
	gone bool
}

// row says that its slack is the sum of its entries and its offset. The slack may be a former column.
type row struct {
	entries []entry
	offset  float64
	slack   int32
	gone    bool
}

// program is a linear program under reduction. Every variable is basic until it is said to rest.
type program struct {
	columns  []column
	rows     []row
	bounds   []bounds // by variable
	height   int      // the rows that are left
	nonbasic []simplex.Rest

	work, mostWork int
	place          []int32 // by column: one more than its place in the row at hand
}

func newProgram(columns []simplex.Column, rows []Row) *program {
	p := &program{
		columns: make([]column, len(columns)),
		rows:    make([]row, len(rows)),
		bounds:  make([]bounds, 0, len(columns)+len(rows)),
		height:  len(rows),
		place:   make([]int32, len(columns)),
	}
	for j, c := range columns {
		p.columns[j].cost = c.Cost
		p.addVariable(c.Lower, c.Upper)
	}
	for i, r := range rows {
		p.rows[i] = row{entries: slices.Clone(r.Entries), slack: p.addVariable(r.Lower, r.Upper)}
		for _, e := range r.Entries {
			p.columns[e.Index].rows = append(p.columns[e.Index].rows, int32(i))
		}
		p.work += 16 * len(r.Entries)
	}
	p.mostWork = workShare * p.work
	return p
}

func (p *program) addVariable(lower, upper float64) int32 {
	v := int32(len(p.bounds))
	p.bounds = append(p.bounds, bounds{lower, upper, simplex.Rest{Variable: v}, simplex.Rest{Variable: v, AtUpper: true}})
	return v
}

// rest notes that a variable is at one of its bounds.
func (p *program) rest(v int32, atUpper bool) {
	if atUpper {
		p.nonbasic = append(p.nonbasic, p.bounds[v].upperOwner)
	} else {
		p.nonbasic = append(p.nonbasic, p.bounds[v].lowerOwner)
	}
}

// fix rests a column on a bound. The rows take it out when they are next visited.
func (p *program) fix(j int32, atUpper bool) {
	b := &p.bounds[j]
	p.rest(j, atUpper)
	if atUpper {
		b.lower = b.upper
	} else {
		b.upper = b.lower
	}
	p.columns[j] = column{gone: true}
}

func (p *program) drop(r *row) {
	r.gone = true
	p.height--
}

// dropFixed moves the fixed columns of a row to its offset.
func (p *program) dropFixed(r *row) {
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool {
		if p.columns[e.Index].gone {
			r.offset += e.Value * p.bounds[e.Index].lower
		}
		return p.columns[e.Index].gone
	})
	p.work += 4 + 2*len(r.entries)
}

// rowsOf also forgets those that are gone.
func (p *program) rowsOf(j int32) []int32 {
	c := &p.columns[j]
	c.rows = slices.DeleteFunc(c.rows, func(i int32) bool { return p.rows[i].gone })
	p.work += 4 + len(c.rows)
	return c.rows
}

// sides returns the bounds on the sum of a row's entries.
func (p *program) sides(r *row) (lower, upper float64) {
	return p.bounds[r.slack].lower - r.offset, p.bounds[r.slack].upper - r.offset
}

// extreme is the least or the greatest value of a sum, apart from its infinite terms.
type extreme struct {
	finite   float64
	infinite int
}

func (x *extreme) add(term float64, times int) {
	if math.IsInf(term, 0) {
		x.infinite += times
	} else {
		x.finite += float64(times) * term
	}
}

func (x extreme) value(sign int) float64 {
	if x.infinite > 0 {
		return math.Inf(sign)
	}
	return x.finite
}

// activity is the range of a sum.
type activity struct{ least, greatest extreme }

func (a *activity) add(b *bounds, coef float64, times int) {
	a.least.add(min(coef*b.lower, coef*b.upper), times)
	a.greatest.add(max(coef*b.lower, coef*b.upper), times)
}

func (p *program) activity(r *row) (a activity) {
	for _, e := range r.entries {
		a.add(&p.bounds[e.Index], e.Value, 1)
	}
	p.work += 4 + 4*len(r.entries)
	return a
}

// implied returns the bounds that a row gives to one of its entries' columns.
func (p *program) implied(r *row, a activity, e entry) (lower, upper float64) {
	a.add(&p.bounds[e.Index], e.Value, -1)
	lower, upper = p.sides(r)
	lower, upper = (lower-a.greatest.value(1))/e.Value, (upper-a.least.value(-1))/e.Value
	if e.Value < 0 {
		return upper, lower
	}
	return lower, upper
}
