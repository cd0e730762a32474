package kernel

import (
	"math"
	"slices"
)

// profile counts ticks by kind of propagator.
type profile struct {
	// Spent has the ticks of each kind. It is nil until a kind is named.
	Spent     []int64
	kindNames []string
	kind      uint8
}

// SetKind names the propagators that are posted from now on, and starts the counting.
func (s *Store) SetKind(name string) {
	at := slices.Index(s.kindNames, name)
	if at < 0 {
		at = len(s.kindNames)
		s.kindNames = append(s.kindNames, name)
		s.Spent = append(s.Spent, 0)
	}
	s.kind = uint8(min(at, math.MaxUint8))
}

// KindName returns that of a position in Spent.
func (s *Store) KindName(kind int) string { return s.kindNames[kind] }

// propagationTicks is what waking a propagator takes.
const propagationTicks = 3

func (s *Store) runCounted(p *slot) bool {
	kind, start := p.kind, s.Ticks-propagationTicks
	holds := p.propagator.Propagate(s)
	s.Spent[kind] += s.Ticks - start
	return holds
}
