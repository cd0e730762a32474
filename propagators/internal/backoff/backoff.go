// Package backoff runs an optional, costly rule about as often as it prunes.
package backoff

import (
	"cmp"

	"github.com/seapearl/seapearl-go/kernel"
)

// longestPause keeps a rule sampled, so that it notices when it starts to pay.
const longestPause = 512

const usualPatience = 4

// Pacer skips a growing share of a rule's runs while they prune nothing.
type Pacer struct {
	// Patience is the number of idle runs that lengthen the pause by one call, or 0 for the usual.
	Patience    int
	idle, pause int
}

// Run calls the rule if it is due, as it always is at the root, and reports false on conflict.
func (p *Pacer) Run(s *kernel.Store, rule func(*kernel.Store) bool) bool {
	if p.pause > 0 && s.Level() > 0 && !s.Unhurried {
		p.pause--
		return true
	}
	before := s.Events()
	ok := rule(s)
	switch {
	case !ok:
		p.idle /= 2
	case s.Events() > before:
		p.idle -= (p.idle + 3) / 4
	default:
		patience := cmp.Or(p.Patience, usualPatience)
		p.idle = min(p.idle+1, longestPause*patience)
		p.pause = p.idle / patience
	}
	return ok
}
