package train

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Order asks for one search of one instance, here or in another process.
type Order struct {
	// Instance is the instance's name.
	Instance  string
	Algorithm Algorithm
	Settings  Settings
	NodeLimit int64
	// Validation asks for a measurement, in place of an episode with this Seed at this Progress.
	Validation bool
	Seed       uint64
	Progress   float64
	// Under Imitation, it is a free search of so many Ticks, with this Tuning, and with the network unless Plain.
	Ticks  int64
	Tuning *search.Tuning
	Plain  bool
	// Variation, if set, is searched in place of the instance.
	Variation *Variation
}

// harvest is what an order brings.
type harvest struct {
	experiences []experience
	contrasts   contrasts
	trial       search.Trial
	cut         bool // by the end of the context
}

func (t *trainer) order(instance search.Instance) Order {
	return Order{Instance: instance.Name, Algorithm: t.Algorithm, Settings: t.Settings, NodeLimit: t.nodeLimit(instance)}
}

// carryOut returns the harvest of each order. If ctx ends, they may be short or empty.
func (t *trainer) carryOut(ctx context.Context, network *policy.Network, instances []search.Instance, orders []Order) ([]harvest, error) {
	harvests := slices.Repeat([]harvest{{cut: true}}, len(orders))
	reap := func(i int) (harvest, error) { return orders[i].run(ctx, instances[i], network) }
	if t.Remote != nil {
		replies, err := t.Remote(ctx, network, orders)
		if ctx.Err() != nil {
			return harvests, nil
		} else if err != nil {
			return nil, err
		}
		reap = func(i int) (harvest, error) { return unpack(replies[i]) }
	}
	return harvests, t.each(len(orders), func(i int) (err error) {
		harvests[i], err = reap(i)
		if err != nil {
			return fmt.Errorf("%s: %w", orders[i].Instance, err)
		}
		return nil
	})
}

func (o Order) run(ctx context.Context, instance search.Instance, network *policy.Network) (h harvest, err error) {
	if o.Variation != nil {
		instance = o.Variation.of(instance)
	}
	e := episode{o.Settings, instance, network, o.Seed, o.NodeLimit, o.Progress}
	switch {
	case ctx.Err() != nil:
	case o.Plain:
		h.trial, _, err = e.freeSearch(ctx, nil, nil, o.Ticks)
	case o.Algorithm == Imitation:
		var course []*engine.Incumbent
		tuning := o.Tuning
		if !o.Validation {
			tuning = h.contrasts.loggedBy(tuning)
		}
		h.trial, course, err = e.freeSearch(ctx, network, tuning, o.Ticks)
		if err == nil && !o.Validation {
			h.experiences, err = e.imitate(ctx, course)
		}
	case o.Validation:
		options := o.Algorithm.Options(network, o.Settings.Tree)
		options.NodeLimit = o.NodeLimit
		h.trial, err = search.Measure(ctx, instance, options)
	case o.Algorithm == DQN:
		h.experiences, err = e.playDQN(ctx)
	default:
		h.experiences, err = e.playMCTS(ctx)
	}
	h.cut = ctx.Err() != nil
	return h, err
}

// Serve carries out an order from Job.Remote, and returns the reply. It fails if ctx ends.
func (o Order) Serve(ctx context.Context, instance search.Instance, network *policy.Network) ([]byte, error) {
	h, err := o.run(ctx, instance, network)
	if err != nil {
		return nil, err
	} else if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return h.pack()
}

// parcel is a harvest for gob, which would repeat a graph for each state that points to it.
type parcel struct {
	Trial     search.Trial
	Contrasts contrasts
	Graphs    []*policy.Graph
	Samples   []packedSample
}

type packedSample struct {
	Sample policy.Sample
	// Next is of the same graph as the sample's state.
	Next  *policy.State
	Graph int
}

func withoutGraph(state *policy.State) *policy.State {
	if state == nil {
		return nil
	}
	bare := *state
	bare.Graph = nil
	return &bare
}

func (h harvest) pack() ([]byte, error) {
	p := parcel{Trial: h.trial, Contrasts: h.contrasts}
	for _, x := range h.experiences {
		if len(p.Graphs) == 0 || p.Graphs[len(p.Graphs)-1] != x.State.Graph {
			p.Graphs = append(p.Graphs, x.State.Graph)
		}
		x.State = withoutGraph(x.State)
		p.Samples = append(p.Samples, packedSample{x.Sample, withoutGraph(x.next), len(p.Graphs) - 1})
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(p)
	return data.Bytes(), err
}

func unpack(data []byte) (harvest, error) {
	var p parcel
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p); err != nil {
		return harvest{}, err
	}
	h := harvest{trial: p.Trial, contrasts: p.Contrasts}
	for _, s := range p.Samples {
		s.Sample.State.Graph = p.Graphs[s.Graph]
		if s.Next != nil {
			s.Next.Graph = p.Graphs[s.Graph]
		}
		h.experiences = append(h.experiences, experience{s.Sample, s.Next})
	}
	return h, nil
}
