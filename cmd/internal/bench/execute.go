package bench

import (
	"context"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/seapearl/seapearl-go/cmd/internal/slurm"
)

// RunHere performs the pending jobs, so many at a time, and calls done after each.
func (c *Campaign) RunHere(ctx context.Context, driver string, atOnce int, done func()) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, job := range c.Pending() {
		group.Go(func() error {
			err := c.Perform(ctx, driver, job)
			if err == nil {
				done()
			}
			return err
		})
	}
	return group.Wait()
}

// SlurmFolder holds a campaign's scripts and their logs.
func SlurmFolder(dir string) string { return filepath.Join(dir, "slurm") }

// spareMegabytes are for the process that watches a run, so that Slurm's limit is not the first to strike.
const spareMegabytes = 256

// Tasks are the pending jobs for Slurm. Each runs the command, followed by the folder and the job's key.
func (c *Campaign) Tasks(command ...string) []slurm.Task {
	needs := slurm.Needs{Time: c.longestJob()}
	if c.Megabytes > 0 {
		needs.Megabytes = c.Megabytes + spareMegabytes
	}
	var tasks []slurm.Task
	for _, job := range c.Pending() {
		needs.CPUs = 1
		if job.Class == Parallel {
			needs.CPUs = c.Threads
		}
		tasks = append(tasks, slurm.Task{Needs: needs, Command: append(command[:len(command):len(command)], c.Dir, job.Key())})
	}
	return tasks
}
