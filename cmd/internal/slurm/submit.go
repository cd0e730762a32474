package slurm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"
)

var (
	// submitLimit is in sbatch's refusal where the queue may hold no more jobs, each task of an array counting as one.
	// The last two mean that the whole cluster's queue is full.
	submitLimit = regexp.MustCompile(`\w*(Max|Grp)SubmitJob\w*|MaxJobCount|Resource temporarily unavailable`)
	// ownLimit counts no jobs but the user's.
	ownLimit = regexp.MustCompile(`^(QOSMaxSubmitJobPerUserLimit|AssocMaxSubmitJobLimit)$`)
)

// limitIn names the submit limit for which sbatch refused an array, if it did.
func limitIn(err error) string {
	if err == nil {
		return ""
	}
	return submitLimit.FindString(err.Error())
}

// byNeeds groups the tasks, in the order of their first members.
func byNeeds(tasks []Task) [][]Task {
	var groups [][]Task
	for _, task := range tasks {
		i := slices.IndexFunc(groups, func(group []Task) bool { return group[0].Needs == task.Needs })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], task)
	}
	return groups
}

// submit makes arrays of the tasks with the same needs, and returns once Slurm has taken them all.
func (q Queue) submit(ctx context.Context, tasks []Task) error {
	largest, err := q.arraySize(ctx)
	if err != nil {
		return err
	}
	for _, alike := range byNeeds(tasks) {
		if err := q.submitAlike(ctx, alike, largest); err != nil {
			return err
		}
	}
	return nil
}

// submitAlike learns the submit limit from sbatch's refusals: it depends on the account, the QOS and other people's jobs.
// While tasks of its own fill the queue it waits rather than shrink the arrays, to each of which AtOnce applies anew.
func (q Queue) submitAlike(ctx context.Context, tasks []Task, largest int) error {
	size := largest
	for len(tasks) > 0 {
		array := tasks[:min(size, len(tasks))]
		before, err := q.ownOnceHeard(ctx)
		if err != nil {
			return err
		}
		err = q.submitArray(ctx, array)
		limit := limitIn(err)
		if limit != "" {
			q.Warn(fmt.Sprintf("Slurm takes no more tasks for now (%s); the rest follow as room is made, while this command runs", limit))
		}
		switch {
		case limit == "":
			tasks = tasks[len(array):]
		case len(before) > 0:
			err = q.waitUntilAtMost(ctx, len(before)/2)
		case len(array) > 1:
			size = len(array) / 2
			err = nil
		default:
			err = q.submitBehindOthers(ctx, array)
			tasks = tasks[len(array):]
			size = largest
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// submitBehindOthers tries until jobs other than the folder's leave room. It gives up where there are none to wait for.
func (q Queue) submitBehindOthers(ctx context.Context, array []Task) error {
	started := time.Now()
	for {
		others, listErr := q.list(ctx)
		err := q.submitArray(ctx, array)
		limit := limitIn(err)
		hopeless := listErr == nil && len(others) == 0 && ownLimit.MatchString(limit)
		if limit == "" || hopeless {
			return err
		}
		if err := pause(ctx, started); err != nil {
			return err
		}
	}
}
