package local

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/timing"
)

const (
	// sweepsSaved shortens the coolings, as moves go to the critical tasks.
	sweepsSaved = 2
	// Many moves delay a task with slack, and those small rises would keep the heat too low for any other.
	sequencingWarmth = 12
)

// sequencing anneals the order of a schedule's tasks, and the other variables. A decoder turns those
// into times, and the network, which has only the rest of the model, turns the times into a cost.
type sequencing struct {
	*annealing
	plan    *timing.Plan
	decoder *timing.Decoder
	// order has the events by their time in schedule, which is the present one. The other two are for a move.
	order, trialOrder       []int32
	schedule, trialSchedule timing.Schedule
	// costly are the events that the network reads, and moded those with modes.
	costly, moded []int32
	critical      []int32
	changed       []model.Var
}

// newSequencing leaves only the modes and the like as searched variables.
func newSequencing(w *walk, plan *timing.Plan) *sequencing {
	n := len(plan.Events)
	q := &sequencing{plan: plan, decoder: timing.NewDecoder(plan, w.Assignment)}
	q.schedule, q.trialSchedule = make(timing.Schedule, n), make(timing.Schedule, n)
	isEvent := make([]bool, len(w.vars))
	for i, e := range plan.Events {
		isEvent[e.Var] = true
		q.order = append(q.order, int32(i))
		if len(w.vars[e.Var].uses) > 0 || e.Var == w.model.Cost().Var {
			q.costly = append(q.costly, int32(i))
		}
		if len(e.Modes) > 0 {
			q.moded = append(q.moded, int32(i))
		}
		w.vars[e.Var].keeper = decoded{}
	}
	w.searched = slices.DeleteFunc(w.searched, func(v model.Var) bool { return isEvent[v] || !plan.Used[v] })
	q.annealing = newAnnealing(w)
	q.cooling = newCooling(n / sweepsSaved)
	q.warmth = sequencingWarmth
	kinds := []moveKind{overtakeLast, shiftTask, swapTasks}
	if len(q.costly) > 1 {
		kinds = append(kinds, overtakeAny)
	}
	if len(q.moded) > 0 && len(w.searched) > 0 {
		kinds = append(kinds, changeCriticalMode, changeMode)
	}
	if len(w.searched) > 0 {
		kinds = append(kinds, changeOne, exchangePair)
	}
	q.mix = newMix(kinds...)
	return q
}

// decoded is the keeper of a time, which no mend may change.
type decoded struct{}

func (decoded) move(*state, int32, float64, *rand.Rand) bool { return false }

func (decoded) moved() {}

// restart goes on from a solution's modes and order, and reports false if those give no schedule.
func (q *sequencing) restart(values model.Assignment) bool {
	q.adopt(values)
	for v := range model.Var(len(values)) {
		q.decoder.Notice(v)
	}
	slices.SortStableFunc(q.order, func(a, b int32) int {
		return cmp.Compare(values[q.plan.Events[a].Var], values[q.plan.Events[b].Var])
	})
	q.trialOrder = append(q.trialOrder[:0], q.order...)
	if !q.decode() {
		return false
	}
	q.commit()
	q.keepSchedule()
	q.keepAsBest()
	if len(q.violated) > 0 {
		q.bestCost = engine.NoCost
	}
	return true
}

func (q *sequencing) step() {
	if q.advance() {
		q.resetFines()
	}
	q.adjustFines()
	due, start, before := q.mix.due(), q.Ticks, q.energy()
	q.Ticks += stepTicks + int64(len(q.order)>>3)
	q.trialOrder = append(q.trialOrder[:0], q.order...)
	if q.move(due.kind) {
		q.judge(before)
	}
	q.mix.record(due, q.Ticks-start, q.energy() != before)
}

// judge decodes the move under trial, and keeps it if the heat allows its rise.
func (q *sequencing) judge(before float64) {
	q.changed = q.changed[:0]
	for _, old := range q.oldValues {
		q.changed = append(q.changed, old.v)
	}
	q.notice()
	if q.decode() && q.allows(q.energy()-before) {
		q.accept()
		q.keepSchedule()
		return
	}
	q.undo()
	q.notice()
}

func (q *sequencing) allows(change float64) bool {
	if q.heat == 0 && change != 0 {
		q.sample(math.Abs(change))
	}
	rise := change + q.fine()
	allowed := rise <= q.heat*q.random.ExpFloat64()
	if rise > 0 {
		q.observe(allowed)
	}
	return allowed
}

func (q *sequencing) notice() {
	for _, v := range q.changed {
		q.decoder.Notice(v)
	}
}

// decode sets the times of the trial order, and reports false if there are none.
func (q *sequencing) decode() bool {
	fits := q.decoder.Decode(q.trialOrder, q.trialSchedule)
	q.Ticks += q.decoder.Ticks
	q.decoder.Ticks = 0
	if !fits {
		return false
	}
	for _, e := range q.costly {
		q.set(q.plan.Events[e].Var, q.trialSchedule[e].Time)
	}
	q.settle()
	return true
}

// keepSchedule takes the trial for the present. The order is nearly sorted, so insertion sorts it fastest.
func (q *sequencing) keepSchedule() {
	q.order, q.trialOrder = q.trialOrder, q.order
	q.schedule, q.trialSchedule = q.trialSchedule, q.schedule
	for i, e := range q.order {
		at := i
		for ; at > 0 && q.schedule[q.order[at-1]].Time > q.schedule[e].Time; at-- {
			q.order[at] = q.order[at-1]
		}
		q.order[at] = e
		q.Ticks += int64(i-at) >> 3
	}
}

// move reports whether there is anything to decode. If not, it has changed nothing.
func (q *sequencing) move(kind moveKind) bool {
	switch kind {
	case overtakeLast:
		return q.overtake(q.last())
	case overtakeAny:
		return q.overtake(q.anyOf(q.costly))
	case shiftTask:
		from, to := q.twoPlaces()
		q.shift(from, to)
	case swapTasks:
		from, to := q.twoPlaces()
		q.trialOrder[from], q.trialOrder[to] = q.trialOrder[to], q.trialOrder[from]
	case changeCriticalMode:
		return q.changeMode(q.onPathTo(q.lastOrCostly(), func(e int32) bool { return len(q.plan.Events[e].Modes) > 0 }))
	case changeMode:
		return q.changeMode(q.anyOf(q.moded))
	default:
		return q.change(cmp.Or(q.blamedVariable(), q.searched[q.random.IntN(len(q.searched))]), kind)
	}
	return true
}

func (q *sequencing) anyOf(events []int32) int32 { return events[q.random.IntN(len(events))] }

// last returns the latest event that the network reads.
func (q *sequencing) last() int32 {
	q.Ticks += int64(len(q.costly) >> 3)
	last, ties := q.order[len(q.order)-1], 0
	for _, e := range q.costly {
		switch time := q.schedule[e].Time; {
		case ties == 0 || time > q.schedule[last].Time:
			last, ties = e, 1
		case time == q.schedule[last].Time:
			ties++
			if q.random.IntN(ties) == 0 {
				last = e
			}
		}
	}
	return last
}

func (q *sequencing) lastOrCostly() int32 {
	if len(q.costly) > 1 && q.random.IntN(2) == 0 {
		return q.anyOf(q.costly)
	}
	return q.last()
}

// onPathTo draws one of the events that hold another back, or that itself. It returns timing.None if none suits.
func (q *sequencing) onPathTo(e int32, suits func(int32) bool) int32 {
	q.critical = q.critical[:0]
	for ; e != timing.None; e = q.schedule[e].Cause {
		if suits(e) {
			q.critical = append(q.critical, e)
		}
	}
	q.Ticks += int64(len(q.critical))
	if len(q.critical) == 0 {
		return timing.None
	}
	return q.anyOf(q.critical)
}

// overtake lets a task on the critical path to an event change places with the rivals before it: one, or a few.
func (q *sequencing) overtake(end int32) bool {
	hasRival := func(e int32) bool { return q.schedule[e].IsRival && q.schedule[e].Cause != timing.None }
	e := q.onPathTo(end, hasRival)
	if e == timing.None {
		return false
	}
	rival := q.schedule[e].Cause
	for hasRival(rival) && q.random.IntN(2) == 0 {
		rival = q.schedule[rival].Cause
	}
	later, earlier := slices.Index(q.order, e), slices.Index(q.order, rival)
	if q.random.IntN(2) == 0 {
		q.shift(later, earlier)
	} else {
		q.shift(earlier, later)
	}
	return true
}

// twoPlaces are at any scale of distance.
func (q *sequencing) twoPlaces() (from, to int) {
	n := len(q.order)
	distance := 1 + q.random.IntN(1+(n-2)>>q.random.IntN(max(bits.Len(uint(n))-2, 1)))
	from = q.random.IntN(n - distance)
	if q.random.IntN(2) == 0 {
		return from + distance, from
	}
	return from, from + distance
}

func (q *sequencing) shift(from, to int) {
	e := q.trialOrder[from]
	q.trialOrder = slices.Insert(slices.Delete(q.trialOrder, from, from+1), to, e)
}

// changeMode changes a variable on which an event's lengths, demands or conditions depend.
func (q *sequencing) changeMode(e int32) bool {
	if e == timing.None {
		return false
	}
	modes := q.plan.Events[e].Modes
	v := modes[q.random.IntN(len(modes))]
	if definer := q.vars[v].definer; definer != none {
		v, _ = q.blame(&q.nodes[definer])
	}
	return v != model.One && q.change(v, changeOne)
}

// change makes one of the annealing's own moves, and mends what that breaks before any time is worked out.
func (q *sequencing) change(v model.Var, kind moveKind) bool {
	old := q.Assignment[v]
	if !q.annealing.move(v, kind, math.Inf(1)) {
		return false
	}
	q.settle()
	for mends := 0; mends < maxMends && q.newlyBroken() != nil; mends++ {
		q.mend(v, old)
		q.settle()
	}
	if q.broken > 0 && q.fine() > q.heat+q.typicalRise() {
		q.undo()
		return false
	}
	return true
}
