package local

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/construct"
)

const (
	// maxProbes is the most letters that one move prices.
	maxProbes = 1024
	// maxTransitions keeps a move from taking as long as thousands of others.
	maxTransitions = 1 << 14
	// leastNoise breaks ties.
	leastNoise = 1e-3
)

// letter is a variable's place in a word that an automaton reads.
type letter struct {
	node *node
	at   int
	// mix is shared by all words.
	mix mix
}

func findLetters(n *network) map[model.Var]letter {
	letters, moves := map[model.Var]letter{}, newMix(respell, changeOne, exchangePair, exchangeRun)
	for i := range n.nodes {
		r, is := n.nodes[i].Relation.(*model.Regular)
		if !is || len(r.Transitions) > maxTransitions || 2*r.Symbols > maxProbes {
			continue
		}
		for at, x := range r.Word {
			letters[x.Var] = letter{&n.nodes[i], at, moves}
		}
	}
	return letters
}

// respell changes a letter, and gives a stretch around it the cheapest others that the automaton accepts.
// A single change would nearly always break the word. Each letter is priced as if it alone were changed.
func (a *annealing) respell(changed letter) {
	r := changed.node.Relation.(*model.Regular)
	longest := min(len(r.Word), maxProbes/int(r.Symbols))
	length := min(2+a.random.IntN(1+2*longest>>a.random.IntN(bits.Len(uint(longest)))), longest)
	first := min(max(changed.at-a.random.IntN(length), 0), len(r.Word)-length)
	stretch := construct.Stretch{Length: length, From: a.stateAfter(r, r.Start, r.Word[:first]), To: r.Final}
	word := r.Word[first:][:length]
	if first+length < len(r.Word) {
		stretch.To = model.SetOf(a.stateAfter(r, stretch.From, word))
	}
	stretch.Prices = func(place int) func(int64) float64 {
		return func(value int64) float64 {
			if first+place == changed.at && value == a.Of(word[place]) {
				return math.Inf(1)
			}
			return a.priceOf(word[place], value)
		}
	}
	changed.node.muted = true
	spelt := a.speller.Spell(r, stretch)
	changed.node.muted = false
	a.Ticks += int64(length * len(r.Transitions) / 8)
	for place, value := range spelt {
		if value != a.Of(word[place]) {
			a.set(word[place].Solve(value))
		}
	}
}

// stateAfter skips the letters that the automaton rejects, as its violation does.
func (a *annealing) stateAfter(r *model.Regular, state int64, word []model.Int) int64 {
	a.Ticks += int64(len(word) >> 2)
	for _, x := range word {
		if symbol := a.Of(x) - r.FirstSymbol; 0 <= symbol && symbol < r.Symbols {
			state = cmp.Or(r.Transitions[(state-1)*r.Symbols+symbol], state)
		}
	}
	return state
}

// priceOf returns the rise that a value would bring, with noise as great as the heat.
func (a *annealing) priceOf(x model.Int, value int64) float64 {
	noise := a.random.Float64() * max(a.heat, leastNoise)
	if value == a.Of(x) {
		return noise
	}
	if _, has := a.model.ValueFor(x, value); !has || a.vars[x.Var].definer != none || a.vars[x.Var].keeper != nil {
		return math.Inf(1)
	}
	defer a.undo()
	before := a.energy()
	a.set(x.Solve(value))
	a.settle()
	return a.energy() - before + a.fine() + noise
}
