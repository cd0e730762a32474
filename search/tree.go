package search

import (
	"math"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// denseFailures is how many failures after a solution go without learning. Where solutions lie
// that close together, nogoods cost more than they prune.
const denseFailures = 256

// tree walks a binary search tree from left to right. A right branch is a level of its own,
// which learning never jumps over, so no solution is met twice and none has to be stored.
type tree struct {
	w        *engine.Worker
	brancher engine.Brancher
	outputs  *engine.Outputs
	learns   bool
	// learnFrom is the number of conflicts from which on it learns, if it does.
	learnFrom int64
	// maxRight limits the right branches on a path; cut says that it left some of the tree out.
	maxRight int
	cut      bool
	rights   []int // the levels that are right branches
	// progress is nil unless someone asks for it.
	progress *progress
}

func newTree(w *engine.Worker, b engine.Brancher, learns bool) *tree {
	return &tree{w: w, brancher: b, outputs: engine.NewOutputs(w), learns: learns, maxRight: math.MaxInt}
}

// searchAll walks the whole tree.
func (t *tree) searchAll() {
	if t.walk() {
		t.w.Exhausted()
	}
}

// searchRest lists the solutions besides the one in the store, which has been handed in. It goes
// on from the path to that one, unless told to start afresh or each solution below would cost a clause.
func (t *tree) searchRest(afresh bool) {
	fixing, last := t.outputs.Fixing()
	if afresh || t.recurs(last) {
		t.w.Store.Forbid(fixing)
		if t.w.Restart() {
			t.searchAll()
		}
		return
	}
	t.learnFrom = t.w.Store.Conflicts + denseFailures
	if !t.advance(last) || t.walk() {
		t.w.Exhausted()
	}
}

// searchByDiscrepancy walks the tree again and again, with more right branches allowed each time.
func (t *tree) searchByDiscrepancy() {
	for t.maxRight = 0; t.w.Restart(); t.maxRight += 1 + t.maxRight/4 {
		t.cut = false
		if t.walk() && !t.cut {
			t.w.Exhausted()
		}
	}
}

// walk reports false if the run was stopped first.
func (t *tree) walk() bool {
	w, s := t.w, t.w.Store
	for {
		outcome, done := t.descend(math.MaxInt64), s.Level()
		switch {
		case outcome == engine.Stopped:
			return false
		case outcome == engine.Solved:
			w.Accept()
			if w.Board.Enumerate {
				done, t.learnFrom = t.setAside(), s.Conflicts+denseFailures
			}
		case t.learns:
			done = s.ConflictLevel()
		}
		if !t.advance(done) {
			return true
		}
	}
}

func (t *tree) floor() int {
	if len(t.rights) == 0 {
		return 0
	}
	return t.rights[len(t.rights)-1]
}

// descend goes down to a leaf, or pauses at the deadline if it does not learn.
func (t *tree) descend(deadline int64) engine.Outcome {
	w := t.w
	if t.learns && w.Store.Conflicts >= t.learnFrom {
		return w.Dive(t.brancher, t.floor(), engine.Unlimited)
	}
	for {
		switch w.Propagate() {
		case kernel.Conflict:
			return engine.Failed
		case kernel.Interrupted:
			return engine.Stopped
		case kernel.Creeping:
			t.branch(w.Store.Bisection())
		case kernel.Fixpoint:
			if w.Clock() >= deadline {
				return engine.Paused
			}
			a, open := w.Choose(t.brancher)
			if !open {
				return engine.Solved
			}
			t.branch(a)
		}
	}
}

func (t *tree) branch(a kernel.Atom) {
	if t.progress != nil {
		t.progress.left(t.w.Store, a)
	}
	t.w.Decide(a)
}

// setAside returns the level below which all solutions look like the current one, and forbids
// them by a clause if they could come up again.
func (t *tree) setAside() int {
	fixing, last := t.outputs.Fixing()
	if t.recurs(last) {
		t.w.Store.Forbid(fixing)
	}
	return last
}

// recurs reports whether outputs that were fixed by a level can come up again: in a later walk,
// or beside a left branch that they do not decide.
func (t *tree) recurs(last int) bool {
	if t.maxRight < math.MaxInt {
		return true
	}
	rights := t.rights
	for level := 1; level <= last; level++ {
		if len(rights) > 0 && rights[0] == level {
			rights = rights[1:]
		} else if !t.outputs.Decide(t.w.Store.Decision(level)) {
			return true
		}
	}
	return false
}

// advance takes the next right branch, given that the subtree at a level is finished.
// It reports false when there is none.
func (t *tree) advance(level int) bool {
	s := t.w.Store
	for ; level > 0; level-- {
		for t.floor() > level {
			t.rights = t.rights[:len(t.rights)-1]
		}
		if t.floor() == level {
			continue
		}
		if len(t.rights) < t.maxRight {
			break
		}
		t.cut = true
	}
	if level == 0 {
		t.rights = t.rights[:0]
		return false
	}
	right, finished := s.Decision(level).Not(), level
	// A tighter bound on the same variable replaces the last, so that a path stays short.
	if level > 1 && t.floor() == level-1 && s.Decision(level-1).Var == right.Var && t.maxRight == math.MaxInt {
		level--
		t.rights = t.rights[:len(t.rights)-1]
	}
	if t.progress != nil {
		t.progress.right(finished, level)
	}
	s.Backtrack(level - 1)
	t.rights = append(t.rights, level)
	t.w.Decide(right)
	return true
}
