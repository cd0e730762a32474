package local

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// defineLoads lets a packing compute those of its loads that are still free.
func (n *network) defineLoads(i int32) {
	p := &n.nodes[i]
	if p.isSum() || p.rule.Track == nil || !p.IsPlain() {
		return
	}
	packing := structure.PackingOf(n.model.Model, p.Relation)
	if packing == nil || !slices.ContainsFunc(packing.Items, func(x model.Int) bool { return !x.IsConstant() }) {
		return
	}
	occurrences := map[model.Var]int{}
	for _, in := range p.inputs {
		occurrences[in.v]++
	}
	for _, bin := range packing.Bins {
		if v := &n.vars[bin.Load.Var]; occurrences[bin.Load.Var] == 1 && v.definer == none && !v.undefinable {
			v.definer = i
			p.statesLoads = true
		}
	}
}

// restate gives the loads that a node defines the weights in their bins, as far as their domains go.
func (s *state) restate(i int32, set func(model.Var, int64)) {
	tracker := s.nodes[i].tracker.(post.LoadTracker)
	for v, value := tracker.NextStale(); v != model.One; v, value = tracker.NextStale() {
		if own := &s.vars[v]; own.definer == i {
			set(v, own.nearest(value))
		}
	}
}
