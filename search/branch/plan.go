package branch

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/engine"
)

// Settings adapt how annotations are read.
type Settings struct {
	// Override, if set, replaces every value choice.
	Override ValueChoice
	// Learned returns the network's value choice for a worker at the root. AlwaysLearned makes that the Override.
	Learned       func(w *engine.Worker) ValueChoice
	AlwaysLearned bool
	// Warn receives what is ignored, perhaps more than once.
	Warn func(message string)
}

// Plan is what a model's solve annotations ask of one worker.
type Plan struct {
	// Search holds the searches and warm starts in order, and Groups the searches alone.
	Search Sequence
	Groups []*Group
	// WarmStarts are the warm starts alone.
	WarmStarts Sequence
	// Restarts is nil unless the model asks for them.
	Restarts Schedule
	// Discrepancy says that the model asks for limited discrepancy search.
	Discrepancy bool
	// Scattered is nil unless the model asks for scatter search on these variables.
	Scattered []kernel.Int
	// Learned says that the model asks for the network's values, and MCTS that it asks for tree search with them.
	Learned, MCTS bool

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

// NewPlan reads the annotations, at the root. What it does not understand it warns of and leaves out.
func NewPlan(w *engine.Worker, settings Settings) *Plan {
	p := &Plan{settings: settings, worker: w, weights: weights{worker: w}}
	if settings.AlwaysLearned {
		p.settings.Override = settings.Learned(w)
	}
	for _, e := range w.Model.Solve.Annotations {
		// A warm start beside the search comes first wherever it is written.
		if before := len(p.Search); p.read(e) && len(p.Search) > before && isWarmStart(w.Model.Call(e).Name) {
			p.Search = slices.Concat(p.Search[before:], p.Search[:before])
		}
	}
	return p
}

func isWarmStart(name string) bool { return name == "warm_start" || name == "warm_start_array" }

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

func (p *Plan) read(e flatzinc.Expr) bool {
	if e.Kind != flatzinc.Annotation {
		p.settings.Warn("ignoring a search annotation that is not a name or a call")
		return false
	}
	call := p.worker.Model.Call(e)
	understood := p.readCall(call)
	if !understood {
		p.settings.Warn("ignoring the search annotation " + call.Name + ", which is unknown or has unexpected arguments")
	}
	return understood
}

func (p *Plan) readCall(call flatzinc.Call) bool {
	args := call.Args
	switch call.Name {
	case "seq_search", "warm_start_array":
		if len(args) != 1 || args[0].Kind != flatzinc.Array {
			return false
		}
		for _, item := range p.worker.Model.Array(args[0]) {
			p.read(item)
		}
		return true
	case "int_search", "bool_search":
		return len(args) >= 3 && p.readSearch(args[0], args[1], args[2])
	case "warm_start":
		return len(args) == 2 && p.readWarmStart(args[0], args[1])
	case "relax_and_reconstruct":
		return len(args) >= 2 && p.readRelaxation(args)
	case "scatter_search":
		return len(args) == 1 && p.readScattered(args[0])
	case "limited_discrepancy":
		p.Discrepancy = true
		return true
	}
	return p.readRestart(call)
}

// scalars returns the items of an array of integers or Booleans.
func (p *Plan) scalars(e flatzinc.Expr) ([]flatzinc.Expr, bool) {
	if e.Kind != flatzinc.Array {
		return nil, false
	}
	items := p.worker.Model.Array(e)
	return items, !slices.ContainsFunc(items, func(e flatzinc.Expr) bool {
		return e.Kind != flatzinc.Var && e.Kind != flatzinc.Int && e.Kind != flatzinc.Bool
	})
}

func (p *Plan) variables(e flatzinc.Expr) ([]kernel.Int, bool) {
	items, ok := p.scalars(e)
	if !ok {
		return nil, false
	}
	vars := make([]kernel.Int, len(items))
	for i, item := range items {
		vars[i] = p.worker.IntOf(item)
	}
	return vars, true
}

func (p *Plan) readSearch(array, variable, value flatzinc.Expr) bool {
	vars, ok := p.variables(array)
	if !ok {
		return false
	}
	valueChoice := p.readValueChoice(value)
	g := p.NewGroup(vars, lookUp(p, variableChoices, variable, "input_order"), valueChoice)
	p.Search, p.Groups = append(p.Search, g), append(p.Groups, g)
	return true
}

func (p *Plan) readValueChoice(e flatzinc.Expr) ValueChoice {
	if e.Kind == flatzinc.Annotation && p.settings.Learned != nil {
		if name := p.worker.Model.Call(e).Name; name == "indomain_learned" || name == "indomain_mcts" {
			if p.settings.Override != nil {
				return p.settings.Override
			}
			p.Learned = true
			p.MCTS = p.MCTS || name == "indomain_mcts"
			return p.settings.Learned(p.worker)
		}
	}
	return p.ValueOr(lookUp(p, valueChoices, e, "indomain_min"))
}

func lookUp[T ValueChoice | VariableChoice](p *Plan, choices map[string]T, e flatzinc.Expr, fallback string) T {
	name := "a choice that is not a name"
	if e.Kind == flatzinc.Annotation {
		name = p.worker.Model.Call(e).Name
	}
	choice, known := choices[name]
	if !known {
		p.settings.Warn("using " + fallback + " in place of " + name + ", which is unknown")
		return choices[fallback]
	}
	return choice
}

func (p *Plan) readWarmStart(array, hints flatzinc.Expr) bool {
	vars, ok := p.variables(array)
	items, alsoOK := p.scalars(hints)
	if !ok || !alsoOK || len(items) != len(vars) {
		return false
	}
	b := &warmStart{worker: p.worker, first: p.worker.Store.NewCell(0)}
	for i, item := range items {
		if item.Kind != flatzinc.Var {
			b.vars, b.values = append(b.vars, vars[i]), append(b.values, item.Value)
		}
	}
	p.Search, p.WarmStarts = append(p.Search, b), append(p.WarmStarts, b)
	return true
}

func (p *Plan) readRelaxation(args []flatzinc.Expr) bool {
	vars, ok := p.variables(args[0])
	if !ok || args[1].Kind != flatzinc.Int {
		return false
	}
	p.Relaxation = &Relaxation{vars, float64(args[1].Value) / 100}
	if len(args) < 3 {
		return true
	}
	// The third argument is a first solution, which goes before the search.
	search := p.Search
	p.Search = nil
	p.readWarmStart(args[0], args[2])
	p.Search = append(p.Search, search...)
	return true
}

func (p *Plan) readScattered(array flatzinc.Expr) bool {
	vars, ok := p.variables(array)
	p.Scattered = append(p.Scattered, vars...)
	return ok
}

func (p *Plan) readRestart(call flatzinc.Call) bool {
	var numbers []float64
	for _, e := range call.Args {
		switch e.Kind {
		case flatzinc.Int:
			numbers = append(numbers, float64(e.Value))
		case flatzinc.Float:
			numbers = append(numbers, e.Float())
		default:
			return false
		}
	}
	scaled := map[string]func(float64) Schedule{"restart_constant": constant, "restart_linear": linear, "restart_luby": Luby}
	switch {
	case call.Name == "restart_none":
		p.Restarts = nil
	case call.Name == "restart_geometric" && len(numbers) == 2:
		p.Restarts = Geometric(numbers[0], numbers[1])
	case scaled[call.Name] != nil && len(numbers) == 1:
		p.Restarts = scaled[call.Name](numbers[0])
	default:
		return false
	}
	return true
}
