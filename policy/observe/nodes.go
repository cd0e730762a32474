package observe

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/policy"
)

// The columns of a node. Each kind of node has its own, and leaves the others zero.
const (
	isVariable = iota
	isCost
	variableSlope
	variableDegree
	variableFixed
	variableShareLeft
	variableLow
	variableHigh
	variableActivity

	isConstraint
	kindReified
	kindDifferent
	kindEqual
	kindOrder
	kindBoolean
	kindLookup
	kindOther
	constraintArity
	constraintOpen
	constraintSlack

	isValue
	valuePosition
	valueUsed
	valueShareOfUsers

	// Only a Survey fills these.
	variableSolution
	variableRegret
	variableStake
	variableRelaxed
	variableReducedCost
	constraintTight
	constraintDual

	nodeFeatures
)

// kindOf sorts constraints into a few kinds.
func kindOf(c *model.Constraint) int {
	switch r := c.Relation.(type) {
	case *model.Clause, *model.Conjunction, *model.Parity:
		if c.IsPlain() || c.Reified {
			return kindBoolean
		}
	case *model.Linear:
		if c.IsPlain() {
			return [...]int{model.AtMost: kindOrder, model.Equal: kindEqual, model.Unequal: kindDifferent}[r.Comparison]
		}
	case *model.AllDifferent, *model.Circuit, *model.Inverse:
		return kindDifferent
	case *model.Maximum, *model.ArgMax:
		return kindOrder
	case *model.Element, *model.Lookup, *model.Matrix, *model.Table, *model.Regular:
		return kindLookup
	}
	if c.IsPlain() {
		return kindOther
	}
	return kindReified
}

// typicalDegree is the number of neighbours that reads as one half.
const typicalDegree = 8

func (o *Observer) features(row int) *[nodeFeatures]float32 {
	return (*[nodeFeatures]float32)(o.state.Features[row*nodeFeatures:])
}

func (o *Observer) describeFixedParts(numbers []int64) {
	size := o.Graph().Size()
	for _, edge := range o.occurrences {
		o.features(int(edge.Variable))[variableDegree]++
	}
	for i := range o.variables {
		v, f := &o.variables[i], o.features(i)
		f[isVariable], f[isCost] = 1, flag(int32(i) == o.cost)
		f[variableSlope] = squash(2 * share(v.slope*v.root.width(), o.steepest))
		f[variableDegree] = squash(float64(f[variableDegree]) / typicalDegree)
	}
	for i, c := range o.constraints {
		f := o.features(size.ConstraintRow(int32(i)))
		f[isConstraint] = 1
		f[c.kind] = 1
		f[constraintArity] = squash(float64(c.arity) / typicalDegree)
	}
	sorted := slices.Sorted(slices.Values(numbers[otherValue+1:]))
	for i, number := range numbers {
		f := o.features(size.ValueRow(int32(i)))
		f[isValue] = 1
		if i != otherValue {
			rank, _ := slices.BinarySearch(sorted, number)
			f[valuePosition] = float32(rank+1) / float32(len(sorted))
		}
	}
}

// Refresh brings the nodes and edges up to date, in time linear in the graph. The state is the
// observer's own, and its candidates stay as they are.
func (o *Observer) Refresh() *policy.State {
	o.catchUp()
	for _, i := range o.staleList {
		o.describeVariable(i)
	}
	o.staleList = o.staleList[:0]
	for i := range o.variables {
		o.features(i)[variableActivity] = squash(o.store.Activity(o.variables[i].x.Var))
	}
	size := o.Graph().Size()
	for i, c := range o.constraints {
		f := o.features(size.ConstraintRow(int32(i)))
		f[constraintOpen] = 0
		if c.rows > 0 {
			r := &o.rows[c.row]
			f[constraintSlack] = float32(max(0, share(r.slack, r.rootSlack)))
		}
	}
	for _, edge := range o.occurrences {
		if o.variables[edge.Variable].now.size > 1 {
			o.features(size.ConstraintRow(edge.Constraint))[constraintOpen] += 1 / float32(o.constraints[edge.Constraint].arity)
		}
	}
	for i := otherValue + 1; i < len(o.users); i++ {
		f := o.features(size.ValueRow(int32(i)))
		f[valueUsed] = flag(o.users[i] > 0)
		f[valueShareOfUsers] = float32(o.users[i]) / float32(len(o.variables))
	}
	return o.state
}

func (o *Observer) describeVariable(i int32) {
	v, f := &o.variables[i], o.features(int(i))
	v.stale = false
	f[variableFixed] = flag(v.now.size == 1)
	f[variableShareLeft] = float32(v.now.size) / float32(v.root.size)
	f[variableLow] = v.root.position(v.now.lo)
	f[variableHigh] = v.root.position(v.now.hi)
	for k, value := range v.values {
		if o.store.Contains(v.x, value) {
			o.state.Alive.Add(v.firstEdge + k)
		} else {
			o.state.Alive.Remove(v.firstEdge + k)
		}
	}
}

func (b bounds) position(value int64) float32 {
	return float32(share(float64(value)-float64(b.lo), b.width()))
}
