package symmetry

import (
	"fmt"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/automorphism"
)

// tag is a colour or a label: what something is, and the numbers that go with it.
type tag struct {
	name    string
	numbers [3]int64
}

func named(name string, numbers ...int64) tag {
	t := tag{name: name}
	copy(t.numbers[:], numbers)
	return t
}

// value is one of a class. With One for its class it is a number, which no symmetry moves.
type value struct {
	class  model.Var
	number int64
}

// encoder draws a model as a graph whose symmetries are the model's. It goes over the constraints twice,
// as the first pass has to tell which classes are rigid.
type encoder struct {
	*model.Model
	classes
	ceiling   ceiling
	surveying bool
	// size counts the vertices and edges of a pass.
	size int
	// uses counts those of each variable in constraints.
	uses []int

	graph automorphism.Graph
	tags  map[tag]int32
	// vertices has that of each variable. That of a Boolean is its literal, and the negation comes next.
	vertices []int32
	values   map[value]int32
	// The first vertices stand for operands, and the next for values.
	operands []model.Int
	meanings map[int32]value
	ordering
}

// encode returns nil if the graph would have more than so many vertices and edges. The variables of the prices come first.
func encode(m *model.Model, prices []model.Term, most int) *encoder {
	e := &encoder{
		Model: m, classes: newClasses(m), ceiling: findCeiling(m), surveying: true, size: 3 * len(m.Variables),
		tags: map[tag]int32{}, vertices: make([]int32, len(m.Variables)), values: map[value]int32{}, meanings: map[int32]value{},
	}
	if !e.drawConstraints(most) {
		return nil
	}
	e.surveying = false
	e.uses = make([]int, len(m.Variables))
	e.size = 0
	for _, t := range prices {
		e.stiffen(t.Var)
	}
	e.findOrder(prices)
	if !e.drawVariables(most) || !e.drawConstraints(most) {
		return nil
	}
	return e
}

// find returns the symmetries as they act on the first so many variables, and on their values. Those
// in no constraint cost a search nothing. The ticks include the drawing.
func (e *encoder) find(variables int, limit int64) automorphism.Group {
	var base []int32
	classes := map[model.Var]bool{}
	for _, x := range e.order[:variables] {
		if e.uses[x.Var] > 0 {
			base = append(base, e.vertices[x.Var])
			classes[e.root(x.Var)] = true
		}
	}
	for i := range int32(len(e.meanings)) {
		if vertex := int32(len(e.operands)) + i; classes[e.meanings[vertex].class] {
			base = append(base, vertex)
		}
	}
	group := automorphism.Find(&e.graph, base, limit)
	group.Ticks += int64(e.graph.Size()) * ticksPerElement / 2
	return group
}

func (e *encoder) drawConstraints(most int) bool {
	for i := range e.Constraints {
		if c := &e.Constraints[i]; !e.ceiling.constraints[i] {
			if e.size > most {
				return false
			}
			e.draw(c)
		}
	}
	e.number(e.vertex(named("cost")), named("cost"), e.Cost())
	e.compared(e.vertex(named("ceiling")), e.ceiling.items...)
	return true
}

// drawVariables numbers the vertices in the order of the variables. Those of the values come next.
func (e *encoder) drawVariables(most int) bool {
	domains := map[model.Var][]model.Range{}
	for _, x := range e.order {
		if !e.isRigid(x.Var) {
			domains[e.root(x.Var)] = append(domains[e.root(x.Var)], e.Domain(x.Var)...)
		}
	}
	for _, x := range e.order {
		e.drawVariable(x.Var)
	}
	classVertices, unions := map[model.Var]int32{}, map[model.Var]model.IntSet{}
	var roots []model.Var
	for _, x := range e.order {
		if root := e.root(x.Var); domains[root] != nil && unions[root] == nil && e.size <= most {
			unions[root] = model.Union(domains[root])
			roots = append(roots, root)
			for _, number := range unions[root].AppendValues(nil) {
				e.values[value{root, number}] = e.vertex(named("value"))
				e.meanings[e.values[value{root, number}]] = value{root, number}
			}
		}
	}
	for _, root := range roots {
		classVertices[root] = e.vertex(named("class"))
		for _, number := range unions[root].AppendValues(nil) {
			e.edge(classVertices[root], named("value"), e.values[value{root, number}])
		}
	}
	for _, x := range e.order {
		if root := e.root(x.Var); !e.rigid[root] && e.size <= most {
			e.drawDomain(x.Var, classVertices[root], unions[root])
		}
	}
	return e.size <= most
}

func (e *encoder) drawVariable(v model.Var) {
	e.operands = append(e.operands, v.Int())
	switch domain := e.Domain(v); {
	case domain.IsBinary():
		e.operands = append(e.operands, v.Lit().Not().Int())
		e.vertices[v] = e.vertex(named("literal"))
		e.edge(e.vertices[v], named("not"), e.vertex(named("literal")))
	case !e.isRigid(v):
		e.vertices[v] = e.vertex(named("name"))
	case len(domain) == 1:
		e.vertices[v] = e.vertex(named("integer", domain.Min(), domain.Max()))
	default:
		e.vertices[v] = e.vertex(named(fmt.Sprint(domain)))
	}
}

func (e *encoder) drawDomain(v model.Var, class int32, all model.IntSet) {
	if domain := e.Domain(v); domain.Covers(all) {
		e.edge(class, named("any"), e.vertices[v])
	} else {
		e.edge(class, named("some"), e.vertices[v])
		for _, number := range domain.AppendValues(nil) {
			e.edge(e.vertices[v], named("allows"), e.value(v.Int(), number))
		}
	}
}

func (e *encoder) intern(t tag) int32 {
	id, known := e.tags[t]
	if !known {
		id = int32(len(e.tags))
		e.tags[t] = id
	}
	return id
}

func (e *encoder) vertex(colour tag) int32 {
	e.size++
	if e.surveying {
		return 0
	}
	return e.graph.AddVertex(e.intern(colour))
}

func (e *encoder) edge(from int32, label tag, to int32) {
	e.size++
	if !e.surveying {
		e.graph.AddEdge(from, to, e.intern(label))
	}
}

// part returns a vertex for one of the unordered parts of a constraint.
func (e *encoder) part(of int32) int32 {
	part := e.vertex(named("part"))
	e.edge(of, named("part"), part)
	return part
}

// value returns the vertex of a number, as an operand has it.
func (e *encoder) value(x model.Int, number int64) int32 {
	if e.surveying {
		return 0
	}
	own := value{model.One, number}
	if !e.isRigid(x.Var) {
		if vertex, known := e.values[value{e.root(x.Var), number - x.Offset}]; known {
			return vertex
		}
	}
	if _, known := e.values[own]; !known {
		e.values[own] = e.vertex(named("number", number))
	}
	return e.values[own]
}

// operand joins a vertex to one whose values may be names. The label may have one number.
func (e *encoder) operand(from int32, label tag, x model.Int) {
	to := e.vertices[x.Var]
	if x.IsConstant() || x.Var == model.One {
		e.edge(from, label, e.value(model.Int{}, x.At(1)))
		return
	}
	if !e.surveying {
		e.uses[x.Var]++
	}
	if x.Scale < 0 && e.Domain(x.Var).IsBinary() {
		x = model.Int{Scale: -x.Scale, Offset: arith.Add(x.Offset, x.Scale)}
		to++
	}
	label.numbers[1] = x.Scale
	label.numbers[2] = x.Offset
	e.edge(from, label, to)
}

// number joins a vertex to an operand that is computed with.
func (e *encoder) number(from int32, label tag, x model.Int) {
	e.stiffen(x.Var)
	e.operand(from, label, x)
}

func (e *encoder) numbers(from int32, label tag, xs ...model.Int) {
	for _, x := range xs {
		e.number(from, label, x)
	}
}

// peer joins a vertex to an operand that is only tested for equality with those of a class.
func (e *encoder) peer(from int32, label tag, class, x model.Int) {
	if x.IsConstant() {
		e.edge(from, label, e.value(class, x.Offset))
	} else {
		e.operand(from, label, x)
	}
}

// compared joins a vertex to operands whose order does not matter, and returns their class.
func (e *encoder) compared(from int32, xs ...model.Int) model.Int {
	class := e.join(xs...)
	for _, x := range xs {
		e.peer(from, named("item"), class, x)
	}
	return class
}

// keyed returns a part that belongs to one value of a class.
func (e *encoder) keyed(of int32, class model.Int, number int64) int32 {
	part := e.part(of)
	e.edge(part, named("key"), e.value(class, number))
	return part
}
