package mcts

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// failure is the return of a conflict. That of a solution is its quality, from 0 to 1.
const failure = -1

// step is a node of a worker's path, and the level of the store from which its option holds.
type step struct {
	node  id
	level int
}

// walker is one worker in the tree. Its methods run with the tree locked, except where they say so.
type walker struct {
	*Tree
	w       *engine.Worker
	adviser *advice.Adviser
	order   *advice.Order
	below   engine.Brancher
	path    []step
	// returns counts the backups since the last selection from the root.
	returns int
	// improved says that the next conflict is the new bound's doing, and no fault of the path.
	improved           bool
	stepCost           float32
	leastCost, topCost float64
	batch              batch
	// rebuilt says that the tree is one of a regrower's later ones, and rolling that the tip has a rollout to come or under way.
	rebuilt, rolling bool
}

// Suits reports whether every variable of a store, propagated at the root, is bounded.
// Only clause learning can tell whether a proof rests on the range of integers.
func Suits(s *kernel.Store) bool {
	return !slices.ContainsFunc(s.Primaries(), func(v kernel.Var) bool { return s.Endless(v) || s.Endless(v.Neg()) })
}

// Search works in the tree until the run is over. The worker must be at the root, and Suits its store.
func (t *Tree) Search(w *engine.Worker, plan *branch.Plan, adviser *advice.Adviser) {
	k := t.newWalker(w, plan, adviser)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	k.push(root)
	for !w.Board.Stopped() {
		k.advance()
	}
	k.flush()
}

func (t *Tree) newWalker(w *engine.Worker, plan *branch.Plan, adviser *advice.Adviser) *walker {
	s := w.Store
	return &walker{
		Tree: t, w: w, adviser: adviser, order: adviser.NewOrder(plan),
		below:     append(branch.Sequence{plan.Activity()}, plan.Search...),
		stepCost:  t.settings.StepCost / float32(max(1, len(s.Primaries()))),
		leastCost: float64(s.Min(w.Cost)), topCost: float64(s.Max(w.Cost)),
	}
}

func (k *walker) unlocked(work func()) {
	k.mutex.Unlock()
	defer k.mutex.Lock()
	work()
}

func (k *walker) tip() id { return k.path[len(k.path)-1].node }

func (k *walker) push(n id) {
	k.nodes[n].holders++
	k.path = append(k.path, step{n, k.w.Store.Level()})
}

// cut shortens the path, and the store with it.
func (k *walker) cut(length int) {
	for ; len(k.path) > length; k.path = k.path[:len(k.path)-1] {
		k.release(k.tip())
	}
	k.w.Store.Backtrack(k.path[length-1].level)
}

// advance takes one step: back from a closed node, down to a child, or through a leaf.
func (k *walker) advance() {
	if k.returns >= k.settings.Patience {
		k.reselect()
	}
	for len(k.path) > 1 && k.nodes[k.tip()].closed {
		k.cut(len(k.path) - 1)
	}
	if k.nodes[root].closed {
		k.conclude()
		return
	}
	if !k.propagate() {
		return
	}
	switch n := &k.nodes[k.tip()]; {
	case n.closed:
	case n.stage == inner:
		k.descend()
	case n.stage == leaf && k.rebuilt:
		k.sprout()
	case n.stage == leaf:
		k.visitLeaf()
	case len(k.batch.leaves) > 0:
		k.flush()
	default:
		k.released.Wait()
		k.returns = k.settings.Patience
	}
}

func (k *walker) conclude() {
	if k.limitUsed {
		k.w.Board.Fail(engine.ErrRange)
	} else {
		k.w.Exhausted()
	}
}

// reselect keeps the path as far as PUCT would choose it again. A full tree that must list all
// solutions is walked depth first instead, which adds no more than a path to it.
func (k *walker) reselect() {
	k.returns = 0
	if k.full() && k.w.Board.Enumerate {
		return
	}
	length := 1
	for length < len(k.path) && k.choose(k.path[length-1].node, k.path[length].node) == k.path[length].node {
		length++
	}
	k.cut(length)
}

// propagate reports whether the path still stands. A node is propagated anew whenever the walk
// comes back to it, as the bound and the nogoods may have grown since.
func (k *walker) propagate() bool {
	var outcome kernel.Outcome
	k.unlocked(func() {
		if k.w.Store.Level() == 0 && !k.w.Restart() {
			outcome = kernel.Interrupted
		} else {
			outcome = k.w.Propagate()
		}
	})
	k.limitUsed = k.limitUsed || k.w.Store.LimitUsed()
	if outcome == kernel.Conflict {
		k.fail()
	}
	return outcome == kernel.Fixpoint || outcome == kernel.Creeping
}

// fail closes the highest node that the store's conflict refutes, learns, and jumps back.
func (k *walker) fail() {
	s := k.w.Store
	level, refuted := s.ConflictLevel(), len(k.path)-1
	for refuted > 0 && k.path[refuted-1].level >= level {
		refuted--
	}
	if !k.improved {
		k.credit(k.path[refuted].node, failure)
		if refuted <= k.settings.Shallow {
			k.returns--
		}
	}
	k.improved = false
	if level > 0 {
		k.unlocked(func() { s.Learn(0) })
	}
	k.limitUsed = k.limitUsed || s.LimitUsed()
	k.close(k.path[refuted].node)
	length := max(refuted, 1)
	for k.path[length-1].level > s.Level() {
		length--
	}
	k.cut(length)
}

func (k *walker) credit(n id, value float32) {
	k.backUp(n, value, k.stepCost)
	k.returns++
}

// descend closes the children that the store rules out, and enters the best of the others.
func (k *walker) descend() {
	s, parent := k.w.Store, k.tip()
	x := k.nodes[parent].x
	for c := k.nodes[parent].child; c != none; c = k.nodes[c].sibling {
		if n := &k.nodes[c]; !n.closed && (n.Min > s.Max(x) || s.Next(x, n.Min-1) > n.Max) {
			k.close(c)
		}
	}
	child := k.choose(parent, none)
	if child == none {
		k.close(parent)
		return
	}
	k.push(child)
	option := k.nodes[child].Option
	if option.Min == option.Max && !s.Fixed(x) {
		k.decide(branch.Assign(s, x, option.Min))
		return
	}
	k.decide(x.AtLeast(option.Min))
	if upper := x.AtMost(option.Max); !s.Holds(upper) && k.propagate() {
		if s.Excluded(upper) {
			k.close(child)
		} else {
			k.decide(upper)
		}
	}
}

// decide adds an atom, which must not be false, to the last step of the path.
func (k *walker) decide(a kernel.Atom) {
	if s := k.w.Store; !s.Holds(a) {
		k.improved = false
		k.w.Decide(a)
		k.path[len(k.path)-1].level = s.Level()
	}
}
