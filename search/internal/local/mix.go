package local

// moveKind is a way in which annealing leaves a solution.
type moveKind uint8

const (
	// changeOne gives a variable another value, or has its keeper move. What that breaks is mended, often by a swap.
	changeOne moveKind = iota
	exchangePair
	exchangeRun
	// A model may list the item at each place of a permutation, or the place of each item, so a
	// stretch is one of the array or one of the values.
	rotateItems
	reverseItems
	rotateValues
	reverseValues
	respell
	// These are for the order of tasks. Overtaking is on the critical path to the last event, or to any that has a cost.
	overtakeLast
	overtakeAny
	shiftTask
	swapTasks
	changeCriticalMode
	changeMode
)

const (
	// leastShare is the share of the best kind's time that any other gets.
	leastShare = 0.04
	// The records are halved each time that one of them has memoryTicks.
	memoryTicks = 1 << 21
)

// mix shares the time among some kinds of move, by their successes for each tick.
type mix []moveRecord

// moveRecord has a kind's recent time, and the moves in it that were accepted and changed the cost.
type moveRecord struct {
	kind             moveKind
	ticks, successes float64
}

func newMix(kinds ...moveKind) mix {
	m := make(mix, len(kinds))
	for i, kind := range kinds {
		m[i] = moveRecord{kind, 1, 1}
	}
	return m
}

func (m mix) due() *moveRecord {
	var best, longest float64
	for _, r := range m {
		best = max(best, r.successes/r.ticks)
	}
	due := &m[0]
	for i, r := range m {
		if owed := max(r.successes/r.ticks, leastShare*best) / r.ticks; owed > longest {
			due, longest = &m[i], owed
		}
	}
	return due
}

func (m mix) record(r *moveRecord, ticks int64, succeeded bool) {
	r.ticks += float64(ticks)
	if succeeded {
		r.successes++
	}
	if r.ticks < memoryTicks {
		return
	}
	for i := range m {
		m[i].ticks /= 2
		m[i].successes = (m[i].successes + 1) / 2
	}
}
