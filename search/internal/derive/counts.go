package derive

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// joinCounts turns each run of exact counts on one array into a cardinality, which keeps its totals change by change.
func (r *restatement) joinCounts() {
	// recent is short, as models state the counts of a few arrays by turns.
	const mostRecent = 4
	var recent []*model.Cardinality
	for i := range r.Constraints {
		count, is := r.Constraints[i].Relation.(*model.Count)
		if !is || !r.Constraints[i].IsPlain() || count.MayBeFewer || count.MayBeMore {
			continue
		}
		r.Constraints[i].Relation = nil
		at := slices.IndexFunc(recent, func(c *model.Cardinality) bool {
			return slices.Equal(c.Items, count.Items) && !slices.Contains(c.Values, count.Value)
		})
		if at < 0 {
			recent = append(recent[max(len(recent)+1-mostRecent, 0):], &model.Cardinality{Items: count.Items})
			at = len(recent) - 1
			r.add(recent[at], model.One)
		}
		recent[at].Values = append(recent[at].Values, count.Value)
		recent[at].Counts = append(recent[at].Counts, count.Total)
	}
}
