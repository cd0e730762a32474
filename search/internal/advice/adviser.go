// Package advice asks the network which value to try. The answer only orders a search.
package advice

import (
	"math"
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/cpu"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// What the network costs on a CPU, in ticks.
const (
	ticksPerNode   = 20
	edgesPerTick   = 2
	ticksPerCall   = 40
	ticksPerOption = 15
)

// Advice is the network's opinion of one variable. Its slices last until the adviser is asked again.
type Advice struct {
	// X is the variable, in the view that the options speak of.
	X       kernel.Int
	Options []observe.Option
	// Priors is a distribution over the options.
	Priors []float32
	// Informed says that the network made the priors. Otherwise they are uniform.
	Informed bool
	// Valued says that the whole graph was read just now, which gave the state's Value.
	Valued bool
	Value  float32
}

// Best is the index of the likeliest option, the first among equals.
func (a *Advice) Best() int { return slices.Index(a.Priors, slices.Max(a.Priors)) }

// Adviser serves one worker. A pass over the graph is dear, so between passes it keeps the nodes'
// embeddings, and runs only the policy head, on features of the options that are always current.
type Adviser struct {
	// Pace is how many times the cost of a pass the search works before the next. At 0, every decision has one.
	Pace int64
	// Graphs runs the passes. It starts as the adviser's own evaluator, on the CPU.
	Graphs policy.Runner
	// Pick returns the index of the option that Choose takes. A trainer may replace it.
	Pick func(*Advice) int

	worker   *engine.Worker
	observer *observe.Observer // nil without a network
	head     *policy.Evaluator
	states   [1]*policy.State
	outputs  [1]policy.Output
	nextPass int64
	advice   Advice
	frozen   *policy.State // a copy of the last pass's state, once Capture needed one
}

// New returns an adviser for a worker at the root. Without a network, all options are alike.
func New(w *engine.Worker, network *policy.Network, pace int64) *Adviser {
	a := &Adviser{Pace: pace, Pick: (*Advice).Best, worker: w}
	if network == nil || w.Store.Refuted() || w.Store.Interrupted() {
		return a
	}
	var err error
	a.observer, err = w.Observe()
	a.succeeded(err)
	var reused bool
	a.head, reused = evaluators.Get().(*policy.Evaluator)
	if !reused {
		a.head = policy.NewEvaluator(network, cpu.New())
	}
	a.head.SetNetwork(network)
	a.Graphs = a.head
	return a
}

// evaluators keeps buffers from one search to the next, as a short one spends much of its time making them.
var evaluators sync.Pool

// Release ends the adviser's use.
func (a *Adviser) Release() {
	if a.head != nil {
		evaluators.Put(a.head)
	}
	a.observer = nil
	a.head = nil
	a.Graphs = nil
}

func (a *Adviser) succeeded(err error) bool {
	if err != nil {
		a.worker.Board.Fail(err)
	}
	return err == nil
}

// Edges is the size of the graph.
func (a *Adviser) Edges() int {
	if a.observer == nil {
		return 0
	}
	return a.observer.Graph().Edges()
}

func (a *Adviser) view(v kernel.Var) (kernel.Int, bool) {
	if a.observer == nil {
		return kernel.Int{}, false
	}
	return a.observer.View(v)
}

// Pose lists the options of an unfixed x with uniform priors. It also returns the question to
// put to the network, unless that does not know x.
func (a *Adviser) Pose(x kernel.Int) (*Advice, *policy.State) {
	own, known := a.view(x.Var)
	advice := &a.advice
	*advice = Advice{X: x, Options: advice.Options[:0], Priors: advice.Priors[:0]}
	if known {
		advice.X = own
		advice.Options = a.observer.Options(advice.Options, own)
	} else {
		advice.Options = observe.Options(advice.Options, a.worker.Store, x)
	}
	for range advice.Options {
		advice.Priors = append(advice.Priors, 1/float32(len(advice.Options)))
	}
	if !known {
		return advice, nil
	}
	a.states[0] = a.observer.Offer(own, advice.Options)
	return advice, a.states[0]
}

// Refresh brings the graph of the posed question up to date, and counts the cost of a pass.
func (a *Adviser) Refresh() {
	s, cost := a.worker.Store, graphTicks(a.observer.Refresh().Graph)
	s.Ticks += cost
	a.nextPass, a.frozen = s.Ticks+a.Pace*cost, nil
}

// Advise scores the options of an unfixed x.
func (a *Adviser) Advise(x kernel.Int) *Advice {
	advice, state := a.Pose(x)
	if state == nil {
		return advice
	}
	s, output := a.worker.Store, &a.outputs[0]
	s.Ticks += int64(ticksPerCall + ticksPerOption*len(advice.Options))
	var err error
	advice.Valued = s.Ticks >= a.nextPass || output.Embeddings == nil
	if advice.Valued {
		a.Refresh()
		state.KeepEmbeddings = a.Pace > 0
		err = a.Graphs.Evaluate(a.states[:], a.outputs[:])
	} else {
		err = a.head.Rescore(state, output)
	}
	if a.succeeded(err) {
		advice.Inform(output)
	}
	return advice
}

// maxValue bounds the estimates of a network that has not learned their range.
const maxValue = 2

// Inform takes over the network's answer.
func (a *Advice) Inform(output *policy.Output) {
	a.Informed, a.Priors = true, append(a.Priors[:0], output.Priors...)
	if !math.IsNaN(float64(output.Value)) {
		a.Value = max(-maxValue, min(output.Value, maxValue))
	}
}

// Capture returns a copy of what the network saw for the last, informed advice.
// Copies from between two passes share their nodes and edges.
func (a *Adviser) Capture() *policy.State {
	live := a.states[0]
	if a.frozen == nil {
		a.frozen = &policy.State{Graph: live.Graph, Alive: slices.Clone(live.Alive), Features: slices.Clone(live.Features)}
	}
	state := *a.frozen
	state.Candidates = slices.Clone(live.Candidates)
	state.PairFeatures = slices.Clone(live.PairFeatures)
	state.EndGroup()
	return &state
}

// Choose is the learned branch.ValueChoice. A literal of an integer follows the integer's best
// option. The cost, and what is unbounded or outside the graph, is steered as in free search.
func (a *Adviser) Choose(w *engine.Worker, x kernel.Int) kernel.Atom {
	s := w.Store
	subject, known := a.view(x.Var)
	if !known {
		subject, known = a.view(s.Owner(x.Var))
	}
	if !known || subject.Var.Index() == w.Cost.Var.Index() || s.Endless(subject.Var) || s.Endless(subject.Var.Neg()) {
		return w.Steer(x)
	}
	advice := a.Advise(subject)
	chosen := a.Pick(advice)
	switch option := advice.Options[chosen]; {
	case subject.Var.Index() != x.Var.Index():
		owner := option.Min - subject.Offset
		if subject.Var != subject.Var.Positive() {
			owner = -owner
		}
		return engine.Towards(s, x, s.ValueUnder(x.Var, owner)+x.Offset)
	case option.Min == option.Max:
		return branch.Assign(s, subject, option.Min)
	case 2*chosen < len(advice.Options):
		return subject.AtMost(option.Max)
	default:
		return subject.AtLeast(option.Min)
	}
}
