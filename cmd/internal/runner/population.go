package runner

import (
	"fmt"

	"github.com/moby/sys/atomicwriter"

	"github.com/seapearl/seapearl-go/search/scatter"
)

func (r *run) reportGeneration(g scatter.Generation) {
	if r.Verbose {
		r.logLine(g.String())
	}
	if err := r.writePopulation(g); err != nil {
		r.log.Println("Warning:", err)
	}
}

// writePopulation replaces the file whole, since the run may end at any time.
func (r *run) writePopulation(g scatter.Generation) error {
	if r.Population == "" {
		return nil
	}
	if err := atomicwriter.WriteFile(r.Population, g.LIBSVM(), 0o644); err != nil {
		return fmt.Errorf("cannot write the population to %s: %w", r.Population, err)
	}
	return nil
}
