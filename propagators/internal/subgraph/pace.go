package subgraph

import "github.com/seapearl/seapearl-go/kernel"

const (
	// pauseTicks of idle runs lengthen the pause by one call. A run that prunes counts a pruningShare as idle.
	pauseTicks   = 1 << 14
	pruningShare = 4
	// longestPause keeps a rule sampled, so that it notices when it starts to pay.
	longestPause = 1 << 12
)

// pacer skips more and more of a rule's runs while they have no part in a conflict, and the sooner the more
// they cost. backoff.Pacer is content with pruning, but then a dive through a large graph takes quadratic time.
type pacer struct {
	idle, pause int64
	// explained is for the rule to set when it is asked why.
	explained bool
}

// run calls the rule if it is due, as it always is at the root, and reports false on conflict.
func (p *pacer) run(s *kernel.Store, rule func(*kernel.Store) bool) bool {
	if p.explained {
		p.explained = false
		p.idle /= 2
		p.pause /= 2
	}
	if p.pause > 0 && s.Level() > 0 {
		p.pause--
		return true
	}
	events, ticks := s.Events(), s.Ticks
	ok := rule(s)
	spent := s.Ticks - ticks
	if s.Events() > events {
		spent /= pruningShare
	}
	p.idle = min(p.idle+spent, longestPause*pauseTicks)
	p.pause = p.idle / pauseTicks
	return ok
}
