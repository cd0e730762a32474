// Package cluster is maximum-margin clustering: it labels points so that a support vector machine
// separates them as widely as it can. Points are given by their inner products.
package cluster

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// minSplit is the fewest points that are worth splitting.
const minSplit = 4

// Clustering is a partition of the points.
type Clustering struct {
	// Clusters list their points in ascending order.
	Clusters [][]int
	// Margin is that of the first split, or 0 without one.
	Margin float64
	// Work counts arithmetic operations, roughly.
	Work int64
}

// split is a cluster with its best bisection.
type split struct {
	points  []int
	halves  [2][]int
	margin  float64
	scatter float64 // the sum of squared distances to the mean
}

// Find splits the points in two, and then again and again the cluster with the widest margin.
// Of the partitions into fewest to most clusters it returns the one with the highest ratio of
// variance between clusters to variance within (Calinski and Harabasz, 1974). It returns fewer
// clusters only for lack of points.
func Find(gram mat.Symmetric, fewest, most int) Clustering {
	n := gram.SymmetricDim()
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	result := Clustering{Clusters: [][]int{all}}
	splits := []split{result.prepare(gram, all)}
	total := splits[0].scatter
	within := splits[0].scatter
	highest := 0.0
	for result.Margin = splits[0].margin; len(splits) < most; {
		slices.SortStableFunc(splits, func(a, b split) int { return cmp.Compare(b.margin, a.margin) })
		widest := splits[0]
		if widest.margin == 0 {
			break
		}
		left := result.prepare(gram, widest.halves[0])
		right := result.prepare(gram, widest.halves[1])
		splits = append(splits[1:], left, right)
		within = within - widest.scatter + left.scatter + right.scatter
		k := len(splits)
		if ratio := (total - within) * float64(n-k) / (max(within, 0) * float64(k-1)); k <= fewest || ratio > highest {
			highest, result.Clusters = ratio, nil
			for _, s := range splits {
				result.Clusters = append(result.Clusters, s.points)
			}
		}
	}
	return result
}

func (c *Clustering) prepare(gram mat.Symmetric, points []int) split {
	var own mat.SymDense
	own.SubsetSym(gram, points)
	s := split{points: points, scatter: mat.Trace(centred(&own))}
	n := len(points)
	if n < minSplit || s.scatter <= 1e-12*mat.Trace(&own) {
		return s
	}
	m := newMachine(&own)
	sides, margin := m.bisect()
	for i, side := range sides {
		half := &s.halves[0]
		if side != sides[0] {
			half = &s.halves[1]
		}
		*half = append(*half, points[i])
	}
	s.margin = margin
	c.Work += int64(8*n*m.steps + 10*n*n*n)
	return s
}
