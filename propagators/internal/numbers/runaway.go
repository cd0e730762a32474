package numbers

import (
	"maps"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

var (
	// vast is the width from which a variable is watched for running away.
	vast = ordinary(1<<16, 3)
	// A trail is inspected once it has longTrail entries, on top of trailPerVariable for each variable.
	longTrail, trailPerVariable = int(ordinary(1<<10, 6)), int(ordinary(4, 0))
	// After an inspection in vain, the next waits for a trail backOff times as long.
	backOff = 2
	// A bound with fewer than leastMoves is taken to stand still.
	leastMoves = ordinary(8, 1)
)

const (
	// topSpeed has many divisors, so that speeds in small ratios are integers.
	topSpeed = 720720
	// ticksPerEvent bounds an inspection by the trail that has led to it, on top of leastInspection.
	ticksPerEvent, leastInspection = 8, 1 << 10
)

// runaway ends a creep of any number of bounds, through sums, quotients, and the hulls of elements and
// maxima, where the kernel finds only simple cycles of differences.
//
// It gives the creeping bounds L speeds d, and keeps the pushes whose head moves at least at its speed when its
// tails do. If those lead from L to L + d, they lead from there to L + 2d, and so on: there is no solution.
type runaway struct {
	kernel.Eager
	constraints []*model.Constraint
	vars        []kernel.Int // by variable of the model
	watched     []model.Var
	// due is the length of trail at which to inspect it.
	due      int
	deadline int64
}

// circuitry is the constraints between vast variables, and those variables.
type circuitry struct {
	constraints []*model.Constraint
	vars        []model.Var
}

// findCircuitry returns the zero value unless the constraints form a cycle, and one is more than a difference.
func findCircuitry(m *model.Model) (found circuitry) {
	const longestArray = 1 << 10
	isVast := func(v model.Var) bool {
		d := m.Domain(v)
		return len(d) > 0 && arith.Add(d.Max(), -d.Min()) >= vast
	}
	for v := range m.Variables {
		if isVast(model.Var(v)) {
			found.vars = append(found.vars, model.Var(v))
		}
	}
	var vars []model.Var
	tangled := false
	for i := 0; i < len(m.Constraints) && len(found.vars) > 1; i++ {
		c := &m.Constraints[i]
		switch c.Relation.(type) {
		case *model.Linear, *model.Absolute, *model.Maximum, *model.Element, *model.Quotient:
			if model.Size(c.Relation) > longestArray {
				continue
			}
			vars = slices.DeleteFunc(c.AppendVars(vars[:0]), func(v model.Var) bool { return !isVast(v) })
			if len(vars) > 1 {
				found.constraints = append(found.constraints, c)
				l, isSum := c.Relation.(*model.Linear)
				tangled = tangled || !isSum || len(vars) > 2 || arith.Abs(l.Terms[0].Coef) != arith.Abs(l.Terms[1].Coef)
			}
		}
	}
	if !tangled || !hasCycle(m, found.constraints, isVast) {
		return circuitry{}
	}
	return found
}

func hasCycle(m *model.Model, constraints []*model.Constraint, links func(model.Var) bool) bool {
	groups := newUnion(len(m.Variables))
	var vars []model.Var
	for _, c := range constraints {
		vars = slices.DeleteFunc(c.AppendVars(vars[:0]), func(v model.Var) bool { return !links(v) })
		for _, v := range vars[1:] {
			if groups.find(v) == groups.find(vars[0]) {
				return true
			}
			groups.join(v, vars[0])
		}
	}
	return false
}

func postRunaway(b *post.Binder, c circuitry) {
	if len(c.constraints) == 0 {
		return
	}
	p := &runaway{constraints: c.constraints, watched: c.vars, due: longTrail + trailPerVariable*b.Store.NumVars()}
	for v := range b.Model.Variables {
		p.vars = append(p.vars, b.Var(model.Var(v)))
	}
	b.Store.Post(p, kernel.Fast)
}

func (p *runaway) Attach(w kernel.Watcher) {
	for _, v := range p.watched {
		w.OnBounds(p.vars[v])
	}
}

func (p *runaway) Propagate(s *kernel.Store) bool {
	if s.Events() < p.due {
		return true
	}
	p.deadline = s.Ticks + int64(ticksPerEvent*s.Events()) + leastInspection
	r := pushReader{s: s, vars: p.vars, heads: creeping(s)}
	for i := 0; i < len(p.constraints) && len(r.heads) > 0 && s.Ticks < p.deadline; i++ {
		s.Ticks += 4
		r.read(p.constraints[i])
	}
	pushes, speeds := r.usable(), r.heads
	if !r.exact.Overflowed && p.slowDown(s, pushes, speeds) {
		pushes = keepingUp(pushes, speeds)
		for _, fromRoot := range [...]bool{true, false} {
			if start := startOf(s, pushes, speeds, fromRoot); p.advances(s, pushes, speeds, start) {
				return s.Fail(premisesOf(s, pushes, start)...)
			}
		}
	}
	p.due = backOff * max(p.due, s.Events())
	return true
}

// creeping gives the top speed to each bound that has kept moving in the later half of the trail.
func creeping(s *kernel.Store) map[kernel.Var]int64 {
	speeds := map[kernel.Var]int64{}
	for i := s.Events() / 2; i < s.Events(); i++ {
		if v := s.Changed(i); !s.IsBool(v) && !s.Endless(v) {
			speeds[v]++
		}
	}
	maps.DeleteFunc(speeds, func(_ kernel.Var, moves int64) bool { return moves < leastMoves })
	for v := range speeds {
		speeds[v] = topSpeed
	}
	s.Ticks += int64(s.Events())
	return speeds
}

// slowDown lowers the speeds until each has a push that keeps up with it, and reports whether any is left.
func (p *runaway) slowDown(s *kernel.Store, pushes []push, speeds map[kernel.Var]int64) bool {
	var exact arith.Exact
	for s.Ticks < p.deadline && !exact.Overflowed {
		kept := map[kernel.Var]int64{}
		for i := range pushes {
			head := pushes[i].head.v
			kept[head] = max(kept[head], min(pushes[i].reach(speeds, true, &exact), speeds[head]))
			s.Ticks += int64(4 + len(pushes[i].tails))
		}
		maps.DeleteFunc(kept, func(_ kernel.Var, speed int64) bool { return speed == 0 })
		if maps.Equal(kept, speeds) {
			return len(speeds) > 0 && !exact.Overflowed
		}
		clear(speeds)
		maps.Copy(speeds, kept)
	}
	return false
}

// keepingUp puts the speeds in lowest terms, and returns the pushes that keep up with them.
func keepingUp(pushes []push, speeds map[kernel.Var]int64) []push {
	var divisor int64
	for _, speed := range speeds {
		divisor = arith.GCD(divisor, speed)
	}
	for v := range speeds {
		speeds[v] /= divisor
	}
	var exact arith.Exact
	return slices.DeleteFunc(pushes, func(p push) bool {
		return speeds[p.head.v] == 0 || p.reach(speeds, true, &exact) < speeds[p.head.v]
	})
}

// startOf returns the present bounds of the pushes. Taken back until those that move are below the root's, they need no premise.
func startOf(s *kernel.Store, pushes []push, speeds map[kernel.Var]int64, fromRoot bool) map[kernel.Var]int64 {
	var steps int64
	for v, speed := range speeds {
		steps = max(steps, arith.Bit(fromRoot)*arith.CeilDiv(arith.Add(s.Low(v), -s.RootMin(v.Int())), speed))
	}
	start := map[kernel.Var]int64{}
	for i := range pushes {
		for _, t := range append(slices.Clip(pushes[i].tails), pushes[i].head) {
			start[t.v] = arith.Add(s.Low(t.v), -arith.Mul(steps, speeds[t.v]))
		}
	}
	return start
}

// advances reports whether the pushes take each bound from the start on by its speed.
func (p *runaway) advances(s *kernel.Store, pushes []push, speeds, start map[kernel.Var]int64) bool {
	for v := range speeds {
		if start[v] <= -kernel.Limit/2 {
			return false
		}
	}
	var exact arith.Exact
	bounds, behind := maps.Clone(start), len(speeds)
	for moved := true; moved && behind > 0 && s.Ticks < p.deadline; {
		moved = false
		for i := range pushes {
			head := pushes[i].head.v
			goal := start[head] + speeds[head]
			s.Ticks += int64(2 + len(pushes[i].tails))
			if reach := pushes[i].reach(bounds, false, &exact); reach > bounds[head] {
				behind -= int(arith.Bit(bounds[head] < goal && reach >= goal))
				bounds[head] = reach
				moved = true
			}
		}
	}
	return behind == 0 && !exact.Overflowed
}

func premisesOf(s *kernel.Store, pushes []push, start map[kernel.Var]int64) (why []kernel.Atom) {
	for i := range pushes {
		why = append(why, pushes[i].premises...)
	}
	for _, v := range slices.Sorted(maps.Keys(start)) {
		why = append(why, v.AtLeast(start[v]))
	}
	return slices.DeleteFunc(why, s.HoldsAtRoot)
}
