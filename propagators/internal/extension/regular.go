package extension

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var regularRule = post.Rule[*model.Regular]{Post: postRegular, Relax: relaxRegular, Violation: regularViolation}

// regularViolation counts the symbols that have to be skipped, and an end in a state that is not final.
func regularViolation(m *post.Meter, r *model.Regular) (violation int64) {
	state := r.Start
	for _, value := range m.Values(r.Word) {
		symbol, known := post.Position(value, r.FirstSymbol, int(r.Symbols))
		if row := r.Transitions[(state-1)*r.Symbols:]; known && row[symbol] != 0 {
			state = row[symbol]
		} else {
			violation++
		}
	}
	return violation + arith.Bit(!r.Final.Contains(state))
}

func postRegular(c *post.Call, r *model.Regular) {
	postDiagram(c.Binder, regularLayers(r, c.Ints(r.Word)), int32(r.Start-1), isFinal(r))
}

func isFinal(r *model.Regular) func(state int32) bool {
	return func(state int32) bool { return r.Final.Contains(int64(state) + 1) }
}

// regularLayers returns a step of the automaton for each letter of a word.
func regularLayers(r *model.Regular, word []kernel.Int) []layer {
	transitions, symbols := r.Transitions, int(r.Symbols)
	next := grid{make([]int32, len(transitions)), len(transitions) / symbols, symbols}
	for i, to := range transitions {
		next.cells[i] = int32(to - 1)
	}
	labels := make([]model.IntSet, symbols)
	for i := range labels {
		symbol := r.FirstSymbol + int64(i)
		labels[i] = model.IntSet{{Min: symbol, Max: symbol}}
	}
	step := layer{labels: labels, next: next}
	step.mergeLabels()

	layers := make([]layer, 0, len(word))
	for _, step.x = range word {
		layers = append(layers, step)
	}
	return layers
}
