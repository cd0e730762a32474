package lp

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const (
	// A row must lie so far from the solution to enter the LP, and a cut further.
	leastDistance    = 1e-6
	leastCutDistance = 1e-3
	// A round adds at least so many of the violated rows, or half of the LP's size.
	leastBatch = 100
	// A row leaves the LP after idleRounds without binding, and a cut the pool after forgetRounds more.
	idleRounds   = 12
	forgetRounds = 200
	// eagerEntries is the most that the equations may hold for all of them to start in the LP.
	eagerEntries = 1 << 16
	// Below the root, the search does so many times the work of a round before the next.
	roundPause = 4
)

type candidate struct {
	row      *row
	distance float64
}

// rowSet decides which rows are in the LP.
type rowSet struct {
	pool, active []*row
	onTrial      []*row
	values       []float64 // by column: the solution that a round looks at
	candidates   []candidate
	cutsAdded    bool
	nextRound    int64 // in ticks
	separatedAt  int64 // the problem's Moves at the last round
	entries      []simplex.Entry
	doomed       []bool
}

// activateEquations spares the rounds that would find a chain of definitions link by link.
func (r *Relaxation) activateEquations() {
	size := 0
	for _, w := range r.pool {
		if w.lower == w.upper && (size+len(w.terms) <= eagerEntries || r.hasCost(w)) {
			size += len(w.terms)
			r.activate(w)
		}
	}
}

func (r *Relaxation) hasCost(w *row) bool {
	return slices.ContainsFunc(w.terms, func(t term) bool { return t.column == r.costColumn })
}

func (r *Relaxation) activate(w *row) {
	w.active, w.idle, r.entries = true, 0, w.entries(r.entries[:0])
	r.problem.AddRow(r.entries, float64(w.lower), float64(w.upper))
	r.active = append(r.active, w)
}

func (r *Relaxation) separationDue() bool {
	return r.store.Ticks >= r.nextRound && r.problem.Moves != r.separatedAt
}

// separate adds rows that the solution violates, and reports whether there were any.
// It derives cuts only if asked to, and only once the rows at hand have little to say.
func (r *Relaxation) separate(cuts bool) bool {
	s, start := r.store, r.store.Ticks
	for j := range r.values {
		r.values[j] = r.problem.Value(int32(j))
	}
	s.Ticks += int64(len(r.values)>>2 + len(r.pool)>>1)
	r.candidates, r.separatedAt = r.candidates[:0], r.problem.Moves
	r.scanPool()
	r.separateSequences()
	r.separateCliques()
	r.separateFamilies()
	for i := range r.tours {
		r.separateSubtours(&r.tours[i])
	}
	if r.cutsAdded = cuts && len(r.candidates) <= len(r.active)/100; r.cutsAdded {
		r.deriveCuts()
	}
	r.age()
	r.nextRound = s.Ticks + roundPause*(s.Ticks-start)
	if len(r.candidates) == 0 {
		return false
	}
	r.retire()
	sortByDistance(r.candidates)
	for _, c := range r.candidates[:min(len(r.candidates), max(leastBatch, len(r.active)/2))] {
		if r.activate(c.row); c.row.cut && !c.row.pooled {
			c.row.pooled, r.pool = true, append(r.pool, c.row)
		}
	}
	s.Ticks += 10 * int64(len(r.candidates))
	r.summedAt = none
	return true
}

func sortByDistance(candidates []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.distance, a.distance) })
}

func (r *Relaxation) scanPool() {
	entries := 0
	r.pool = slices.DeleteFunc(r.pool, func(w *row) bool {
		if w.active {
			return false
		}
		entries += len(w.terms)
		if distance := w.distance(r.values); distance > leastCutDistance || distance > leastDistance && !w.cut {
			r.candidates, w.idle = append(r.candidates, candidate{w, distance}), 0
		} else if w.cut {
			w.idle++
		}
		return w.cut && w.idle > forgetRounds
	})
	r.store.Ticks += int64(entries / 6)
}

// propose makes the draft a cut, and appends it to a list if the solution violates it.
func (r *Relaxation) propose(to []candidate) []candidate {
	r.store.Ticks += 20 + 4*int64(len(r.draft.touched))
	r.draft.strengthen(r.columns)
	if w := r.draft.finish(r.columns); w != nil {
		if distance := w.distance(r.values); distance > leastCutDistance {
			w.cut = true
			return append(to, candidate{w, distance})
		}
	}
	return to
}

func (r *Relaxation) age() {
	for i, w := range r.active {
		if w.idle++; r.problem.Binds(int32(i)) {
			w.idle = 0
		}
	}
}

// retire takes the rows that have long been idle out of the LP.
func (r *Relaxation) retire() {
	r.doomed = r.doomed[:0]
	for _, w := range r.active {
		w.active = w.active && (w.idle <= idleRounds || w.lower == w.upper || w.rootState.Nonbasic)
		if !w.active {
			w.rootState = simplex.State{}
		}
		r.doomed = append(r.doomed, !w.active)
	}
	if slices.Contains(r.doomed, true) {
		r.problem.RemoveRows(r.doomed)
		r.active = slices.DeleteFunc(r.active, func(w *row) bool { return !w.active })
	}
}

// KeepCuts ends the trial of the cuts that Tighten has derived so far.
func (r *Relaxation) KeepCuts() { r.onTrial = r.onTrial[:0] }

// DropCuts forgets the cuts on trial. They are dense, and slow every pivot even if they gain nothing.
// It reports whether there were any.
func (r *Relaxation) DropCuts() bool {
	if len(r.onTrial) == 0 {
		return false
	}
	for _, w := range r.onTrial {
		w.active, w.pooled = false, false
	}
	r.pool = slices.DeleteFunc(r.pool, func(w *row) bool { return w.cut && !w.pooled })
	r.retire()
	r.onTrial, r.summedAt = r.onTrial[:0], none
	return true
}
