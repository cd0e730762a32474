package slurm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"
)

const (
	// The queue is asked less often as the wait grows long, to spare the controller.
	leastPause, longestPause = 250 * time.Millisecond, 30 * time.Second
	// outage is how long the controller may stay silent.
	outage = 10 * time.Minute
)

// The reasons are those of squeue's manual, and of job_state_reason.c in Slurm's source.
var (
	// stuckReason lasts until someone changes the task or the cluster.
	stuckReason = regexp.MustCompile(`(?i)held|^JobHold|^Partition|^Invalid|NotAllowed|not.permitted|NeverSatisfied|^BadConstraints|` +
		`^Reservation(Deleted|Invalid)|^AccountingPolicy|^MaxMemPerLimit|^QOSMin|^(QOS|Assoc)Max.*Per(Job|Node)`)
	// limitReason may pass when other jobs end, unless the task breaks the limit alone. squeue does not say which.
	limitReason = regexp.MustCompile(`^(QOS|Assoc|Max|ReqNodeNotAvail)`)
)

// waitUntilAtMost returns once no more than so many of the folder's tasks are unfinished.
func (q Queue) waitUntilAtMost(ctx context.Context, most int) error {
	started := time.Now()
	for {
		tasks, err := q.ownOnceHeard(ctx)
		if q.Tick != nil {
			q.Tick()
		}
		if err != nil || len(tasks) <= most {
			return err
		}
		q.explain(tasks)
		if err := pause(ctx, started); err != nil {
			return err
		}
	}
}

// ownOnceHeard lists the folder's tasks, and sits out a restart of the controller.
func (q Queue) ownOnceHeard(ctx context.Context) ([]queued, error) {
	started := time.Now()
	for {
		tasks, err := q.own(ctx)
		if err == nil || time.Since(started) > outage {
			return tasks, err
		}
		if err := pause(ctx, started); err != nil {
			return nil, err
		}
	}
}

func pause(ctx context.Context, waitingSince time.Time) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(min(max(time.Since(waitingSince)/10, leastPause), longestPause)):
		return nil
	}
}

// explain warns of tasks that may wait for ever. A limit is no news while other tasks of the folder fill it.
func (q Queue) explain(tasks []queued) {
	anyRuns := slices.ContainsFunc(tasks, func(task queued) bool { return !task.waits })
	for _, task := range slices.Compact(tasks) {
		switch {
		case stuckReason.MatchString(task.reason):
			q.Warn(fmt.Sprintf("a Slurm task will not start by itself (%s); %s", task.reason, q.advice()))
		case !anyRuns && limitReason.MatchString(task.reason):
			q.Warn(fmt.Sprintf("no Slurm task runs, and one may never start (%s); %s", task.reason, q.advice()))
		}
	}
}

func (q Queue) advice() string {
	return fmt.Sprintf("see squeue --name %s", q.Name())
}
