package search_test

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// weightedGrid is a square grid with random weights on its edges.
type weightedGrid struct {
	*model.Builder
	nodes   []model.Bool
	links   []model.Link
	weights []int64
}

func newWeightedGrid(side int64) *weightedGrid {
	g := &weightedGrid{Builder: model.NewBuilder()}
	random := rand.New(rand.NewPCG(1, 1))
	link := func(from, to int64) {
		g.links = append(g.links, model.Link{From: from, To: to, Chosen: g.Bool("")})
		g.weights = append(g.weights, 1+random.Int64N(50))
	}
	for node := range side * side {
		g.nodes = append(g.nodes, g.Bool(""))
		if node%side > 0 {
			link(node-1, node)
		}
		if node >= side {
			link(node-side, node)
		}
	}
	return g
}

// optimum fails unless the proof takes few conflicts.
func (g *weightedGrid) optimum(t *testing.T) int64 {
	t.Helper()
	const mostFailures = 5000
	var chosen []model.Expr
	for _, link := range g.links {
		chosen = append(chosen, model.CountTrue(link.Chosen))
	}
	g.Minimize(model.WeightedSum(g.weights, chosen))
	solver, err := search.New(g.Builder, search.Options{})
	if err != nil {
		t.Fatal(err)
	}
	best, err := solver.Solve(t.Context())
	if failures := solver.Statistics().Failures; err != nil || solver.Status() != search.Complete || failures > mostFailures {
		t.Fatalf("status %v after %d failures, error %v", solver.Status(), failures, err)
	}
	return best.Objective
}

// The lightest way to join some nodes is the same whichever global asks for it.
func TestGraphGlobalsAgree(t *testing.T) {
	const side = 10
	first, last := model.Const(0), model.Const(side*side-1)
	// bothWays adds the opposite of each link.
	bothWays := func(g *weightedGrid) []model.Link {
		for i, link := range g.links {
			g.links = append(g.links, model.Link{From: link.To, To: link.From, Chosen: g.Bool("")})
			g.weights = append(g.weights, g.weights[i])
		}
		return g.links
	}
	globals := []func(*weightedGrid){
		func(g *weightedGrid) { g.Connected(g.nodes, g.links) },
		func(g *weightedGrid) { g.Tree(g.nodes, g.links) },
		func(g *weightedGrid) { g.Reachable(g.nodes, bothWays(g), first) },
		func(g *weightedGrid) { g.Arborescence(g.nodes, bothWays(g), first) },
		func(g *weightedGrid) { g.Path(g.nodes, g.links, first, last) },
		func(g *weightedGrid) { g.DirectedPath(g.nodes, bothWays(g), first, last) },
	}
	const trees = 4
	for stride, globals := range map[int][]func(*weightedGrid){side*side - 1: globals, 13: globals[:trees], 1: globals[:trees]} {
		var want int64
		for i, require := range globals {
			g := newWeightedGrid(side)
			for node := 0; node < len(g.nodes); node += stride {
				g.Require(model.All(g.nodes[node]))
			}
			require(g)
			if got := g.optimum(t); i == 0 {
				want = got
			} else if got != want {
				t.Errorf("with every %dth node, global %d has the optimum %d, and the first %d", stride, i, got, want)
			}
		}
	}
}

func TestAcyclicDropsTheLightestLink(t *testing.T) {
	g := &weightedGrid{Builder: model.NewBuilder(), weights: []int64{-5, -2, -7}}
	for node := range int64(3) {
		g.links = append(g.links, model.Link{From: node, To: (node + 1) % 3, Chosen: g.Bool("")})
	}
	g.Acyclic(3, g.links)
	if got := g.optimum(t); got != -12 {
		t.Errorf("the optimum is %d, want -12", got)
	}
}
