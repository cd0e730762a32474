package scatter

import (
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	attempts = 4
	// conflictsToFinish is the effort for what the words leave open.
	conflictsToFinish = 200
)

// combine returns a solution with most of the base's words and some of the donor's. Without a
// donor, the words given up make way for anything else. Each failed attempt asks for less and
// leaves more open. If all fail, it returns the base.
func (a *arm) combine(t trial) *engine.Incumbent {
	w, base := a.w, t.base
	for attempt := 0; attempt < attempts && w.Restart(); attempt++ {
		boldness := 1 / float64(int(1)<<attempt)
		if t.donor != nil {
			a.graft(base, t.donor, boldness, 1-boldness)
		} else {
			a.shake(base, t.shake, boldness)
		}
		w.Guide = w.SnapshotOf(base.Incumbent)
		if found, _ := w.Descend(a.brancher, conflictsToFinish, true); found != nil {
			return found
		}
	}
	return base.Incumbent
}

// graft assumes some of the donor's words, and those of the base that share no item with them,
// except for a loose share.
func (a *arm) graft(base, donor *member, boldness, loose float64) {
	random := a.w.Random
	given, broken := a.chooseWords(base, donor, boldness)
	// Single values can clash in ways that items do not show, and then the donor's must prevail.
	for _, w := range given {
		if len(w.vars) == 1 {
			a.keep(donor, w)
		}
	}
	for _, i := range random.Perm(len(base.words)) {
		if !broken[i] && random.Float64() >= loose/2 {
			a.keep(base, base.words[i])
		}
	}
	renamed := random.IntN(2) == 0
	for _, w := range given {
		if !w.isGroup || !renamed {
			a.keep(donor, w)
			continue
		}
		// Where classes are interchangeable, the group fits best into one that it displaces.
		for _, at := range w.vars {
			a.w.Keep(a.grammar.vars[at], base.values[w.vars[0]])
		}
	}
}

// chooseWords picks up to half of the words in which the donor differs, and marks the base's words
// that these break. It prefers those that take in the other items of a broken word, so that few are left over.
func (a *arm) chooseWords(base, donor *member, boldness float64) (given []word, broken []bool) {
	random := a.w.Random
	inBase, inDonor := base.wordsByItem(), donor.wordsByItem()
	var differing []int
	for i, w := range donor.words {
		if slices.ContainsFunc(w.items, func(at int) bool { return base.marks[at] != donor.marks[at] }) {
			differing = append(differing, i)
		}
	}
	broken = make([]bool, len(base.words))
	queued := make([]bool, len(donor.words))
	var queue []int
	enqueue := func(i int) {
		if !queued[i] {
			queue, queued[i] = append(queue, i), true
		}
	}
	wanted := min(1+int(boldness*(0.15+0.35*random.Float64())*float64(len(differing))), len(differing))
	for next := random.IntN(len(differing) + 1); len(given) < wanted; {
		for ; len(queue) == len(given); next++ {
			enqueue(differing[next%len(differing)])
		}
		w := donor.words[queue[len(given)]]
		given = append(given, w)
		for _, item := range w.items {
			if i := inBase[item]; !broken[i] {
				broken[i] = true
				for _, orphan := range base.words[i].items {
					enqueue(inDonor[orphan])
				}
			}
		}
	}
	return given, broken
}

// shake assumes a solution's words but for a stretch of them, and that some of those change.
func (a *arm) shake(base *member, share, boldness float64) {
	w, s := a.w, a.w.Store
	n := len(base.words)
	from, dropped := w.Random.IntN(n), 1+int(share*float64(n))
	for i := range dropped {
		for _, at := range base.words[(from+i)%n].items {
			x := a.grammar.vars[at]
			value := base.values[at]
			level := s.Level()
			if w.Random.Float64() > boldness*boldness/2 || s.Fixed(x) || !s.Contains(x, value) {
				continue
			}
			s.OpenLevel()
			if !w.Impose(s.Differs(x, value)) {
				s.Backtrack(level)
			}
		}
	}
	for i := dropped; i < n; i++ {
		a.keep(base, base.words[(from+i)%n])
	}
}

// keep assumes as much of a word as does not fail at once.
func (a *arm) keep(m *member, w word) {
	for _, at := range w.vars {
		a.w.Keep(a.grammar.vars[at], m.values[at])
	}
}

func (m *member) wordsByItem() []int {
	byItem := make([]int, len(m.values))
	for i, w := range m.words {
		for _, item := range w.items {
			byItem[item] = i
		}
	}
	return byItem
}
