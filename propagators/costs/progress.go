package costs

// progress estimates the share of the search tree that is refuted, as if the choices of a node had subtrees of one size.
type progress struct {
	// left has, by level, the share that is open there and not below a deeper decision.
	left      []float64
	conflicts int64
	best      float64
}

// arrive accounts for backtracking to a level. Each conflict since the last call has refuted one level; the search has only left the others.
func (t *progress) arrive(level int, conflicts int64) {
	if len(t.left) == 0 {
		t.left = append(t.left, 1)
	}
	for len(t.left) <= level {
		t.left = append(t.left, 0)
	}
	standing := max(len(t.left)-int(conflicts-t.conflicts), level+1)
	for _, share := range t.left[level+1 : standing] {
		t.left[level] += share
	}
	t.left = t.left[:level+1]
	t.conflicts = conflicts
	refuted := 1.0
	for _, share := range t.left {
		refuted -= share
	}
	t.best = max(t.best, refuted)
}

// branch opens a level on one of so many choices.
func (t *progress) branch(choices int) {
	last := len(t.left) - 1
	share := t.left[last] / float64(choices)
	t.left[last] -= share
	t.left = append(t.left, share)
}

// Restart tells the estimate of progress that the search starts over.
func (p *Bound) Restart() { p.progress.left = p.progress.left[:0] }

// Refuted estimates the greatest share of the tree of Next that one search has refuted.
func (p *Bound) Refuted() float64 { return p.progress.best }
