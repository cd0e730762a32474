package advice

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
)

// Forecaster asks the network about all decision variables in one pass.
type Forecaster struct {
	*observe.Survey
	adviser *Adviser
	outputs [1]policy.Output
}

// NewForecaster is for a worker at the root. It returns nil without a network.
func (a *Adviser) NewForecaster(vars []kernel.Int) *Forecaster {
	if a.observer == nil {
		return nil
	}
	return &Forecaster{Survey: a.observer.NewSurvey(vars), adviser: a}
}

// Forecast poses the survey, and returns for each option of each question in turn how likely a
// better solution is to take it. It returns nothing if the run has failed.
func (f *Forecaster) Forecast(solution kernel.Snapshot) []float32 {
	a, state := f.adviser, f.Pose(solution)
	a.worker.Store.Ticks += PassTicks(state)
	if !a.succeeded(a.Graphs.Evaluate([]*policy.State{state}, f.outputs[:])) {
		f.Questions = nil
		return nil
	}
	return f.outputs[0].Priors
}

// PassTicks is what evaluating a state costs on a CPU.
func PassTicks(state *policy.State) int64 {
	return graphTicks(state.Graph) + int64(ticksPerOption*len(state.Candidates))
}

func graphTicks(graph *policy.Graph) int64 {
	return int64(ticksPerNode*graph.Size().Nodes() + graph.Edges()/edgesPerTick)
}
