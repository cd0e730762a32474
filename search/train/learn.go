package train

import (
	"errors"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/device"
)

// experience is a sample whose Q, if there is a next state, still lacks the discounted best Q of that.
type experience struct {
	policy.Sample
	next *policy.State
}

// maxMemoryFloats bounds the replay memory of a large model, at 512 MB.
const maxMemoryFloats = 1 << 27

// memory holds the latest experience.
type memory struct {
	items  []experience
	floats int
}

func (x *experience) floats() int { return len(x.State.Features) + len(x.State.PairFeatures) }

func (m *memory) add(fresh []experience, capacity int) {
	for _, x := range fresh {
		m.items, m.floats = append(m.items, x), m.floats+x.floats()
	}
	old := 0
	for ; len(m.items)-old > capacity || m.floats > maxMemoryFloats && old < len(m.items)-1; old++ {
		m.floats -= m.items[old].floats()
	}
	m.items = slices.Delete(m.items, 0, old)
}

// shard computes the gradient of its part of a batch.
type shard struct {
	evaluator *policy.Evaluator
	gradient  policy.Gradient
	samples   []policy.Sample
	next      []*policy.State
	owners    []int // the sample of each next state
	outputs   []policy.Output
}

// optimiser spreads batches over the cores, or gives them whole to a GPU.
type optimiser struct {
	adam   *policy.Adam
	device *device.Device
	shards []*shard
}

func newOptimiser(adam *policy.Adam, d *device.Device, shards int) *optimiser {
	o := &optimiser{adam: adam, device: d}
	if d.OnGPU() {
		shards = 1
	}
	for range shards {
		network := adam.Network()
		o.shards = append(o.shards, &shard{evaluator: policy.NewEvaluator(network, d.NewBackend()), gradient: network.NewGradient()})
	}
	return o
}

func (o *optimiser) close() (err error) {
	for _, s := range o.shards {
		err = errors.Join(err, s.evaluator.Close())
	}
	return errors.Join(err, o.device.Close())
}

// step draws a batch and descends its gradient. target values the next states.
func (o *optimiser) step(m *memory, size int, target *policy.Network, random *rand.Rand) error {
	for _, s := range o.shards {
		s.samples = s.samples[:0]
		s.next = s.next[:0]
		s.owners = s.owners[:0]
	}
	for i := range size {
		s, x := o.shards[i%len(o.shards)], m.items[random.IntN(len(m.items))]
		if x.next != nil {
			s.next = append(s.next, x.next)
			s.owners = append(s.owners, len(s.samples))
		}
		s.samples = append(s.samples, x.Sample)
	}
	var group errgroup.Group
	for _, s := range o.shards {
		group.Go(func() error { return s.differentiate(o.adam.Network(), target) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	sum := o.adam.Network().NewGradient()
	for _, s := range o.shards {
		share := float32(len(s.samples)) / float32(size)
		for i, derivative := range s.gradient {
			sum[i] += share * derivative
		}
	}
	return o.adam.Step(sum)
}

func (s *shard) differentiate(network, target *policy.Network) error {
	if len(s.next) > 0 {
		s.outputs = slices.Grow(s.outputs[:0], len(s.next))[:len(s.next)]
		s.evaluator.SetNetwork(target)
		if err := s.evaluator.Evaluate(s.next, s.outputs); err != nil {
			return err
		}
		for i, owner := range s.owners {
			// No return is above 1, and an estimate that is would feed on itself.
			s.samples[owner].Q += discount * min(slices.Max(s.outputs[i].Scores), 1)
		}
	}
	s.evaluator.SetNetwork(network)
	_, err := s.evaluator.Gradient(s.samples, s.gradient)
	return err
}
