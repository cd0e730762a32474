package backoff

import "github.com/seapearl/seapearl-go/kernel"

const (
	// A rule gets one part in sampling of the time for nothing, so that it notices when it starts to pay.
	sampling = 200
	// reward is what a conflict earns, in mean times of one.
	reward = 2
	// greatestCredit is how many ticks it can save up.
	greatestCredit = 1 << 16
)

// Budget is for a rule that is so costly that pruning alone does not pay for it. The rule earns
// its time by the conflicts that it has a part in. The zero value is ready.
type Budget struct {
	credit, clock, spent int64
	// rewarded is the last conflict that was paid for, from 1.
	rewarded int64
}

// Run calls the rule if it is not in debt, or always in a checked build, and reports false on conflict.
func (b *Budget) Run(s *kernel.Store, rule func(*kernel.Store) bool) bool {
	earned := (s.Ticks - b.clock) / sampling
	b.clock += earned * sampling
	if b.credit = min(b.credit+earned, greatestCredit); b.credit < 0 && !kernel.Checked {
		return true
	}
	start := s.Ticks
	ok := rule(s)
	b.credit -= s.Ticks - start
	b.spent += s.Ticks - start
	if !ok {
		b.pay(s, s.Conflicts+1)
	}
	return ok
}

// Explains tells that analysis has asked the rule for a reason.
func (b *Budget) Explains(s *kernel.Store) { b.pay(s, s.Conflicts) }

func (b *Budget) pay(s *kernel.Store, conflict int64) {
	if conflict > b.rewarded {
		b.rewarded = conflict
		b.credit += (s.Ticks - b.spent) / conflict * reward
	}
}
