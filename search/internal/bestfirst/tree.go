// Package bestfirst is branch and bound on an LP with a queue of open nodes. It plunges from the node
// of least bound, and learns nogoods from its conflicts. Unlike a search by nogoods alone it
// never forgets a closed part of the tree, and it may be left and taken up again at any time.
package bestfirst

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// A plunge backtracks for up to plungeTime times what it took to get to its start.
	plungeTime = 200
	// A conflict of more atoms gives a nogood that costs more to keep than it prunes.
	longestConflict = 30
	// With more open nodes than this, a plunge goes on to its end.
	mostOpen = 1 << 20
	// An open node is expected to cost this share of its pseudo-cost more than its parent.
	optimism = 0.5
	// Probes, cuts and fruitless dives get these shares of the tree's time, and probes firstProbeTicks at once.
	probeShare, cutShare, diveShare = 0.3, 0.15, 0.04
	firstProbeTicks                 = 1 << 21
	// A dive for a solution ends after diveConflicts or diveTurns.
	diveConflicts, diveTurns = 5, 3
)

// Program is the LP of a worker's store.
type Program interface {
	// Rest keeps it from solving until it is called with false, which has the next propagation solve.
	Rest(bool)
	// Splits returns the fractional variables at a fixpoint, and false if there is no solution to go by.
	Splits() ([]branching.Split, bool)
	// Cut may add rows, and reports whether the store must be propagated.
	Cut() bool
	// Objective is the last solution's cost, and Cutoff that from which a node is of no use. Both are hints.
	Objective() float64
	Cutoff() float64
	// Floor returns a value below which the worker's cost is proved not to be, under the present decisions.
	Floor() int64
	// Dive searches below the present node by nogoods, within a budget, and hands in what it finds.
	// It reports whether nothing is left there, in which case the store holds a conflict.
	Dive(style branching.Style, budget engine.Budget) bool
}

// node is a side of its parent's split. Its decision is at the level of its depth.
type node struct {
	parent *node
	split  branching.Split
	// objective is the LP's, or an estimate until the node has been solved. floor is proved.
	objective float64
	floor     int64
	depth     int32
	side      uint8
	// visits counts the dives that have failed to close it.
	visits uint8
	// urgent keeps it in the plunge, and closed says that nothing is left below it.
	urgent, closed bool
}

// Tree is the state of the search.
type Tree struct {
	w    *engine.Worker
	lp   Program
	rule *branching.Rule
	open queue
	// near are the open nodes of the present plunge, the deepest last. The plunge ends at a tick.
	near      []*node
	plungeEnd int64
	// path holds the nodes that the store has decided, from the root on.
	path, route []*node
	// settled says that the last propagation reached its fixpoint, without which the LP tells of another node.
	settled bool
	// Ticks counts the time in Search before the tick start, and the others what went to each job.
	Ticks, start                    int64
	probeTicks, cutTicks, diveTicks int64
	seeker                          branching.Seeker
}

// New returns a tree whose root is open.
func New(w *engine.Worker, lp Program, rule *branching.Rule) *Tree {
	return &Tree{w: w, lp: lp, rule: rule, open: queue{{floor: -engine.NoCost}}}
}

// Turn returns how long to search, after so many ticks of any kind, before the root is looked at again.
func Turn(ticks int64) int64 {
	const leastTurn, parts = 1 << 19, 8
	return leastTurn + ticks/parts
}

// CutsPay reports whether those at the root have closed enough of the gap to be worth seeking in the tree.
func CutsPay(uncut, cut, cutoff float64) bool {
	const leastClosed = 0.2
	return cut-uncut > leastClosed*(cutoff-uncut)
}

// Search starts from the root's fixpoint, or from where it has left the store, and works until the store's clock reaches the deadline.
// It ends the run if it closes the last node.
func (t *Tree) Search(deadline int64) {
	s := t.w.Store
	t.start = s.Ticks
	for s.Ticks < deadline && !t.w.Board.Stopped() {
		n, jumps := t.next()
		if n == nil {
			t.w.Exhausted()
			break
		}
		start := s.Ticks
		alive := t.enter(n)
		if jumps {
			t.plungeEnd = s.Ticks + plungeTime*(s.Ticks-start)
		}
		if alive && (!jumps || t.cut()) && t.seek(n) {
			t.expand(n)
		}
	}
	t.Ticks = t.spent()
	t.publishBound()
}

// next reports whether the node starts a new plunge.
func (t *Tree) next() (n *node, jumps bool) {
	for len(t.near) > 0 {
		n = t.near[len(t.near)-1]
		t.near = t.near[:len(t.near)-1]
		switch {
		case t.isCutOff(n):
		case t.isWorthStaying(n):
			return n, false
		default:
			t.open.push(n)
		}
	}
	for len(t.open) > 0 {
		if n = t.open.pop(); !t.isCutOff(n) {
			return n, true
		}
	}
	return nil, false
}

func (t *Tree) isCutOff(n *node) bool { return n.floor >= t.w.Board.Cost() }

func (t *Tree) isWorthStaying(n *node) bool {
	return n.urgent || t.w.Store.Ticks < t.plungeEnd || len(t.open) > mostOpen
}

// enter takes the store to a node, and solves the LP there. It reports false if that closes the node.
func (t *Tree) enter(n *node) bool {
	s := t.w.Store
	t.path = t.path[:min(len(t.path), s.Level())]
	t.route = t.route[:0]
	at := n
	for ; at.parent != nil && (int(at.depth) > len(t.path) || t.path[at.depth-1] != at); at = at.parent {
		if at.closed {
			return false
		}
		t.route = append(t.route, at)
	}
	t.path = t.path[:at.depth]
	s.Backtrack(len(t.path))
	t.lp.Rest(true)
	alive := t.propagate()
	for _, step := range slices.Backward(t.route) {
		alive = alive && t.decide(step)
	}
	t.lp.Rest(false)
	if alive && t.propagate() {
		return true
	}
	if cutoff := t.lp.Cutoff(); alive && n.parent != nil && t.w.Board.Best() != nil && !n.parent.split.Fails {
		t.rule.Observe(&n.parent.split, int(n.side), cutoff-n.parent.objective)
	}
	return false
}

func (t *Tree) decide(n *node) bool {
	s, a := t.w.Store, n.parent.split.Round(int(n.side))
	switch {
	case s.Excluded(a):
		n.closed = true
		return false
	case s.Holds(a):
		s.OpenLevel()
	default:
		t.w.Decide(a)
	}
	t.path = append(t.path, n)
	return t.propagate()
}

// propagate reports false after a conflict.
func (t *Tree) propagate() bool {
	outcome := t.w.Propagate()
	t.settled = outcome == kernel.Fixpoint
	if outcome != kernel.Conflict {
		return true
	}
	t.close()
	return false
}

// close learns from the store's conflict, and marks the first node in which that stands.
func (t *Tree) close() {
	level := t.w.Store.ConflictLevel()
	if level == 0 {
		t.w.Exhausted()
		return
	}
	t.path[level-1].closed = true
	if len(t.w.Store.ConflictAtoms()) > longestConflict {
		t.w.Store.Backtrack(level - 1)
	} else {
		t.w.Learn(level - 1)
	}
}

// cut reports false if new rows close the node.
func (t *Tree) cut() bool {
	s := t.w.Store
	if !t.settled || float64(t.cutTicks) > cutShare*float64(t.spent()) {
		return true
	}
	start := s.Ticks
	alive := !t.lp.Cut() || t.propagate()
	t.cutTicks += s.Ticks - start
	return alive
}

// seek dives for a solution below a node, if that is due. It reports false if the node is closed.
func (t *Tree) seek(n *node) bool {
	s := t.w.Store
	if float64(t.diveTicks) > diveShare*float64(t.spent()) {
		return true
	}
	start, before := s.Ticks, t.w.Board.Cost()
	style := t.seeker.Next()
	exhausted := t.lp.Dive(style, t.w.Conflicts(diveConflicts).Until(s.Ticks+diveTurns*Turn(s.Ticks)))
	t.seeker.Record(style, s.Ticks-start, t.w.Board.Cost() < before)
	if exhausted {
		t.close()
		return false
	}
	alive := t.enter(n)
	if t.w.Board.Cost() == before {
		t.diveTicks += s.Ticks - start
	}
	return alive
}

func (t *Tree) spent() int64 { return t.Ticks + t.w.Store.Ticks - t.start }

// expand splits the node that the store is at.
func (t *Tree) expand(n *node) {
	s := t.w.Store
	if !t.settled {
		t.finish(n)
		return
	}
	splits, solved := t.lp.Splits()
	n.floor = max(n.floor, t.lp.Floor())
	if t.isCutOff(n) {
		return
	}
	if solved {
		n.objective = t.lp.Objective()
	}
	if solved && n.parent != nil {
		t.rule.Observe(&n.parent.split, int(n.side), n.objective-n.parent.objective)
	}
	if len(splits) == 0 {
		t.finish(n)
		return
	}
	start := s.Ticks
	n.split = t.rule.Choose(splits, int64(probeShare*float64(t.spent()))+firstProbeTicks-t.probeTicks)
	t.probeTicks += s.Ticks - start
	first := n.split.First(0)
	t.near = append(t.near, n.child(1-first, n.split.Fails), n.child(first, true))
}

func (n *node) child(side int, urgent bool) *node {
	rise := n.split.Rises[side]
	if math.IsInf(rise, 1) {
		rise = 0
	}
	return &node{parent: n, objective: n.objective + rise*optimism, floor: n.floor, depth: n.depth + 1, side: uint8(side), urgent: urgent}
}

// finish gives a node without a split to the search by nogoods, for twice as long at each visit.
func (t *Tree) finish(n *node) {
	const firstConflicts, mostVisits = 50, 30
	if t.lp.Dive(branching.Proving, t.w.Conflicts(firstConflicts<<n.visits)) {
		t.close()
		return
	}
	n.visits = min(n.visits+1, mostVisits)
	n.objective = (n.objective + t.lp.Cutoff()) / 2
	t.open.push(n)
}

func (t *Tree) publishBound() {
	least := t.w.Board.Cost()
	for _, nodes := range [...][]*node{t.open, t.near} {
		for _, n := range nodes {
			least = min(least, n.floor)
		}
	}
	if !t.w.Board.Stopped() && least > -kernel.Limit {
		t.w.RaiseBound(least)
	}
}
