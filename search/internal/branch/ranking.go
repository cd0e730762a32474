package branch

import (
	"math"
	"math/bits"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

// leastRanked is the length from which a group follows the trail, and does not scan all its variables at each node.
const leastRanked = 1 << 10

const noPosition = -1

// ranking is a tournament among the variables of a group, for scores that depend on a variable's own domain alone.
type ranking struct {
	group  *Group
	scores []int64
	// winners is a binary tree from index 1 on, whose leaves are the positions.
	winners []int32
	// first has, by the Var.Index of an owner, a position that it stands for, and next the further ones.
	first map[int]int32
	next  []int32
	// log lists the positions that events have changed. Backtracking restores how much of it
	// holds, and how many events are read, plus 1. At the root, whose events are forgotten, that is 0.
	log          []int32
	logged, read kernel.Cell
}

func newRanking(g *Group) *ranking {
	s, n := g.store, len(g.Vars)
	r := &ranking{group: g, first: make(map[int]int32, n), next: make([]int32, n), logged: s.NewCell(0), read: s.NewCell(0)}
	leaves := 1 << bits.Len(uint(n-1))
	r.scores = slices.Repeat([]int64{math.MaxInt64}, leaves)
	r.winners = make([]int32, 2*leaves)
	for i := range leaves {
		r.winners[leaves+i] = int32(i)
	}
	for i, x := range g.Vars {
		owner := s.Owner(x.Var).Index()
		r.next[i] = r.firstOf(owner)
		r.first[owner] = int32(i)
	}
	return r
}

func (r *ranking) firstOf(owner int) int32 {
	if position, listed := r.first[owner]; listed {
		return position
	}
	return noPosition
}

// best returns the position with the lowest score, the earliest among equals.
func (r *ranking) best() int {
	s := r.group.store
	if read := int(s.Load(r.read)); read == 0 {
		r.rebuild()
	} else {
		r.catchUp(read - 1)
	}
	if s.Level() > 0 {
		s.Save(r.read, int64(s.Events()+1))
		s.Save(r.logged, int64(len(r.log)))
	}
	return int(r.winners[1])
}

func (r *ranking) rebuild() {
	r.log = r.log[:0]
	for i := range r.group.Vars {
		r.scores[i] = r.score(int32(i))
	}
	for node := len(r.scores) - 1; node > 0; node-- {
		r.play(node)
	}
	r.group.store.Ticks += int64(len(r.scores))
}

func (r *ranking) catchUp(read int) {
	s := r.group.store
	logged := s.Load(r.logged)
	for _, position := range r.log[logged:] {
		r.rescore(position)
	}
	r.log = r.log[:logged]
	s.Ticks += int64(s.Events() - read)
	for event := read; event < s.Events(); event++ {
		for at := r.firstOf(s.Owner(s.Changed(event)).Index()); at != noPosition; at = r.next[at] {
			r.rescore(at)
			r.log = append(r.log, at)
		}
	}
}

func (r *ranking) rescore(position int32) {
	score := r.score(position)
	if score == r.scores[position] {
		return
	}
	r.scores[position] = score
	for node := (len(r.scores) + int(position)) / 2; node > 0; node /= 2 {
		r.play(node)
	}
	r.group.store.Ticks += 4
}

// score puts a fixed variable last.
func (r *ranking) score(position int32) int64 {
	g := r.group
	if g.store.Fixed(g.Vars[position]) {
		return math.MaxInt64
	}
	return min(g.variable(g, int(position)).major, math.MaxInt64-1)
}

func (r *ranking) play(node int) {
	left, right := r.winners[2*node], r.winners[2*node+1]
	r.winners[node] = left
	if r.scores[right] < r.scores[left] {
		r.winners[node] = right
	}
}
