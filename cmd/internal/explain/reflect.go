package explain

import (
	"context"

	"github.com/seapearl/seapearl-go/cmd/internal/explain/guard"
	"github.com/seapearl/seapearl-go/search"
)

// Under a guard, a constraint narrows no domain. So a model that asks for ub(x) or the like may mean something
// else once it is rewritten, and only the model as it came can give the verdict.

// judgePlain reports whether the unchanged model is refuted.
func (e *explainer) judgePlain(ctx context.Context) (bool, error) {
	if err := e.flatten(ctx, e.plain); err != nil {
		return false, err
	}
	plain, err := e.readFlat(ctx)
	if err != nil {
		return false, err
	}
	verdict, err := search.FindConflict(ctx, plain, e.Options, nil, nil)
	e.conclude(verdict.Status)
	return verdict.Status == search.Unsatisfiable, err
}

// keepBounding is for a refuted model that has a solution under guards. It keeps a minimal set of sites as they are,
// such that it has none.
func (e *explainer) keepBounding(ctx context.Context) error {
	var open []*guard.Site
	for _, site := range e.source.Sites {
		if !site.Kept {
			open = append(open, site)
			site.Kept = true
		}
	}
	for _, site := range open {
		site.Kept = false
		if err := e.search(ctx); err != nil {
			return err
		}
		site.Kept = site.Kept || e.conflict.Status != search.Unsatisfiable
	}
	return e.search(ctx)
}
