package runner

import (
	"regexp"

	"github.com/seapearl/seapearl-go/internal/outfile"
	"github.com/seapearl/seapearl-go/search"
)

// populationStart matches the head of a population, which may end anywhere. The best solution is in
// cluster 1, and only one solution can be without words.
var populationStart = regexp.MustCompile(`^1(\n\d+)?( \d+:\d+)+[\d: \n]*$`)

var populationKind = outfile.ByHead("a population", populationStart.Match)

func (r *run) reportGeneration(g search.Generation) {
	if r.Verbose {
		r.logLine(g.String())
	}
	if err := r.writePopulation(g); err != nil {
		r.log.Println("Warning:", err)
	}
}

// writePopulation replaces the file whole, since the run may end at any time.
func (r *run) writePopulation(g search.Generation) error {
	if r.Population == "" {
		return nil
	}
	if err := outfile.CheckRewritable(r.Population, populationKind, r.Path, r.Options.Learning.Weights); err != nil {
		return err
	}
	return outfile.Write(r.Population, g.LIBSVM())
}
