package train

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/seapearl/seapearl-go/search"
)

const (
	// fewInstances is the most that are varied, and among which the easy ones are looked for. More can spare some to chance.
	fewInstances = 8
	// easySearch is the length in ticks within which free search leaves imitation nothing to gain.
	easySearch = 1 << 23
)

// Demanding returns, of a few instances to imitate on, those that free search does not end at once. Else the
// only one that takes a search may be held back. Where that leaves none, and for other jobs, it returns all.
func (j Job) Demanding(ctx context.Context, instances []search.Instance) []search.Instance {
	if len(instances) == 1 || len(instances) > fewInstances || !j.mayImitate() {
		return instances
	}
	isEasy := make([]bool, len(instances))
	var group errgroup.Group
	group.SetLimit(max(j.Workers, 1))
	for i, instance := range instances {
		group.Go(func() error {
			order := Order{Settings: j.Settings, NodeLimit: j.NodeLimit, Ticks: easySearch, Plain: true}
			h, err := order.run(ctx, instance, nil)
			isEasy[i] = h.trial.Finished
			return err
		})
	}
	// Training meets an error again, and reports it.
	if group.Wait() != nil || !slices.Contains(isEasy, false) {
		return instances
	}
	var demanding []search.Instance
	for i, instance := range instances {
		if !isEasy[i] {
			demanding = append(demanding, instance)
		}
	}
	return demanding
}

func (j Job) mayImitate() bool {
	algorithm := j.Algorithm
	if algorithm == Auto && j.Resume != nil {
		algorithm = cmp.Or(ReadNotes(*j.Resume).Algorithm, Auto)
	}
	return algorithm == Imitation || algorithm == Auto && j.Settings.Hindsight
}
