package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// largestArray keeps a script well below Slurm's limit on its size.
const largestArray = 1000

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

var maxArraySize = regexp.MustCompile(`MaxArraySize\s*=\s*(\d+)`)

func arraySize(ctx context.Context) (int, error) {
	config, err := output(ctx, "scontrol", "show", "config")
	match := maxArraySize.FindStringSubmatch(config)
	if err != nil || match == nil {
		return largestArray, ctx.Err() // sbatch will say if that is too many
	}
	size, err := strconv.Atoi(match[1])
	if size == 0 {
		return 0, errors.New("this cluster has job arrays turned off")
	}
	return min(size, largestArray), err
}

// submit makes arrays of the tasks with the same needs.
func (q Queue) submit(ctx context.Context, tasks []Task) error {
	size, err := arraySize(ctx)
	if err != nil {
		return err
	}
	alike := map[Needs][]Task{}
	for _, task := range tasks {
		alike[task.Needs] = append(alike[task.Needs], task)
	}
	for _, tasks := range alike {
		for array := range slices.Chunk(tasks, size) {
			if err := q.submitArray(ctx, array); err != nil {
				return err
			}
		}
	}
	return nil
}

func script(tasks []Task) string {
	var text strings.Builder
	text.WriteString("#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n")
	for i, task := range tasks {
		fmt.Fprintf(&text, "%d) exec %s ;;\n", i, shellquote.Join(task.Command...))
	}
	text.WriteString("esac\n")
	return text.String()
}

func (q Queue) submitArray(ctx context.Context, tasks []Task) error {
	dir, err := filepath.Abs(q.Dir)
	if err != nil {
		return err
	}
	// sbatch takes a copy, so the next array may use the same file.
	file := filepath.Join(dir, "array.sh")
	if err := os.WriteFile(file, []byte(script(tasks)), 0o644); err != nil {
		return err
	}
	indices, needs := fmt.Sprintf("0-%d", len(tasks)-1), tasks[0].Needs
	if q.AtOnce > 0 {
		indices += fmt.Sprintf("%%%d", q.AtOnce)
	}
	args := []string{
		"--ntasks=1", fmt.Sprint("--cpus-per-task=", max(needs.CPUs, 1)), "--requeue", "--export=ALL", "--open-mode=append",
		"--output=" + filepath.Join(strings.ReplaceAll(dir, "%", "%%"), "%A_%a.log"),
	}
	if needs.Megabytes > 0 {
		args = append(args, fmt.Sprintf("--mem=%dM", needs.Megabytes))
	}
	if needs.Time > 0 {
		args = append(args, fmt.Sprint("--time=", int64(needs.Time/time.Minute)+1))
	}
	_, err = output(ctx, "sbatch", slices.Concat(args, q.Flags, []string{"--job-name=" + q.Name(), "--array=" + indices, file})...)
	return err
}
