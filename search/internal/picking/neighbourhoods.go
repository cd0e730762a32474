package picking

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// The first variable is one of firstCandidates. Each wave then frees half as many again, from among
	// the items that are related to the freed ones, and some strangers.
	firstCandidates, strangers = 96, 8
	// A typical gain is taught as so many growths, each of up to maxTaught contrasts.
	growths, maxTaught, maxGain = 4, 12, 6
	// sharpness multiplies the scores, as a neighbourhood must hold all that changes and not a sample of it.
	sharpness = 1.5
	// ageing is the share of a change that is remembered at the next solution.
	ageing = 0.8
)

// Neighbourhoods picks the items that neighbourhood search frees.
type Neighbourhoods struct {
	view
	tour     *structure.Tour // nil unless the items are its nodes
	areTasks bool
	near     [][]int // by node
	pressure *pressure
	ties     [][]tie // by item, found when first needed
	flow     []float32
	reached  []model.Var

	// These are of the last solution. An item has changed if its state has.
	states           []int64
	inOrder, byValue chain
	ranks            []int32 // in byValue
	chains           []chain
	places           [][]place

	// lastFailure has the items of the last neighbourhood of this solution that brought nothing.
	lastFailure []int32
	failures    []float32 // by item, since it last changed

	freed, candidates []int32
	bonds             []bond // by item
	keys              []float64
}

// bond is how an item stands to the neighbourhood under way.
type bond struct {
	admitted       bool
	toAll, toFirst [relations]float32
}

func newNeighbourhoods(m *structure.Structure, items []model.Int, source Source, random *rand.Rand) *Neighbourhoods {
	n := len(items)
	p := &Neighbourhoods{
		view: newView(m, items, source, random), pressure: newPressure(m), ties: make([][]tie, n), flow: make([]float32, len(m.Variables)),
		states: make([]int64, n), inOrder: make(chain, n), ranks: make([]int32, n), places: make([][]place, n),
		failures: make([]float32, n), bonds: make([]bond, n), keys: make([]float64, n),
	}
	for i := range p.inOrder {
		p.inOrder[i] = int32(i)
	}
	p.byValue = slices.Clone(p.inOrder)
	p.Ticks += int64(4 * len(m.Constraints))
	return p
}

// OfVariables is for neighbourhoods that keep the values of the other variables.
func OfVariables(m *structure.Structure, vars []model.Var, source Source, random *rand.Rand) *Neighbourhoods {
	return newNeighbourhoods(m, operands(vars), source, random)
}

// OfTasks is for windows in a schedule, and picks only the task in the middle. The items are the starts.
func OfTasks(m *structure.Structure, starts []model.Var, source Source, random *rand.Rand) *Neighbourhoods {
	p := OfVariables(m, starts, source, random)
	p.areTasks = true
	return p
}

// OfTour is for those that keep the other arcs. The items are the nodes, and near is the tour's Nearest.
func OfTour(m *structure.Structure, t structure.Tour, near [][]int, source Source, random *rand.Rand) *Neighbourhoods {
	p := newNeighbourhoods(m, t.Next, source, random)
	p.tour, p.near = &t, near
	return p
}

// Look moves on to another solution. If a neighbourhood of the last one has led there with a gain, as a multiple
// of a typical one, the log is taught its changes, the more often the greater the gain.
func (p *Neighbourhoods) Look(values model.Assignment, gain float64) {
	var before *Neighbourhoods
	if gain > 0 && p.Log != nil {
		before = p.clone()
	}
	states := slices.Clone(p.states)
	p.describe(values)
	var changed []int32
	for i, state := range p.states {
		f := &p.features[i]
		f[age] *= ageing
		if state != states[i] {
			changed = append(changed, int32(i))
			f[age], p.failures[i] = 1, 0
		}
	}
	if before != nil && len(changed) > 0 {
		for range int(growths*min(gain, maxGain) + p.random.Float64()) {
			before.teach(changed)
		}
		p.freed, p.candidates = before.freed, before.candidates
	}
	p.lastFailure = p.lastFailure[:0]
}

// clone copies what describe and Look overwrite.
func (p *Neighbourhoods) clone() *Neighbourhoods {
	c := *p
	c.values, c.features, c.failures = slices.Clone(p.values), slices.Clone(p.features), slices.Clone(p.failures)
	c.byValue, c.ranks, c.chains = slices.Clone(p.byValue), slices.Clone(p.ranks), slices.Clone(p.chains)
	c.places = make([][]place, len(p.places))
	c.placeItems()
	return &c
}

func (p *Neighbourhoods) describe(values model.Assignment) {
	p.look(values)
	copy(p.states, p.values)
	p.chains = p.chains[:0]
	var touching map[model.Var][]model.Var
	if p.tour != nil {
		p.readRoutes(values)
	} else if p.areTasks {
		touching = p.readResources(values)
	}
	p.placeItems()
	p.Ticks += p.pressure.spread(values, touching)
	p.random.Shuffle(len(p.byValue), func(i, j int) { p.byValue[i], p.byValue[j] = p.byValue[j], p.byValue[i] })
	slices.SortFunc(p.byValue, func(i, j int32) int { return cmp.Compare(p.values[i], p.values[j]) })
	for rank, item := range p.byValue {
		p.ranks[item] = int32(rank)
		p.features[item][isCritical] = flag(p.pressure.isOn(p.items[item].Var))
		if p.areTasks { // a horizon says nothing of how long the schedule is
			p.features[item][valueShare] = float32(rank) / float32(len(p.items))
		}
	}
	p.Ticks += int64(10 * len(p.items))
}

// Failed notes that freeing some items has brought nothing.
func (p *Neighbourhoods) Failed(free []bool) {
	p.lastFailure = p.lastFailure[:0]
	for item, isFree := range free {
		if isFree {
			p.failures[item]++
			p.lastFailure = append(p.lastFailure, int32(item))
		}
	}
}

// Pick marks count items as free. It needs a usable network, and a solution.
func (p *Neighbourhoods) Pick(count int, free []bool) {
	p.begin()
	for len(p.freed) < min(count, len(p.items)) {
		p.admitStrangers()
		for _, item := range p.candidates {
			f := p.featuresOf(item)
			p.keys[item] = math.Log(p.random.ExpFloat64()) - sharpness*p.Network.boundedScore(&f)
		}
		slices.SortFunc(p.candidates, func(i, j int32) int { return cmp.Compare(p.keys[j], p.keys[i]) })
		p.Ticks += int64((scoreTicks + 6) * len(p.candidates))
		wave := min(1+len(p.freed)/2, count-len(p.freed), (len(p.candidates)+1)/2)
		p.freeLast(wave)
	}
	for _, item := range p.freed {
		free[item] = true
	}
}

func (p *Neighbourhoods) begin() {
	for _, item := range p.freed {
		p.bonds[item] = bond{}
	}
	p.freed = p.freed[:0]
	p.dismiss()
}

func (p *Neighbourhoods) dismiss() {
	for _, item := range p.candidates {
		p.bonds[item] = bond{}
	}
	p.candidates = p.candidates[:0]
}

func (p *Neighbourhoods) admit(item int32) {
	if !p.bonds[item].admitted {
		p.bonds[item].admitted = true
		p.candidates = append(p.candidates, item)
	}
}

func (p *Neighbourhoods) admitStrangers() {
	draws := strangers
	if len(p.freed) == 0 {
		draws = firstCandidates
	}
	for ; draws > 0 || len(p.candidates) == 0 && len(p.freed) < len(p.items); draws-- {
		p.admit(p.random.Int32N(int32(len(p.items))))
	}
}

// freeLast frees so many of the candidates, from the end.
func (p *Neighbourhoods) freeLast(count int) {
	from, rest := len(p.freed), len(p.candidates)-count
	p.freed = append(p.freed, p.candidates[rest:]...)
	p.candidates = p.candidates[:rest]
	if from == 0 {
		p.dismiss()
	}
	for i := from; i < len(p.freed) && !p.areTasks; i++ {
		p.relate(p.freed[i])
	}
}

func (p *Neighbourhoods) featuresOf(item int32) Features {
	f := p.features[item]
	f[fruitless] = 2 * saturated(p.failures[item]/4)
	if len(p.freed) == 0 {
		f[isFirst] = 1
		return f
	}
	own, first := &p.bonds[item], p.freed[0]
	for r := range relations {
		f[related+2*r] = 2 * saturated(own.toAll[r])
		f[related+2*r+1] = 2 * saturated(own.toFirst[r])
	}
	distance := func(i, j int32) float32 { return 2 * saturated(float32(max(i-j, j-i))/distanceUnit) }
	f[valueDistance] = distance(p.ranks[item], p.ranks[first])
	f[positionDistance] = distance(item, first)
	f[freedCount] = saturated(float32(len(p.freed)) / maxTaught)
	f[sharesValue] = flag(p.values[item] == p.values[first])
	f[sharesChain] = flag(len(p.places[item]) > 0 && len(p.places[first]) > 0 && p.places[item][0].chain == p.places[first][0].chain)
	return f
}

// distanceUnit is the number of items at which a distance counts half.
const distanceUnit = 32

// teach grows a neighbourhood out of the items that have changed. It sets each against one that has not: the
// first against one of a neighbourhood that brought nothing, if there is such, and the others against a candidate.
func (p *Neighbourhoods) teach(changed []int32) {
	isChanged := func(item int32) bool {
		_, found := slices.BinarySearch(changed, item)
		return found
	}
	p.begin()
	p.admit(changed[p.random.IntN(len(changed))])
	steps := min(len(changed), maxTaught)
	if p.areTasks {
		steps = 1
	}
	for range steps {
		p.admitStrangers()
		p.random.Shuffle(len(p.candidates), func(i, j int) { p.candidates[i], p.candidates[j] = p.candidates[j], p.candidates[i] })
		good := slices.IndexFunc(p.candidates, isChanged)
		bad := slices.IndexFunc(p.candidates, func(item int32) bool { return !isChanged(item) })
		if good == none || bad == none {
			return
		}
		rival := p.candidates[bad]
		if len(p.freed) == 0 && len(p.lastFailure) > 0 && p.random.IntN(2) == 0 {
			rival = p.lastFailure[p.random.IntN(len(p.lastFailure))]
		}
		p.Log.add(new(p.featuresOf(p.candidates[good])), new(p.featuresOf(rival)))
		last := len(p.candidates) - 1
		p.candidates[good], p.candidates[last] = p.candidates[last], p.candidates[good]
		p.freeLast(1)
	}
}
