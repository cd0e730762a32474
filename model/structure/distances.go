package structure

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// lookups holds the lookups in constant arrays, by the variable of their index.
type lookups map[model.Var][]*model.Lookup

func (s *Structure) findLookups() lookups {
	found := lookups{}
	for i := range s.Constraints {
		if l, is := s.Constraints[i].Relation.(*model.Lookup); is && !l.Index.IsConstant() {
			found[l.Index.Var] = append(found[l.Index.Var], l)
		}
	}
	return found
}

// rows appends what each lookup gives for some values of x. It follows a result into further
// lookups so many times, as in distance[place[i], place[next[i]]].
func (all lookups) rows(rows [][]int64, x model.Int, values []int64, depth int) [][]int64 {
	for _, l := range all[x.Var] {
		row := make([]int64, len(values))
		for k, value := range values {
			if at := l.Index.At((value-x.Offset)/x.Scale) - l.First; uint64(at) < uint64(len(l.Values)) {
				row[k] = l.Values[at]
			}
		}
		rows = append(rows, row)
		if depth > 0 {
			rows = all.rows(rows, l.Result, row, depth-1)
		}
	}
	return rows
}

// offer is what the lookups of one node give for each of its successors.
type offer struct {
	targets []int64
	rows    [][]int64
}

// distances returns the arcs out of each node, or nil unless most nodes look a distance up.
func (s *Structure) distances(c candidate, lookups lookups) [][]Arc {
	offers := make([]offer, len(c.Next))
	rows, ambiguous := 0, false
	for i, x := range c.Next {
		o := &offers[i]
		if len(lookups[x.Var]) == 0 {
			continue
		}
		for _, value := range s.Domain(x.Var).AppendValues(nil) {
			if !c.loopless || x.At(value) != c.First+int64(i) {
				o.targets = append(o.targets, x.At(value))
			}
		}
		o.rows = lookups.rows(nil, x, o.targets, 1)
		rows += len(o.rows)
		ambiguous = ambiguous || len(o.rows) > 1
	}
	if rows < len(c.Next)/2 {
		return nil
	}
	if ambiguous {
		keepOwnRows(offers)
	}
	arcs := make([][]Arc, len(offers))
	for i, o := range offers {
		arcs[i] = make([]Arc, len(o.targets))
		for k, target := range o.targets {
			arcs[i][k] = Arc{int(target - c.First), o.rows[0][k]}
		}
		slices.SortFunc(arcs[i], func(a, b Arc) int { return cmp.Or(cmp.Compare(a.Length, b.Length), cmp.Compare(a.To, b.To)) })
	}
	return arcs
}

// keepOwnRows leaves each node the row that differs most from those of other nodes: the demand or
// the window of a successor is the same whoever asks.
func keepOwnRows(offers []offer) {
	type entry struct{ to, result int64 }
	repeats := map[entry]int{}
	for _, o := range offers {
		for _, row := range o.rows {
			for k, result := range row {
				repeats[entry{o.targets[k], result}]++
			}
		}
	}
	for i, o := range offers {
		fewest := 0
		for _, row := range o.rows {
			own := 0
			for k, result := range row {
				own += repeats[entry{o.targets[k], result}]
			}
			if fewest == 0 || own < fewest {
				fewest = own
				offers[i].rows = [][]int64{row}
			}
		}
	}
}

// Nearest lists for each node the others that are no depots, by the shorter of the two arcs between them.
func (t Tour) Nearest() [][]int {
	around := make([][]Arc, len(t.Next))
	for from, arcs := range t.Arcs {
		for _, a := range arcs {
			if t.IsNode(a.To) && !t.Depots[from] && !t.Depots[a.To] {
				around[from] = append(around[from], a)
				around[a.To] = append(around[a.To], Arc{from, a.Length})
			}
		}
	}
	near, listed := make([][]int, len(t.Next)), make([]bool, len(t.Next))
	for node, arcs := range around {
		slices.SortStableFunc(arcs, func(a, b Arc) int { return cmp.Compare(a.Length, b.Length) })
		clear(listed)
		for _, a := range arcs {
			if !listed[a.To] {
				listed[a.To] = true
				near[node] = append(near[node], a.To)
			}
		}
	}
	return near
}
