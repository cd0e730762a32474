package engine

// These are the gauges from which a strategy reads its promise.

// Yield is the rate at which an arm has lately earned rewards. The past fades as it spends.
type Yield struct{ reward, spent float64 }

// Record adds a turn. A reward's half-life is about memory ticks of the arm's own time.
func (y *Yield) Record(reward float64, ticks, memory int64) {
	keep := float64(memory) / float64(memory+ticks+1)
	y.reward = y.reward*keep + reward
	y.spent = y.spent*keep + float64(ticks)
}

// Rate returns the reward per tick.
func (y *Yield) Rate() float64 { return y.reward / (y.spent + 1) }

// Recency falls from 1 towards 0 as an event recedes into the past: to an eighth when it lies halfway.
func Recency(event, now int64) float64 {
	share := float64(event+1) / float64(now+1)
	return share * share * share
}

// freshShare is where in the run so far a new worker with a store is taken to have found the best solution.
const freshShare = 0.75

// GainRecency is the Recency of the last time that the worker found the best solution.
func (w *Worker) GainRecency() float64 { return Recency(w.lastGain, w.Board.Elapsed()) }

// Gap is the distance from the bound to the best cost at one moment.
type Gap struct{ bound, cost int64 }

// Gap returns the present one.
func (b *Board) Gap() Gap { return Gap{b.Bound(), b.Cost()} }

// IsOpen reports whether the bound or the cost is still unknown.
func (g Gap) IsOpen() bool { return g.bound == -NoCost || g.cost == NoCost }

// ClosedBy returns the share of the gap that is gone in a later one, or 0 if it was open.
func (g Gap) ClosedBy(later Gap) float64 {
	if g.IsOpen() || later == g {
		return 0
	}
	return 1 - (float64(later.cost)-float64(later.bound))/max(float64(g.cost)-float64(g.bound), 1)
}

// Rivalry compares how fast an arm lowers the cost with how fast all others do between its turns.
type Rivalry struct {
	own, others           Yield
	ownSpent, othersSpent int64
	// These are from the start of the turn under way, or else the end of the last.
	cost, clock int64
}

// Begin starts one of the worker's turns.
func (r *Rivalry) Begin(w *Worker) { r.record(&r.others, &r.othersSpent, w, w.Board.Elapsed()) }

// End closes the turn.
func (r *Rivalry) End(w *Worker) {
	r.record(&r.own, &r.ownSpent, w, w.Board.Elapsed()+w.Clock()-w.turnStart)
}

func (r *Rivalry) record(y *Yield, spent *int64, w *Worker, now int64) {
	const shareRemembered = 8
	cost := w.Board.Cost()
	if r.clock > 0 && r.cost != NoCost && now > r.clock {
		*spent += now - r.clock
		y.Record(float64(r.cost)-float64(cost), now-r.clock, *spent/shareRemembered)
	}
	r.cost = cost
	r.clock = now
}

// Lead returns the arm's rate as a share of the others', at most 1.
func (r *Rivalry) Lead() float64 {
	if r.own.Rate() >= r.others.Rate() {
		return 1
	}
	return r.own.Rate() / r.others.Rate()
}
