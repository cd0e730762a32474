package family

import (
	"cmp"
	"fmt"
	"math/rand/v2"
)

// JobShop draws job shops after Taillard (1993): each job visits every machine, in a random order
// and for uniform durations.
type JobShop struct {
	Jobs        int  `default:"15" placeholder:"N" help:"The number of jobs."`
	Machines    int  `default:"15" placeholder:"M" help:"The number of machines."`
	MaxDuration int  `default:"99" placeholder:"D" help:"The longest that a job stays on a machine."`
	Broad       bool `help:"Take these as the means of geometric distributions."`
}

const maxJobs, maxMachines, maxDuration = 1_000, 100, 10_000

// Validate implements Family.
func (s JobShop) Validate() error {
	return cmp.Or(within("jobs", s.Jobs, 1, maxJobs), within("machines", s.Machines, 1, maxMachines),
		within("max-duration", s.MaxDuration, 1, maxDuration))
}

// Data implements Family.
func (s JobShop) Data(random *rand.Rand) string {
	if s.Broad {
		s.Jobs = around(random, s.Jobs, 1, maxJobs)
		s.Machines = around(random, s.Machines, 1, maxMachines)
		s.MaxDuration = around(random, s.MaxDuration, 1, maxDuration)
	}
	machines := numbered("M", s.Machines)
	var orders [][]string
	var durations [][]int
	for range s.Jobs {
		order, duration := make([]string, s.Machines), make([]int, s.Machines)
		for step, m := range random.Perm(s.Machines) {
			order[step] = machines[m]
			duration[step] = between(random, 1, s.MaxDuration)
		}
		orders = append(orders, order)
		durations = append(durations, duration)
	}
	return fmt.Sprintf("Job = {%s};\nMachine = {%s};\nmachine = %s;\nduration = %s;\n",
		items(numbered("J", s.Jobs)), items(machines), matrix(orders), matrix(durations))
}
