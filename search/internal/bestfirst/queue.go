package bestfirst

// queue is a binary heap of nodes, with the least objective first.
type queue []*node

func (q *queue) push(n *node) {
	*q = append(*q, n)
	q.lift(len(*q)-1, n)
}

// lift puts a node in a free place, or above it.
func (q *queue) lift(at int, n *node) {
	nodes := *q
	for ; at > 0 && n.objective < nodes[(at-1)/2].objective; at = (at - 1) / 2 {
		nodes[at] = nodes[(at-1)/2]
	}
	nodes[at] = n
}

func (q *queue) pop() *node {
	nodes, end := *q, len(*q)-1
	first, at := nodes[0], 0
	for child := 1; child < end; child = 2*at + 1 {
		if child+1 < end && nodes[child+1].objective < nodes[child].objective {
			child++
		}
		nodes[at] = nodes[child]
		at = child
	}
	q.lift(at, nodes[end])
	nodes[end] = nil
	*q = nodes[:end]
	return first
}
