package model_test

import (
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
)

func onItems(lo, hi int64, build func(*model.Builder, ...model.Expr), holds func([]int64) bool) func(*twin) {
	return func(w *twin) {
		xs := w.numbers(w.between(0, 4), lo, hi)
		build(w.b, xs.exprs()...)
		w.means(func(p point) bool { return holds(xs.at(p)) })
	}
}

func onTwoLists(build func(*model.Builder, []model.Expr, []model.Expr), holds func(xs, ys []int64) bool) func(*twin) {
	return func(w *twin) {
		xs, ys := w.numbers(w.between(0, 3), 0, 2), w.numbers(w.between(0, 3), 0, 2)
		build(w.b, xs.exprs(), ys.exprs())
		w.means(func(p point) bool { return holds(xs.at(p), ys.at(p)) })
	}
}

func every[T any](items []T, holds func(int, T) bool) bool {
	for i, item := range items {
		if !holds(i, item) {
			return false
		}
	}
	return true
}

// goesRound reports whether the nodes that count form one cycle.
func goesRound(next []int64, counts func(node int) bool) bool {
	if distinct(next) < len(next) || !every(next, func(_ int, to int64) bool { return indexes(to, next) }) {
		return false
	}
	return every(next, func(from int, at int64) bool {
		reached := make([]bool, len(next))
		for range next {
			reached[at] = true
			at = next[at]
		}
		return !counts(from) || every(reached, func(node int, is bool) bool { return is || !counts(node) })
	})
}

func follows(xs []int64, before, after int64) bool {
	at := slices.Index(xs, after)
	return at < 0 || slices.Contains(xs[:at], before)
}

func loadsOf(bins, weights []int64, count int) (loads []int64, inRange bool) {
	loads = make([]int64, count)
	for i, bin := range bins {
		if !indexes(bin, loads) {
			return nil, false
		}
		loads[bin] += weights[i]
	}
	return loads, true
}

func TestGlobals(t *testing.T) {
	checkEach(t, map[string]func(*twin){
		"AllDifferent": onItems(0, 3, (*model.Builder).AllDifferent, func(xs []int64) bool { return distinct(xs) == len(xs) }),
		"Circuit": onItems(0, 3, (*model.Builder).Circuit, func(next []int64) bool {
			return goesRound(next, func(int) bool { return true })
		}),
		"Subcircuit": onItems(0, 3, (*model.Builder).Subcircuit, func(next []int64) bool {
			return goesRound(next, func(node int) bool { return next[node] != int64(node) })
		}),
		"ValueSequence": onItems(0, 3, (*model.Builder).ValueSequence, func(xs []int64) bool {
			return every(xs, func(_ int, x int64) bool { return x <= 1 || follows(xs, x-1, x) })
		}),
		"LexLess":   onTwoLists((*model.Builder).LexLess, func(xs, ys []int64) bool { return slices.Compare(xs, ys) < 0 }),
		"LexAtMost": onTwoLists((*model.Builder).LexAtMost, func(xs, ys []int64) bool { return slices.Compare(xs, ys) <= 0 }),
		"AllDifferentExcept": func(w *twin) {
			xs, except := w.numbers(w.between(0, 4), 0, 2), w.constants(w.between(0, 2), 0, 2)
			w.b.AllDifferentExcept(xs.exprs(), except...)
			w.means(func(p point) bool {
				return every(xs.at(p), func(_ int, x int64) bool { return slices.Contains(except, x) || countOf(xs.at(p), x) == 1 })
			})
		},
		"Cardinality": func(w *twin) {
			n := w.between(0, 2)
			values, counts := w.constants(n, 0, 2), w.numbers(n, -1, 2)
			xs := w.numbers(w.between(0, 3), 0, 2)
			w.b.Cardinality(xs.exprs(), values, counts.exprs())
			w.means(func(p point) bool {
				return every(values, func(k int, value int64) bool { return countOf(xs.at(p), value) == counts[k].at(p) })
			})
		},
		"CardinalityRanges": func(w *twin) {
			n := w.between(0, 3)
			values, xs := w.constants(n, 0, 2), w.numbers(w.between(0, 4), 0, 2)
			least, most := w.constants(n, -1, 2), w.constants(n, 0, 3)
			w.b.CardinalityRanges(xs.exprs(), values, least, most)
			w.means(func(p point) bool {
				return every(values, func(k int, value int64) bool {
					count := countOf(xs.at(p), value)
					return least[k] <= count && count <= most[k]
				})
			})
		},
		"Occurs": func(w *twin) {
			value, xs := w.number(-1, 2), w.numbers(w.between(0, 3), 0, 2)
			w.b.Occurs(xs.exprs(), value.expr)
			w.means(func(p point) bool { return slices.Contains(xs.at(p), value.at(p)) })
		},
		"Inverse": func(w *twin) {
			n := w.between(0, 3)
			f, g := w.numbers(n, -1, 2), w.numbers(n, 0, 2)
			w.b.Inverse(f.exprs(), g.exprs())
			w.means(func(p point) bool {
				return every(f.at(p), func(i int, j int64) bool { return indexes(j, g) && g[j].at(p) == int64(i) })
			})
		},
		"ValueChain": func(w *twin) {
			chain, xs := w.constants(w.between(0, 3), 0, 3), w.numbers(w.between(0, 4), 0, 3)
			w.b.ValueChain(chain, xs.exprs())
			w.means(func(p point) bool {
				return every(chain, func(k int, value int64) bool { return k == 0 || follows(xs.at(p), chain[k-1], value) })
			})
		},
		"Table": func(w *twin) {
			n := w.between(1, 3)
			xs, rows := w.numbers(n, -1, 2), w.rows(w.between(0, 6), n, -1, 2)
			w.b.Table(xs.exprs(), rows)
			w.means(func(p point) bool {
				return slices.ContainsFunc(rows, func(row []int64) bool { return slices.Equal(row, xs.at(p)) })
			})
		},
		"BinPacking": func(w *twin) {
			n := w.between(0, 4)
			bins, weights := w.numbers(n, -1, 2), w.constants(n, 0, 3)
			capacities := w.constants(w.between(0, 3), -1, 5)
			w.b.BinPacking(bins.exprs(), weights, capacities)
			w.means(func(p point) bool {
				loads, inRange := loadsOf(bins.at(p), weights, len(capacities))
				return inRange && every(loads, func(bin int, load int64) bool { return load <= capacities[bin] })
			})
		},
		"BinLoads": func(w *twin) {
			n := w.between(0, 3)
			loads := w.numbers(w.between(0, 2), -1, 4)
			bins, weights := w.numbers(n, 0, 2), w.constants(n, 0, 2)
			w.b.BinLoads(bins.exprs(), weights, loads.exprs())
			w.means(func(p point) bool {
				want, inRange := loadsOf(bins.at(p), weights, len(loads))
				return inRange && slices.Equal(loads.at(p), want)
			})
		},
		"Automaton":   automaton,
		"Diagram":     diagram,
		"NoOverlap":   noOverlap,
		"Cumulative":  cumulative,
		"NoOverlap2D": noOverlap2D,
	})
}

func automaton(w *twin) {
	states := w.between(1, 3)
	next := w.rows(states, w.between(1, 3), model.Reject, states-1)
	start, final := w.between(0, states-1), w.constants(w.between(0, 2), 0, states-1)
	word := w.numbers(w.between(0, 4), -1, 2)
	w.b.Automaton(word.exprs(), next, start, final...)
	w.means(func(p point) bool {
		state := start
		for _, symbol := range word.at(p) {
			if state == model.Reject || !indexes(symbol, next[state]) {
				return false
			}
			state = next[state][symbol]
		}
		return slices.Contains(final, state)
	})
}

// diagram has a root, and two nodes on the second level.
func diagram(w *twin) {
	const symbols = 3
	next := map[[2]int64]int64{}
	var edges []model.Edge
	for from := int64(1); from <= 3; from++ {
		for symbol := range int64(symbols) {
			var to int64
			if from == 1 {
				to = w.between(2, 3)
			}
			if !w.oneIn(3) {
				next[[2]int64{from, symbol}] = to
				edges = append(edges, model.Edge{From: from, To: to, Label: model.SetOf(symbol)})
			}
		}
	}
	word := w.numbers(2, -1, symbols)
	w.b.Diagram(word.exprs(), []int64{1, 2, 2}, edges)
	w.means(func(p point) bool {
		middle, first := next[[2]int64{1, word[0].at(p)}]
		_, second := next[[2]int64{middle, word[1].at(p)}]
		return first && second
	})
}

type task struct {
	start, length number
	present       boolean
}

func (t task) covers(p point, time int64) bool {
	return t.present.at(p) && t.start.at(p) <= time && time < t.start.at(p)+t.length.at(p)
}

func (t task) meets(p point, other task) bool {
	from := max(t.start.at(p), other.start.at(p))
	return t.covers(p, from) && other.covers(p, from)
}

// amount is not always negative, which would be a mistake.
func (w *twin) amount() number {
	if w.oneIn(2) {
		return constant(w.between(0, 2))
	}
	x := w.number(0, 2)
	if !slices.ContainsFunc(w.feasible(), func(p point) bool { return x.at(p) >= 0 }) {
		return constant(1)
	}
	return x
}

func (w *twin) tasks(n int64) (tasks []task, intervals []model.Interval) {
	for range n {
		t := task{w.number(-1, 2), w.amount(), w.boolean()}
		w.means(func(p point) bool { return t.length.at(p) >= 0 })
		interval := model.Interval{Start: t.start.expr, Length: t.length.expr, Present: t.present.on}
		w.equals(interval.End(), func(p point) int64 { return t.start.at(p) + t.length.at(p) })
		tasks = append(tasks, t)
		intervals = append(intervals, interval)
	}
	return tasks, intervals
}

func noOverlap(w *twin) {
	tasks, intervals := w.tasks(w.between(0, 3))
	w.b.NoOverlap(intervals...)
	for i, t := range tasks {
		for _, other := range tasks[:i] {
			w.means(func(p point) bool { return !t.meets(p, other) })
		}
	}
}

func cumulative(w *twin) {
	n := w.between(0, 3)
	tasks, intervals := w.tasks(n)
	demands := numbers(several(n, w.amount))
	capacity := w.number(0, 3)
	w.b.Cumulative(intervals, demands.exprs(), capacity.expr)
	w.means(func(p point) bool { return capacity.at(p) >= 0 })
	for i, t := range tasks {
		w.means(func(p point) bool {
			var used int64
			for k, other := range tasks {
				used += demands[k].at(p) * bit(other.covers(p, t.start.at(p)))
			}
			return used <= capacity.at(p) && (!t.present.at(p) || demands[i].at(p) >= 0)
		})
	}
}

func noOverlap2D(w *twin) {
	n := w.between(0, 3)
	xs, across := w.tasks(n)
	ys, down := w.tasks(n)
	w.b.NoOverlap2D(across, down)
	for i := range n {
		for k := range i {
			w.means(func(p point) bool { return !xs[i].meets(p, xs[k]) || !ys[i].meets(p, ys[k]) })
		}
	}
}
