package branch

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Settings adapt the model's search.
type Settings struct {
	// Override, if set, replaces every value choice.
	Override ValueChoice
	// Learned returns the network's value choice for a worker at the root; without it
	// the guide chooses. AlwaysLearned makes that the Override.
	Learned       func(w *engine.Worker) ValueChoice
	AlwaysLearned bool
}

// Plan is the model's search in one worker.
type Plan struct {
	// Search holds the searches and warm starts in order, and Groups the searches alone.
	Search Sequence
	Groups []*Group
	// WarmStarts are the warm starts alone.
	WarmStarts Sequence
	// Restarts is nil unless the model asks for them.
	Restarts Schedule
	// Relaxation is nil unless the model asks for relax_and_reconstruct.
	Relaxation *Relaxation

	settings Settings
	worker   *engine.Worker
	weights  weights
}

// Relaxation says to keep each variable at its value in the last solution, with a given
// probability, at each restart.
type Relaxation struct {
	Vars []kernel.Int
	Keep float64
}

// NewPlan is for a worker at its root.
func NewPlan(w *engine.Worker, settings Settings) *Plan {
	search := w.Model.Search
	p := &Plan{Restarts: scheduleOf(search.Restarts), settings: settings, worker: w, weights: weights{worker: w}}
	if settings.AlwaysLearned {
		p.settings.Override = settings.Learned(w)
	}
	if search.Relaxed != nil {
		p.Relaxation = &Relaxation{w.Ints(search.Relaxed), search.Keep}
	}
	for _, step := range search.Steps {
		p.add(step)
	}
	return p
}

func (p *Plan) add(step model.Step) {
	w := p.worker
	if step.IsHint {
		hint := &warmStart{worker: w, vars: w.Ints(step.Vars), values: step.Hints, first: w.Store.NewCell(0)}
		p.Search = append(p.Search, hint)
		p.WarmStarts = append(p.WarmStarts, hint)
		return
	}
	g := p.NewGroup(w.Ints(step.Vars), step.Variable, p.valueChoice(step.Value))
	p.Search = append(p.Search, g)
	p.Groups = append(p.Groups, g)
}

func (p *Plan) valueChoice(choice model.ValueChoice) ValueChoice {
	switch {
	case p.settings.Override != nil:
		return p.settings.Override
	case choice != model.LearnedValue && choice != model.TreeSearchValue:
		return valueChoices[choice]
	case p.settings.Learned != nil:
		return p.settings.Learned(p.worker)
	}
	return (*engine.Worker).Steer
}

// ValueOr returns the value choice that overrides all others, or else the given one.
func (p *Plan) ValueOr(choice ValueChoice) ValueChoice {
	if p.settings.Override != nil {
		return p.settings.Override
	}
	return choice
}

// Activity returns the brancher that follows conflicts.
func (p *Plan) Activity() Activity { return Activity{p.worker, p.ValueOr((*engine.Worker).Steer)} }

// Guided returns the search by activity. Until conflicts give it some, and for what they
// leave, it takes the variables in the order of the model's search.
func (p *Plan) Guided() Sequence {
	return append(slices.Clip(p.WarmStarts), p.Activity(), modelOrder{p})
}
