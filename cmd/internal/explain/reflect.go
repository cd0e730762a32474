package explain

import (
	"context"
	"slices"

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
		}
	}
	setKept(open, true)
	if err := e.releaseParts(ctx, open); err != nil {
		return err
	}
	return e.search(ctx)
}

// releaseParts guards as many of some kept sites as leave the model refuted, given that all of them do not.
// It goes by halves, since each try compiles the model.
func (e *explainer) releaseParts(ctx context.Context, sites []*guard.Site) error {
	if len(sites) <= 1 {
		return nil
	}
	for half := range slices.Chunk(sites, (len(sites)+1)/2) {
		setKept(half, false)
		if err := e.search(ctx); err != nil {
			return err
		}
		if e.conflict.Status == search.Unsatisfiable {
			continue
		}
		setKept(half, true)
		if err := e.releaseParts(ctx, half); err != nil {
			return err
		}
	}
	return nil
}

func setKept(sites []*guard.Site, isKept bool) {
	for _, site := range sites {
		site.Kept = isKept
	}
}
