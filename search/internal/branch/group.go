package branch

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Score ranks a variable: the lowest major goes first, then the lowest minor, then the earliest.
type Score struct {
	major int64
	minor float64
}

// VariableChoice scores the unfixed variable at a position of a group. nil means input order.
type VariableChoice func(g *Group, i int) Score

var variableChoices = [...]VariableChoice{
	model.InputOrder:      nil,
	model.FirstFail:       firstFail,
	model.AntiFirstFail:   func(g *Group, i int) Score { return Score{major: -g.size(i)} },
	model.Smallest:        func(g *Group, i int) Score { return Score{major: g.store.Min(g.Vars[i])} },
	model.Largest:         func(g *Group, i int) Score { return Score{major: -g.store.Max(g.Vars[i])} },
	model.Occurrence:      func(g *Group, i int) Score { return Score{minor: -g.weights.degree(g.Vars[i])} },
	model.MostConstrained: func(g *Group, i int) Score { return Score{g.size(i), -g.weights.degree(g.Vars[i])} },
	model.MaxRegret:       maxRegret,
	model.DomWDeg:         domWDeg,
	model.Impact:          highestImpact,
}

// byOwnDomain are the choices whose score is a major one, from the variable's own domain.
var byOwnDomain = []model.VariableChoice{model.FirstFail, model.AntiFirstFail, model.Smallest, model.Largest, model.MaxRegret}

// firstFail prefers the fewest values.
func firstFail(g *Group, i int) Score { return Score{major: g.size(i)} }

// domWDeg prefers few values and a part in many failures.
func domWDeg(g *Group, i int) Score {
	return Score{minor: float64(g.size(i)) / g.weights.weighted(g.Vars[i])}
}

func maxRegret(g *Group, i int) Score {
	least := g.store.Min(g.Vars[i])
	return Score{major: least - g.store.Next(g.Vars[i], least)}
}

// Group branches on a list of variables, as int_search does.
type Group struct {
	Vars     []kernel.Int
	variable VariableChoice
	value    ValueChoice
	worker   *engine.Worker
	store    *kernel.Store
	weights  *weights
	impacts  *impacts
	ranking  *ranking    // of a long group
	first    kernel.Cell // no variable before this one is unfixed
}

// NewGroup returns a brancher over vars.
func (p *Plan) NewGroup(vars []kernel.Int, variable model.VariableChoice, value ValueChoice) *Group {
	w := p.worker
	g := &Group{Vars: vars, variable: variableChoices[variable], value: value, worker: w, store: w.Store, weights: &p.weights, first: w.Store.NewCell(0)}
	if len(vars) >= leastRanked && slices.Contains(byOwnDomain, variable) {
		g.ranking = newRanking(g)
	}
	return g
}

func (g *Group) size(i int) int64 { return g.store.Size(g.Vars[i]) }

func (g *Group) firstUnfixed() int {
	s := g.store
	start := int(s.Load(g.first))
	i := start
	for i < len(g.Vars) && s.Fixed(g.Vars[i]) {
		i++
	}
	if i > start {
		s.Save(g.first, int64(i))
		s.Ticks += int64(i-start) >> 3
	}
	return i
}

// Select returns the variable to branch on, or false if all are fixed.
func (g *Group) Select() (kernel.Int, bool) {
	s, best := g.store, g.firstUnfixed()
	if best == len(g.Vars) {
		return kernel.Int{}, false
	}
	if g.ranking != nil {
		best = g.ranking.best()
	} else if g.variable != nil {
		s.Ticks += int64(len(g.Vars)-best) >> 1
		lowest := g.variable(g, best)
		for i := best + 1; i < len(g.Vars); i++ {
			if s.Fixed(g.Vars[i]) {
				continue
			}
			if own := g.variable(g, i); own.major < lowest.major || own.major == lowest.major && own.minor < lowest.minor {
				best, lowest = i, own
			}
		}
	}
	if g.impacts != nil {
		g.impacts.branchOn(g, best)
	}
	return g.Vars[best], true
}

// Next implements engine.Brancher.
func (g *Group) Next() (kernel.Atom, bool) {
	x, ok := g.Select()
	if !ok {
		return kernel.Atom{}, false
	}
	return g.value(g.worker, x), true
}

// weights count, by Var.Index, the constraints and the failures that a variable is part of.
// They are set up by the first choice that asks.
type weights struct {
	worker            *engine.Worker
	degrees, failures []float64
}

func (ws *weights) degree(x kernel.Int) float64 {
	if ws.degrees == nil {
		ws.countDegrees()
	}
	return ws.degrees[x.Var.Index()]
}

func (ws *weights) countDegrees() {
	w := ws.worker
	ws.degrees = make([]float64, w.Store.NumVars())
	var vars []model.Var
	for i := range w.Model.Constraints {
		vars = w.Model.Constraints[i].AppendVars(vars[:0])
		for _, v := range vars {
			ws.degrees[w.Var(v).Var.Index()]++
		}
	}
}

func (ws *weights) weighted(x kernel.Int) float64 {
	if ws.failures == nil {
		ws.failures = make([]float64, ws.worker.Store.NumVars())
		ws.worker.OnConflict = ws.blame
	}
	return 1 + ws.degree(x) + ws.failures[x.Var.Index()]
}

func (ws *weights) blame() {
	s := ws.worker.Store
	for _, a := range s.ConflictAtoms() {
		if own := a.Var.Index(); own < len(ws.failures) {
			ws.failures[own]++
		}
		if owner := s.Owner(a.Var).Index(); owner != a.Var.Index() && owner < len(ws.failures) {
			ws.failures[owner]++
		}
	}
}

// impacts hold the mean share of a group's search space that branching on each variable removed.
type impacts struct {
	mean, trials []float64
	last         int
	lastLevel    int
	lastSpace    float64
}

func highestImpact(g *Group, i int) Score {
	if g.impacts == nil {
		g.impacts = &impacts{mean: make([]float64, len(g.Vars)), trials: make([]float64, len(g.Vars)), last: -1}
	}
	if g.impacts.trials[i] == 0 {
		return Score{minor: -1}
	}
	return Score{minor: -g.impacts.mean[i]}
}

// branchOn settles the impact of the last decision, which failed unless it still stands.
func (m *impacts) branchOn(g *Group, next int) {
	var space float64
	for i := range g.Vars {
		space += math.Log(float64(g.size(i)))
	}
	if m.last >= 0 {
		impact := 1.0
		if g.store.Level() > m.lastLevel {
			impact -= math.Exp(space - m.lastSpace)
		}
		m.trials[m.last]++
		m.mean[m.last] += (impact - m.mean[m.last]) / m.trials[m.last]
	}
	m.last, m.lastLevel, m.lastSpace = next, g.store.Level(), space
}
