// Package scatter is scatter search guided by clustering (Zennaki and Ech-cherif). It keeps a
// population of good and different solutions, and clusters them by the words that they are made
// of. Each generation improves the best of every cluster, and combines words across clusters.
// It proves nothing: a complete search must run beside it.
package scatter

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/scatter/cluster"
)

const (
	fewestClusters, mostClusters = 3, 5
	leastShake, mostShake        = 0.125, 0.5
)

// Options configure the search.
type Options struct {
	// RandomClusters deals the solutions out to the clusters at random. It is the control
	// against which the clustering is measured.
	RandomClusters bool
	// OnGeneration, if set, receives each generation as it starts, one call at a time.
	OnGeneration func(Generation)
}

// Search is the population, which its arms share.
type Search struct {
	board    *engine.Board
	settings branch.Settings
	options  Options

	mutex      sync.Mutex
	members    population
	seen       *engine.Incumbent // the board's best solution when last looked at
	trials     []trial           // what is left of this generation
	generation int
	// rejections counts the latest trials in a row that brought the population nothing.
	rejections int
}

// trial is one solution to make and improve.
type trial struct {
	base *member
	// donor gives the base some words. Without one, the share shake of them is replaced by anything else.
	donor *member
	shake float64
	// effort multiplies the patience of the improvement.
	effort int
}

// New returns a search without arms.
func New(board *engine.Board, settings branch.Settings, options Options) *Search {
	return &Search{board: board, settings: settings, options: options}
}

// nextTrial starts a generation if the last has been handed out. The board must have a solution.
func (s *Search) nextTrial(g *grammar, random *rand.Rand) trial {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if best := s.board.Best(); best != s.seen {
		s.seen = best
		s.members.admit(g.read(best))
	}
	if len(s.trials) == 0 {
		s.plan(s.classify(g, random), random)
	}
	t := s.trials[0]
	s.trials = s.trials[1:]
	return t
}

// finish offers the population a trial's result, and returns how many in a row it has refused.
func (s *Search) finish(m *member) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.rejections++
	if s.members.admit(m) {
		s.rejections = 0
	}
	return s.rejections
}

func (s *Search) classify(g *grammar, random *rand.Rand) [][]int {
	s.generation++
	vectors, words := countWords(s.members)
	found := cluster.Find(innerProducts(vectors, words), fewestClusters, mostClusters)
	g.store.Ticks += found.Work/8 + int64(len(vectors)*len(vectors)*len(g.vars))
	if s.options.RandomClusters {
		shuffled := random.Perm(len(s.members))
		for _, c := range found.Clusters {
			shuffled = shuffled[copy(c, shuffled):]
			slices.Sort(c)
		}
		found.Margin = 0
	}
	slices.SortFunc(found.Clusters, slices.Compare)
	if s.options.OnGeneration != nil {
		report := Generation{Number: s.generation, Vectors: vectors, Words: words, Clusters: found.Clusters, Margin: found.Margin}
		for _, m := range s.members {
			report.Objectives = append(report.Objectives, s.board.Objective(m.Cost))
		}
		s.options.OnGeneration(report)
	}
	return found.Clusters
}

// plan lists a generation's trials. The elite of a cluster is its best solution. Each elite
// is improved, takes words from another cluster, and gives some to the best solution of all.
func (s *Search) plan(clusters [][]int, random *rand.Rand) {
	const effortOnBest = 6
	best := s.members[0]
	s.trials = append(s.trials, trial{base: best, effort: effortOnBest})
	for i, c := range clusters {
		elite := s.members[c[0]]
		if i > 0 {
			s.trials = append(s.trials, trial{base: elite, effort: 1}, trial{base: best, donor: elite, effort: 1})
		}
		if len(clusters) > 1 {
			other := clusters[(i+1+random.IntN(len(clusters)-1))%len(clusters)]
			s.trials = append(s.trials, trial{base: elite, donor: s.members[other[random.IntN(len(other))]], effort: 1})
		}
	}
	// New starts go farther while trials lead back to what is known.
	shake := min(leastShake*float64(1+s.rejections/2), mostShake)
	for range max(fewestMembers-len(s.members), 1) {
		s.trials = append(s.trials, trial{base: s.members[random.IntN(len(s.members))], shake: shake, effort: 1})
	}
}
