package post

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// Rows is a linear relaxation under construction. It leaves out a row whose numbers are too large.
type Rows interface {
	// AtMost adds sum(terms) <= bound.
	AtMost(bound int64, terms ...linear.Term)
	// Fits reports whether x is small enough for a row.
	Fits(x kernel.Int) bool
	// Image says that a literal is the sum of its cases, which becomes a row only if others use it.
	Image(is kernel.Lit, cases []kernel.Lit)
	// Tour asks for subtour cuts on successors, which count from first.
	Tour(next []kernel.Int, first int64)
	// Sequence asks for cuts on the starts of tasks that share a resource.
	Sequence(tasks []Work, capacity int64)
}

// Work is a task that takes at least so much of a resource for so long.
type Work struct {
	Start          kernel.Int
	Length, Demand int64
}
