package subgraph

import "github.com/seapearl/seapearl-go/kernel"

// nodeSet lists its members in the order of their coming, so it also serves as a search's queue.
type nodeSet struct {
	members []int32
	has     []bool
}

func newNodeSet(nodes int) nodeSet { return nodeSet{has: make([]bool, nodes)} }

// add reports whether the node is new.
func (s *nodeSet) add(node int32) bool {
	if s.has[node] {
		return false
	}
	s.has[node] = true
	s.members = append(s.members, node)
	return true
}

func (s *nodeSet) clear() {
	for _, node := range s.members {
		s.has[node] = false
	}
	s.members = s.members[:0]
}

// journal is a list that backtracking shortens.
type journal[T deduction | verdict | proof | premise] struct {
	items []T
	size  kernel.Cell
}

// add returns the position of the first new item.
func (j *journal[T]) add(s *kernel.Store, items ...T) int32 {
	first := s.Load(j.size)
	j.items = append(j.items[:first], items...)
	s.Save(j.size, int64(len(j.items)))
	return int32(first)
}

// nodeHeap hands out the node with the least key first. Unlike queue.Queue it does not allocate.
type nodeHeap []keyed

type keyed struct {
	key  int64
	node int32
}

func (h *nodeHeap) push(key int64, node int32) {
	items := append(*h, keyed{})
	at := len(items) - 1
	for ; at > 0 && items[(at-1)/2].key > key; at = (at - 1) / 2 {
		items[at] = items[(at-1)/2]
	}
	items[at] = keyed{key, node}
	*h = items
}

func (h *nodeHeap) pop() (key int64, node int32) {
	items := *h
	least, last := items[0], items[len(items)-1]
	at := 0
	for child := 1; child < len(items)-1; child = 2*at + 1 {
		if items[child+1].key < items[child].key {
			child++
		}
		if items[child].key >= last.key {
			break
		}
		items[at] = items[child]
		at = child
	}
	items[at] = last
	*h = items[:len(items)-1]
	return least.key, least.node
}

// frontier is the state of Dijkstra's algorithm. Its owner says which arcs there are.
type frontier struct {
	settled, met nodeSet
	distances    []int64 // by node that was met
	heap         nodeHeap
}

func newFrontier(nodes int) frontier {
	return frontier{settled: newNodeSet(nodes), met: newNodeSet(nodes), distances: make([]int64, nodes)}
}

func (f *frontier) start(node int32) {
	f.settled.clear()
	f.met.clear()
	f.heap = f.heap[:0]
	f.offer(node, 0)
}

// offer reports whether a distance is the least so far.
func (f *frontier) offer(node int32, distance int64) bool {
	if !f.met.add(node) && distance >= f.distances[node] {
		return false
	}
	f.distances[node] = distance
	f.heap.push(distance, node)
	return true
}

// nearest removes the next node, or returns none. It is for the caller to settle.
func (f *frontier) nearest() (node int32, distance int64) {
	for len(f.heap) > 0 {
		if distance, node = f.heap.pop(); distance == f.distances[node] {
			return node, distance
		}
	}
	return none, 0
}

// distance returns that of a settled node, and the horizon for any other.
func (f *frontier) distance(node int32, horizon int64) int64 {
	if f.settled.has[node] {
		return f.distances[node]
	}
	return horizon
}
