package symmetry

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/automorphism"
)

// longestLex bounds the pairs that are compared for one symmetry. Later ones are seldom reached.
const longestLex = 128

// breaking returns a constraint for each generator that it can, each the start of the comparison of a solution with its image.
func (e *encoder) breaking(generators []automorphism.Permutation) (added []model.Relation) {
	ordered := make([]model.Int, len(e.Variables))
	for _, x := range e.order {
		ordered[x.Var] = x
	}
	var exchanges []*model.ValueChain
	for _, p := range generators {
		if exchange := e.valueExchange(p); exchange != nil {
			exchanges = append(exchanges, exchange)
		} else if lex := e.lex(p, ordered); lex != nil {
			added = append(added, lex)
		}
	}
	return append(added, chains(exchanges)...)
}

// renamedClasses returns those in which a symmetry changes the number of a value.
func (e *encoder) renamedClasses(p automorphism.Permutation) map[model.Var]bool {
	renamed := map[model.Var]bool{}
	for _, m := range p {
		if from, is := e.meanings[m.From]; is && from.number != e.meanings[m.To].number {
			renamed[from.class] = true
		}
	}
	return renamed
}

// lex compares variables with their images, up to the first whose values are renamed or that follows from the others.
func (e *encoder) lex(p automorphism.Permutation, ordered []model.Int) *model.Lexicographic {
	end, renamed := int32(len(e.operands)), e.renamedClasses(p)
	last := e.decisions
	if len(renamed) > 0 {
		if at := slices.IndexFunc(e.order[:last], func(x model.Int) bool { return renamed[e.root(x.Var)] }); at >= 0 {
			last = at
		}
	}
	if last < len(e.order) {
		end = e.vertices[e.order[last].Var]
	}
	lex := &model.Lexicographic{}
	for _, m := range p {
		if m.From >= end || len(lex.Xs) == longestLex {
			break
		}
		// A variable that is exchanged with an earlier one equals it if the comparison comes this far.
		if own := e.operands[m.From]; own.Scale > 0 && (m.To > m.From || p.Of(m.To) != m.From) {
			lex.Xs = append(lex.Xs, ordered[own.Var])
			lex.Ys = append(lex.Ys, ordered[own.Var].Through(e.operands[m.To]))
		}
	}
	if len(lex.Xs) == 0 {
		return nil
	}
	return lex
}

// valueExchange returns that the lower of two values is used first, if exchanging them in some classes is all
// that a symmetry does to the variables whose values are names.
func (e *encoder) valueExchange(p automorphism.Permutation) *model.ValueChain {
	if int(p[0].From) < e.names {
		return nil
	}
	var pair []int64
	classes := map[model.Var]bool{}
	for _, m := range p {
		from, isValue := e.meanings[m.From]
		if !isValue || !e.hasNames[from.class] {
			continue
		}
		to := e.meanings[m.To]
		own := []int64{min(from.number, to.number), max(from.number, to.number)}
		if pair != nil && !slices.Equal(pair, own) {
			return nil
		}
		pair = own
		classes[from.class] = true
	}
	if pair == nil {
		return nil
	}
	items := e.order[:e.names]
	// The variables that are not under the ceiling may be above it, and so must not decide.
	if e.capped > 0 && classes[e.root(items[0].Var)] {
		items = items[:e.capped]
	}
	items = slices.DeleteFunc(slices.Clone(items), func(x model.Int) bool { return !classes[e.root(x.Var)] })
	return &model.ValueChain{Chain: pair, Items: items}
}

// chains strings together the exchanges of values in the same variables.
func chains(exchanges []*model.ValueChain) (added []model.Relation) {
	ending := map[value]*model.ValueChain{} // by first item and last value
	// The generators come from the last values to the first.
	for _, exchange := range slices.Backward(exchanges) {
		first, lower, higher := exchange.Items[0].Var, exchange.Chain[0], exchange.Chain[1]
		chain := ending[value{first, lower}]
		if chain != nil && slices.Equal(chain.Items, exchange.Items) {
			delete(ending, value{first, lower})
			chain.Chain = append(chain.Chain, higher)
		} else {
			chain = exchange
			added = append(added, chain)
		}
		ending[value{first, higher}] = chain
	}
	return added
}
