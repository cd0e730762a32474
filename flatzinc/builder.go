package flatzinc

import (
	"context"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/internal/slab"
	"github.com/seapearl/seapearl-go/model"
)

// builder assembles a Model for either reader. It keeps the first fault only, so a reader
// may run on with a zero value after one, and needs to look just once in each loop.
type builder struct {
	ctx   context.Context
	model *Model
	fault *Error

	variables   pile[Variable]
	constraints pile[Constraint]
	arrays      pile[[]Expr]
	symbols     symbols
	lists       listBuffers
	names       nameSlab
	ranges      slab.Slab[Range]

	sharedNames map[string]string
	lastName    string
	sharedSets  map[string]Expr
	lastSet     Expr
	setKey      []byte
	// floatRanges are the parts of the set that is being read, should it be one of floats.
	floatRanges []interval.Interval
}

// aliases are the library's names for the builtins to which it gives a body.
var aliases = map[string]string{"seapearl_clause": "bool_clause", "seapearl_bool_eq_reif": "bool_eq_reif"}

func newBuilder(ctx context.Context, file string) *builder {
	return &builder{
		ctx:         ctx,
		model:       &Model{File: file},
		sharedNames: maps.Clone(aliases),
		sharedSets:  map[string]Expr{},
	}
}

func (b *builder) failAt(line int32, cause string) {
	if b.fault == nil {
		b.fault = &Error{b.model.File, int(line), cause}
	}
}

func (b *builder) stopped() bool { return b.fault != nil || b.ctx.Err() != nil }

func (b *builder) finish() {
	if b.stopped() {
		return
	}
	b.model.Variables = b.variables.drain(b.stopped)
	b.model.Constraints = b.constraints.drain(b.stopped)
	b.model.arrays = b.arrays.drain(b.stopped)
}

func (b *builder) newArray(items []Expr) Expr { return Expr{int64(b.arrays.add(items)), Array} }

func (b *builder) array(e Expr) []Expr { return *b.arrays.at(e.Value) }

var tooDeep = fmt.Sprintf("nesting is deeper than the limit of %d", MaxNesting)

// openList starts a list one level deeper, to be ended through b.lists. After a fault it returns nil.
func (b *builder) openList(line int32) *openList {
	if b.lists.depth == MaxNesting {
		b.failAt(line, tooDeep)
		return nil
	}
	return b.lists.open()
}

// sharedName returns the one string for a predicate's or an annotation's name.
func (b *builder) sharedName(name []byte) string {
	if string(name) != b.lastName {
		shared, known := b.sharedNames[string(name)]
		if !known {
			shared = string(name)
			b.sharedNames[shared] = shared
		}
		b.lastName = shared
	}
	return b.lastName
}

// sharedSet returns the one expression for the union of ranges, which it may reorder.
func (b *builder) sharedSet(ranges []Range) Expr {
	set := model.Union(ranges)
	if b.lastSet.Kind == Set && slices.Equal(set, b.model.Set(b.lastSet)) {
		return b.lastSet
	}
	b.setKey = b.setKey[:0]
	for _, r := range set {
		b.setKey = binary.AppendVarint(binary.AppendVarint(b.setKey, r.Min), r.Max)
	}
	shared, known := b.sharedSets[string(b.setKey)]
	if !known {
		shared = b.model.NewSet(b.ranges.Keep(set))
		b.sharedSets[b.names.keep(b.setKey)] = shared
	}
	b.lastSet = shared
	return shared
}
