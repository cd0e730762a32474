package costs

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Constraints without a cost get as many cells as those with one, and spareCells more.
const spareCells = 1 << 16

// tabulator turns an outline into a network.
type tabulator struct {
	*Outline
	*network
	post.Meter
	rules propagators.Rules
	// counted marks the terms that are in a factor, and evaluated the constraints.
	counted   map[model.Var]bool
	evaluated map[int32]bool
	room      int64 // in cells
	stopped   func() bool
}

// tabulate returns the network, and the ticks that it took. Once stopped it leaves the rest out.
func (o *Outline) tabulate(stopped func() bool) (*network, int64) {
	n := &network{constant: o.model.CostSum().Constant, numbers: map[model.Var]int32{}, matrices: map[[2]int32]int{}}
	t := tabulator{Outline: o, network: n, counted: map[model.Var]bool{}, evaluated: map[int32]bool{}, room: maxCells, stopped: stopped}
	t.Assignment = make(model.Assignment, len(o.model.Variables))
	t.Assignment[model.One] = 1
	for _, v := range o.terms {
		if s := o.scopeOf(v, 0); s.depth > 0 {
			t.addTerm(v, s.vars)
		}
	}
	for _, table := range o.tables {
		t.addTable(table)
	}
	for _, v := range o.terms {
		if _, isNode := n.numbers[v]; isNode && !t.counted[v] {
			t.addTerm(v, []model.Var{v})
		}
		if !t.counted[v] && o.weights[v] != 0 {
			n.others = append(n.others, model.Term{Coef: o.weights[v], Var: v})
		}
	}
	t.room = min(t.room, maxCells-t.room+spareCells)
	for i := range o.model.Constraints {
		t.addConstraint(int32(i))
	}
	for i := range o.model.Constraints {
		if distinct, is := o.model.Constraints[i].Relation.(*model.AllDifferent); is && o.model.Constraints[i].IsPlain() {
			t.forbidRepeats(distinct)
		}
	}
	n.absorbMatrices()
	return n, t.Ticks
}

// afford reports whether there is room for so many more cells, and takes it.
func (t *tabulator) afford(cells int64) bool {
	if cells > t.room || t.stopped() {
		return false
	}
	t.room -= cells
	t.Ticks += cells
	return true
}

func (t *tabulator) addTerm(v model.Var, vars []model.Var) {
	steps, complete := t.stepsTo(nil, v, vars)
	if complete && t.afford(t.countTuples(vars)) {
		weight := t.weights[v]
		t.add(t.enumerate(vars, steps, func() int64 { return weight * t.Assignment[v] }))
		t.counted[v] = true
	}
}

// step works out one variable from its definition.
type step struct {
	*model.Constraint
	rule   *post.Entry
	result model.Var
}

// stepsTo appends the steps from some variables to v. It reports false if they do not decide it.
func (t *tabulator) stepsTo(steps []step, v model.Var, vars []model.Var) ([]step, bool) {
	const maxSteps = 64
	var visit func(v model.Var, depth int) bool
	visit = func(v model.Var, depth int) bool {
		if slices.Contains(vars, v) || slices.ContainsFunc(steps, func(s step) bool { return s.result == v }) {
			return true
		}
		inputs := t.inputsOf(v)
		if len(inputs) == 0 || depth > maxDepth || slices.ContainsFunc(inputs, func(u model.Var) bool { return !visit(u, depth+1) }) {
			return false
		}
		c := &t.model.Constraints[t.definitions[v]]
		steps = append(steps, step{c, t.rules.Of(c.Relation), v})
		t.evaluated[t.definitions[v]] = true
		return len(steps) <= maxSteps
	}
	complete := visit(v, 0)
	return steps, complete
}

// take reports false if no value of the result fits the others.
func (t *tabulator) take(s step) bool {
	values := t.Assignment
	switch f, isFunction := s.Relation.(model.Function); {
	case s.Reified:
		values[s.result] = arith.Bit((s.rule.Violation(&t.Meter, s.Relation) == 0) != s.Enforcer.IsNegated())
	case isFunction:
		output, violation := s.rule.Compute(&t.Meter, f)
		values[s.result] = arith.Add(output, -f.Output().Offset) / f.Output().Scale
		if violation > 0 || values.Of(f.Output()) != output {
			return false
		}
	default:
		return t.solve(s.PlainSum(), s.result)
	}
	return t.model.Domain(s.result).Contains(values[s.result])
}

// solve is take for an equation, which the outline has found to be far from overflow.
func (t *tabulator) solve(equation *model.Linear, result model.Var) bool {
	rest, own := equation.Constant, int64(0)
	for _, term := range equation.Terms {
		if term.Var == result {
			own = term.Coef
		} else {
			rest -= term.Coef * t.Assignment[term.Var]
		}
	}
	t.Assignment[result] = rest / own
	return rest%own == 0 && t.model.Domain(result).Contains(rest/own)
}

func (t *tabulator) nodesOf(vars []model.Var) []int32 {
	nodes := make([]int32, len(vars))
	for i, v := range vars {
		nodes[i] = t.nodeOf(t.model.Model, v)
	}
	slices.Sort(nodes)
	return nodes
}

// enumerate returns the factor that has a cost for each tuple on which the steps can be taken.
func (t *tabulator) enumerate(vars []model.Var, steps []step, cost func() int64) factor {
	f := factor{nodes: t.nodesOf(vars)}
	listed, tuple := len(vars) > 2, make([]int32, len(vars))
	if listed {
		f.tuples = []int32{}
	}
	for number := range int32(t.countTuples(vars)) {
		for side, i := range slices.Backward(f.nodes) {
			u := &t.nodes[i]
			tuple[side] = number % int32(len(u.values))
			number /= int32(len(u.values))
			t.Assignment[u.variable] = u.values[tuple[side]]
		}
		own := int64(forbidden)
		if !slices.ContainsFunc(steps, func(s step) bool { return !t.take(s) }) {
			own = cost()
		}
		t.Ticks += stepTicks * int64(len(steps))
		if listed && own == forbidden {
			continue
		}
		f.costs = append(f.costs, own)
		if listed {
			f.tuples = append(f.tuples, tuple...)
		}
	}
	return f
}

// addTable lists the rows with the sum of their cost columns. It leaves out any other column that is too wide.
func (t *tabulator) addTable(table *model.Table) {
	var vars, priced []model.Var
	for _, x := range table.Items {
		switch _, isNode := t.numbers[x.Var]; {
		case x.IsConstant():
		case !isNode && t.isCostColumn(x.Var):
			priced = append(priced, x.Var)
		case t.canBeNode(x.Var):
			vars = append(vars, x.Var)
		}
	}
	if vars = ascending(vars); len(vars) == 0 || len(vars) > maxArity || !t.afford(int64(len(table.Cells))) {
		return
	}
	f := factor{nodes: t.nodesOf(vars), tuples: []int32{}}
	for row := range slices.Chunk(table.Cells, len(table.Items)) {
		if !t.assignRow(table.Items, row) {
			continue
		}
		for _, i := range f.nodes {
			at, _ := slices.BinarySearch(t.nodes[i].values, t.Assignment[t.nodes[i].variable])
			f.tuples = append(f.tuples, int32(at))
		}
		var cost int64
		for _, v := range priced {
			cost += t.weights[v] * t.Assignment[v]
		}
		f.costs = append(f.costs, cost)
	}
	for _, v := range priced {
		t.counted[v] = true
	}
	const sparsest = 16 // cells of a matrix for each row
	if len(vars) == 1 || len(vars) == 2 && t.countTuples(vars) <= sparsest*int64(len(f.costs)) {
		f = t.spread(f)
	}
	t.add(f)
}

// assignRow reports whether the items can take the values of a row, and gives their variables those.
func (t *tabulator) assignRow(items []model.Int, row []int64) bool {
	for k, x := range items {
		value, possible := t.model.ValueFor(x, row[k])
		if !possible {
			return false
		}
		if !x.IsConstant() {
			t.Assignment[x.Var] = value
		}
	}
	return slices.EqualFunc(items, row, func(x model.Int, cell int64) bool { return t.Of(x) == cell })
}

// addConstraint adds a constraint that follows from two nodes, or is a function of two that gives a third.
func (t *tabulator) addConstraint(position int32) {
	c := &t.model.Constraints[position]
	operands, short := operandsOf(c)
	if !short {
		return
	}
	var vars []model.Var
	most := 2
	if _, isMatrix := c.Relation.(*model.Matrix); isMatrix {
		most++
	}
	for _, v := range operands {
		if t.isNode(v) {
			vars = append(vars, v)
		} else {
			vars = append(vars, t.scopeOf(v, 0).vars...)
		}
	}
	vars = ascending(vars)
	switch {
	case len(vars) < 2 || len(vars) > most || !t.isSmall(vars):
	case slices.ContainsFunc(vars, func(v model.Var) bool { return !t.isNode(v) }):
	case t.evaluated[position] && !t.isNode(resultOf(c)):
	default:
		t.addCheck(c, operands, vars)
	}
}

func (t *tabulator) isNode(v model.Var) bool {
	_, is := t.numbers[v]
	return is
}

func (t *tabulator) addCheck(c *model.Constraint, operands, vars []model.Var) {
	var steps []step
	for _, v := range operands {
		var complete bool
		if steps, complete = t.stepsTo(steps, v, vars); !complete {
			return
		}
	}
	if !t.afford(t.countTuples(vars)) {
		return
	}
	rule := t.rules.Of(c.Relation)
	f := t.enumerate(vars, steps, func() int64 { return forbidden * arith.Bit(propagators.Violation(&t.Meter, c, rule) > 0) })
	if !f.isMatrix() || slices.Contains(f.costs, forbidden) {
		t.add(f)
	}
}

// forbidRepeats keeps two items of the constraint apart where they have a matrix anyway.
func (t *tabulator) forbidRepeats(distinct *model.AllDifferent) {
	items := map[model.Var]model.Int{}
	for _, x := range distinct.Items {
		if t.isNode(x.Var) {
			items[x.Var] = x
		}
	}
	if len(items) < 2 || !t.afford(int64(len(t.factors))) {
		return
	}
	for _, f := range t.factors {
		u, v := &t.nodes[f.nodes[0]], &t.nodes[f.nodes[1]]
		x, hasX := items[u.variable]
		y, hasY := items[v.variable]
		for row := 0; f.isMatrix() && hasX && hasY && row < len(u.values); row++ {
			taken := x.At(u.values[row])
			if value, possible := t.model.ValueFor(y, taken); possible && !distinct.Except.Contains(taken) {
				column, _ := slices.BinarySearch(v.values, value)
				f.costs[row*len(v.values)+column] = forbidden
			}
		}
	}
}
