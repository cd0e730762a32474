package extension

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/linear"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// relaxRegular adds one flow through the unrolled automaton for all the words that it reads, such as the rows
// of a roster. At each place, the flow on a symbol is the number of words that have it.
func relaxRegular(c *post.Call, rows post.Rows, r *model.Regular) {
	groups := c.Model.CountedWords()
	at := slices.IndexFunc(groups, func(group []*model.Regular) bool { return group[0] == r })
	if at < 0 {
		return
	}
	words := groups[at]
	anySymbol := c.NewInt(r.FirstSymbol, r.FirstSymbol+r.Symbols-1)
	layers := regularLayers(r, slices.Repeat([]kernel.Int{anySymbol}, len(r.Word)))
	if !reduce(layers, unroll(c.Store, layers, int32(r.Start-1)), isFinal(r)) {
		return
	}
	inflows := map[int32][]linear.Term{0: {{Coef: 1, X: kernel.Const(int64(len(words)))}}}
	for place := range layers {
		l, following := &layers[place], map[int32][]linear.Term{}
		byLabel := make([][]linear.Term, len(l.labels))
		for node := range l.next.height {
			balance := inflows[int32(node)]
			for label, to := range l.next.row(node) {
				if to != nowhere {
					flow := c.NewInt(0, int64(len(words)))
					balance = append(balance, linear.Term{Coef: -1, X: flow})
					byLabel[label] = append(byLabel[label], linear.Term{Coef: -1, X: flow})
					following[to] = append(following[to], linear.Term{Coef: 1, X: flow})
				}
			}
			equate(rows, balance)
		}
		for label, symbols := range l.labels {
			equate(rows, append(byLabel[label], linear.Count(takers(c.Binder, words, place, symbols)...)...))
		}
		inflows = following
	}
}

// takers returns the literals that a word has one of some symbols at a place.
func takers(b *post.Binder, words []*model.Regular, place int, symbols model.IntSet) (lits []kernel.Lit) {
	for _, symbol := range symbols.AppendValues(nil) {
		for _, r := range words {
			lits = append(lits, b.Store.Equals(b.Int(r.Word[place]), symbol))
		}
	}
	return lits
}
