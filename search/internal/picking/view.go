package picking

import (
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// Source is what a search is given: a network to pick by, a log to teach one, both or neither.
type Source struct {
	Network *Network
	Log     *Log
}

// IsEmpty reports whether the search has no use for a picker.
func (s Source) IsEmpty() bool { return !s.Network.IsUsable() && s.Log == nil }

const none = -1

// view describes some operands, its items, in the last solution that it has looked at.
type view struct {
	Source
	// Ticks is the work so far, for the caller to take.
	Ticks int64

	m      *structure.Structure
	random *rand.Rand
	items  []model.Int
	itemOf []int32 // by variable, or none
	blame  *blame

	values   []int64
	features []Features
}

func newView(m *structure.Structure, items []model.Int, source Source, random *rand.Rand) view {
	v := view{Source: source, m: m, random: random, items: items, itemOf: make([]int32, len(m.Variables))}
	v.values, v.features = make([]int64, len(items)), make([]Features, len(items))
	for i := range v.itemOf {
		v.itemOf[i] = none
	}
	uses, vars, total := make([]float64, len(m.Variables)), []model.Var(nil), 1.0
	for i := range m.Constraints {
		if c := &m.Constraints[i]; model.Size(c.Relation) <= longestRead {
			vars = c.AppendVars(vars[:0])
			for _, x := range vars {
				uses[x]++
			}
			v.Ticks += int64(2 + len(vars))
		}
	}
	for i, x := range items {
		if !x.IsConstant() {
			v.itemOf[x.Var] = int32(i)
			total += uses[x.Var]
		}
	}
	for i, x := range items {
		v.features[i][domainSize] = magnitude(float64(m.SizeOf(x))) / 2
		v.features[i][degree] = magnitude(uses[x.Var] * float64(len(items)) / total)
	}
	v.blame = newBlame(m, func(x model.Var) bool { return v.itemOf[x] != none })
	v.Ticks += int64(2*len(m.Variables) + 8*len(v.blame.definitions))
	return v
}

// longestRead is the most items of a constraint that counts towards a degree. Many may share a longer array.
const longestRead = 256

// lookTicks is what describing one item costs.
const lookTicks = 5

func (v *view) look(values model.Assignment) {
	v.Ticks += v.blame.assign(values) + int64(lookTicks*len(v.items))
	var total float64
	for i, x := range v.items {
		v.values[i] = values.Of(x)
		total += float64(v.blame.shares[x.Var].even)
	}
	var dearest float32
	for _, t := range v.blame.terms {
		dearest = max(dearest, v.blame.shares[t.Var].dearest)
	}
	scale := float64(len(v.items)) / (total + 1)
	for i, x := range v.items {
		f, own, reach := &v.features[i], v.blame.shares[x.Var], v.m.RangeOf(x)
		f[valueShare] = float32((float64(v.values[i]) - float64(reach.Min)) / (float64(reach.Max) - float64(reach.Min) + 1))
		f[isLeast] = flag(v.values[i] == reach.Min)
		f[likeNeighbours] = (flag(i > 0 && v.values[i-1] == v.values[i]) + flag(i+1 < len(v.items) && v.values[i+1] == v.values[i])) / 2
		f[evenBlame] = magnitude(float64(own.even) * scale)
		f[activeBlame] = magnitude(float64(own.active) * scale)
		f[dearestTerm] = magnitude(float64(len(Features{})) * float64(own.dearest) / float64(dearest+1))
	}
}

func operands(vars []model.Var) []model.Int {
	items := make([]model.Int, len(vars))
	for i, v := range vars {
		items[i] = v.Int()
	}
	return items
}
