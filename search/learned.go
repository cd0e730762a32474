package search

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/internal/advice"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/mcts"
)

// Learning configures the network. With the zero value, MCTS and LearnedValues run the built-in
// weights, and free search runs none.
type Learning struct {
	// Weights is a file, "builtin" or "none". Network, if set, is used instead, with Tuning if that is.
	Weights string
	Network *policy.Network
	Tuning  *Tuning
	// Tree, if set, replaces mcts.Default. Its Pace holds for LearnedValues too.
	Tree *mcts.Settings
	// Device is "auto", "cpu" or "cuda". LibraryFolder is searched first for NVIDIA's libraries.
	Device, LibraryFolder string
	// TimeLimit tells "auto" whether a GPU could repay its start-up. Zero means none.
	TimeLimit time.Duration
}

// gpuBatch is how many leaves a worker gathers for a GPU.
const gpuBatch = 16

// learner hands out one adviser to each worker of a run. A run that asks for none costs nothing.
type learner struct {
	Learning
	guides   bool // free search
	mutex    sync.Mutex
	advisers map[*engine.Worker]*advice.Adviser
	device   *device.Device
	queue    *policy.Queue // shared by the workers on a GPU
	lastUsed string
}

// newLearner reads a file at once, so that a bad one is an error whatever the search.
func newLearner(options Learning) (*learner, error) {
	l := &learner{Learning: options}
	if l.Tree == nil {
		l.Tree = new(mcts.Default())
	}
	if l.Weights != "" {
		if err := l.load(); err != nil {
			return nil, err
		}
	}
	l.guides = l.Network != nil
	if !l.guides {
		return l, nil
	}
	err := l.Network.Accepts(observe.Features)
	if err == nil && l.Tuning != nil {
		err = l.Tuning.validate()
	}
	return l, err
}

func (l *learner) load() error {
	if l.Network != nil {
		return nil
	}
	checkpoint, err := LoadWeights(cmp.Or(l.Weights, BuiltinWeights))
	l.Network = checkpoint.Network
	if err != nil || l.Weights == "" {
		return err
	}
	l.Tuning, err = ParseTuning(checkpoint.Tuning)
	if err != nil {
		return fmt.Errorf("%s: %w", l.Weights, err)
	}
	return nil
}

// adviser returns the worker's own, which the first call makes at the root.
func (s *Solver) adviser(w *engine.Worker) *advice.Adviser {
	l := s.learner
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if a := l.advisers[w]; a != nil {
		return a
	}
	err := l.load()
	a := advice.New(w, l.Network, l.Tree.Pace)
	if l.advisers == nil {
		l.advisers = map[*engine.Worker]*advice.Adviser{}
	}
	l.advisers[w] = a
	if l.device == nil && l.Network != nil {
		err = s.openDevice(a.Edges())
	}
	if err != nil {
		w.Board.Fail(err)
	}
	if l.queue != nil {
		a.Graphs = l.queue
	}
	return a
}

func (s *Solver) openDevice(edges int) (err error) {
	l := s.learner
	// Under a pace, passes are too rare to repay a GPU unless it is asked for.
	work := device.Work{Duration: l.TimeLimit}
	if l.Tree.Pace == 0 {
		work.BatchEdges = edges * s.threads()
	}
	l.device, err = device.Choose(device.Options{Device: l.Device, LibraryFolder: l.LibraryFolder, Work: work, Warn: s.warn})
	if err == nil && l.device.OnGPU() {
		l.queue = policy.NewQueue(l.Network, l.device.NewBackend())
	}
	return err
}

func (s *Solver) learnedChoice(w *engine.Worker) branch.ValueChoice { return s.adviser(w).Choose }

// endLearning releases the device once every worker has returned.
func (s *Solver) endLearning() {
	l := s.learner
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, a := range l.advisers {
		a.Release()
	}
	var err error
	if l.queue != nil {
		err = l.queue.Close()
	}
	if l.device != nil {
		l.lastUsed, err = l.device.Name(), errors.Join(err, l.device.Close())
	}
	l.advisers = nil
	l.device = nil
	l.queue = nil
	if err != nil {
		s.warn("closing the GPU: " + err.Error())
	}
}

// idle reports whether weights were given, and no search has asked for them.
func (l *learner) idle() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.guides && l.Weights != BuiltinWeights && l.advisers == nil
}

func (l *learner) deviceName() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.device != nil {
		return l.device.Name()
	}
	return l.lastUsed
}
