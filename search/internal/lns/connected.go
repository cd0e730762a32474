package lns

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// fanOut is how many constraints of a variable, and variables of a constraint, a walk takes at a time.
const fanOut = 8

// connections walks the constraint graph.
type connections struct {
	*structure.Incidence
	w     *engine.Worker
	seen  []bool // by owner
	queue []model.Var
}

func newConnections(w *engine.Worker) *connections {
	w.Store.Ticks += w.Board.LoadTicks() / 2
	return &connections{Incidence: w.Model.Incidence(), w: w, seen: make([]bool, len(w.Model.Variables))}
}

// picker frees the variables of a pool that a walk meets first.
func (c *connections) picker(vars []model.Var) picker {
	members := c.membersOf(vars)
	return func(_ *Improver, _ []kernel.Int, count int, free []bool) {
		c.walk(nil, vars, members, count)
		for i, v := range vars {
			free[i] = c.hasMet(v)
		}
	}
}

// membersOf counts, by owner, the variables of a pool that it stands for.
func (c *connections) membersOf(vars []model.Var) []int32 {
	members := make([]int32, len(c.seen))
	for _, v := range vars {
		members[c.Owners[v]]++
	}
	return members
}

func (c *connections) hasMet(v model.Var) bool { return c.seen[c.Owners[v]] }

// walk starts from some variables, or else at random. It goes on until it has seen count variables of a pool, passing over those that the root has fixed.
func (c *connections) walk(starts, vars []model.Var, members []int32, count int) {
	s, random := c.w.Store, c.w.Random
	for _, v := range c.queue {
		c.seen[v] = false
	}
	c.queue = c.queue[:0]
	visit := func(v model.Var) {
		if !c.seen[v] && (members[v] > 0 || !s.Fixed(c.w.Var(v))) {
			c.seen[v] = true
			c.queue = append(c.queue, v)
			count -= int(members[v])
		}
	}
	for _, v := range starts {
		visit(c.Owners[v])
	}
	for next := 0; count > 0; next++ {
		for next == len(c.queue) {
			visit(c.Owners[vars[random.IntN(len(vars))]])
		}
		uses := c.Uses[c.queue[next]]
		for range min(len(uses), fanOut) {
			scope := c.Members[uses[random.IntN(len(uses))]]
			from := random.IntN(len(scope))
			for i := 0; i < min(len(scope), fanOut) && count > 0; i++ {
				visit(scope[(from+i)%len(scope)])
			}
			s.Ticks += 4
		}
	}
}
