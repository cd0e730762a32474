package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// maxReleases is how many release times one round tries on a resource.
const maxReleases = 32

// job is a task of a sequence. Its start is a column with a sign and an offset.
type job struct {
	post.Work
	column int32
	sign   int64
	middle float64 // in the solution at hand
}

// sequence is tasks that share a resource.
type sequence struct {
	jobs     []job
	capacity int64
	releases []int64 // scratch
}

// Sequence implements post.Rows.
func (b *builder) Sequence(tasks []post.Work, capacity int64) {
	q := sequence{capacity: capacity}
	for _, t := range tasks {
		if v := t.Start.Var; !b.store.IsBool(v) {
			q.jobs = append(q.jobs, job{Work: t, column: b.columnOf(v), sign: 1 - 2*int64(v&1)})
		}
	}
	b.entries += len(tasks)
	b.sequences = append(b.sequences, q)
}

// separateSequences proposes that the mean time at which some tasks use a resource is no earlier than
// if they filled it from their first release on (Queyranne's inequalities, for any capacity).
func (r *Relaxation) separateSequences() {
	for i := range r.sequences {
		q := &r.sequences[i]
		q.releases = q.releases[:0]
		for k := range q.jobs {
			j := &q.jobs[k]
			j.middle = float64(j.sign)*r.values[j.column] + float64(j.Start.Offset) + float64(j.Length)/2
			q.releases = append(q.releases, r.store.RootMin(j.Start))
		}
		slices.SortStableFunc(q.jobs, func(a, b job) int { return cmp.Compare(a.middle, b.middle) })
		slices.Sort(q.releases)
		q.releases = slices.Compact(q.releases)
		for k := 0; k < len(q.releases); k += 1 + len(q.releases)/maxReleases {
			r.cutSequence(q, q.releases[k])
		}
	}
}

// cutSequence tries the first few of the jobs from a release on, in the order of their middles.
func (r *Relaxation) cutSequence(q *sequence, release int64) {
	s := r.store
	s.Ticks += int64(len(q.jobs))
	var energy, moment, squares float64
	furthest, count := leastCutDistance, 0
	for k, j := range q.jobs {
		if s.RootMin(j.Start) < release {
			continue
		}
		own := float64(j.Length * j.Demand)
		energy += own
		squares += own * own
		moment += own * (j.middle - float64(release))
		if distance := (energy*energy/float64(2*q.capacity) - moment) / math.Sqrt(squares); distance > furthest {
			furthest, count = distance, k+1
		}
	}
	if count > 0 {
		r.writeSequence(q, q.jobs[:count], release)
		r.candidates = r.propose(r.candidates)
	}
}

// writeSequence writes that the sum of energy * (start + length/2 - release) is at least energy² / (2 * capacity).
func (r *Relaxation) writeSequence(q *sequence, jobs []job, release int64) {
	d := &r.draft
	var energy, halves int64
	for _, j := range jobs {
		if r.store.RootMin(j.Start) >= release {
			own := j.Length * j.Demand
			energy += own
			halves = d.MulAdd(own, j.Length, halves)
			d.add(j.column, -own, j.sign)
			d.bound = d.MulAdd(own, j.Start.Offset-release, d.bound)
		}
	}
	least := d.MulAdd(energy, energy, d.MulAdd(-q.capacity, halves, 0))
	d.bound = d.MulAdd(-1, arith.CeilDiv(least, 2*q.capacity), d.bound)
}
