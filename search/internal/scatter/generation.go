package scatter

import (
	"fmt"
	"strings"
)

// Generation is the population at one time, the best solution first.
type Generation struct {
	Number     int
	Objectives []int64
	// Vectors count each solution's words, of which the vocabulary has Words.
	Vectors [][]Count
	Words   int
	// Clusters list solutions by position, the best first. Margin is that of the first split.
	Clusters [][]int
	Margin   float64
}

// String sums a generation up in one line, with each cluster's size and best objective.
func (g Generation) String() string {
	var clusters []string
	for _, c := range g.Clusters {
		clusters = append(clusters, fmt.Sprintf("%d@%d", len(c), g.Objectives[c[0]]))
	}
	return fmt.Sprintf("generation=%d population=%d words=%d margin=%.2f clusters=%s",
		g.Number, len(g.Vectors), g.Words, g.Margin, strings.Join(clusters, ","))
}

// LIBSVM returns a line for each solution: its cluster, then word:count pairs, all numbered from 1.
func (g Generation) LIBSVM() []byte {
	labels := make([]int, len(g.Vectors))
	for label, c := range g.Clusters {
		for _, i := range c {
			labels[i] = label + 1
		}
	}
	var text []byte
	for i, vector := range g.Vectors {
		text = fmt.Append(text, labels[i])
		for _, c := range vector {
			text = fmt.Appendf(text, " %d:%d", c.Word+1, c.Times)
		}
		text = append(text, '\n')
	}
	return text
}
