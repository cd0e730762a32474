// Package mcts is Monte Carlo tree search with PUCT selection, made complete: a node is closed
// once it is known to hold no solution that is still wanted, and a closed root is the proof.
package mcts

import (
	"math"
	"sync"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/internal/advice"
)

type id int32

const (
	none id = iota
	root
)

type stage uint8

const (
	leaf    stage = iota
	claimed       // a leaf that one worker is expanding, or diving below
	inner
)

// node is its parent's subproblem with the parent's x confined to an option. The children cover
// what was left of x when they were made. What was gone by then is gone for every worker, and
// for good, since nogoods follow from the model and the bound on the cost only tightens.
type node struct {
	observe.Option
	x                      kernel.Int
	parent, child, sibling id
	visits                 int32
	// holders counts the paths through it. They are its virtual losses, and keep it from being reused.
	holders      int32
	prior, value float32
	stage        stage
	closed       bool
}

// Tree is shared by the workers of one run, whose stores must have been set up alike.
type Tree struct {
	settings Settings

	mutex sync.Mutex
	// released is signalled when a claim ends.
	released sync.Cond
	nodes    []node
	spare    []id
	// lowest and highest are the extreme values, by which Q is scaled to 0..1.
	lowest, highest float32
	// limitUsed says that some worker's reasoning rests on the range of integers.
	limitUsed bool
	records   []record
	best      id // the leaf of the latest solution, if recording
}

// NewTree returns a tree of one leaf.
func NewTree(settings Settings) *Tree {
	t := &Tree{settings: settings, nodes: make([]node, 0, 256)}
	t.released.L = &t.mutex
	t.clear()
	return t
}

// clear leaves only the root, as a leaf. No path may go on in the old tree.
func (t *Tree) clear() {
	t.nodes = append(t.nodes[:none], node{}, node{})
	t.spare = t.spare[:0]
	t.lowest, t.highest = math.MaxFloat32, -math.MaxFloat32
}

func (t *Tree) full() bool { return len(t.nodes)-len(t.spare) >= t.settings.MaxNodes }

func (t *Tree) expand(parent id, a *advice.Advice) {
	noise, first := t.settings.Noise, none
	for i := len(a.Options) - 1; i >= 0; i-- {
		n := node{Option: a.Options[i], parent: parent, sibling: first}
		n.prior = (1-noise)*a.Priors[i] + noise/float32(len(a.Options))
		if last := len(t.spare) - 1; last >= 0 {
			first, t.spare = t.spare[last], t.spare[:last]
			t.nodes[first] = n
		} else {
			first, t.nodes = id(len(t.nodes)), append(t.nodes, n)
		}
	}
	t.nodes[parent].x, t.nodes[parent].child = a.X, first
	t.endClaim(parent, inner)
}

func (t *Tree) endClaim(n id, next stage) {
	t.nodes[n].stage = next
	t.released.Broadcast()
}

// choose returns the open child with the highest PUCT score, or none. A claimed one comes last.
// own is the child on the caller's path, whose hold is no virtual loss.
func (t *Tree) choose(parent, own id) id {
	p := &t.nodes[parent]
	reach := t.settings.Exploration * float32(math.Sqrt(float64(max(p.visits, 1))))
	best, highest := none, float32(math.Inf(-1))
	for c := p.child; c != none; c = t.nodes[c].sibling {
		n := &t.nodes[c]
		if n.closed {
			continue
		}
		visits := float32(n.visits)
		losses := float32(n.holders)
		value := n.value
		if c == own {
			losses--
		}
		if n.visits == 0 {
			value = p.value
		}
		score := t.scaled(value)*(1+visits)/(1+visits+losses) + reach*n.prior/(1+visits+losses)
		if n.stage == claimed {
			score = -1
		}
		if best == none || score > highest {
			best, highest = c, score
		}
	}
	return best
}

// minSpread keeps a tree of nearly equal values from magnifying their differences.
const minSpread = 0.01

func (t *Tree) scaled(value float32) float32 {
	return max(0, min((value-t.lowest)/max(t.highest-t.lowest, minSpread), 1))
}

// backUp credits a return to a node and its ancestors, less stepCost for each step up.
func (t *Tree) backUp(from id, value, stepCost float32) {
	for at := from; at != none; at = t.nodes[at].parent {
		n := &t.nodes[at]
		n.visits = min(n.visits, math.MaxInt32-1) + 1
		n.value += max(t.settings.Rate, 1/float32(n.visits)) * (value - n.value)
		t.lowest, t.highest = min(t.lowest, n.value), max(t.highest, n.value)
		value -= stepCost
	}
}

func (t *Tree) close(n id) {
	t.nodes[n].closed = true
	t.reclaim(n)
}

func (t *Tree) release(n id) {
	t.nodes[n].holders--
	t.reclaim(n)
}

// reclaim frees the descendants of a closed node that no path holds.
func (t *Tree) reclaim(closed id) {
	if n := &t.nodes[closed]; !n.closed || n.holders > 0 || t.settings.Record {
		return
	}
	for next, at := len(t.spare), closed; ; next++ {
		for c := t.nodes[at].child; c != none; c = t.nodes[c].sibling {
			t.spare = append(t.spare, c)
		}
		t.nodes[at].child = none
		if next == len(t.spare) {
			return
		}
		at = t.spare[next]
	}
}
