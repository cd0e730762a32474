package symmetry

import (
	"fmt"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// draw adds a constraint. The graph must say all that it does, and should say nothing else.
func (e *encoder) draw(c *model.Constraint) {
	relation, enforcer := c.Relation, c.Enforcer
	if c.Reified && isNegative(relation) {
		relation = relation.(model.Conditional).Negation()
		enforcer = enforcer.Not()
	}
	vertex := e.drawRelation(relation)
	if enforcer != model.True || c.Reified {
		e.number(vertex, named("enforcer", arith.Bit(c.Reified)), enforcer.Int())
	}
}

// isNegative picks one of a relation and its negation, which say the same when they are reified.
func isNegative(relation model.Relation) bool {
	switch r := relation.(type) {
	case *model.Linear:
		return r.Comparison == model.Unequal
	case *model.Conjunction:
		return true
	}
	return false
}

func (e *encoder) drawRelation(relation model.Relation) int32 {
	switch r := relation.(type) {
	case *model.Linear:
		return e.drawSum(r)
	case *model.Clause:
		return e.drawLiterals(named("clause"), r.Lits)
	case *model.Conjunction:
		return e.drawLiterals(named("conjunction"), r.Lits)
	case *model.Parity:
		return e.drawLiterals(named("parity", arith.Bit(r.Even)), r.Lits)
	case *model.Maximum:
		return e.drawFunction(named("maximum"), r.Result, r.Items...)
	case *model.Product:
		return e.drawFunction(named("product"), r.Result, r.X, r.Y)
	case *model.Cumulative:
		vertex := e.drawTasks(named("cumulative"), r.Starts, r.Lengths, r.Demands)
		e.number(vertex, named("capacity"), r.Capacity)
		return vertex
	case *model.Disjunctive:
		present := make([]model.Int, len(r.Present))
		for i, l := range r.Present {
			present[i] = l.Int()
		}
		return e.drawTasks(named("disjunctive", arith.Bit(r.Strict)), r.Starts, r.Lengths, present)
	case *model.Rectangles:
		return e.drawTasks(named("rectangles", arith.Bit(r.Strict)), r.Xs, r.Ys, r.Widths, r.Heights)
	}
	for _, family := range [...]func(*encoder, model.Relation) int32{(*encoder).drawCounting, (*encoder).drawPacking, (*encoder).drawIndexing} {
		if vertex := family(e, relation); vertex != notDrawn {
			return vertex
		}
	}
	return e.drawInOrder(relation)
}

// notDrawn is what a family returns for a relation of another.
const notDrawn = -1

func (e *encoder) drawLiterals(colour tag, lits []model.Lit) int32 {
	vertex := e.vertex(colour)
	for _, l := range lits {
		e.number(vertex, named("item"), l.Int())
	}
	return vertex
}

func (e *encoder) drawFunction(colour tag, result model.Int, items ...model.Int) int32 {
	vertex := e.vertex(colour)
	e.number(vertex, named("result"), result)
	e.numbers(vertex, named("item"), items...)
	return vertex
}

func (e *encoder) drawTasks(colour tag, columns ...[]model.Int) int32 {
	vertex := e.vertex(colour)
	for i := range columns[0] {
		task := e.part(vertex)
		for k, column := range columns {
			e.number(task, named("column", int64(k)), column[i])
		}
	}
	return vertex
}

// drawSum writes each Boolean as the literal that raises the sum.
func (e *encoder) drawSum(l *model.Linear) int32 {
	if xs := e.equated(l); xs != nil {
		vertex := e.vertex(named("same", int64(l.Comparison)))
		e.compared(vertex, xs...)
		return vertex
	}
	var exact arith.Exact
	constant := l.Constant
	for _, t := range l.Terms {
		if t.Coef < 0 && e.Domain(t.Var).IsBinary() {
			constant = exact.MulAdd(-1, t.Coef, constant)
		}
	}
	if exact.Overflowed {
		return e.drawInOrder(l)
	}
	vertex := e.vertex(named("sum", int64(l.Comparison), constant))
	for _, t := range l.Terms {
		if t.Coef < 0 && e.Domain(t.Var).IsBinary() {
			e.number(vertex, named("term", -t.Coef), t.Var.Lit().Not().Int())
		} else {
			e.number(vertex, named("term", t.Coef), t.Var.Int())
		}
	}
	return vertex
}

// equated returns the two sides of a sum that says x = y or x = k, or the opposite, and else nil.
func (e *encoder) equated(l *model.Linear) []model.Int {
	if l.Comparison == model.AtMost || len(l.Terms) == 0 || len(l.Terms) > 2 || arith.Abs(l.Terms[0].Coef) != 1 {
		return nil
	}
	switch first, last := l.Terms[0], l.Terms[len(l.Terms)-1]; {
	case len(l.Terms) == 1:
		return []model.Int{first.Var.Int(), model.Constant(first.Coef * l.Constant)}
	case first.Coef == -last.Coef && l.Constant == 0:
		return []model.Int{first.Var.Int(), last.Var.Int()}
	}
	return nil
}

func (e *encoder) drawCounting(relation model.Relation) (vertex int32) {
	switch r := relation.(type) {
	case *model.AllDifferent:
		if r.Except.Size() > mostValues {
			return notDrawn
		}
		vertex = e.vertex(named("different"))
		e.drawSet(vertex, e.compared(vertex, r.Items...), r.Except)
	case *model.Member:
		if r.Set.Size() > mostValues {
			return notDrawn
		}
		vertex = e.vertex(named("member", arith.Bit(r.Outside)))
		e.drawSet(vertex, e.compared(vertex, r.X), r.Set)
	case *model.Cardinality:
		vertex = e.vertex(named("cardinality"))
		class := e.compared(vertex, r.Items...)
		for i, number := range r.Values {
			e.number(e.keyed(vertex, class, number), named("count"), r.Counts[i])
		}
	case *model.CardinalityRanges:
		vertex = e.vertex(named("ranges"))
		class := e.compared(vertex, r.Items...)
		for i, number := range r.Values {
			e.edge(vertex, named("range", r.Least[i], r.Most[i]), e.value(class, number))
		}
	case *model.Count:
		vertex = e.vertex(named("count", arith.Bit(r.MayBeFewer), arith.Bit(r.MayBeMore)))
		e.edge(vertex, named("key"), e.value(e.compared(vertex, r.Items...), r.Value))
		e.number(vertex, named("count"), r.Total)
	case *model.ValueCount:
		vertex = e.vertex(named("values"))
		e.compared(vertex, r.Items...)
		e.number(vertex, named("count"), r.Result)
	case *model.Occurs:
		vertex = e.vertex(named("occurs"))
		class := e.join(append(slices.Clip(r.Items), r.Value)...)
		e.peer(vertex, named("key"), class, r.Value)
		for _, x := range r.Items {
			e.peer(vertex, named("item"), class, x)
		}
	default:
		return notDrawn
	}
	return vertex
}

func (e *encoder) drawSet(vertex int32, class model.Int, set model.IntSet) {
	for _, number := range set.AppendValues(nil) {
		e.edge(vertex, named("key"), e.value(class, number))
	}
}

func (e *encoder) drawPacking(relation model.Relation) (vertex int32) {
	switch r := relation.(type) {
	case *model.BinPacking:
		vertex = e.vertex(named("packing", r.Capacity))
		e.drawItems(vertex, r.Bins, r.Weights)
	case *model.BinCapacities:
		vertex = e.vertex(named("capacities"))
		class := e.drawItems(vertex, r.Bins, r.Weights)
		for i, capacity := range r.Capacities {
			e.edge(vertex, named("capacity", capacity), e.value(class, r.First+int64(i)))
		}
	case *model.BinLoads:
		vertex = e.vertex(named("loads"))
		class := e.drawItems(vertex, r.Bins, r.Weights)
		for i, load := range r.Loads {
			e.number(e.keyed(vertex, class, r.First+int64(i)), named("load"), load)
		}
	default:
		return notDrawn
	}
	return vertex
}

func (e *encoder) drawItems(vertex int32, bins []model.Int, weights []int64) (class model.Int) {
	class = e.join(bins...)
	for i, bin := range bins {
		e.peer(vertex, named("item", weights[i]), class, bin)
	}
	return class
}

// drawIndexing has the relations in which values stand for positions.
func (e *encoder) drawIndexing(relation model.Relation) (vertex int32) {
	switch r := relation.(type) {
	case *model.Lookup:
		vertex = e.vertex(named("lookup"))
		index := e.compared(vertex, r.Index)
		e.number(vertex, named("result"), r.Result)
		for i, entry := range r.Values {
			if at := r.First + int64(i); e.mayBe(r.Index, at) {
				e.edge(vertex, named("entry", entry), e.value(index, at))
			}
		}
	case *model.Element:
		vertex = e.vertex(named("element"))
		index, class := e.compared(vertex, r.Index), e.join(append(slices.Clip(r.Items), r.Result)...)
		e.peer(vertex, named("result"), class, r.Result)
		e.drawArray(vertex, named("entry"), index, r.First, class, r.Items)
	case *model.Inverse:
		vertex = e.vertex(named("inverse"))
		f, g := e.join(r.F...), e.join(r.G...)
		e.drawArray(vertex, named("forwards"), g, r.FirstOfF, f, r.F)
		e.drawArray(vertex, named("backwards"), f, r.FirstOfG, g, r.G)
	case *model.Circuit:
		vertex = e.vertex(named("circuit", arith.Bit(r.Optional)))
		class := e.join(r.Next...)
		e.drawArray(vertex, named("next"), class, r.First, class, r.Next)
	default:
		return notDrawn
	}
	return vertex
}

func (e *encoder) mayBe(x model.Int, number int64) bool {
	if x.IsConstant() {
		return x.Offset == number
	}
	v, own := x.Solve(number)
	return x.At(own) == number && e.Domain(v).Contains(own)
}

func (e *encoder) drawArray(vertex int32, label tag, index model.Int, first int64, class model.Int, items []model.Int) {
	for i, x := range items {
		e.peer(e.keyed(vertex, index, first+int64(i)), label, class, x)
	}
}

// drawInOrder suits any relation. It is like another only if all its constants are, and its operands match one by one.
func (e *encoder) drawInOrder(relation model.Relation) int32 {
	found := &blanking{}
	blank := relation.Map(found)
	var vertex int32
	if !e.surveying {
		vertex = e.vertex(named(fmt.Sprintf("%T%[1]v", blank)))
	}
	for i, x := range found.operands {
		e.number(vertex, named("operand", int64(i)), x)
	}
	return vertex
}

// blanking is the model.Mapper that takes the operands out of a relation.
type blanking struct{ operands []model.Int }

func (b *blanking) Int(x model.Int) model.Int {
	b.operands = append(b.operands, x)
	return model.Int{}
}

func (b *blanking) Ints(xs []model.Int) []model.Int {
	b.operands = append(b.operands, xs...)
	return make([]model.Int, len(xs))
}

func (b *blanking) Lits(lits []model.Lit) []model.Lit {
	for _, l := range lits {
		b.Int(l.Int())
	}
	return make([]model.Lit, len(lits))
}

func (b *blanking) Linear(l *model.Linear) *model.Linear {
	terms := slices.Clone(l.Terms)
	for i, t := range terms {
		b.Int(t.Var.Int())
		terms[i].Var = model.One
	}
	return &model.Linear{Terms: terms, Constant: l.Constant, Comparison: l.Comparison}
}
