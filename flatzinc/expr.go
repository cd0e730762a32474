package flatzinc

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// Float returns the number in a Float expression.
func (e Expr) Float() float64 { return math.Float64frombits(uint64(e.Value)) }

// Array returns the elements of an Array expression.
func (m *Model) Array(e Expr) []Expr { return m.arrays[e.Value] }

// Set returns the values of a Set expression.
func (m *Model) Set(e Expr) IntSet { return m.sets[e.Value] }

// Text returns the text of a String expression.
func (m *Model) Text(e Expr) string { return m.texts[e.Value] }

// Call returns the name and arguments of an Annotation expression.
func (m *Model) Call(e Expr) Call { return m.calls[e.Value] }

// NewFloat returns a Float expression.
func NewFloat(f float64) Expr { return Expr{int64(math.Float64bits(f)), Float} }

// NewVariable adds a variable to a model under construction. The ranges of its domain may come
// in any order, and a Boolean needs none.
func (m *Model) NewVariable(v Variable) Expr {
	if v.Bool && v.Domain == nil {
		v.Domain = model.Binary
	}
	v.Domain = model.Union(slices.Clone(v.Domain))
	return intern(&m.Variables, v, Var)
}

// NewArray returns an Array expression that keeps items.
func (m *Model) NewArray(items []Expr) Expr { return intern(&m.arrays, items, Array) }

// NewSet returns a Set expression that keeps set.
func (m *Model) NewSet(set IntSet) Expr { return intern(&m.sets, set, Set) }

// NewText returns a String expression.
func (m *Model) NewText(text string) Expr { return intern(&m.texts, text, String) }

// NewCall returns an Annotation expression.
func (m *Model) NewCall(name string, args ...Expr) Expr {
	return intern(&m.calls, Call{name, args}, Annotation)
}

func intern[T Variable | []Expr | IntSet | string | Call](pool *[]T, item T, kind Kind) Expr {
	*pool = append(*pool, item)
	return Expr{int64(len(*pool) - 1), kind}
}
