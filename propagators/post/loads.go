package post

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// loadTracker follows the weight in each bin. Its operands are the items, and then the loads.
type loadTracker struct {
	*structure.Packing
	meter    *Meter
	operands []int32 // positions in Items, or from its length on in Bins
	// loads has the weight in each bin, and stated what its Load says.
	loads, stated []int64
	members       [][]int32 // by bin, the items that are no constants
	places        []int32   // of each such item among the members
	violation     int64
	// stale lists the bins with a variable for their load whose weight has changed, and isStale marks them.
	stale   []int32
	isStale []bool
}

// LoadTracker is a Tracker that can say what the loads should be.
type LoadTracker interface {
	Tracker
	// NextStale returns the load of a bin whose weight has changed since it was last returned, and its right value.
	// It returns model.One if there is none.
	NextStale() (model.Var, int64)
}

// TrackLoads is the Track of a relation that structure.PackingOf reads.
func TrackLoads[R model.Relation](m *Meter, of *model.Model, r R) Tracker {
	p := structure.PackingOf(of, r)
	if p == nil {
		return nil
	}
	t := &loadTracker{Packing: p, meter: m, loads: make([]int64, len(p.Bins)), members: make([][]int32, len(p.Bins)), places: make([]int32, len(p.Items))}
	t.isStale = make([]bool, len(p.Bins))
	for bin, b := range p.Bins {
		t.markStale(bin)
		t.stated = append(t.stated, m.Of(b.Load))
		t.violation += t.miss(bin)
	}
	for i, x := range p.Items {
		t.put(int32(i), m.Of(x), 1)
		if !x.IsConstant() {
			t.operands = append(t.operands, int32(i))
		}
	}
	for k, bin := range p.Bins {
		if !bin.Load.IsConstant() {
			t.operands = append(t.operands, int32(len(p.Items)+k))
		}
	}
	return t
}

// miss is how far a bin is from its range, counted from its load.
func (t *loadTracker) miss(bin int) int64 {
	b := &t.Bins[bin]
	over := t.loads[bin] - t.stated[bin]
	return max(over-b.Most, b.Least-over, 0)
}

// put adds an item to the bin of a value, or with the sign -1 takes it out.
func (t *loadTracker) put(item int32, value, sign int64) {
	bin, inside := t.BinOf(value)
	if !inside {
		t.violation += sign * arith.Bit(t.Closed)
		return
	}
	t.violation -= t.miss(bin)
	t.loads[bin] += sign * t.Weight(int(item))
	t.markStale(bin)
	t.violation += t.miss(bin)
	switch members := t.members[bin]; {
	case t.Items[item].IsConstant():
	case sign > 0:
		t.places[item] = int32(len(members))
		t.members[bin] = append(members, item)
	default:
		last := members[len(members)-1]
		members[t.places[item]] = last
		t.places[last] = t.places[item]
		t.members[bin] = members[:len(members)-1]
	}
}

func (t *loadTracker) Move(operand int, from, to int64) {
	at := t.operands[operand]
	if int(at) < len(t.Items) {
		t.put(at, t.Items[at].At(from), -1)
		t.put(at, t.Items[at].At(to), 1)
		return
	}
	bin := int(at) - len(t.Items)
	t.violation -= t.miss(bin)
	t.stated[bin] = t.Bins[bin].Load.At(to)
	t.violation += t.miss(bin)
}

func (t *loadTracker) markStale(bin int) {
	if !t.isStale[bin] && !t.Bins[bin].Load.IsConstant() {
		t.isStale[bin] = true
		t.stale = append(t.stale, int32(bin))
	}
}

func (t *loadTracker) NextStale() (model.Var, int64) {
	if len(t.stale) == 0 {
		return model.One, 0
	}
	bin := t.stale[len(t.stale)-1]
	t.stale = t.stale[:len(t.stale)-1]
	t.isStale[bin] = false
	return t.Bins[bin].Load.Solve(t.loads[bin])
}

func (t *loadTracker) Violation() int64 { return t.violation }

func (t *loadTracker) IsAtFault(operand int) bool {
	at := int(t.operands[operand])
	if at >= len(t.Items) {
		return t.miss(at-len(t.Items)) > 0
	}
	bin, inside := t.BinOf(t.meter.Of(t.Items[at]))
	return !inside || t.miss(bin) > 0
}

// Mend restates the load of a bin that an item has left or entered, or else swaps the item with one of the latter.
func (t *loadTracker) Mend(operand int, from int64, lot uint64) (model.Var, int64) {
	at := t.operands[operand]
	if int(at) >= len(t.Items) {
		return model.One, 0
	}
	x := t.Items[at]
	for _, value := range [...]int64{x.At(from), t.meter.Of(x)} {
		if bin, inside := t.BinOf(value); inside && t.miss(bin) > 0 && !t.Bins[bin].Load.IsConstant() {
			return t.Bins[bin].Load.Solve(t.loads[bin])
		}
	}
	bin, inside := t.BinOf(t.meter.Of(x))
	if !inside {
		return model.One, 0
	}
	return t.Items[t.members[bin][lot%uint64(len(t.members[bin]))]].Solve(x.At(from))
}
