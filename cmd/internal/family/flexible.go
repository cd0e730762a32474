package family

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
)

// FlexibleJobShop draws jobs whose steps each run on a few machines. A step has a uniform duration,
// and takes each of its machines between half of that and all of it.
type FlexibleJobShop struct {
	Jobs        int  `default:"20" placeholder:"N" help:"The number of jobs."`
	Steps       int  `default:"10" placeholder:"S" help:"The number of steps in a job."`
	Machines    int  `default:"10" placeholder:"M" help:"The number of machines."`
	Choices     int  `default:"4" placeholder:"C" help:"The most machines that can do a step."`
	MaxDuration int  `default:"99" placeholder:"D" help:"The longest that a step takes."`
	Broad       bool `help:"Take these as the means of geometric distributions."`
}

const maxSteps = 100

// Validate implements Family.
func (s FlexibleJobShop) Validate() error {
	return cmp.Or(within("jobs", s.Jobs, 1, maxJobs), within("steps", s.Steps, 1, maxSteps), within("machines", s.Machines, 1, maxMachines),
		within("choices", s.Choices, 1, maxMachines), within("max-duration", s.MaxDuration, 1, maxDuration))
}

// Data implements Family.
func (s FlexibleJobShop) Data(random *rand.Rand) string {
	if s.Broad {
		s.Jobs = around(random, s.Jobs, 1, maxJobs)
		s.Steps = around(random, s.Steps, 1, maxSteps)
		s.Machines = around(random, s.Machines, 1, maxMachines)
		s.Choices = around(random, s.Choices, 1, maxMachines)
		s.MaxDuration = around(random, s.MaxDuration, 1, maxDuration)
	}
	steps := make([]string, s.Jobs*s.Steps)
	for i := range steps {
		longest := between(random, 1, s.MaxDuration)
		times := make([]int, s.Machines)
		for _, m := range random.Perm(s.Machines)[:between(random, 1, min(s.Choices, s.Machines))] {
			times[m] = between(random, (longest+1)/2, longest)
		}
		steps[i] = items(times)
	}
	return fmt.Sprintf("jobs = %d;\nsteps = %d;\nmachines = %d;\ntime = array3d(Job, Step, Machine, [\n  %s]);\n",
		s.Jobs, s.Steps, s.Machines, strings.Join(steps, ",\n  "))
}
