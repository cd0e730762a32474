package kernel

import (
	"fmt"
	"slices"
)

// Checked reports whether this build, made with -tags checked, audits every inference.
const Checked = checked

// Snapshot holds a value for each primary variable, by Var.Index.
type Snapshot []int64

// Snapshot returns the lower bounds of the primary variables, reusing the given buffer.
func (s *Store) Snapshot(into Snapshot) Snapshot {
	if n := len(s.primaries); n > 0 {
		size := s.primaries[n-1].Index() + 1
		into = slices.Grow(into[:0], size)[:size]
	} else {
		into = append(into[:0], 0)
	}
	into[0] = 1 // the constant True
	for _, v := range s.primaries {
		into[v.Index()] = s.Low(v)
	}
	return into
}

// ValueIn returns the value of x in a snapshot. It reports false if x is newer than that.
func (s *Store) ValueIn(snapshot Snapshot, x Int) (int64, bool) {
	owner := s.Owner(x.Var).Index()
	if owner >= len(snapshot) {
		return 0, false
	}
	return s.ValueUnder(x.Var, snapshot[owner]) + x.Offset, true
}

type checker struct{ witnesses []Snapshot }

// SetWitnesses gives a checked build solutions that no explanation, conflict or nogood may
// cut off. Given all solutions of one constraint, that holds each explanation against the
// constraint's definition. A violation panics.
func (s *Store) SetWitnesses(solutions []Snapshot) { s.witnesses = solutions }

// checkEvent explains the newest event at once, for its own bound and for weaker ones.
func (s *Store) checkEvent(a Atom) {
	e := int32(len(s.trail) - 1)
	ev := s.trail[e]
	if ev.why.source == byDecision {
		return
	}
	s.checkStep(e, a, s.explain(e, a, nil))
	if ev.old+1 < a.Min {
		for _, k := range []int64{ev.old + 1, ev.old/2 + a.Min/2 + 1} {
			weaker := Atom{a.Var, min(max(k, ev.old+1), a.Min)}
			s.checkStep(e, weaker, s.explain(e, weaker, nil))
		}
	}
}

func (s *Store) checkStep(e int32, need Atom, premises []Atom) {
	for _, a := range premises {
		if !(Past{s, e}).Holds(a) {
			panic(fmt.Sprintf("kernel: %s explains %v by %v, of which %v did not hold yet", s.author(e), need, premises, a))
		}
	}
	if w := s.witnessOf(append(slices.Clip(premises), need.Not())); w != nil {
		panic(fmt.Sprintf("kernel: %s explains %v by %v, which cuts off the solution %v", s.author(e), need, premises, w))
	}
}

func (s *Store) checkConflict() {
	last := s.slots[s.running].propagator
	for _, a := range s.conflict {
		if !s.Holds(a) {
			panic(fmt.Sprintf("kernel: after %T, %v of the conflict %v does not hold", last, a, s.conflict))
		}
	}
	if w := s.witnessOf(s.conflict); w != nil {
		panic(fmt.Sprintf("kernel: after %T, the conflict %v cuts off the solution %v", last, s.conflict, w))
	}
}

func (s *Store) checkNogood(clause []Lit) {
	atoms := make([]Atom, len(clause))
	for i, l := range clause {
		if atoms[i] = l.Not().Atom(); !s.IsFalse(l) {
			panic(fmt.Sprintf("kernel: literal %d of the nogood %v is not false", l, clause))
		}
	}
	if w := s.witnessOf(atoms); w != nil {
		panic(fmt.Sprintf("kernel: the nogood %v cuts off the solution %v", clause, w))
	}
}

// witnessOf returns a known solution in which all the atoms hold, or nil.
func (s *Store) witnessOf(atoms []Atom) Snapshot {
	for _, w := range s.witnesses {
		if !slices.ContainsFunc(atoms, func(a Atom) bool {
			value, known := s.ValueIn(w, a.Var.Int())
			return !known || value < a.Min
		}) {
			return w
		}
	}
	return nil
}

func (s *Store) author(e int32) string {
	if source := s.trail[e].why.source; source > 0 {
		return fmt.Sprintf("%T", s.slots[source].propagator)
	}
	return fmt.Sprintf("reason %d (last run: %T)", s.trail[e].why.source, s.slots[s.running].propagator)
}
