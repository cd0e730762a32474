package construct

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// maxUnrolled is the most pairs of a position and a state that get a price.
const maxUnrolled = 1 << 25

// Stretch is a part of a word: so many letters, from a state of the automaton to one of some others.
type Stretch struct {
	Length int
	From   int64
	To     model.IntSet
	// Prices returns those of the letters at a place. One that is not allowed there has +Inf.
	Prices func(place int) func(letter int64) float64
}

// Speller finds cheapest words by dynamic programming, and keeps its memory between them.
type Speller struct {
	choices     []int32
	toGo, later []float64
	letters     []int64
}

// Spell returns the cheapest letters for a stretch, or nil. They last until the next call.
func (p *Speller) Spell(r *model.Regular, stretch Stretch) []int64 {
	states := len(r.Transitions)/int(r.Symbols) + 1
	if states*stretch.Length > maxUnrolled {
		return nil
	}
	p.choices = slices.Grow(p.choices[:0], states*stretch.Length)[:states*stretch.Length]
	p.later = slices.Grow(p.later[:0], states)[:states]
	p.toGo = slices.Grow(p.toGo[:0], states)[:states]
	for state := range p.toGo {
		p.toGo[state] = math.Inf(1)
		if state > 0 && stretch.To.Contains(int64(state)) {
			p.toGo[state] = 0
		}
	}
	for place := stretch.Length - 1; place >= 0; place-- {
		p.stepBack(r, stretch.Prices(place), p.choices[place*states:])
	}
	if math.IsInf(p.toGo[stretch.From], 1) {
		return nil
	}
	p.letters = p.letters[:0]
	for place, state := 0, stretch.From; place < stretch.Length; place++ {
		symbol := int64(p.choices[place*states+int(state)])
		p.letters = append(p.letters, r.FirstSymbol+symbol)
		state = r.Transitions[(state-1)*r.Symbols+symbol]
	}
	return p.letters
}

// stepBack fills in the price from each state before a letter, and the symbol that gives it.
func (p *Speller) stepBack(r *model.Regular, priceOf func(letter int64) float64, choices []int32) {
	p.toGo, p.later = p.later, p.toGo
	before, after := p.toGo, p.later
	for state := range before {
		before[state] = math.Inf(1)
	}
	for symbol := range r.Symbols {
		price := priceOf(r.FirstSymbol + symbol)
		for state := 1; state < len(before) && !math.IsInf(price, 1); state++ {
			if total := price + after[r.Transitions[int64(state-1)*r.Symbols+symbol]]; total < before[state] {
				before[state] = total
				choices[state] = int32(symbol)
			}
		}
	}
}

func (d *draft) spellCheapest(r *model.Regular) {
	prices := func(place int) func(int64) float64 {
		priceOf := d.prices.Of(r.Word[place])
		d.ticks += int64(len(r.Transitions) / 4)
		return func(letter int64) float64 {
			if !d.allows(r.Word[place], letter) {
				return math.Inf(1)
			}
			return priceOf(letter)
		}
	}
	for place, letter := range new(Speller).Spell(r, Stretch{len(r.Word), r.Start, r.Final, prices}) {
		d.place(r.Word[place], letter)
	}
}
