package cuda

import "github.com/seapearl/seapearl-go/policy/internal/tensor"

const (
	// graphBudget bounds the bytes of graphs that stay resident without being used.
	graphBudget = 512 << 20
	// partWords and entryWords are the sizes of Part and Entry in kernels.cu.
	partWords, entryWords = 5, 3
)

type residentGraph struct {
	entries  block
	lastPass int
}

// graphs keeps static graphs on the device, and describes the current pass's states to the kernels.
type graphs struct {
	resident      map[*tensor.Adjacency]*residentGraph
	bytes, budget int
	pass          int

	parts, degrees  block
	partCount, runs int
	words           []uint64
}

// SetGraphs sends the alive bits, and a static graph only when it is not resident.
func (b *Backend) SetGraphs(parts []tensor.Subgraph) {
	g := &b.graphs
	g.pass++
	g.words = g.words[:0]
	g.partCount = len(parts)
	g.runs = 0
	nodes, aliveWord := 0, partWords*len(parts)
	for _, part := range parts {
		entries := len(part.Adjacency.Neighbours)
		g.words = append(g.words, b.entriesOf(part.Adjacency), uint64(entries), uint64(nodes), uint64(g.runs), uint64(aliveWord))
		nodes += part.Adjacency.Nodes()
		g.runs += divideUp(entries, runLength)
		aliveWord += len(part.Alive)
	}
	for _, part := range parts {
		g.words = append(g.words, part.Alive...)
	}
	if g.bytes > g.budget {
		b.evictUnusedGraphs()
	}
	upload(b, &g.parts, g.words)
	b.grow(&g.degrees, nodes*wordBytes)
	b.clear(g.degrees.start, nodes)
	b.launch(b.gpu.kernels.countDegrees, g.runs, g.degrees.start, g.parts.start, uint64(g.partCount))
}

func (b *Backend) entriesOf(adjacency *tensor.Adjacency) address {
	graph := b.graphs.resident[adjacency]
	if graph == nil {
		entries := make([]int32, 0, entryWords*len(adjacency.Neighbours))
		for node := range adjacency.Nodes() {
			for i := adjacency.Starts[node]; i < adjacency.Starts[node+1]; i++ {
				entries = append(entries, int32(node), adjacency.Neighbours[i], adjacency.Gates[i])
			}
		}
		graph = &residentGraph{}
		upload(b, &graph.entries, entries)
		b.graphs.resident[adjacency] = graph
		b.graphs.bytes += graph.entries.bytes
	}
	graph.lastPass = b.graphs.pass
	return graph.entries.start
}

func (b *Backend) evictUnusedGraphs() {
	g := &b.graphs
	b.wait()
	for adjacency, graph := range g.resident {
		if graph.lastPass == g.pass {
			continue
		}
		bytes := graph.entries.bytes
		b.try(func() error { return b.free(&graph.entries) })
		if b.err != nil {
			return
		}
		g.bytes -= bytes
		delete(g.resident, adjacency)
	}
}

// Aggregate implements tensor.Backend.
func (b *Backend) Aggregate(y, x tensor.Matrix) {
	g := &b.graphs
	b.Zero(y)
	b.launch(b.gpu.kernels.aggregate, g.runs*x.Cols, b.at(y), b.at(x), uint64(x.Cols), g.degrees.start, g.parts.start, uint64(g.partCount))
}
