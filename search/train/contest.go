package train

import (
	"context"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/advice"
)

const (
	// A contest is so many free searches of one instance, each with another tuning. The better half is imitated.
	contestSize = 4
	// The searches are as long as lets so many of them fill the time, within limits in ticks.
	searchesPerTraining           = 300
	shortestSearch, longestSearch = 1 << 21, 1 << 30
	// untimedSearch is the length without a time limit.
	untimedSearch = 1 << 24
	// Searches get this many ticks for each that the gradients get.
	searchesPerGradient = 2.5
	// imitationBatch is small, as each sample has a lesson for every variable.
	imitationBatch, maxImitationSteps = 4, 150
	// The searches do without the network up to warmUp of the time. MCTS joins in from improveFrom on:
	// in every round if free search has a use for what it teaches, and else in one of improveEvery.
	warmUp, improveFrom, improveEvery = 0.12, 0.7, 4
	// maxDoublings limits how often the searches of an instance grow longer because a contest found no solution.
	maxDoublings = 5
	// Auto looks at so many instances. If free search ends all within shortestSearch, it has no time to lose.
	trialInstances = 4
)

func (t *trainer) searchTicks() int64 {
	if t.Time <= 0 {
		return untimedSearch
	}
	seconds := t.Time.Seconds() * float64(min(t.Workers, 2*contestSize)) / searchesPerTraining
	return int64(min(max(seconds*(float64(t.worked.Ticks)+1)/(t.worked.Time.Seconds()+tick), shortestSearch), longestSearch))
}

func (t *trainer) freeOrder(instance search.Instance, length float64) Order {
	return Order{Instance: instance.Name, Algorithm: Imitation, Settings: t.Settings, NodeLimit: t.NodeLimit, Ticks: int64(length*float64(t.searchTicks())) << t.doublings[instance.Name]}
}

// chooseAlgorithm settles Auto.
func (t *trainer) chooseAlgorithm(ctx context.Context) error {
	t.Algorithm = MCTS
	if !t.Settings.Hindsight {
		return nil
	}
	instances := t.Training[:min(len(t.Training), trialInstances)]
	orders := make([]Order, len(instances))
	for i, instance := range instances {
		orders[i] = t.freeOrder(instance, 1)
		orders[i].Validation = true
		orders[i].Plain = true
		orders[i].Ticks = shortestSearch
	}
	harvests, err := t.carryOut(ctx, t.best, instances, orders)
	if slices.ContainsFunc(harvests, func(h harvest) bool { return !h.trial.Finished }) {
		t.Algorithm = Imitation
	}
	return err
}

// startTuning goes on from a resumed tuning. Instances of several models get none.
func (t *trainer) startTuning() error {
	switch {
	case t.Resume != nil && t.Resume.Tuning != "":
		earlier, err := search.ParseTuning(t.Resume.Tuning)
		if err != nil {
			return err
		}
		t.tuner = newTuner(*earlier, resumedInertia)
	case t.Algorithm == Imitation:
		fresh := search.Untuned()
		fresh.Freeing.Use, fresh.Moving.Use = 1, 1
		t.tuner = newTuner(fresh, freshInertia)
	default:
		return nil
	}
	t.pickers = newPickers(t.tuner.start, t.random.Uint64())
	t.tuner.start.Model = commonTraits(t.Training)
	if t.tuner.start.Model == nil {
		t.tuner = nil
	}
	return nil
}

// commonTraits returns those that most instances have, or nil if many instances are unlike that.
func commonTraits(instances []search.Instance) (common []string) {
	lists, counts := make([][]string, len(instances)), map[string]int{}
	for i, instance := range instances {
		lists[i] = instance.Model.Traits()
		for _, trait := range lists[i] {
			counts[trait]++
			if counts[trait] == len(instances)/2+1 {
				common = append(common, trait)
			}
		}
	}
	slices.Sort(common)
	if unlike := slices.DeleteFunc(lists, func(own []string) bool { return search.Alike(common, own) }); 4*len(unlike) > len(instances) {
		return nil
	}
	return common
}

func (t *trainer) tuning() *search.Tuning {
	if t.tuner == nil {
		return nil
	}
	return new(t.tuner.best())
}

func (t *trainer) contestsPerRound() int { return (t.Workers + contestSize - 1) / contestSize }

// runContests is the searches of one round of imitation.
func (t *trainer) runContests(ctx context.Context, network *policy.Network, share float64) ([]experience, error) {
	var instances []search.Instance
	var orders []Order
	for range t.contestsPerRound() {
		instance := t.Training[t.random.IntN(len(t.Training))]
		variation := t.vary(instance)
		for range contestSize {
			order := t.freeOrder(instance, 1)
			order.Variation = variation
			order.Seed = t.random.Uint64()
			if t.tuner != nil {
				order.Tuning = new(t.tuner.draw(t.random))
				if share < warmUp && t.Resume == nil {
					order.Tuning.Network, order.Tuning.Dives = 0, 0
				}
			}
			instances, orders = append(instances, instance), append(orders, order)
		}
	}
	searches := len(orders)
	if tuning := t.tuning(); share >= improveFrom && (t.notes.Rounds%improveEvery == 0 || tuning != nil && tuning.Dives > 1) {
		for _, instance := range instances[:min(t.Workers, searches)] {
			order := t.order(instance)
			order.Algorithm, order.Seed = MCTS, t.random.Uint64()
			instances, orders = append(instances, instance), append(orders, order)
		}
	}
	harvests, err := t.carryOut(ctx, network, instances, orders)
	if err != nil || ctx.Err() != nil {
		return nil, err
	}
	var lessons []experience
	for i := 0; i < searches; i += contestSize {
		lessons = append(lessons, t.judge(orders[i:i+contestSize], harvests[i:i+contestSize])...)
	}
	for _, h := range harvests[searches:] {
		lessons = append(lessons, samples(h.experiences).few()...)
	}
	return lessons, nil
}

func (t *trainer) judge(orders []Order, harvests []harvest) (lessons []experience) {
	// With a part fixed, other arms may win than on the user's instances.
	if variation := orders[0].Variation; variation == nil || len(variation.Fixed) == 0 {
		t.tuneBy(orders, harvests)
	}
	for _, h := range harvests {
		t.worked.Ticks += h.trial.Total.Ticks
		t.worked.Time += h.trial.Total.Time
		if t.tuner != nil {
			t.pickers.learn(h.contrasts, &t.tuner.start)
		}
		if h.trial.Best != nil && len(t.Training) <= fewInstances {
			t.solutions[orders[0].Instance] = h.trial.Best
		}
		better := 0
		for _, other := range harvests {
			if other.trial.Cost() < h.trial.Cost() {
				better++
			}
		}
		if better < contestSize/2 {
			lessons = append(lessons, h.experiences...)
		}
	}
	return lessons
}

// tuneBy learns from a contest how long its instance needs, and which tunings win.
func (t *trainer) tuneBy(orders []Order, harvests []harvest) {
	tunings := make([]search.Tuning, contestSize)
	trials := make([]search.Trial, contestSize)
	for i, h := range harvests {
		trials[i] = h.trial
	}
	if !slices.ContainsFunc(trials, answered) {
		t.doublings[orders[0].Instance] = min(t.doublings[orders[0].Instance]+1, maxDoublings)
	}
	if t.tuner == nil {
		return
	}
	for i, order := range orders {
		tunings[i] = *order.Tuning
	}
	t.tuner.record(tunings, lateness(trials, byTicks))
}

// imitationSteps gives the gradients their share of what the searches have taken since it was last called.
func (t *trainer) imitationSteps() int {
	const passesPerGradient = 3
	var passes int64
	for _, x := range t.memory.items {
		passes += advice.PassTicks(x.State)
	}
	step := passesPerGradient * imitationBatch * float64(passes) / float64(len(t.memory.items))
	steps := 1 + int(float64(t.worked.Ticks-t.taught)/searchesPerGradient/step)
	t.taught = t.worked.Ticks
	return min(steps, maxImitationSteps*t.contestsPerRound())
}
