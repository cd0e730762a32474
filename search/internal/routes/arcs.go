package routes

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

const (
	// A variable with more than localUses is carried from node to node. The others only serve one arc's arithmetic.
	localUses = 6
	// longestRead is the size of the largest constraint that is read, elements aside.
	longestRead = 8
	// maxDifferences bounds the work on one arc.
	maxDifferences = 64
)

// difference is x - y <= most. model.One stands for 0.
type difference struct {
	x, y model.Var
	most int64
}

// arcReader finds what the model says of its carried variables once an arc is taken. It may miss
// some of that, as a store checks each solution.
type arcReader struct {
	*structure.Structure
	post.Meter
	tour    structure.Tour
	uses    [][]int32 // by variable
	carried []bool    // by variable

	known       []bool // by variable: the meter has its value
	fixed       []model.Var
	touched     []int32
	isTouched   []bool // by constraint
	violated    bool
	differences []difference

	rules  propagators.Rules
	linear model.LinearReader
	tie    model.Linear
	open   []model.Term
	vars   []model.Var
}

func newArcReader(m *structure.Structure, tour structure.Tour) *arcReader {
	n := len(m.Variables)
	r := &arcReader{Structure: m, tour: tour, uses: make([][]int32, n), carried: make([]bool, n), known: make([]bool, n)}
	r.isTouched = make([]bool, len(m.Constraints))
	r.Assignment = make(model.Assignment, n)
	r.Assignment[model.One] = 1
	r.known[model.One] = true
	for i := range m.Constraints {
		for _, v := range r.triggers(&m.Constraints[i]) {
			r.uses[v] = append(r.uses[v], int32(i))
		}
	}
	for v, uses := range r.uses {
		r.carried[v] = r.carried[v] || len(uses) > localUses && !m.Domain(model.Var(v)).IsBinary()
	}
	return r
}

// triggers returns the variables through which a constraint is reached, and marks an element's items as carried.
func (r *arcReader) triggers(c *model.Constraint) []model.Var {
	switch relation := c.Relation.(type) {
	case *model.Element:
		if len(relation.Items) <= 2*len(r.tour.Next) {
			for _, x := range relation.Items {
				r.carried[x.Var] = true
			}
		}
		return append(r.vars[:0], relation.Index.Var)
	case model.Function, model.Conditional:
		r.vars = c.AppendVars(r.vars[:0])
		if len(r.vars) <= longestRead {
			return r.vars
		}
	}
	return nil
}

// read returns the differences among carried variables, which last until the next call. It reports false if the arc cannot be taken.
func (r *arcReader) read(from, to int) ([]difference, bool) {
	r.forget()
	r.fix(r.tour.Next[from], r.tour.First+int64(to))
	if to < len(r.tour.Previous) {
		r.fix(r.tour.Previous[to], r.tour.First+int64(from))
	}
	for i := 0; i < len(r.fixed) && !r.violated; i++ {
		for _, c := range r.uses[r.fixed[i]] {
			r.deduce(c)
		}
	}
	for _, v := range r.fixed {
		if r.carried[v] && arith.Abs(r.Assignment[v]) < maxValue {
			r.bound(v, span{r.Assignment[v], r.Assignment[v]})
		}
	}
	return r.relaxTouched(), !r.violated
}

// around returns the differences that the constraints on a variable make, whatever the arcs. They last until the next call.
func (r *arcReader) around(v model.Var) []difference {
	r.forget()
	for _, c := range r.uses[v] {
		r.touch(c)
	}
	return r.relaxTouched()
}

func (r *arcReader) relaxTouched() []difference {
	for i := 0; i < len(r.touched) && len(r.differences) < maxDifferences; i++ {
		r.relax(&r.Constraints[r.touched[i]])
	}
	r.eliminateLocals()
	return r.differences
}

func (r *arcReader) bound(v model.Var, values span) {
	r.differences = append(r.differences, difference{v, model.One, values.hi}, difference{model.One, v, -values.lo})
}

func (r *arcReader) forget() {
	for _, v := range r.fixed {
		r.known[v] = false
	}
	for _, c := range r.touched {
		r.isTouched[c] = false
	}
	r.fixed = r.fixed[:0]
	r.touched = r.touched[:0]
	r.differences = r.differences[:0]
	r.violated = false
}

func (r *arcReader) fix(x model.Int, value int64) {
	if r.known[x.Var] {
		r.violated = r.violated || r.Of(x) != value
		return
	}
	own, has := r.ValueFor(x, value)
	r.violated = r.violated || !has
	r.known[x.Var] = true
	r.Assignment[x.Var] = own
	r.fixed = append(r.fixed, x.Var)
}

func (r *arcReader) touch(c int32) {
	if !r.isTouched[c] {
		r.isTouched[c] = true
		r.touched = append(r.touched, c)
	}
}

func (r *arcReader) isTrue(l model.Lit) bool { return r.known[l.Var()] && r.IsTrue(l) }

// deduce fixes what follows from one constraint.
func (r *arcReader) deduce(i int32) {
	c := &r.Constraints[i]
	r.Ticks += 6
	if sum := r.sumOf(c); sum != nil {
		if !r.deduceFromSum(c, sum) {
			r.touch(i)
		}
		return
	}
	f, isFunction := c.Relation.(model.Function)
	if !isFunction || !c.IsPlain() {
		return
	}
	r.vars = c.AppendVars(r.vars[:0])
	if slices.ContainsFunc(r.vars, func(v model.Var) bool { return !r.known[v] && v != f.Output().Var }) {
		r.touch(i)
		return
	}
	output, _ := r.rules.Of(f).Compute(&r.Meter, f)
	r.fix(f.Output(), output)
}

// sumOf reads a constraint as a sum, an element with a known index too. It returns nil if it cannot.
func (r *arcReader) sumOf(c *model.Constraint) *model.Linear {
	e, is := c.Relation.(*model.Element)
	if !is {
		return r.linear.Read(c.Relation)
	}
	at, inside := post.Position(r.Of(e.Index), e.First, len(e.Items))
	if !inside || !r.known[e.Index.Var] {
		return nil
	}
	return r.compare(e.Items[at], model.Equal, e.Result)
}

func (r *arcReader) compare(x model.Int, comparison model.Comparison, y model.Int) *model.Linear {
	r.tie = model.Linear{Terms: r.tie.Terms[:0], Comparison: comparison}
	r.tie.Add(1, x)
	r.tie.Add(-1, y)
	return &r.tie
}

// substitute lists a sum's unknown terms in open, and returns its constant less the others.
func (r *arcReader) substitute(sum *model.Linear) int64 {
	rest := sum.Constant
	r.open = r.open[:0]
	for _, t := range sum.Terms {
		if r.known[t.Var] {
			rest = arith.Add(rest, -arith.Mul(t.Coef, r.Assignment[t.Var]))
		} else {
			r.open = append(r.open, t)
		}
	}
	return rest
}

// deduceFromSum reports whether the constraint has nothing more to say.
func (r *arcReader) deduceFromSum(c *model.Constraint, sum *model.Linear) bool {
	rest := r.substitute(sum)
	if len(r.open) == 0 {
		if holds := sum.Comparison.Distance(-rest) == 0; !holds || c.Reified {
			r.fix(c.Enforcer.Int(), arith.Bit(holds))
		}
		return true
	}
	if !r.isTrue(c.Enforcer) {
		return true
	}
	if t := r.open[0]; len(r.open) == 1 && sum.Comparison == model.Equal && !r.carried[t.Var] {
		r.fix(model.Int{Scale: t.Coef, Var: t.Var}, rest)
		return true
	}
	if sum.Comparison != model.AtMost || slices.ContainsFunc(r.open, func(t model.Term) bool { return !r.Domain(t.Var).IsBinary() }) {
		return false
	}
	slack := rest
	for _, t := range r.open {
		slack -= min(t.Coef, 0)
	}
	for _, t := range r.open {
		if arith.Abs(t.Coef) > slack {
			r.fix(t.Var.Int(), arith.Bit(t.Coef < 0))
		}
	}
	return true
}

// relax adds the differences that a constraint implies.
func (r *arcReader) relax(c *model.Constraint) {
	r.Ticks += 12
	if !r.isTrue(c.Enforcer) {
		return
	}
	if sum := r.sumOf(c); sum != nil {
		r.relaxSum(sum)
	} else if m, is := c.Relation.(*model.Maximum); is {
		for _, x := range m.Items {
			r.relaxSum(r.compare(x, model.AtMost, m.Result))
		}
	}
}

func (r *arcReader) relaxSum(sum *model.Linear) {
	rest := r.substitute(sum)
	if len(r.open) == 1 {
		r.open = append(r.open, model.Term{Coef: -r.open[0].Coef, Var: model.One})
	}
	if len(r.open) != 2 || r.open[0].Coef != -r.open[1].Coef || sum.Comparison == model.Unequal || arith.Abs(rest) > maxValue {
		return
	}
	x, y, scale := r.open[0].Var, r.open[1].Var, r.open[0].Coef
	if scale < 0 {
		x, y = y, x
		scale = -scale
	}
	r.differences = append(r.differences, difference{x, y, arith.FloorDiv(rest, scale)})
	if sum.Comparison == model.Equal {
		r.differences = append(r.differences, difference{y, x, arith.FloorDiv(-rest, scale)})
	}
	for _, v := range [...]model.Var{x, y} {
		if r.isLocal(v) {
			for _, c := range r.uses[v] {
				r.touch(c)
			}
		}
	}
}

func (r *arcReader) isLocal(v model.Var) bool { return v != model.One && !r.carried[v] }

// eliminateLocals replaces the differences through each local variable by their sums.
func (r *arcReader) eliminateLocals() {
	for {
		at := slices.IndexFunc(r.differences, func(d difference) bool { return r.isLocal(d.x) || r.isLocal(d.y) })
		if at < 0 {
			return
		}
		local := r.differences[at].x
		if !r.isLocal(local) {
			local = r.differences[at].y
		}
		r.bound(local, reach(r.Model, local))
		old := r.differences
		r.Ticks += int64(4 * len(old))
		for _, above := range old {
			for _, below := range old {
				if above.y == local && below.x == local && above.x != below.y && len(r.differences) < 2*maxDifferences {
					r.differences = append(r.differences, difference{above.x, below.y, above.most + below.most})
				}
			}
		}
		r.differences = slices.DeleteFunc(r.differences, func(d difference) bool { return d.x == local || d.y == local })
	}
}
