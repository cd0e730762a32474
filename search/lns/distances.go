package lns

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/engine"
)

// lookups holds the element constraints on constant arrays, by the root variable of their index.
type lookups struct {
	w       *engine.Worker
	byIndex map[int32][]*flatzinc.Constraint
}

func newLookups(w *engine.Worker) *lookups {
	l := &lookups{w, map[int32][]*flatzinc.Constraint{}}
	for i := range w.Model.Constraints {
		if c := &w.Model.Constraints[i]; c.Name == "array_int_element" && c.Args[0].Kind == flatzinc.Var {
			root := w.Model.Views[c.Args[0].Value].Root
			l.byIndex[root] = append(l.byIndex[root], c)
		}
	}
	return l
}

// rows appends what each lookup gives for some values of e. It follows a result into further
// lookups so many times, as in distance[place[i], place[next[i]]].
func (l *lookups) rows(rows [][]int64, e flatzinc.Expr, values []int64, depth int) [][]int64 {
	if e.Kind != flatzinc.Var {
		return rows
	}
	m := l.w.Model
	own := m.Views[e.Value]
	for _, c := range l.byIndex[own.Root] {
		index, table, row := m.Views[c.Args[0].Value], m.Array(c.Args[1]), make([]int64, len(values))
		for k, value := range values {
			if at := index.Scale*((value-own.Offset)/own.Scale) + index.Offset; 1 <= at && at <= int64(len(table)) {
				row[k] = table[at-1].Value
			}
		}
		l.w.Store.Ticks += int64(len(values))
		if rows = append(rows, row); depth > 0 {
			rows = l.rows(rows, c.Args[2], row, depth-1)
		}
	}
	return rows
}

// distances returns the arcs out of each node, or nil unless most nodes look a distance up. Of
// a node's lookups that is the one which differs most from those of other nodes: the demand or
// the window of a successor is the same whoever asks.
func (l *lookups) distances(items []flatzinc.Expr, next []kernel.Int, first int64) [][]arc {
	type entry struct{ to, result int64 }
	s := l.w.Store
	targets, rows, repeats := make([][]int64, len(next)), make([][][]int64, len(next)), map[entry]int{}
	for i, x := range next {
		targets[i] = s.Values(nil, x.Plus(first))
		rows[i] = l.rows(nil, items[i], targets[i], 1)
	}
	if len(slices.Concat(rows...)) < len(next)/2 {
		return nil
	}
	for i := range next {
		for _, row := range rows[i] {
			for k, result := range row {
				repeats[entry{targets[i][k], result}]++
			}
			s.Ticks += int64(8 * len(row))
		}
	}
	arcs := make([][]arc, len(next))
	for i := range next {
		fewest := 0
		for _, row := range rows[i] {
			own := 0
			for k, result := range row {
				own += repeats[entry{targets[i][k], result}]
			}
			if fewest == 0 || own < fewest {
				fewest, arcs[i] = own, arcs[i][:0]
				for k, length := range row {
					arcs[i] = append(arcs[i], arc{int(targets[i][k] - first), length})
				}
			}
		}
	}
	return arcs
}
