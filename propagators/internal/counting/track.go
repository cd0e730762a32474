package counting

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// valuesPerItem is how much wider than it is long an array may be, to be tracked value by value.
const valuesPerItem = 64

// repeatTracker counts the takers of each value.
type repeatTracker struct {
	meter    *post.Meter
	operands []model.Int
	except   model.IntSet
	least    int64
	takers   []takerCount
	repeats  int64
}

// takerCount also adds up the positions of the takers, from 1, which tells each of two the other.
type takerCount struct{ count, positions int32 }

func trackRepeats(m *post.Meter, of *model.Model, r *model.AllDifferent) post.Tracker {
	lo, hi := int64(arith.Huge), int64(-arith.Huge)
	for _, x := range r.Items {
		reach := of.RangeOf(x)
		lo, hi = min(lo, reach.Min), max(hi, reach.Max)
	}
	if lo > hi || post.Gap(hi, lo) > int64(valuesPerItem*len(r.Items)) {
		return nil
	}
	t := &repeatTracker{meter: m, except: r.Except, least: lo, takers: make([]takerCount, hi-lo+1)}
	for _, x := range r.Items {
		var position int32
		if !x.IsConstant() {
			t.operands = append(t.operands, x)
			position = int32(len(t.operands))
		}
		t.take(m.Of(x), position, 1)
	}
	return t
}

func (t *repeatTracker) take(value int64, position, sign int32) {
	if len(t.except) > 0 && t.except.Contains(value) {
		return
	}
	own := &t.takers[value-t.least]
	t.repeats -= int64(max(own.count-1, 0))
	own.count += sign
	own.positions += sign * position
	t.repeats += int64(max(own.count-1, 0))
}

func (t *repeatTracker) Move(operand int, from, to int64) {
	x := t.operands[operand]
	t.take(x.At(from), int32(operand+1), -1)
	t.take(x.At(to), int32(operand+1), 1)
}

func (t *repeatTracker) Violation() int64 { return t.repeats }

func (t *repeatTracker) IsAtFault(operand int) bool {
	return t.takers[t.meter.Of(t.operands[operand])-t.least].count > 1
}

// Mend swaps values with the other taker.
func (t *repeatTracker) Mend(operand int, from int64, _ uint64) (model.Var, int64) {
	x := t.operands[operand]
	own := t.takers[t.meter.Of(x)-t.least]
	if other := int(own.positions) - operand - 1; own.count == 2 && other > 0 {
		return t.operands[other-1].Solve(x.At(from))
	}
	return model.One, 0
}
