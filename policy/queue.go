package policy

import (
	"sync"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// Queue is an Evaluator that any number of goroutines share. Requests that arrive while a batch
// runs make up the next batch, which one of their callers runs: there is no timer to wait for,
// and a lone caller is served at once.
type Queue struct {
	// turn is held while the evaluator or the merged batch is in use.
	turn      sync.Mutex
	evaluator *Evaluator
	states    []*State
	outputs   []Output

	mutex     sync.Mutex
	served    sync.Cond
	running   bool
	waiting   []*request
	spareList []*request
	requests  sync.Pool
}

type request struct {
	states  []*State
	outputs []Output
	err     error
	done    bool
}

// NewQueue takes over the back end, and closes it in Close.
func NewQueue(network *Network, backend tensor.Backend) *Queue {
	q := &Queue{evaluator: NewEvaluator(network, backend)}
	q.served.L = &q.mutex
	return q
}

// Evaluate is Evaluator.Evaluate. A malformed state fails only its own caller.
func (q *Queue) Evaluate(states []*State, outputs []Output) error {
	own, ok := q.requests.Get().(*request)
	if !ok {
		own = new(request)
	}
	defer q.requests.Put(own)
	*own = request{states: states, outputs: outputs}

	q.mutex.Lock()
	q.waiting = append(q.waiting, own)
	for q.running && !own.done {
		q.served.Wait()
	}
	lead := !own.done
	if lead {
		q.running = true
	}
	q.mutex.Unlock()
	if lead {
		q.lead()
	}
	return own.err
}

// lead serves every waiting request.
func (q *Queue) lead() {
	q.turn.Lock()
	defer q.turn.Unlock()

	q.mutex.Lock()
	batch := q.waiting
	q.waiting, q.spareList = q.spareList[:0], batch
	q.mutex.Unlock()

	q.serve(batch)

	q.mutex.Lock()
	for _, r := range batch {
		r.done = true
	}
	q.running = false
	q.mutex.Unlock()
	q.served.Broadcast()
}

func (q *Queue) serve(batch []*request) {
	q.states, q.outputs = q.states[:0], q.outputs[:0]
	for _, r := range batch {
		r.err = checkBatch(&q.evaluator.network.config, r.states, r.outputs)
		if r.err == nil {
			q.states = append(q.states, r.states...)
			q.outputs = append(q.outputs, r.outputs...)
		}
	}
	err := q.evaluator.Evaluate(q.states, q.outputs)
	rest := q.outputs
	for _, r := range batch {
		if r.err == nil {
			rest, r.err = rest[copy(r.outputs, rest):], err
		}
	}
}

// Gradient is Evaluator.Gradient, run between two batches.
func (q *Queue) Gradient(samples []Sample, gradient Gradient) (Loss, error) {
	q.turn.Lock()
	defer q.turn.Unlock()
	return q.evaluator.Gradient(samples, gradient)
}

// SetNetwork switches to another network from the next batch on.
func (q *Queue) SetNetwork(network *Network) {
	q.turn.Lock()
	defer q.turn.Unlock()
	q.evaluator.SetNetwork(network)
}

// Close frees the back end, once no caller is left.
func (q *Queue) Close() error {
	q.turn.Lock()
	defer q.turn.Unlock()
	return q.evaluator.Close()
}
