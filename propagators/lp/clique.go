package lp

import (
	"cmp"
	"slices"
)

// cliqueWork bounds the neighbours visited in one round, beyond a look at each group.
const cliqueWork = 1 << 18

// literal is twice a 0/1 column, plus one for its complement.
type literal int32

func (r *Relaxation) valueOf(l literal) float64 {
	if l&1 != 0 {
		return 1 - r.values[l>>1]
	}
	return r.values[l>>1]
}

// writeLiteral adds coef times l to the draft.
func (r *Relaxation) writeLiteral(l literal, coef int64) {
	r.draft.add(int32(l>>1), coef, 1-2*int64(l&1))
	r.draft.bound = r.draft.MulAdd(-coef, int64(l&1), r.draft.bound)
}

// cliques is the conflict graph, as groups of literals of which at most one is true.
// A binary clause is such a group, and enters the LP only as part of a clique.
type cliques struct {
	members []literal
	starts  []int32
	groups  [][]int32 // by literal
	pairs   []int32   // the groups that are no rows

	stamps     []int64 // by literal
	stamp      int64
	covered    []int64 // by literal: the last round in which it was part of a cut
	round      int64
	neighbours []literal
	clique     []literal
	next       int // the pair at which the next round starts
	work       int
}

func (g *cliques) group(i int32) []literal { return g.members[g.starts[i]:g.starts[i+1]] }

func (g *cliques) index(columns int) {
	g.groups, g.stamps, g.covered = make([][]int32, 2*columns), make([]int64, 2*columns), make([]int64, 2*columns)
	for i := range int32(len(g.starts) - 1) {
		for _, l := range g.group(i) {
			g.groups[l] = append(g.groups[l], i)
		}
		if len(g.group(i)) == 2 {
			g.pairs = append(g.pairs, i)
		}
	}
}

// markNeighbours stamps the literals that conflict with l, and lists them if asked to.
func (g *cliques) markNeighbours(l literal, list bool) {
	g.stamp++
	for _, i := range g.groups[l] {
		for _, other := range g.group(i) {
			if other>>1 != l>>1 && g.stamps[other] != g.stamp {
				if g.stamps[other] = g.stamp; list {
					g.neighbours = append(g.neighbours, other)
				}
			}
		}
		g.work += 2 + len(g.group(i))
	}
}

// separateCliques grows a clique from each binary clause that the solution violates, and at
// the root also from each that it meets with two fractions.
func (r *Relaxation) separateCliques() {
	g := &r.cliques
	g.round, g.work = g.round+1, 0
	for left := len(g.pairs); left > 0 && g.work < cliqueWork; left-- {
		if g.next++; g.next >= len(g.pairs) {
			g.next = 0
		}
		pair := g.group(g.pairs[g.next])
		a, b := r.valueOf(pair[0]), r.valueOf(pair[1])
		if a+b < 1-integral || g.covered[pair[0]] == g.round && g.covered[pair[1]] == g.round {
			continue
		}
		if a+b > 1+2*leastCutDistance || r.store.Level() == 0 && min(a, b) > leastCutDistance {
			r.growClique(pair[0], pair[1])
		}
	}
	r.store.Ticks += int64(len(g.pairs)>>1 + g.work>>2)
}

// growClique adds common neighbours greedily, by falling value.
func (r *Relaxation) growClique(a, b literal) {
	g := &r.cliques
	g.neighbours, g.clique = g.neighbours[:0], append(g.clique[:0], a)
	g.markNeighbours(a, true)
	total := r.valueOf(a)
	for l := b; ; l = slices.MaxFunc(g.neighbours, func(x, y literal) int { return cmp.Compare(r.valueOf(x), r.valueOf(y)) }) {
		if r.valueOf(l) < integral && total < 1+leastCutDistance {
			return
		}
		g.clique, total = append(g.clique, l), total+r.valueOf(l)
		g.markNeighbours(l, false)
		if g.neighbours = slices.DeleteFunc(g.neighbours, func(x literal) bool { return g.stamps[x] != g.stamp }); len(g.neighbours) == 0 {
			break
		}
		g.work += 2 * len(g.neighbours)
	}
	if total < 1+leastCutDistance {
		return
	}
	r.draft.bound = 1
	for _, l := range g.clique {
		r.writeLiteral(l, 1)
		g.covered[l] = g.round
	}
	r.candidates = r.propose(r.candidates)
}
