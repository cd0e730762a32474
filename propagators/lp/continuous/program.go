// Package continuous is the linear program of a model with continuous variables, as a propagator.
// Its solution gives the floats their values. It prunes only by sums of rows whose rounding
// errors are bounded (Neumaier and Shcherbina, Safe bounds in linear and mixed-integer linear programming).
package continuous

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const none = -1

type entry = simplex.Entry

// row keeps a sum within a range, as long as its premises hold.
type row struct {
	entries  []entry
	within   interval.Interval
	premises []kernel.Atom
	largest  float64 // of the coefficients
	// age counts the looks at a cut since it last bound.
	age int32
	// slot tells the rows of a node apart, so that each can take over from its like.
	slot      int32
	rootState simplex.State
}

func newRow(entries []entry, within interval.Interval) row {
	r := row{entries: entries, within: within}
	for _, e := range entries {
		r.largest = max(r.largest, math.Abs(e.Value))
	}
	return r
}

// Program is the LP of one store. Its first columns are those of the model.Reals.
type Program struct {
	// Idle suspends the propagator.
	Idle bool
	// Prunings counts the conflicts that it has found.
	Prunings int64
	// Whole says that each constraint of the model is a plain row.
	Whole bool

	store   *kernel.Store
	system  *model.Reals
	columns []column
	// rows are the model's, then cuts, and from lasting on the envelopes of the present node.
	rows               []row
	modelRows, lasting int
	// entries counts those of the model's rows.
	entries int
	margin  int32
	// integerEntries has those of each integer column, by row, once they are asked for.
	integerEntries [][]entry

	// The cost is sense times a column. Weight times its definition, if it has one, cancels it.
	cost, definition int32
	sense, weight    float64

	lp *simplex.Problem
	// reach stands in for the bounds that columns lack.
	reach float64
	// solved says that the simplex method holds an optimum for the given bounds.
	solved bool
	// fresh says that the first propagation is not over, and has not tried crash.
	fresh bool
	// marked says that the columns and rows have a rootState.
	marked bool
	// tight lowers the margin, widened marks a new reach, and endless a cost that seems to have no bound.
	tight, widened, endless bool
	// zoom multiplies all bounds in the simplex method, whose tolerance is fixed.
	zoom float64
	// sharpens asks for a solve under zoom, and sharp says that the last was tried so.
	sharpens, sharp bool
	// bound is proved for the cost at the root, and floor at the last node.
	bound, floor float64
	watcher      kernel.Watcher

	// shapes has, by function, its curve or nil, and curves those that have a side at the root.
	shapes []*curve
	curves []curve
	// envelopeStates keeps, by row.slot, the basis from the rows of one node to those of the next.
	envelopeStates []simplex.State
	// supports are the lines that wait to become rows.
	supports []row

	proof
	cutter
}
