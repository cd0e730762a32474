package lns

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

const (
	// maxShort is the most variables in a constraint that is taken to tie them closely.
	maxShort = 5
	// choiceRounds is how many constraints may lie between a choice and a time.
	choiceRounds = 3
	none         = -1
)

// disjunctions are the Booleans that decide between wide variables, as where a model spells out
// which of two tasks comes first, or on which machine one runs. Keeping those keeps an order and
// lets the times contract, which keeping the times would not.
type disjunctions struct {
	times   []kernel.Int
	choices []choice
}

// choice is a Boolean, and the times that it is about.
type choice struct {
	on model.Var
	about
}

// about holds two positions in disjunctions.times, or one twice.
type about [2]int32

// newDisjunctions returns nil unless the pool has wide variables, and more choices between two of them.
func newDisjunctions(w *engine.Worker, pool engine.Pool) *disjunctions {
	d := &disjunctions{}
	var timeVars []model.Var
	for i, x := range pool.Ints {
		if w.Store.Size(x) > maxModes {
			d.times = append(d.times, x)
			timeVars = append(timeVars, pool.Vars[i])
		}
	}
	if len(d.times) < 2 {
		return nil
	}
	subjects := nearestTimes(w, timeVars)
	pairs := 0
	for range choiceRounds {
		found := d.choicesBeside(w, subjects)
		for _, c := range found {
			subjects[c.on] = c.about
			if c.about[0] != c.about[1] {
				pairs++
			}
		}
		if pairs < len(d.times) {
			return nil
		}
		d.choices = append(d.choices, found...)
	}
	return d
}

// nearestTimes gives each wide variable, the time that the fewest short
// constraints part it from: an end has its start.
func nearestTimes(w *engine.Worker, times []model.Var) []about {
	g := w.Model.Incidence()
	nearest := slices.Repeat([]about{{none, none}}, len(g.Uses))
	for i, v := range times {
		nearest[v] = about{int32(i), int32(i)}
	}
	queue := times
	for next := 0; next < len(queue); next++ {
		from := queue[next]
		for v := range g.Neighbours(from, maxShort) {
			if nearest[v][0] == none && w.Store.Size(w.Var(v)) > maxModes {
				nearest[v] = nearest[from]
				queue = append(queue, v)
			}
		}
	}
	return nearest
}

// choicesBeside returns the Booleans without a subject whose neighbours have some. Each is
// about what most of them are about.
func (d *disjunctions) choicesBeside(w *engine.Worker, subjects []about) []choice {
	g := w.Model.Incidence()
	var found []choice
	votes := make([]int, len(d.times))
	var named []int32
	for v := range model.Var(len(subjects)) {
		if subjects[v][0] != none || !w.Model.Domain(v).IsBinary() {
			continue
		}
		named = named[:0]
		for neighbour := range g.Neighbours(v, maxShort) {
			if times := subjects[neighbour]; times[0] != none {
				named = append(named, times[:]...)
			}
		}
		if len(named) > 0 {
			found = append(found, choice{v, mostNamed(named, votes)})
		}
		w.Store.Ticks += int64(4 * len(g.Uses[v]))
	}
	return found
}

// mostNamed returns the commonest time, with another if that is as common. It leaves the votes at 0.
func mostNamed(named []int32, votes []int) about {
	for _, time := range named {
		votes[time]++
	}
	best, most := about{}, 0
	for _, time := range named {
		switch {
		case votes[time] > most:
			best, most = about{time, time}, votes[time]
		case votes[time] == most:
			best[1] = time
		}
		votes[time] = 0
	}
	return best
}

// keep returns the neighbourhood that keeps the choices about the times that a picker leaves.
// Only false ones are kept: a true one may impose more than the solution needs.
func (d *disjunctions) keep(pick picker) *neighbourhood {
	free := make([]bool, len(d.times))
	return &neighbourhood{size: startSize, confine: func(a *Improver, size float64) {
		clear(free)
		pick(a, d.times, share(size, len(free)), free)
		for i, x := range d.times {
			if free[i] {
				a.freed = append(a.freed, x)
			}
		}
		for _, c := range d.choices {
			if !free[c.about[0]] && !free[c.about[1]] && a.current.Values[c.on] == 0 {
				a.assumed = append(a.assumed, a.w.Var(c.on).AtMost(0))
			}
		}
		a.focus = a.ways[1]
		a.w.Store.Ticks += int64(len(d.choices))
	}}
}
