package picking

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// blame passes what each term of the cost lies above its best down the definitions, to the
// variables that decide it. A violated soft constraint is such a term.
type blame struct {
	terms []model.Term
	best  []int64 // by term
	// definitions has each before those of its inputs.
	definitions []definition
	lows        []int64 // by variable
	shares      []share // by variable
}

type definition struct {
	result model.Var
	inputs []model.Var
}

// share is a variable's part in the cost. A definition splits even among all its inputs, and
// active among those above their least value, which in a count or a disjunction are the ones that matter.
// dearest is the greatest term that has reached it by the latter way.
type share struct{ even, active, dearest float32 }

// newBlame follows no definition of the given variables.
func newBlame(m *structure.Structure, isItem func(model.Var) bool) *blame {
	b := &blame{terms: m.CostSum().Terms, lows: make([]int64, len(m.Variables)), shares: make([]share, len(m.Variables))}
	for v := range model.Var(len(b.lows)) {
		b.lows[v] = m.RangeOf(v.Int()).Min
	}
	type visit struct {
		definition
		done int
	}
	var path []visit
	seen, definers := make([]bool, len(m.Variables)), m.Definitions()
	enter := func(v model.Var) {
		if !seen[v] && !isItem(v) && definers[v] != structure.None {
			inputs := m.Constraints[definers[v]].AppendVars(nil)
			inputs = slices.DeleteFunc(inputs, func(u model.Var) bool { return u == v || u == model.One })
			path = append(path, visit{definition: definition{v, inputs}})
		}
		seen[v] = true
	}
	for _, t := range b.terms {
		reach := m.RangeOf(t.Var.Int())
		if t.Coef < 0 {
			reach.Min = reach.Max
		}
		b.best = append(b.best, reach.Min)
		for enter(t.Var); len(path) > 0; {
			if last := &path[len(path)-1]; last.done < len(last.inputs) {
				last.done++
				enter(last.inputs[last.done-1])
			} else {
				b.definitions = append(b.definitions, last.definition)
				path = path[:len(path)-1]
			}
		}
	}
	slices.Reverse(b.definitions)
	return b
}

// assign returns its ticks.
func (b *blame) assign(values model.Assignment) int64 {
	clear(b.shares)
	for i, t := range b.terms {
		excess := float32(float64(t.Coef) * (float64(values[t.Var]) - float64(b.best[i])))
		b.shares[t.Var] = share{excess, excess, excess}
	}
	work := len(b.shares)/8 + len(b.terms) + len(b.definitions)
	for _, d := range b.definitions {
		own := b.shares[d.result]
		if own.even == 0 {
			continue
		}
		actives := 0
		for _, v := range d.inputs {
			if values[v] > b.lows[v] {
				actives++
			}
		}
		even := own.even / float32(len(d.inputs))
		for _, v := range d.inputs {
			part := &b.shares[v]
			part.even += even
			if actives == 0 {
				part.active += own.active / float32(len(d.inputs))
			} else if values[v] > b.lows[v] {
				part.active += own.active / float32(actives)
				part.dearest = max(part.dearest, own.dearest)
			}
		}
		work += 2 * len(d.inputs)
	}
	return int64(work / 4)
}
