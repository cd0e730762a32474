package extension

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
)

const (
	// An explanation is made minimal if it has at most minimalValues, for rows in minimalWords.
	minimalValues = 16
	minimalWords  = 4
	// From fixingValues lost values of a fixed column on, its one value stands for them.
	fixingValues = 3
)

// cover is the scratch of a table's explanation: false values that hit every row of another.
type cover struct {
	picked   []int32
	isPicked []bool  // by value
	tallies  []tally // by column
}

type tally struct {
	picked int32
	fixing kernel.Lit // the column's true literal where that is used, else kernel.True
}

// Explain covers each row of the removed value by a value already picked, or by the one lost first.
func (p *compactTable) Explain(past kernel.Past, _ kernel.Atom, removed int32, why []kernel.Atom) []kernel.Atom {
	p.picked = p.picked[:0]
	own := p.blocksOf(removed)
	for _, b := range own {
		for left := b.rows; left != 0; {
			left &^= p.pick(past, p.firstRow(b.word, left))
		}
	}
	for _, value := range p.picked {
		p.isPicked[value] = false
	}
	if len(p.picked) <= minimalValues && len(own) <= minimalWords {
		p.minimize(past, own)
	}
	return p.premises(past, why)
}

// pick accounts for a dead row, and returns the rows of its word that go with it.
func (p *compactTable) pick(past kernel.Past, row []int32) uint64 {
	var chosen *block
	earliest := int32(math.MaxInt32)
	for _, at := range row {
		b := &p.blocks[at]
		if p.isPicked[b.value] {
			return b.rows
		}
		if l := p.values[b.value].lit.Not(); past.IsTrue(l) && past.Since(l) < earliest {
			chosen, earliest = b, past.Since(l)
		}
	}
	p.isPicked[chosen.value] = true
	p.picked = append(p.picked, chosen.value)
	return chosen.rows
}

// minimize drops each picked value, latest first, whose rows the others cover.
func (p *compactTable) minimize(past kernel.Past, own []block) {
	slices.SortFunc(p.picked, func(a, b int32) int {
		return int(past.Since(p.values[b].lit.Not()) - past.Since(p.values[a].lit.Not()))
	})
	var hits, earlier [minimalValues + 1][minimalWords]uint64
	for i, value := range slices.Backward(p.picked) {
		blocks := p.blocksOf(value)
		for w, b := range own {
			if at, found := slices.BinarySearchFunc(blocks, b.word, func(b block, word int32) int { return int(b.word - word) }); found {
				hits[i][w] = blocks[at].rows & b.rows
			}
			earlier[i][w] = earlier[i+1][w] | hits[i][w]
		}
	}
	var covered [minimalWords]uint64
	kept := p.picked[:0]
	for i, value := range p.picked {
		var alone uint64
		for w := range own {
			alone |= hits[i][w] &^ (covered[w] | earlier[i+1][w])
		}
		if alone != 0 {
			kept = append(kept, value)
			for w := range own {
				covered[w] |= hits[i][w]
			}
		}
	}
	p.picked = kept
}

func (p *compactTable) premises(past kernel.Past, why []kernel.Atom) []kernel.Atom {
	for _, value := range p.picked {
		t := &p.tallies[p.values[value].column]
		if t.picked++; t.picked == fixingValues {
			if t.fixing = p.trueSibling(past, value); t.fixing != kernel.True {
				why = append(why, t.fixing.Atom())
			}
		}
	}
	for _, value := range p.picked {
		if v := &p.values[value]; p.tallies[v.column].fixing == kernel.True {
			why = append(why, v.lit.Not().Atom())
		}
	}
	clear(p.tallies)
	return why
}

// trueSibling returns the literal of the value that the column of a false one had, or kernel.True.
func (p *compactTable) trueSibling(past kernel.Past, value int32) kernel.Lit {
	column := p.values[value].column
	for _, step := range [...]int{-1, 1} {
		for i := int(value); i >= 0 && i < len(p.values) && p.values[i].column == column; i += step {
			if l := p.values[i].lit; past.IsTrue(l) {
				return l
			} else if !past.IsFalse(l) {
				return kernel.True
			}
		}
	}
	return kernel.True
}
