package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
)

const (
	// maxListed is the largest domain that is offered value by value, unless a table prices its values.
	maxListed = 12
	// listedEnds is how many values a wider domain offers at each end.
	listedEnds = 4
	// maxUses limits the rows that are read for one decision.
	maxUses = 32
)

// Option is the part of a domain from one of its values to another.
type Option struct{ Min, Max int64 }

// Options cuts the domain of x into ascending options: its values, or for a wide domain
// those at both ends and the two halves between them.
func Options(options []Option, s *kernel.Store, x kernel.Int) []Option {
	return cut(options, s, x, maxListed)
}

// Options is the function of that name for a View, whose values may be worth listing further.
func (o *Observer) Options(options []Option, x kernel.Int) []Option {
	if o.variables[o.node(x.Var)].prices != nil {
		return cut(options, o.store, x, maxLinkedValues)
	}
	return Options(options, o.store, x)
}

func cut(options []Option, s *kernel.Store, x kernel.Int, listed int64) []Option {
	size, value := s.Size(x), s.Min(x)
	list := func(count int64) {
		for ; count > 0; count-- {
			options = append(options, Option{value, value})
			if value < s.Max(x) {
				value = s.Next(x, value)
			}
		}
	}
	if size <= listed {
		list(size)
		return options
	}
	list(listedEnds)
	top := s.Max(x)
	for range listedEnds {
		top = -s.Next(x.Neg(), -top)
	}
	middle := value + int64(uint64(top-value)/2)
	options = append(options, Option{value, -s.Next(x.Neg(), -middle-1)}, Option{s.Next(x, middle), top})
	value = s.Next(x, top)
	list(listedEnds)
	return options
}

// The columns of a candidate.
const (
	pairRank = iota
	pairNearness
	pairIsLeast
	pairIsGreatest
	pairPosition
	pairIsRange
	pairUsed
	pairUsers
	pairProgress
	pairPriceHere
	pairPrice
	pairRaisesBound
	pairGapTaken
	pairSlackTaken
	pairExactFit
	pairRoomLeft
	pairYield
	pairPacked
	pairRegret
	pairHasRegret

	// Only a Survey fills these.
	pairSurvey
	pairCheapness
	pairPriceRank
	pairNearRelaxed
	pairReducedCost
	pairFineReducedCost
	pairSolved
	pairIsCurrent
	pairPriceChange
	pairHolders
	pairBroken
	pairBrokenWorth

	pairFeatures
)

// Offer makes the options of x, a View, the candidates of the observer's state, and returns that.
// Their features are up to date, while the nodes and edges stay those of the last Refresh.
func (o *Observer) Offer(x kernel.Int, options []Option) *policy.State {
	o.catchUp()
	i, state := o.node(x.Var), o.state
	v := &o.variables[i]
	state.ClearCandidates()
	cheapest, dearest := math.Inf(1), math.Inf(-1)
	for _, option := range options {
		price := v.price(option.middle())
		cheapest, dearest = min(cheapest, price), max(dearest, price)
	}
	for rank, option := range options {
		value, node := option.middle(), int32(otherValue)
		var f [pairFeatures]float32
		if option.Min < option.Max {
			f[pairIsRange] = 1
		} else {
			node = o.valueNode(v, value)
		}
		if node != otherValue {
			f[pairUsed] = flag(o.users[node] > 0)
			f[pairUsers] = float32(share(float64(o.users[node]), float64(o.fixed)))
		}
		f[pairRank] = float32(rank) / float32(len(options))
		f[pairNearness] = 1 / float32(1+rank)
		f[pairIsLeast] = flag(rank == 0)
		f[pairIsGreatest] = flag(rank == len(options)-1)
		f[pairPosition] = v.root.position(value)
		f[pairProgress] = float32(o.fixed) / float32(len(o.variables))
		extra := v.price(value) - cheapest
		f[pairPriceHere] = float32(share(extra, dearest-cheapest))
		f[pairPrice] = squash(2 * share(extra, o.steepest))
		o.describeRows(&f, i, value)
		state.AddCandidate(policy.Pair{Variable: i, Value: node}, f[:]...)
	}
	state.EndGroup()
	o.describePacking(i, options)
	return state
}

func (o Option) middle() int64 { return o.Min + int64(uint64(o.Max-o.Min)/2) }

func (v *variable) firstUses() []use { return v.uses[:min(len(v.uses), maxUses)] }

// taken is the slack that a value takes from a row.
func (v *variable) taken(u use, value int64) float64 {
	return u.coef*float64(value) - v.now.least(u.coef)
}

// describeRows says what a value does to the cost's bound, and to the weighted row that it strains most.
func (o *Observer) describeRows(f *[pairFeatures]float32, i int32, value int64) {
	v := &o.variables[i]
	for _, u := range v.firstUses() {
		r, taken := &o.rows[u.row], v.taken(u, value)
		strain := float32(min(1, share(taken, r.slack)))
		switch {
		case taken == 0:
		case r.costCoef != 0:
			if cost := &o.variables[o.cost]; r.costCoef*cost.slope < 0 {
				f[pairGapTaken] = max(f[pairGapTaken], strain)
				f[pairRaisesBound] = max(f[pairRaisesBound], flag(taken > r.slack-math.Abs(r.costCoef)*cost.now.width()))
			}
		case r.heaviest > 1 && strain > f[pairSlackTaken]:
			f[pairSlackTaken], f[pairExactFit] = strain, flag(taken == r.slack)
			f[pairRoomLeft] = squash((r.slack - taken) / r.heaviest)
			if r.yield > 0 {
				f[pairYield] = squash(yieldScale * (o.gain(term{i, u.coef})/math.Abs(u.coef)/r.yield - 1))
			}
		}
	}
}

// yieldScale spreads out yields, which lie close together where choosing is hard.
const yieldScale = 8

// A row is packed exactly once few more terms fit in, if that takes few steps.
const (
	packedTerms     = 4
	maxPackingSteps = 1 << 13
)

// describePacking solves the variable's tightest weighted row as a 0/1 knapsack on its own, and
// says what each option loses against the best.
func (o *Observer) describePacking(i int32, options []Option) {
	v := &o.variables[i]
	var own use
	var tightest *row
	for _, u := range v.firstUses() {
		r := &o.rows[u.row]
		if r.costCoef == 0 && r.heaviest > 1 && r.yield > 0 && r.slack >= 0 && r.slack <= packedTerms*r.heaviest &&
			r.slack*float64(len(r.terms)) <= maxPackingSteps && (tightest == nil || r.slack < tightest.slack) {
			own, tightest = u, r
		}
	}
	if tightest == nil {
		return
	}
	o.pack(tightest, i)
	worth := func(option Option) float64 {
		return o.gains[int(max(0, tightest.slack-v.taken(own, option.middle())))] - v.price(option.middle())
	}
	best := math.Inf(-1)
	for _, option := range options {
		best = max(best, worth(option))
	}
	for k, option := range options {
		f, regret := o.state.PairFeatures[k*pairFeatures:], best-worth(option)
		f[pairPacked] = 1
		f[pairRegret] = squash(regret / tightest.yield)
		f[pairHasRegret] = flag(regret > 0)
	}
}

// pack leaves in o.gains the most that the row's other open variables gain from each amount of slack.
func (o *Observer) pack(r *row, without int32) {
	room := int(r.slack)
	gains := slices.Grow(o.gains[:0], room+1)[:room+1]
	clear(gains)
	for _, t := range r.terms {
		if gain := o.gain(t); gain > 0 && t.variable != without && o.variables[t.variable].now.size > 1 {
			for k, weight := room, int(math.Abs(t.coef)); k >= weight; k-- {
				if with := gains[k-weight] + gain; with > gains[k] {
					gains[k] = with
				}
			}
		}
	}
	o.gains = gains
	o.store.Ticks += int64(room*len(r.terms)) >> 4
}
