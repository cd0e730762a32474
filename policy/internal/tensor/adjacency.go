package tensor

// Ungated is the gate of an edge that is always present.
const Ungated = -1

// Adjacency is a symmetric graph with self loops, in compressed sparse rows. It never changes,
// so a back end may keep a copy for as long as it likes.
type Adjacency struct {
	// Starts[i] up to Starts[i+1] are the entries of node i.
	Starts     []int32
	Neighbours []int32
	// Gates gives each entry the bit of Subgraph.Alive that keeps it, or Ungated.
	Gates []int32
}

// Nodes is the number of nodes.
func (a *Adjacency) Nodes() int { return len(a.Starts) - 1 }

// Subgraph is an adjacency less the edges whose gate bit is clear.
type Subgraph struct {
	Adjacency *Adjacency
	Alive     []uint64
}
