package policy

import (
	"errors"
	"fmt"
	"slices"
)

// EdgeSet is a bit for each variable-value edge of a graph.
type EdgeSet []uint64

// Has reports whether the edge is in the set.
func (s EdgeSet) Has(edge int) bool { return s[edge>>6]>>(edge&63)&1 != 0 }

// Add puts the edge in the set.
func (s EdgeSet) Add(edge int) { s[edge>>6] |= 1 << (edge & 63) }

// Remove takes the edge out of the set.
func (s EdgeSet) Remove(edge int) { s[edge>>6] &^= 1 << (edge & 63) }

func wordsFor(edges int) int { return (edges + 63) / 64 }

// State is what the network sees of one node of the search.
type State struct {
	Graph *Graph
	// Alive holds the variable-value edges whose value is still in the domain.
	Alive EdgeSet
	// Features has Config.NodeFeatures numbers for each node.
	Features []float32
	// Candidates are the pairs to score; they need not be edges. With none, only the value is computed.
	Candidates []Pair
	// PairFeatures has Config.PairFeatures numbers for each candidate.
	PairFeatures []float32
	// GroupEnds cuts Candidates into runs with one softmax each; the last entry is len(Candidates).
	GroupEnds []int32
	// KeepEmbeddings asks for Output.Embeddings.
	KeepEmbeddings bool
}

// NewState returns a state with every edge alive, all features zero and no candidate.
func NewState(graph *Graph, config Config) *State {
	state := &State{
		Graph:    graph,
		Alive:    make(EdgeSet, wordsFor(graph.domainEdges)),
		Features: make([]float32, graph.size.Nodes()*config.NodeFeatures),
	}
	for edge := range graph.domainEdges {
		state.Alive.Add(edge)
	}
	return state
}

// ClearCandidates drops all candidates and keeps their memory.
func (s *State) ClearCandidates() {
	s.Candidates = s.Candidates[:0]
	s.PairFeatures = s.PairFeatures[:0]
	s.GroupEnds = s.GroupEnds[:0]
}

// AddCandidate appends a candidate to the open group.
func (s *State) AddCandidate(pair Pair, features ...float32) {
	s.Candidates = append(s.Candidates, pair)
	s.PairFeatures = append(s.PairFeatures, features...)
}

// EndGroup closes the group of the candidates added since the last one.
func (s *State) EndGroup() { s.GroupEnds = append(s.GroupEnds, int32(len(s.Candidates))) }

// CopyFrom makes s equal to other, sharing only the graph and reusing its own memory.
func (s *State) CopyFrom(other *State) {
	s.Graph = other.Graph
	s.Alive = append(s.Alive[:0], other.Alive...)
	s.Features = append(s.Features[:0], other.Features...)
	s.Candidates = append(s.Candidates[:0], other.Candidates...)
	s.PairFeatures = append(s.PairFeatures[:0], other.PairFeatures...)
	s.GroupEnds = append(s.GroupEnds[:0], other.GroupEnds...)
}

// check guards the back ends, which index without bounds checks.
func (s *State) check(config *Config) error {
	if s == nil || s.Graph == nil {
		return errors.New("no graph")
	}
	size := s.Graph.size
	switch {
	case len(s.Alive) != wordsFor(s.Graph.domainEdges):
		return fmt.Errorf("%d words of alive bits for %d edges", len(s.Alive), s.Graph.domainEdges)
	case len(s.Features) != size.Nodes()*config.NodeFeatures:
		return fmt.Errorf("%d node features, want %d for each of %d nodes", len(s.Features), config.NodeFeatures, size.Nodes())
	case len(s.PairFeatures) != len(s.Candidates)*config.PairFeatures:
		return fmt.Errorf("%d pair features, want %d for each of %d candidates", len(s.PairFeatures), config.PairFeatures, len(s.Candidates))
	case !partitions(s.GroupEnds, len(s.Candidates)):
		return fmt.Errorf("the group ends do not rise to the %d candidates", len(s.Candidates))
	}
	for _, candidate := range s.Candidates {
		if !size.holds(candidate) {
			return fmt.Errorf("candidate %+v lies outside a graph of %+v", candidate, size)
		}
	}
	return nil
}

func partitions(ends []int32, count int) bool {
	if len(ends) == 0 {
		return count == 0
	}
	return ends[0] >= 0 && slices.IsSorted(ends) && int(ends[len(ends)-1]) == count
}
