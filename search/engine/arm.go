package engine

// Arm is one way of searching that free search gives time to, a turn at a time. It has a
// worker of its own, which it makes in its first turn, and runs on one thread at a time.
type Arm interface {
	// Weight returns the share of time that the arm deserves now, by what it has yielded.
	// The main search has 1. An arm with 0 is passed over until it says otherwise.
	Weight() float64
	// Turn works for about so many ticks, less if the run ends, and returns how many it took.
	Turn(ticks int64) int64
}

// Yield is the rate at which an arm has lately earned rewards. The past fades as it spends.
type Yield struct{ reward, spent float64 }

// Record adds a turn. A reward's half-life is about memory ticks of the arm's own time.
func (y *Yield) Record(reward float64, ticks, memory int64) {
	keep := float64(memory) / float64(memory+ticks+1)
	y.reward, y.spent = y.reward*keep+reward, y.spent*keep+float64(ticks)
}

// Rate returns the reward per tick.
func (y *Yield) Rate() float64 { return y.reward / (y.spent + 1) }
