package mcts

import "github.com/seapearl/seapearl-go/policy"

type record struct {
	node   id
	state  *policy.State
	valued bool
}

// Lesson is what the search found out about a node that the network had been asked about.
type Lesson struct {
	State *policy.State
	// Visits counts the returns that came through each candidate.
	Visits []float32
	// Best is the candidate that led to the last solution, or -1.
	Best int
	// Value is the node's backed-up return. Valued says that State shows the graph at this very node.
	Value  float32
	Valued bool
}

// Lessons lists the nodes that a finished search with Settings.Record expanded one at a time, oldest first.
func (t *Tree) Lessons() []Lesson {
	onBestPath := make([]bool, len(t.nodes))
	for n := t.best; n != none; n = t.nodes[n].parent {
		onBestPath[n] = true
	}
	lessons := make([]Lesson, len(t.records))
	for i, r := range t.records {
		lesson := Lesson{State: r.state, Best: -1, Value: t.nodes[r.node].value, Valued: r.valued}
		for c := t.nodes[r.node].child; c != none; c = t.nodes[c].sibling {
			if onBestPath[c] {
				lesson.Best = len(lesson.Visits)
			}
			lesson.Visits = append(lesson.Visits, float32(t.nodes[c].visits))
		}
		lessons[i] = lesson
	}
	return lessons
}
