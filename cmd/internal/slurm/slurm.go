// Package slurm runs commands as Slurm job arrays until their work is done.
//
// It keeps no state. A folder's tasks are found by their job name, and what is left to do is asked
// of the caller, so a process that was killed is simply followed by another.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	// attempts is how often a task is submitted before its failure is the caller's.
	attempts = 3
	// The queue is asked less often as the wait grows long, to spare the controller.
	leastPause, longestPause = 250 * time.Millisecond, 30 * time.Second
	// outage is how long the controller may stay silent.
	outage = 10 * time.Minute
)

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

// Name is the job name of all the folder's tasks.
func (q Queue) Name() string {
	dir, _ := filepath.Abs(q.Dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return fmt.Sprintf("seapearl-%.6x", sha256.Sum256([]byte(dir)))
}

func output(ctx context.Context, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		return "", cmp.Or(ctx.Err(), fmt.Errorf("the Slurm command %s failed: %s", program, cmp.Or(strings.Join(strings.Fields(stderr.String()), " "), err.Error())))
	}
	return string(text), nil
}

// reasons has a line for each unfinished task, or range of waiting ones: why it is not running.
func (q Queue) reasons(ctx context.Context) (string, error) {
	return output(ctx, "squeue", "--noheader", "--all", "--me", "--name", q.Name(), "--format", "%r")
}

// Busy reports whether any task is waiting or running. Where Slurm cannot be asked, none is.
func (q Queue) Busy(ctx context.Context) bool {
	if _, err := os.Stat(q.Dir); err != nil {
		return false
	}
	reasons, _ := q.reasons(ctx)
	return reasons != ""
}

// Cancel ends all the tasks.
func (q Queue) Cancel(ctx context.Context) error {
	_, err := output(ctx, "scancel", "--me", "--name", q.Name())
	return err
}

// Complete waits for the tasks of any earlier process, then submits those that are pending, again
// if they fail. A task must do nothing if its work is done. If ctx ends, the tasks go on.
func (q Queue) Complete(ctx context.Context, pending func() []Task) error {
	if _, err := q.reasons(ctx); err != nil {
		return err
	}
	if err := os.MkdirAll(q.Dir, 0o755); err != nil {
		return err
	}
	for attempt := 0; ; attempt++ {
		if err := q.wait(ctx); err != nil {
			return err
		}
		tasks := pending()
		switch {
		case len(tasks) == 0:
			return nil
		case attempt == attempts:
			return fmt.Errorf("%d Slurm tasks failed %d times; their logs are in %s", len(tasks), attempts, q.Dir)
		case attempt > 0:
			q.Warn(fmt.Sprintf("submitting again the Slurm tasks that left no result: %d", len(tasks)))
		}
		if err := q.submit(ctx, tasks); err != nil {
			return err
		}
	}
}

func (q Queue) wait(ctx context.Context) error {
	started, heard, warned := time.Now(), time.Now(), false
	for {
		reasons, err := q.reasons(ctx)
		if q.Tick != nil {
			q.Tick()
		}
		switch {
		case err == nil && reasons == "":
			return nil
		case err == nil:
			heard = time.Now()
		case time.Since(heard) > outage:
			return err
		}
		for reason := range strings.Lines(reasons) {
			if !warned && isStuck(reason) {
				q.Warn(fmt.Sprintf("a Slurm task will not start by itself (%s); see squeue --name %s", strings.TrimSpace(reason), q.Name()))
				warned = true
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(max(time.Since(started)/10, leastPause), longestPause)):
		}
	}
}

func isStuck(reason string) bool {
	return strings.Contains(strings.ToLower(reason), "held") || strings.HasPrefix(reason, "Partition")
}
