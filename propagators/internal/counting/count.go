package counting

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var countRule = post.Rule[*model.Count]{Post: postCount, NoRows: post.PostedAsRows, Violation: countViolation}

func postCount(c *post.Call, r *model.Count) {
	lits := takers(c.Store, c.Ints(r.Items), []int64{r.Value})[0]
	excess := append(linear.Count(lits...), linear.Term{Coef: -1, X: c.Int(r.Total)})
	switch {
	case !r.MayBeFewer && !r.MayBeMore:
		c.Linear.Equal(excess, 0, kernel.True)
	case !r.MayBeFewer:
		c.Linear.AtLeast(excess, 0, kernel.True)
	case !r.MayBeMore:
		c.Linear.AtMost(excess, 0, kernel.True)
	}
}

func countViolation(m *post.Meter, r *model.Count) int64 {
	var count int64
	for _, value := range m.Values(r.Items) {
		count += arith.Bit(value == r.Value)
	}
	total := m.Of(r.Total)
	if count < total && r.MayBeFewer || count > total && r.MayBeMore {
		return 0
	}
	return post.Gap(count, total)
}

// postExactly posts that count of the literals are true.
func postExactly(b *post.Binder, lits []kernel.Lit, count kernel.Int) {
	b.Within(count, 0, int64(len(lits)))
	b.Linear.Equal(append(linear.Count(lits...), linear.Term{Coef: -1, X: count}), 0, kernel.True)
}
