// Package train teaches the network by searching the user's instances. See docs/training.md.
package train

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// checkpointEvery is the most time between two checkpoints, rounds allowing.
	checkpointEvery = 30 * time.Second
	maxGradientNorm = 5
	// astray is how much worse than the best a network may score, and still be the one that searches.
	astray = 1.25
)

// Job says what to learn from, how, and for how long.
type Job struct {
	// Neither list may be empty.
	Training, Validation []search.Instance
	Algorithm            Algorithm
	Settings             Settings
	// Training ends after Time or after Rounds, whichever is positive and comes first.
	Time   time.Duration
	Rounds int
	// Started, if set, is from when Time counts, so that it can include reading the instances.
	Started time.Time
	// Race ends the training with one against no network, within Time. Notes has the result.
	Race bool
	// NodeLimit ends each search. Zero picks a limit by the size of the instance, or under Imitation by the time.
	NodeLimit int64
	Workers   int
	Seed      uint64
	// Device is where gradients are computed. Its Work is filled in.
	Device device.Options
	// Remote, if set, has other processes carry out the orders, and returns what Order.Serve gave for each.
	Remote func(ctx context.Context, network *policy.Network, orders []Order) ([][]byte, error)
	// Resume, if set, is the checkpoint to go on from.
	Resume *policy.Checkpoint
	// Save, if set, receives a checkpoint after each validation and at the end.
	Save func(policy.Checkpoint) error
	// Report, if set, is called at the start, after each round and before the race.
	Report func(Progress)
}

type trainer struct {
	Job
	notes     Notes
	started   time.Time
	before    Notes // as this run began
	random    *rand.Rand
	memory    memory
	adam      *policy.Adam
	optimiser *optimiser // made once the size of the graphs is known

	untrained *policy.Network // the network that this run began with, unless that was trained
	best      *policy.Network
	bestPoint int
	bestCosts []int64

	tuner   *tuner // nil if free search stays untuned
	pickers pickers
	// worked adds up the contests, and taught is its ticks at the last steps of the optimiser.
	worked    search.Effort
	taught    int64
	doublings map[string]int // of the length of the searches of an instance
	// solutions has a recent one for each of a few instances, by name.
	solutions map[string]flatzinc.Assignment

	// validating is how long the last validation took, and stopping how long the last round ran over its time.
	validating, stopping time.Duration
	heats                []float64 // see runPairs
	racing               bool
}

// Run trains until the job's limit or the end of ctx, and returns the last checkpoint,
// whose Network is the one that did best on the held-back instances.
func Run(ctx context.Context, job Job) (policy.Checkpoint, error) {
	t, err := newTrainer(job)
	if err != nil {
		return policy.Checkpoint{}, err
	}
	err = t.train(ctx)
	if err == nil && t.Race && ctx.Err() == nil && !t.isUntrained() {
		err = t.race(ctx)
	}
	if t.optimiser != nil {
		err = errors.Join(err, t.optimiser.close())
	}
	if err != nil {
		return policy.Checkpoint{}, err
	}
	return t.save()
}

// Skip is Run without any training, for instances that have nothing to teach.
func Skip(job Job) (policy.Checkpoint, error) {
	t, err := newTrainer(job)
	if err != nil {
		return policy.Checkpoint{}, err
	}
	return t.save()
}

func newTrainer(job Job) (*trainer, error) {
	switch {
	case len(job.Training) == 0 || len(job.Validation) == 0:
		return nil, errors.New("training needs an instance")
	case job.Time <= 0 && job.Rounds <= 0:
		return nil, errors.New("training needs a positive time or number of rounds")
	case !slices.Contains([]Algorithm{Auto, Imitation, MCTS, DQN}, job.Algorithm):
		return nil, fmt.Errorf("unknown algorithm %q", job.Algorithm)
	}
	t := &trainer{Job: job, started: time.Now(), bestPoint: -1, doublings: map[string]int{},
		solutions: map[string]flatzinc.Assignment{},
		bestCosts: slices.Repeat([]int64{engine.NoCost}, len(job.Validation))}
	t.Workers = max(t.Workers, 1)
	if !job.Started.IsZero() {
		t.started = job.Started
	}
	var err error
	if job.Resume == nil {
		t.best, err = policy.NewNetwork(job.Settings.Network, job.Seed)
	} else {
		t.best = job.Resume.Network
		t.adam = job.Resume.Adam
		t.notes = ReadNotes(*job.Resume)
	}
	if err != nil {
		return nil, err
	}
	if job.Resume == nil || t.notes.Untrained {
		t.untrained = t.best
	}
	switch earlier := t.notes.Algorithm; {
	case t.Algorithm == Auto && slices.Contains([]Algorithm{Imitation, MCTS, DQN}, earlier):
		t.Algorithm = earlier
	case t.Algorithm != Auto && earlier != "" && (earlier == DQN) != (t.Algorithm == DQN):
		return nil, fmt.Errorf("the weights were trained by %s, and cannot go on by %s", earlier, t.Algorithm)
	}
	if t.adam == nil {
		t.adam = policy.NewAdam(t.best, job.Settings.LearningRate)
	}
	t.adam.MaxNorm = maxGradientNorm
	t.before = t.notes
	t.notes.Race = nil
	t.random = rand.New(rand.NewPCG(job.Seed, uint64(t.notes.Rounds)))
	return t, nil
}

func (t *trainer) seconds() float64 { return t.before.Seconds + time.Since(t.started).Seconds() }

func (t *trainer) train(ctx context.Context) error {
	playing, cancel := t.whileLearning(ctx)
	defer cancel()
	if err := t.settleAlgorithm(playing); err != nil {
		return err
	}
	network := t.best
	nextRound := 0
	nextTime := time.Now()
	for ctx.Err() == nil {
		done, over := t.notes.Rounds-t.before.Rounds, t.share() == 1
		// Checkpoints grow apart as learning slows down, which keeps their share of the time small.
		// Without a time limit, the clock must not decide which networks are compared.
		late := time.Now().After(nextTime)
		due := over || done >= nextRound || late && t.Time > 0
		if t.Algorithm == Imitation {
			t.best, due = network, done == 0 // its searches are too long to repeat, and the race judges it
		} else if due {
			if err := t.validate(ctx, network); err != nil {
				return err
			}
			nextRound = done + max(2, done/4)
		}
		if t.Algorithm == Imitation && done > 0 && done%heatEvery == 0 && !over {
			if err := t.heat(playing); err != nil {
				return err
			}
		}
		if due || late {
			if _, err := t.save(); err != nil {
				return err
			}
			nextTime = time.Now().Add(checkpointEvery)
		}
		t.report()
		if over {
			break
		}
		if err := t.round(playing); err != nil {
			return err
		}
		if deadline, timed := playing.Deadline(); timed {
			t.stopping = max(time.Since(deadline), 0)
		}
		network = t.adam.Network()
	}
	return nil
}

func (t *trainer) settleAlgorithm(ctx context.Context) (err error) {
	if t.Algorithm == Auto {
		err = t.chooseAlgorithm(ctx)
	}
	t.notes.Algorithm = t.Algorithm
	if err != nil {
		return err
	}
	if t.Algorithm == Imitation {
		t.Settings.Batch = imitationBatch
	}
	return t.startTuning()
}

// playEpisodes is the searches of one round of MCTS or DQN.
func (t *trainer) playEpisodes(ctx context.Context, network *policy.Network, share float64) ([]experience, error) {
	// A network that has gone astray would only teach itself more of the same.
	actor := network
	if curve := t.notes.Curve; t.Algorithm == MCTS && t.bestPoint >= 0 && curve[len(curve)-1].Score > astray*curve[t.bestPoint].Score {
		actor = t.best
	}
	instances := make([]search.Instance, t.Settings.Episodes)
	orders := make([]Order, t.Settings.Episodes)
	for i := range orders {
		instances[i] = t.Training[t.random.IntN(len(t.Training))]
		orders[i] = t.order(instances[i])
		orders[i].Seed, orders[i].Progress = t.random.Uint64(), share
	}
	harvests, err := t.carryOut(ctx, actor, instances, orders)
	var experiences []experience
	for _, h := range harvests {
		experiences = append(experiences, h.experiences...)
	}
	return experiences, err
}

func (t *trainer) round(ctx context.Context) error {
	settings := t.Settings
	network := t.adam.Network()
	share := t.share()
	play := t.playEpisodes
	if t.Algorithm == Imitation {
		play = t.runContests
	}
	experiences, err := play(ctx, network, share)
	if err != nil {
		return err
	}
	t.memory.add(experiences, settings.Memory)
	t.notes.Rounds++
	if len(t.memory.items) == 0 {
		return nil
	}
	if err := t.openOptimiser(); err != nil {
		return err
	}
	if t.Algorithm == Imitation {
		settings.Steps = t.imitationSteps()
	}
	t.adam.LearningRate = settings.LearningRate + share*(settings.FinalRate-settings.LearningRate)
	for i := 0; i < settings.Steps && ctx.Err() == nil; i++ {
		// A step that would ruin the network is refused, and the next batch may do better.
		if err := t.optimiser.step(&t.memory, settings.Batch, network, t.random); err != nil && !errors.Is(err, policy.ErrNotFinite) {
			return err
		}
	}
	return nil
}

func (t *trainer) openOptimiser() error {
	if t.optimiser != nil {
		return nil
	}
	t.Device.Work = device.Work{BatchEdges: t.Settings.Batch * t.memory.items[0].State.Graph.Edges(), Duration: t.Time}
	d, err := device.Choose(t.Device)
	if err == nil {
		t.optimiser = newOptimiser(t.adam, d, min(t.Workers, t.Settings.Batch))
	}
	return err
}

// nodeLimit leaves room for several descents through all the variables.
func (t *trainer) nodeLimit(instance search.Instance) int64 {
	if t.NodeLimit > 0 {
		return t.NodeLimit
	}
	return 1000 + 4*int64(len(instance.Model.Variables))
}

func (t *trainer) each(count int, work func(i int) error) error {
	var group errgroup.Group
	group.SetLimit(t.Workers)
	for i := range count {
		group.Go(func() error { return work(i) })
	}
	return group.Wait()
}

func (t *trainer) save() (policy.Checkpoint, error) {
	t.notes.Seconds = t.seconds()
	t.notes.Untrained = t.isUntrained()
	if t.optimiser != nil {
		t.notes.Device = t.optimiser.device.Name()
	}
	notes, err := json.Marshal(t.notes)
	if err != nil {
		return policy.Checkpoint{}, err
	}
	tuning, err := t.tuningText()
	if err != nil {
		return policy.Checkpoint{}, err
	}
	checkpoint := policy.Checkpoint{Network: t.best, Adam: t.adam, Trainer: string(notes), Tuning: tuning}
	if t.Save == nil {
		return checkpoint, nil
	}
	return checkpoint, t.Save(checkpoint)
}

// isUntrained holds until the optimiser has made a step, and after that while no later network has proved better.
func (t *trainer) isUntrained() bool {
	return t.untrained != nil && (t.adam.Steps() == 0 || t.best == t.untrained)
}

// tuningText leaves a resumed tuning as it was until this run has had a lesson or a race.
func (t *trainer) tuningText() (string, error) {
	if t.Resume != nil && t.optimiser == nil && t.notes.Race == nil {
		return t.Resume.Tuning, nil
	}
	tuning := t.tuning()
	if tuning == nil {
		return "", nil
	}
	text, err := json.Marshal(tuning)
	return string(text), err
}
