// Package slurm runs commands as Slurm job arrays until their work is done.
//
// It keeps no state. A folder's tasks are found by their job name, and what is left to do is asked
// of the caller, so a process that was killed is simply followed by another.
package slurm

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// attempts is how often a task is submitted before its failure is the caller's.
const attempts = 3

// Needs are what a task asks of its node.
type Needs struct {
	CPUs int
	// Megabytes and Time are left to the cluster's defaults if 0.
	Megabytes int
	Time      time.Duration
}

// Task is a command to run on a node, in this process's working folder and environment.
type Task struct {
	Needs
	Command []string
}

// Queue is the tasks of one folder.
type Queue struct {
	// Dir receives the scripts and their logs. The nodes must see it under the same path.
	Dir string
	// Flags go to sbatch after ours, and so override them.
	Flags []string
	// AtOnce, if positive, limits the running tasks of each array.
	AtOnce int
	// Tick, if set, is called during a wait.
	Tick func()
	Warn func(message string)
}

// NewQueue returns a queue that gives each warning once, however many waits and arrays have cause for it.
func NewQueue(dir string, flags []string, warn func(message string)) Queue {
	given := map[string]bool{}
	return Queue{Dir: dir, Flags: flags, Warn: func(message string) {
		if !given[message] {
			given[message] = true
			warn(message)
		}
	}}
}

// Name is the job name of all the folder's tasks.
func (q Queue) Name() string {
	dir, _ := filepath.Abs(q.Dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return fmt.Sprintf("seapearl-%.6x", sha256.Sum256([]byte(dir)))
}

// Busy reports whether any task is waiting or running. Where Slurm cannot be asked, none is.
func (q Queue) Busy(ctx context.Context) bool {
	if _, err := os.Stat(q.Dir); err != nil {
		return false
	}
	tasks, _ := q.own(ctx)
	return len(tasks) > 0
}

// Cancel ends all the tasks.
func (q Queue) Cancel(ctx context.Context) error {
	_, _, err := output(ctx, "scancel", append(q.clusterFlag(), "--me", "--name", q.Name())...)
	return err
}

// Complete waits for the tasks of any earlier process, then submits those that are pending, again
// if they fail. A task must do nothing if its work is done. If ctx ends, the tasks go on.
func (q Queue) Complete(ctx context.Context, pending func() []Task) error {
	if _, err := q.own(ctx); err != nil {
		return err
	}
	if err := os.MkdirAll(q.Dir, 0o755); err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		if err := q.waitUntilAtMost(ctx, 0); err != nil {
			return err
		}
		tasks := pending()
		switch {
		case len(tasks) == 0:
			return nil
		case attempt == attempts:
			return fmt.Errorf("%d Slurm tasks failed %d times; their logs are in %s", len(tasks), attempts, q.Dir)
		case attempt > 0:
			q.Warn(fmt.Sprintf("submitting again the Slurm tasks that left no result: %d (attempt %d of %d)", len(tasks), attempt+1, attempts))
		}
		if err := q.submit(ctx, tasks); err != nil {
			return err
		}
	}
}
