// Package clique finds cliques in a graph that is given by its edges.
package clique

import "slices"

// Clique is a set of nodes, and the edges among them by their place in the list.
type Clique struct{ Nodes, Edges []int32 }

type link struct{ node, edge int32 }

// workPerEdge bounds the search for cliques. A union of cliques needs about a quarter of it.
const workPerEdge = 40

// Find greedily covers the edges of a graph without loops by maximal cliques, and
// returns those of at least the given size. If disjoint is set they share no node.
func Find(edges [][2]int32, least int, disjoint bool) []Clique {
	if len(edges) < least*(least-1)/2 {
		return nil
	}
	links := adjacency(edges)
	covered, taken := make([]bool, len(edges)), make([]bool, len(links))
	marks, stamp := make([]int, len(links)), 0
	var cliques []Clique
	var members, candidates []int32
	for e, work := 0, workPerEdge*len(edges); e < len(edges) && work > 0; e++ {
		u, v := edges[e][0], edges[e][1]
		if covered[e] || taken[u] || taken[v] || min(len(links[u]), len(links[v])) < least-1 {
			continue
		}
		members, candidates = append(members[:0], u), append(candidates[:0], v)
		for _, l := range links[u] {
			if !taken[l.node] {
				candidates = append(candidates, l.node)
			}
		}
		for work -= len(candidates); len(candidates) > 0; {
			next := candidates[0]
			members = append(members, next)
			stamp++
			work -= len(links[next])
			for _, l := range links[next] {
				marks[l.node] = stamp
			}
			candidates = slices.DeleteFunc(candidates, func(n int32) bool { return marks[n] != stamp })
		}
		if len(members) < least {
			continue
		}
		found := Clique{Nodes: slices.Clone(members)}
		stamp++
		for _, n := range members {
			marks[n], taken[n] = stamp, disjoint
			for _, l := range links[n] {
				if marks[l.node] == stamp {
					covered[l.edge] = true
					found.Edges = append(found.Edges, l.edge)
				}
			}
		}
		cliques = append(cliques, found)
	}
	return cliques
}

func adjacency(edges [][2]int32) [][]link {
	var size int32
	for _, e := range edges {
		size = max(size, e[0]+1, e[1]+1)
	}
	links := make([][]link, size)
	for i, e := range edges {
		links[e[0]] = append(links[e[0]], link{e[1], int32(i)})
		links[e[1]] = append(links[e[1]], link{e[0], int32(i)})
	}
	return links
}
