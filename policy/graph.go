package policy

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/policy/internal/tensor"
)

// Occurrence joins a variable to a constraint on it. Each kind of node is numbered from zero.
type Occurrence struct{ Variable, Constraint int32 }

// Pair is a variable and a value: an edge of a graph, or a candidate to score.
type Pair struct{ Variable, Value int32 }

// Size counts the nodes of each kind. In a feature matrix the variables come first,
// then the constraints, then the values.
type Size struct{ Variables, Constraints, Values int }

// Nodes is the number of rows of a feature matrix.
func (s Size) Nodes() int { return s.Variables + s.Constraints + s.Values }

// ConstraintRow is the row of a constraint in a feature matrix.
func (s Size) ConstraintRow(constraint int32) int { return s.Variables + int(constraint) }

// ValueRow is the row of a value in a feature matrix.
func (s Size) ValueRow(value int32) int { return s.Variables + s.Constraints + int(value) }

func (s Size) holds(p Pair) bool {
	return within(p.Variable, s.Variables) && within(p.Value, s.Values)
}

func within(index int32, count int) bool { return index >= 0 && int(index) < count }

// Graph is the part of a model's graph that all its states share. It never changes.
type Graph struct {
	size        Size
	domainEdges int
	adjacency   tensor.Adjacency
}

// NewGraph builds a graph in linear time. Edge i of domains is bit i of State.Alive.
// An edge that is listed twice counts twice.
func NewGraph(size Size, occurrences []Occurrence, domains []Pair) (*Graph, error) {
	if err := checkGraph(size, occurrences, domains); err != nil {
		return nil, err
	}
	eachEntry := func(visit func(from, to, gate int)) {
		for node := range size.Nodes() {
			visit(node, node, tensor.Ungated)
		}
		for _, edge := range occurrences {
			visit(int(edge.Variable), size.ConstraintRow(edge.Constraint), tensor.Ungated)
			visit(size.ConstraintRow(edge.Constraint), int(edge.Variable), tensor.Ungated)
		}
		for gate, edge := range domains {
			visit(int(edge.Variable), size.ValueRow(edge.Value), gate)
			visit(size.ValueRow(edge.Value), int(edge.Variable), gate)
		}
	}
	starts := make([]int32, size.Nodes()+1)
	eachEntry(func(from, _, _ int) { starts[from+1]++ })
	for node := range size.Nodes() {
		starts[node+1] += starts[node]
	}
	entries := starts[size.Nodes()]
	adjacency := tensor.Adjacency{Starts: starts, Neighbours: make([]int32, entries), Gates: make([]int32, entries)}
	next := slices.Clone(starts)
	eachEntry(func(from, to, gate int) {
		adjacency.Neighbours[next[from]] = int32(to)
		adjacency.Gates[next[from]] = int32(gate)
		next[from]++
	})
	return &Graph{size: size, domainEdges: len(domains), adjacency: adjacency}, nil
}

func checkGraph(size Size, occurrences []Occurrence, domains []Pair) error {
	if size.Variables < 1 || size.Constraints < 0 || size.Values < 0 {
		return fmt.Errorf("a graph needs a variable and no negative count, got %+v", size)
	}
	if size.Nodes()+2*(len(occurrences)+len(domains)) > math.MaxInt32 {
		return errors.New("the graph is too large for 32-bit indices")
	}
	for _, edge := range occurrences {
		if !within(edge.Variable, size.Variables) || !within(edge.Constraint, size.Constraints) {
			return fmt.Errorf("edge %+v lies outside a graph of %+v", edge, size)
		}
	}
	for _, edge := range domains {
		if !size.holds(edge) {
			return fmt.Errorf("edge %+v lies outside a graph of %+v", edge, size)
		}
	}
	return nil
}

// Size counts the nodes.
func (g *Graph) Size() Size { return g.size }

// Edges counts the edges of both kinds.
func (g *Graph) Edges() int { return (len(g.adjacency.Neighbours) - g.size.Nodes()) / 2 }
