package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/propagators/reals"
)

// Solved reports whether Value and Cost tell of an optimum.
func (p *Program) Solved() bool { return p.solved }

// Value returns that of a column in the last solution.
func (p *Program) Value(j int32) float64 { return p.lp.Value(j) / p.zoom }

func (p *Program) activity(row int32) float64 { return p.lp.Activity(row) / p.zoom }

// Number returns a column in the store.
func (p *Program) Number(j int32) *reals.Number { return &p.columns[j].Number }

// Integers lists the integer columns.
func (p *Program) Integers() []int32 { return p.ofKind(integer) }

// Tracked lists the floats whose bounds the LP follows.
func (p *Program) Tracked() []int32 { return p.ofKind(tracked) }

// Waivers lists the columns by which a row is exceeded. The view of each is 1 if that is allowed.
func (p *Program) Waivers() []int32 { return p.ofKind(waiver) }

func (p *Program) ofKind(k kind) (columns []int32) {
	for j := range p.columns {
		if p.columns[j].kind == k {
			columns = append(columns, int32(j))
		}
	}
	return columns
}

// Wake makes the next propagation solve the LP, though no bound has changed.
// The search calls it after backtracking.
func (p *Program) Wake() { p.watcher.Wake() }

// Sharpen makes the next propagation solve to a finer tolerance, as befits a solution.
// It reports false if the last one has.
func (p *Program) Sharpen() bool {
	if p.sharp || !p.solved {
		return false
	}
	p.sharpens = true
	p.Wake()
	return true
}

// Bound returns what no solution within the root's cost can cost less than.
func (p *Program) Bound() float64 { return p.bound }

// Floor is Bound under the present decisions. It is for a fixpoint of which the LP was a part since it was idle.
func (p *Program) Floor() float64 { return p.floor }

// CanMove reports whether an integer column could take a step alone, and the last solution would still meet
// the model's rows at no more cost.
func (p *Program) CanMove(j int32, step float64) bool {
	const room = 1e-9
	if p.integerEntries == nil {
		p.indexIntegers()
	}
	for _, e := range p.integerEntries[j] {
		p.store.Ticks++
		within, change := p.rows[e.Index].within, e.Value*step
		moved := p.activity(e.Index) + change
		if change > 0 && moved > within.Max+room*math.Abs(e.Value) || change < 0 && moved < within.Min-room*math.Abs(e.Value) {
			return false
		}
	}
	return j != p.cost
}

func (p *Program) indexIntegers() {
	p.integerEntries = make([][]entry, len(p.columns))
	for i, r := range p.rows[:p.modelRows] {
		for _, e := range r.entries {
			if p.columns[e.Index].kind == integer {
				p.integerEntries[e.Index] = append(p.integerEntries[e.Index], entry{Index: int32(i), Value: e.Value})
			}
		}
	}
}
