package policy

import (
	"errors"
	"fmt"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// Runner is what an Evaluator and a Queue both offer.
type Runner interface {
	Evaluate(states []*State, outputs []Output) error
	Gradient(samples []Sample, gradient Gradient) (Loss, error)
	SetNetwork(network *Network)
	Close() error
}

// Evaluator runs a network on a back end, for one goroutine at a time.
// On the CPU, Evaluate allocates nothing once it has seen its largest batch.
type Evaluator struct {
	network *Network
	// resident is the network whose parameters the back end holds.
	resident *Network
	pass     pass

	sampleStates                     []*State
	values, scores, dValues, dScores []float32
}

// NewEvaluator takes over the back end, and closes it in Close.
func NewEvaluator(network *Network, backend tensor.Backend) *Evaluator {
	return &Evaluator{network: network, pass: pass{backend: backend}}
}

// SetNetwork switches to another network, of any shape.
func (e *Evaluator) SetNetwork(network *Network) { e.network = network }

// Close frees the back end.
func (e *Evaluator) Close() error { return e.pass.backend.Close() }

// Evaluate fills an output for each state. The states may belong to different graphs.
func (e *Evaluator) Evaluate(states []*State, outputs []Output) error {
	if err := checkBatch(&e.network.config, states, outputs); err != nil {
		return err
	}
	return e.run(func() {
		for done := 0; done < len(states); {
			scores := e.forward(states[done:])
			embeddings := e.pass.convolution[convolutions-1].y
			for _, value := range e.values {
				state := states[done]
				embeddings.Rows = state.Graph.size.Nodes()
				if state.KeepEmbeddings {
					outputs[done].Embeddings = resized(outputs[done].Embeddings, embeddings.Len())
					e.pass.backend.Read(outputs[done].Embeddings, embeddings)
				}
				embeddings.Offset += embeddings.Len()
				outputs[done].set(value, scores[:len(state.Candidates)], state.GroupEnds)
				scores = scores[len(state.Candidates):]
				done++
			}
		}
	})
}

func checkBatch(config *Config, states []*State, outputs []Output) error {
	if len(states) != len(outputs) {
		return fmt.Errorf("%d outputs for %d states", len(outputs), len(states))
	}
	for i, state := range states {
		if err := state.check(config); err != nil {
			return fmt.Errorf("state %d: %w", i, err)
		}
	}
	return nil
}

// Gradient returns the mean loss of the samples, and overwrites gradient with its gradient.
func (e *Evaluator) Gradient(samples []Sample, gradient Gradient) (Loss, error) {
	if err := e.network.checkGradient(gradient); err != nil {
		return Loss{}, err
	}
	e.sampleStates = e.sampleStates[:0]
	for i := range samples {
		if err := samples[i].check(&e.network.config); err != nil {
			return Loss{}, fmt.Errorf("sample %d: %w", i, err)
		}
		e.sampleStates = append(e.sampleStates, samples[i].State)
	}
	var loss Loss
	err := e.run(func() {
		loss = Loss{}
		backend := e.pass.backend
		sum := tensor.Matrix{Buffer: gradientBuffer, Rows: 1, Cols: len(gradient)}
		backend.Reserve(sum.Buffer, sum.Len())
		backend.Zero(sum)
		for done := 0; done < len(samples); done += len(e.values) {
			e.forward(e.sampleStates[done:])
			e.backward(&loss, samples[done:][:len(e.values)], 1/float32(len(samples)))
		}
		backend.Read(gradient, sum)
	})
	return loss, err
}

// run brackets work for the back end, and repeats it if the back end was replaced.
func (e *Evaluator) run(work func()) error {
	for {
		e.pass.backend.Begin()
		if e.resident != e.network {
			e.pass.backend.Hold(parameterBuffer, e.network.parameters)
			e.resident = e.network
		}
		work()
		err := e.pass.backend.End()
		if err != nil {
			e.resident = nil
		}
		if !errors.Is(err, tensor.ErrRestarted) {
			return err
		}
	}
}

// forward evaluates as many of the first states as make one pass, at least one.
// It leaves their values in e.values and returns their scores.
func (e *Evaluator) forward(states []*State) []float32 {
	backend := e.pass.backend
	count, room := 1, backend.PassNodes()-states[0].Graph.size.Nodes()
	for ; count < len(states) && states[count].Graph.size.Nodes() <= room; count++ {
		room -= states[count].Graph.size.Nodes()
	}
	e.pass.forward(e.network, states[:count])
	e.values = resized(e.values, count)
	e.scores = resized(e.scores, e.pass.candidates())
	backend.Read(e.values, e.pass.value.output.y)
	if len(e.scores) > 0 {
		backend.Read(e.scores, e.pass.policy.output.y)
	}
	return e.scores
}

func (e *Evaluator) backward(loss *Loss, samples []Sample, share float32) {
	e.dValues = resized(e.dValues, len(e.values))
	e.dScores = resized(e.dScores, len(e.scores))
	start := 0
	for i := range samples {
		end := start + len(samples[i].State.Candidates)
		e.dValues[i] = loss.add(&samples[i], share, e.values[i], e.scores[start:end], e.dScores[start:end])
		start = end
	}
	e.pass.backward(e.network, e.dValues, e.dScores)
}
