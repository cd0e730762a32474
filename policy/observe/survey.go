package observe

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/policy"
)

const (
	// maxPriced is the largest priced domain that a survey lists value by value.
	maxPriced = 1 << 10
	// maxCandidates ends a survey, and leaves the further variables out.
	maxCandidates = 1 << 18
	nearValues    = 8
	// fine is the magnification of a reduced cost in its second feature.
	fine = 30
)

// Question is one variable of a survey, and one group of its candidates.
type Question struct {
	X kernel.Int
	// Variable is the model's variable that X is, or model.One.
	Variable model.Var
	Options  []Option
	// Current is the option that the solution takes, or -1 without one.
	Current int
	// Dear is the option of a two-valued variable that costs more, or -1.
	Dear int
	// Timed marks a wide variable without a solution. Its two options stand for coming before
	// and after the other such variables, as tasks do in a schedule.
	Timed bool
}

// Survey asks of all decision variables at once what they will be in a good solution, given
// a worse one or none. It is for a store at the root.
type Survey struct {
	// Questions are those of the last Pose.
	Questions []Question

	o        *Observer
	lp       *relaxation
	unit     float64 // of cost
	subjects []subject
	// lows and highs are the bounds of the wide subjects, in order.
	lows, highs []int64
	state       *policy.State
	options     []Option
	slacks      []float32
	holders     map[int64]int // how many subjects have each value in the solution
}

type subject struct {
	node int32
	// values is nil for a domain that is too wide to list. ranks orders them by price.
	values []int64
	ranks  []int32
	// cheapest is the least price, and near how much more the few next ones are at most. Unlike
	// the whole range, that tells how good a value is on an instance of any size.
	cheapest, near float64
	// follows says that a constraint defines it, while other subjects are free. It changes when they do.
	follows bool
}

// NewSurvey leaves out the variables that the graph does not hold, and the unbounded ones.
func (o *Observer) NewSurvey(vars []kernel.Int) *Survey {
	u := &Survey{o: o, lp: o.relax(), state: &policy.State{}, holders: map[int64]int{}}
	u.unit, u.slacks = u.lp.unit(), make([]float32, len(u.lp.limits))
	candidates := 0
	for _, x := range vars {
		i := o.node(x.Var)
		if i == absent || o.store.Endless(x.Var) || o.store.Endless(x.Var.Neg()) || candidates > maxCandidates {
			continue
		}
		own := subject{node: i}
		if v := &o.variables[i]; v.root.size <= maxListed || v.prices != nil && v.root.size <= maxPriced {
			own.values = o.store.Values(nil, v.x)
			own.rankByPrice(v)
		} else {
			u.lows = append(u.lows, v.root.lo)
			u.highs = append(u.highs, v.root.hi)
		}
		u.subjects = append(u.subjects, own)
		candidates += max(len(own.values), 3)
	}
	u.markFollowers()
	slices.Sort(u.lows)
	slices.Sort(u.highs)
	o.store.Ticks += int64(8 * candidates)
	u.describeRoot()
	return u
}

func (u *Survey) markFollowers() {
	definitions := u.o.definitions()
	if slices.ContainsFunc(u.subjects, func(own subject) bool { return definitions[own.node] == nil }) {
		for i, own := range u.subjects {
			u.subjects[i].follows = definitions[own.node] != nil
		}
	}
}

func (own *subject) rankByPrice(v *variable) {
	prices := make([]float64, len(own.values))
	for k, value := range own.values {
		prices[k] = v.price(value)
	}
	sorted := slices.Sorted(slices.Values(prices))
	for _, price := range prices {
		rank, _ := slices.BinarySearch(sorted, price)
		own.ranks = append(own.ranks, int32(rank))
	}
	own.cheapest = sorted[0]
	own.near = sorted[min(nearValues, len(sorted)-1)] - sorted[0]
}

func (u *Survey) features(row int) *[nodeFeatures]float32 {
	return (*[nodeFeatures]float32)(u.state.Features[row*nodeFeatures:])
}

// describeRoot cuts the value nodes off: how many there are, and how many edges each has, would tell the instance's size.
func (u *Survey) describeRoot() {
	u.state.CopyFrom(u.o.Refresh())
	clear(u.state.Alive)
	for i := range u.o.variables {
		f := u.features(i)
		f[variableActivity] = 0
		f[variableRelaxed] = u.lp.primal[i]
		f[variableReducedCost] = spread(float64(u.lp.reduced[i]) / u.unit)
	}
	for row, owner := range u.lp.owners {
		u.features(u.state.Graph.Size().ConstraintRow(owner))[constraintDual] += spread(float64(u.lp.dual[row]) / u.unit)
	}
}

// Rank returns the share of some sorted numbers that are below x.
func Rank(sorted []int64, x int64) float32 {
	below, _ := slices.BinarySearch(sorted, x)
	return float32(below) / float32(len(sorted))
}

// spread keeps apart numbers of many magnitudes around 1.
func spread(x float64) float32 { return float32(math.Copysign(math.Log1p(8*math.Abs(x)), x) / 3) }

func (u *Survey) priced(amount float64) float32 { return spread(share(amount, u.o.steepest*u.unit)) }

// valueIn keeps to the variable's bounds, which prices are indexed by.
func (u *Survey) valueIn(solution kernel.Snapshot, v *variable) int64 {
	value, _ := u.o.store.ValueIn(solution, v.x)
	return max(v.root.lo, min(value, v.root.hi))
}

func (u *Survey) describeSolution(solution kernel.Snapshot) {
	copy(u.slacks, u.lp.limits)
	for i := range u.o.variables {
		v, f := &u.o.variables[i], u.features(i)
		f[variableSolution] = 0
		f[variableRegret] = 0
		f[variableStake] = 0
		if solution == nil {
			continue
		}
		value := u.valueIn(solution, v)
		ends := [2]float64{0, v.slope * v.root.width()}
		own := v.slope * (float64(value) - float64(v.root.lo))
		f[variableSolution] = v.root.position(value)
		if !v.summed {
			f[variableRegret] = u.priced(own - min(ends[0], ends[1]))
			f[variableStake] = u.priced(max(ends[0], ends[1]) - own)
		}
		for _, e := range u.lp.columns[i] {
			u.slacks[e.row] -= e.coef * f[variableSolution]
		}
	}
	for row, owner := range u.lp.owners {
		u.features(u.state.Graph.Size().ConstraintRow(owner))[constraintTight] = flag(solution != nil) / (1 + 4*max(u.slacks[row], 0))
	}
	clear(u.holders)
	for _, own := range u.subjects {
		if solution != nil && len(own.values) > 2 {
			u.holders[u.valueIn(solution, &u.o.variables[own.node])]++
		}
	}
}

// Pose returns the survey's own state, with a group of candidates for each of its Questions.
// A wide variable can stay, fall or rise from a solution.
func (u *Survey) Pose(solution kernel.Snapshot) *policy.State {
	u.describeSolution(solution)
	u.state.ClearCandidates()
	u.Questions, u.options = u.Questions[:0], u.options[:0]
	for _, own := range u.subjects {
		if own.follows && solution != nil {
			continue
		}
		v, first := &u.o.variables[own.node], len(u.options)
		q := Question{X: v.x, Variable: v.source, Current: -1, Dear: -1}
		for _, value := range own.values {
			u.options = append(u.options, Option{value, value})
		}
		if solution != nil {
			value := u.valueIn(solution, v)
			if own.values == nil {
				u.options = append(u.options, Option{v.root.lo, value - 1}, Option{value, value}, Option{value + 1, v.root.hi})
				u.options = u.options[:first+len(slices.DeleteFunc(u.options[first:], func(o Option) bool { return o.Min > o.Max }))]
			}
			q.Current = slices.Index(u.options[first:], Option{value, value})
		} else if own.values == nil {
			q.Timed = true
			u.options = append(u.options, Option{v.root.lo, v.root.lo}, Option{v.root.hi, v.root.hi})
		}
		q.Options = u.options[first:]
		if len(q.Options) < 2 || solution != nil && q.Current < 0 {
			continue
		}
		if len(own.values) == 2 {
			q.Dear = slices.Index(own.ranks, 1)
		}
		u.addCandidates(own, q)
		u.Questions = append(u.Questions, q)
	}
	u.o.store.Ticks += int64(6*len(u.o.variables) + u.lp.entries/2 + 8*len(u.options))
	return u.state
}

func (u *Survey) addCandidates(own subject, q Question) {
	v := &u.o.variables[own.node]
	reduced := float64(u.lp.reduced[own.node]) / u.unit
	for k, option := range q.Options {
		value := option.middle()
		var f [pairFeatures]float32
		position := v.root.position(value)
		f[pairSurvey] = 1
		f[pairIsRange] = flag(option.Min < option.Max)
		f[pairPosition] = position
		f[pairIsLeast] = flag(k == 0)
		f[pairIsGreatest] = flag(k == len(q.Options)-1)
		if own.values != nil {
			f[pairCheapness] = 1 / float32(1+own.ranks[k])
			f[pairPriceRank] = spread(float64(own.ranks[k]) / 8)
			f[pairPriceHere] = float32(min(share(v.price(value)-own.cheapest, own.near), nearValues)) / 2
		} else {
			head := float64(v.root.lo) - float64(u.lows[0])
			tail := float64(u.highs[len(u.highs)-1]) - float64(v.root.hi)
			f[pairRank] = Rank(u.lows, v.root.lo)
			f[pairNearness] = Rank(u.highs, v.root.hi)
			f[pairProgress] = float32(share(head, head+tail))
		}
		if len(u.lp.columns[own.node]) > 0 {
			loss := reduced*float64(position) - min(reduced, 0)
			f[pairNearRelaxed] = 1 - abs(position-u.lp.primal[own.node])
			f[pairReducedCost] = spread(loss)
			f[pairFineReducedCost] = squash(fine * loss)
		}
		if q.Current >= 0 {
			current := q.Options[q.Current].Min
			f[pairSolved] = 1
			f[pairIsCurrent] = flag(k == q.Current)
			f[pairPriceChange] = u.priced(v.price(value) - v.price(current))
			if len(own.values) > 2 {
				f[pairHolders] = squash(float64(u.holders[value]) / 4)
				f[pairPriceChange] = spread(share(v.price(value)-v.price(current), own.near))
			}
			u.describeMove(&f, own.node, position-v.root.position(current))
		}
		u.state.AddCandidate(policy.Pair{Variable: own.node, Value: otherValue}, f[:]...)
	}
	u.state.EndGroup()
}

// describeMove says what it takes to move one variable of the solution: how many rows break,
// and by the duals, what the rows that it breaks or uses up are worth.
func (u *Survey) describeMove(f *[pairFeatures]float32, node int32, step float32) {
	if step == 0 {
		return
	}
	var broken, worth float32
	column := u.lp.columns[node]
	for _, e := range column[:min(len(column), 8*maxUses)] {
		if excess := e.coef*step - u.slacks[e.row]; excess > 1e-4 {
			broken, worth = broken+1, worth+excess*u.lp.dual[e.row]
		}
	}
	u.o.store.Ticks += int64(min(len(column), 8*maxUses) / 4)
	f[pairBroken] = squash(float64(broken) / 2)
	f[pairBrokenWorth] = spread(float64(worth) / u.unit)
}
