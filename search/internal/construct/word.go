package construct

import (
	"math"

	"github.com/seapearl/seapearl-go/model"
)

// maxUnrolled is the most pairs of a position and a state that get a price.
const maxUnrolled = 1 << 25

// spellCheapest finds the cheapest accepted word, by dynamic programming from its end.
func (d *draft) spellCheapest(r *model.Regular) {
	states := len(r.Transitions)/int(r.Symbols) + 1
	if states*len(r.Word) > maxUnrolled {
		return
	}
	choices := make([]int32, states*len(r.Word))
	toGo, later := make([]float64, states), make([]float64, states)
	for state := range toGo {
		if !r.Final.Contains(int64(state)) {
			toGo[state] = math.Inf(1)
		}
	}
	for i := len(r.Word) - 1; i >= 0; i-- {
		toGo, later = later, toGo
		d.stepBack(r, r.Word[i], later, toGo, choices[i*states:])
	}
	d.ticks += int64(len(r.Word) * len(r.Transitions) / 4)
	if math.IsInf(toGo[r.Start], 1) {
		return
	}
	state := r.Start
	for i, x := range r.Word {
		symbol := int64(choices[i*states+int(state)])
		d.place(x, r.FirstSymbol+symbol)
		state = r.Transitions[(state-1)*r.Symbols+symbol]
	}
}

// stepBack fills in the price from each state before a letter, and the symbol that gives it.
func (d *draft) stepBack(r *model.Regular, letter model.Int, after, before []float64, choices []int32) {
	for state := range before {
		before[state] = math.Inf(1)
	}
	priceOf := d.prices.Of(letter)
	for symbol := range r.Symbols {
		if !d.allows(letter, r.FirstSymbol+symbol) {
			continue
		}
		price := priceOf(r.FirstSymbol + symbol)
		for state := 1; state < len(before); state++ {
			if total := price + after[r.Transitions[int64(state-1)*r.Symbols+symbol]]; total < before[state] {
				before[state] = total
				choices[state] = int32(symbol)
			}
		}
	}
}
