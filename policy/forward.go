package policy

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

const (
	parameterBuffer tensor.Buffer = iota
	gradientBuffer
	firstScratchBuffer
)

// trace is what one layer read and wrote, kept for its gradient.
type trace struct{ x, side, y tensor.Matrix }

type headTrace struct{ hidden, output trace }

// pass takes some states through the network as one disjoint graph, and their gradients back.
type pass struct {
	backend    tensor.Backend
	nextBuffer tensor.Buffer

	parts                      []tensor.Subgraph
	nodeFeatures, pairFeatures [][]float32
	// kindBounds cuts the rows into the variables, constraints and values of each state.
	kindBounds []int32
	// pairRows has the variable's and the value's row for each candidate.
	pairRows []int32

	convolution   [convolutions]trace
	policy, value headTrace
}

// matrix hands out buffers in the same order in every pass, so they soon stop growing.
func (p *pass) matrix(rows, cols int) tensor.Matrix {
	m := tensor.Matrix{Buffer: p.nextBuffer, Rows: rows, Cols: cols}
	p.nextBuffer++
	p.backend.Reserve(m.Buffer, m.Len())
	return m
}

func (p *pass) input(rows, cols int, pieces [][]float32) tensor.Matrix {
	m := p.matrix(rows, cols)
	if m.Len() > 0 {
		p.backend.Write(m, pieces)
	}
	return m
}

func (p *pass) pack(states []*State) (nodes int) {
	p.nextBuffer = firstScratchBuffer
	p.parts = p.parts[:0]
	p.nodeFeatures = p.nodeFeatures[:0]
	p.pairFeatures = p.pairFeatures[:0]
	p.kindBounds, p.pairRows = append(p.kindBounds[:0], 0), p.pairRows[:0]
	for _, state := range states {
		size := state.Graph.size
		variables := int32(nodes)
		constraints := int32(nodes + size.ConstraintRow(0))
		values := int32(nodes + size.ValueRow(0))
		nodes += size.Nodes()
		p.parts = append(p.parts, tensor.Subgraph{Adjacency: &state.Graph.adjacency, Alive: state.Alive})
		p.nodeFeatures = append(p.nodeFeatures, state.Features)
		p.pairFeatures = append(p.pairFeatures, state.PairFeatures)
		p.kindBounds = append(p.kindBounds, constraints, values, int32(nodes))
		for _, candidate := range state.Candidates {
			p.pairRows = append(p.pairRows, variables+candidate.Variable, values+candidate.Value)
		}
	}
	return nodes
}

func (p *pass) candidates() int { return len(p.pairRows) / 2 }

// forward leaves a value for each state in p.value.output.y, and a score for each candidate in p.policy.output.y.
func (p *pass) forward(network *Network, states []*State) {
	config, layers := &network.config, network.layers
	nodes := p.pack(states)
	p.backend.SetGraphs(p.parts)
	embeddings := p.input(nodes, config.NodeFeatures, p.nodeFeatures)
	for i := range layers.convolution {
		mixed := p.matrix(nodes, embeddings.Cols)
		p.backend.Aggregate(mixed, embeddings)
		p.convolution[i] = p.apply(&layers.convolution[i], mixed, embeddings)
		embeddings = p.convolution[i].y
	}

	means := p.matrix(nodeKinds*len(states), config.Width)
	p.backend.Mean(means, embeddings, p.kindBounds)
	p.value = p.applyHead(&layers.value, means.Reshaped(nodeKinds*config.Width), tensor.Matrix{})

	if p.candidates() > 0 {
		ends := p.matrix(len(p.pairRows), config.Width)
		p.backend.Gather(ends, embeddings, p.pairRows)
		pairFeatures := p.input(p.candidates(), config.PairFeatures, p.pairFeatures)
		p.policy = p.applyHead(&layers.policy, ends.Reshaped(2*config.Width), pairFeatures)
	}
}

func (p *pass) applyHead(h *head, x, side tensor.Matrix) headTrace {
	hidden := p.apply(&h.hidden, x, side)
	return headTrace{hidden: hidden, output: p.apply(&h.output, hidden.y, tensor.Matrix{})}
}

func (p *pass) apply(l *layer, x, side tensor.Matrix) trace {
	y, addend := p.matrix(x.Rows, l.weight.Cols), l.bias
	if l.sideWeight.Rows > 0 {
		p.backend.Dense(y, side, l.sideWeight, addend, tensor.Identity)
		addend = y
	}
	p.backend.Dense(y, x, l.weight, addend, l.activation)
	return trace{x: x, side: side, y: y}
}
