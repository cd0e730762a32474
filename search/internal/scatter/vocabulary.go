package scatter

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// likeness is the share of their items that two words must have in common to be merged.
const likeness = 0.6

// Count says how often a word of the vocabulary, numbered from 0, occurs in a solution.
type Count struct{ Word, Times int }

// vocabulary numbers words. A word that is near enough to an earlier one gets that one's number.
type vocabulary struct {
	words  []word
	byItem [][]int
	shared []int // by word: the items in common with the one being looked up
	met    []int
}

func (v *vocabulary) number(w word) int {
	v.met = v.met[:0]
	for _, item := range w.items {
		for _, known := range v.byItem[item] {
			v.shared[known]++
			if v.shared[known] == 1 {
				v.met = append(v.met, known)
			}
		}
	}
	nearest, highest := -1, 0.0
	for _, known := range v.met {
		other, shared := v.words[known], v.shared[known]
		v.shared[known] = 0
		if alike := float64(shared) / float64(len(w.items)+len(other.items)-shared); other.band == w.band && alike > highest {
			nearest, highest = known, alike
		}
	}
	if highest >= likeness {
		return nearest
	}
	for _, item := range w.items {
		v.byItem[item] = append(v.byItem[item], len(v.words))
	}
	v.words, v.shared = append(v.words, w), append(v.shared, 0)
	return len(v.words) - 1
}

// countWords returns each member's counts by ascending word, and the size of their vocabulary.
func countWords(members []*member) (vectors [][]Count, words int) {
	v := vocabulary{byItem: make([][]int, len(members[0].values))}
	for _, m := range members {
		numbers := make([]int, len(m.words))
		for i, w := range m.words {
			numbers[i] = v.number(w)
		}
		slices.Sort(numbers)
		var counts []Count
		for i, number := range numbers {
			if i == 0 || number != numbers[i-1] {
				counts = append(counts, Count{Word: number})
			}
			counts[len(counts)-1].Times++
		}
		vectors = append(vectors, counts)
	}
	return vectors, len(v.words)
}

// innerProducts returns the Gram matrix of sparse vectors.
func innerProducts(vectors [][]Count, words int) *mat.SymDense {
	gram, dense := mat.NewSymDense(len(vectors), nil), make([]int, words)
	for i, vector := range vectors {
		clear(dense)
		for _, c := range vector {
			dense[c.Word] = c.Times
		}
		for j, other := range vectors[:i+1] {
			product := 0
			for _, c := range other {
				product += c.Times * dense[c.Word]
			}
			gram.SetSym(j, i, float64(product))
		}
	}
	return gram
}
