package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/clique"
)

// leastTasks is the fewest tasks that make a resource.
const leastTasks = 4

// task occupies length units of time from the value of a root.
type task struct {
	length int64
	start  model.Var
}

// separation is a clause that one of two tasks ends before the other starts.
type separation struct {
	clause int32
	// before puts x first, and after y.
	before, after *difference
}

// findResources replaces cliques of separations by Disjunctive. The two orders of a separation
// exclude each other, so the starts decide its Booleans: they can go if nothing else mentions
// them, and otherwise are each other's opposite.
func (c *census) findResources() {
	separations := c.separations()
	if len(separations) >= leastTasks {
		uses := c.countUses()
		isShared := func(d *difference) bool {
			const own = 2 // its definition, and the clause
			return uses[c.resolve(d.enforcer.Var()).Var] != own
		}
		c.replaceCliques(slices.DeleteFunc(slices.Clone(separations), func(s separation) bool { return isShared(s.before) || isShared(s.after) }))
	}
	for _, s := range separations {
		before, open := c.literal(s.before.enforcer)
		after, alsoOpen := c.literal(s.after.enforcer)
		joined := open && alsoOpen && c.join(before, after^1)
		if joined {
			c.drop(s.clause)
		}
	}
}

func (c *census) replaceCliques(separations []separation) {
	edges := make([][2]int32, len(separations))
	var tasks []task
	numbers := map[task]int32{}
	for i, s := range separations {
		for k, t := range [...]task{{-s.before.value, s.before.x}, {s.after.value + 1, s.after.y}} {
			if _, known := numbers[t]; !known {
				numbers[t] = int32(len(tasks))
				tasks = append(tasks, t)
			}
			edges[i][k] = numbers[t]
		}
	}
	for _, found := range clique.Find(edges, leastTasks, false) {
		resource := &model.Disjunctive{Strict: true}
		for _, n := range found.Nodes {
			resource.Starts = append(resource.Starts, tasks[n].start.Int())
			resource.Lengths = append(resource.Lengths, model.Constant(tasks[n].length))
			resource.Present = append(resource.Present, model.True)
		}
		for _, e := range found.Edges {
			c.remove(separations[e])
		}
		c.add(resource)
	}
}

func (c *census) separations() []separation {
	if len(c.conflicts) == 0 || len(c.differences) == 0 {
		return nil
	}
	orders := make([]int32, 2*len(c.views)) // by literal: a precedence that it enforces, from 1
	for i := range c.differences {
		if d := &c.differences[i]; d.comparison == model.AtMost && d.sign < 0 {
			enforcer, _ := c.literal(d.enforcer)
			orders[enforcer] = int32(i + 1)
		}
	}
	var all []separation
	for _, clause := range c.conflicts {
		i, j := orders[clause.moves[0]^1], orders[clause.moves[1]^1]
		if i == 0 || j == 0 {
			continue
		}
		a, b := &c.differences[i-1], &c.differences[j-1]
		if a.negated {
			a, b = b, a
		}
		if a.x == b.x && a.y == b.y && !a.negated && a.value < 0 && b.negated && b.value >= 0 && c.isSmall(a.x) && c.isSmall(a.y) {
			all = append(all, separation{clause.constraint, a, b})
		}
	}
	return all
}

// isSmall reports whether sums of a few values of a root stay far from overflow.
func (p *pass) isSmall(root model.Var) bool {
	const small = 1 << 56
	d := p.domains[root]
	return len(d) > 0 && max(-d.Min(), d.Max()) < small
}

// countUses counts, by root and up to manyUses, its mentions anywhere in the model.
func (p *pass) countUses() []uint8 {
	uses := make([]uint8, len(p.views))
	v := p.newVisitor(func(root model.Var) { uses[root] = min(uses[root]+1, manyUses) })
	for _, c := range p.live() {
		v.constraint(c)
	}
	v.Int(p.input.Cost())
	p.input.Search.Map(v)
	v.outputs()
	return uses
}

func (c *census) remove(s separation) {
	if c.isDropped(s.clause) {
		return
	}
	c.drop(s.clause)
	for _, d := range [...]*difference{s.before, s.after} {
		c.drop(d.constraint)
		c.removed = append(c.removed, *d)
		c.restrict(d.enforcer.Int(), model.Span(0, 0))
	}
}
