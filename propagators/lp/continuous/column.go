package continuous

import (
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
	"github.com/seapearl/seapearl-go/propagators/reals"
)

// kind is where a column's bounds come from.
type kind uint8

const (
	integer kind = iota
	// A tracked float has the store's bounds.
	tracked
	// A loose float keeps those of the root. All that the store knows beyond them follows from the rows.
	loose
	// A waiver is the excess of a row, which is zero once the enforcer is true. Its view is the complement of that.
	waiver
	// The margin is that of all strict rows.
	margin
	// An alias is a multiple of an integer column, which stands in for it in every row.
	alias
)

type column struct {
	reals.Number
	kind kind
	// given is what the simplex method has for bounds.
	given interval.Interval
	// root is what a proof may assume without a premise, and now what it may with one, as of the last follow.
	root, now interval.Interval
	// least and greatest are the bounds of the view then.
	least, greatest int64
	rootState       simplex.State
}

// bounds returns what a proof may assume now.
func (c *column) bounds(s *kernel.Store) interval.Interval {
	switch {
	case c.kind == waiver && s.Max(c.View) == 0:
		return interval.Point(0)
	case c.kind == integer || c.kind == tracked:
		return c.Bounds(s)
	}
	return c.root
}

// rootBounds returns the present value for root.
func (c *column) rootBounds(s *kernel.Store) interval.Interval {
	switch c.kind {
	case waiver:
		return interval.NonNegative
	case alias, margin:
		return interval.Point(0)
	default:
		return c.RootBounds(s)
	}
}
