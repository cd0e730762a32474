// Package post is what a constraint needs in order to enter a store: its arguments as
// kernel views, the linear system, and a few common encodings.
package post

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
)

// Constraint is one row of the table from FlatZinc name to posting function.
type Constraint struct {
	// Predicate is the plain definition, for the checker and the tests. A FlatZinc builtin
	// gives only its Name, since the flatzinc package defines it.
	flatzinc.Predicate
	// Post adds the constraint to the store, at the root.
	Post func(*Call)
	// Define, if set, is tried before anything is posted. It reports whether it has dealt
	// with the constraint by making its result a literal of another variable.
	Define func(*Call) bool
}

// Call is one use of a constraint. Its arguments have passed the predicate's Params and Shape.
// A slice that a method returns is the caller's to keep and change.
type Call struct {
	*Binder
	*flatzinc.Constraint
}

// Int returns integer or Boolean argument i.
func (c *Call) Int(i int) kernel.Int { return c.IntOf(c.Args[i]) }

// Lit returns Boolean argument i.
func (c *Call) Lit(i int) kernel.Lit { return c.LitOf(c.Args[i]) }

// Const returns constant argument i.
func (c *Call) Const(i int) int64 { return c.Args[i].Value }

// Set returns set argument i, which is shared and must not be changed.
func (c *Call) Set(i int) flatzinc.IntSet { return c.Model.Set(c.Args[i]) }

// Ints returns integer or Boolean array argument i.
func (c *Call) Ints(i int) []kernel.Int { return mapItems(c, i, c.IntOf) }

// Lits returns Boolean array argument i.
func (c *Call) Lits(i int) []kernel.Lit { return mapItems(c, i, c.LitOf) }

// Consts returns constant array argument i.
func (c *Call) Consts(i int) []int64 {
	return mapItems(c, i, func(e flatzinc.Expr) int64 { return e.Value })
}

func mapItems[T kernel.Int | kernel.Lit | int64](c *Call, i int, convert func(flatzinc.Expr) T) []T {
	items := c.Model.Array(c.Args[i])
	converted := make([]T, len(items))
	for k, e := range items {
		converted[k] = convert(e)
	}
	return converted
}
