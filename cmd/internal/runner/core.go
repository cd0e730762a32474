package runner

import (
	"context"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// Narrowing a core may take coreFactor times as long as the refutation did, and leastCoreTime in any case.
const (
	coreFactor    = 10
	leastCoreTime = 5 * time.Second
)

// refuted returns the outcome for a model that has no solution under its assumptions. They are a core as they
// stand, so that is the answer to a stop that comes while it is narrowed.
func (r *run) refuted(ctx context.Context, input *flatzinc.Model) outcome {
	rest, all := input.Unassumed()
	whole := outcome{status: search.Unsatisfiable, core: input.AppendCore(nil, all)}
	r.proved.Store(&whole)
	assumptions := make([]model.Assumption, len(all))
	for i, e := range all {
		assumptions[i] = e
	}
	ctx, cancel := context.WithTimeout(ctx, max(leastCoreTime, coreFactor*time.Since(r.Started)))
	defer cancel()
	conflict, _ := search.FindConflict(ctx, rest, r.Options, assumptions, nil) // a failure leaves a larger core
	if conflict.Status != search.Unsatisfiable {
		return whole
	}
	var core []flatzinc.Expr
	for _, at := range conflict.Members {
		core = append(core, all[at])
	}
	return outcome{status: search.Unsatisfiable, core: input.AppendCore(nil, core)}
}
