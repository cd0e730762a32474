package backoff

import "github.com/seapearl/seapearl-go/kernel"

const (
	// The rules of a store share one part in sampling of the time, so that each notices when it starts to pay.
	sampling = 100
	// A rule starts with a debt of one part in advance of what a run takes.
	advance = 16
	// reward is what a conflict earns, in mean times of one.
	reward = 2
	// greatestCredit is how many ticks it can save up.
	greatestCredit = 1 << 16
)

// Budget is for a rule that is so costly that pruning alone does not pay for it. The rule earns
// its time by the conflicts that it has a part in.
type Budget struct {
	rules                *int64 // counts those of the store
	credit, clock, spent int64
	// rewarded is the last conflict that was paid for, from 1.
	rewarded int64
}

// NewBudget counts one more rule, of which a run takes about so many ticks.
func NewBudget(rules *int64, ticks int64) Budget {
	*rules++
	return Budget{rules: rules, credit: -ticks / advance}
}

// Run calls the rule if it is not in debt, or always in a checked build, and reports false on conflict.
func (b *Budget) Run(s *kernel.Store, rule func(*kernel.Store) bool) bool {
	period := sampling * *b.rules
	earned := (s.Ticks - b.clock) / period
	b.clock += earned * period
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
