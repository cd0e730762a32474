package guided

import "github.com/seapearl/seapearl-go/search/internal/engine"

// memoryShare is the part of the run after which a gain counts half.
const memoryShare = 0.125

// rates compares how fast the cost has lately fallen in the arm's turns, and between them.
type rates struct {
	own, others rate
	// cost and clock are the board's at the last look.
	cost, clock int64
}

type rate struct{ fall, ticks float64 }

// note credits one side with what has happened since the last look. Both fade alike, however little time one has had.
func (r *rates) note(side *rate, cost, clock int64) {
	ticks := float64(max(clock-r.clock, 0))
	memory := memoryShare * float64(clock)
	keep := memory / (memory + ticks + 1)
	for _, old := range []*rate{&r.own, &r.others} {
		old.fall, old.ticks = keep*old.fall, keep*old.ticks
	}
	side.ticks += ticks
	if r.cost != engine.NoCost {
		side.fall += float64(r.cost) - float64(cost)
	}
	r.cost, r.clock = cost, clock
}

func (r rate) beats(other rate, factor float64) bool {
	return r.fall*(other.ticks+1) > factor*other.fall*(r.ticks+1)
}
