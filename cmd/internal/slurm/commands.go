package slurm

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// misleading lists the starts of the user's settings that a command must not see. Those of squeue and scancel
// hide tasks or show finished ones, and that of sbatch holds up the next array. sbatch keeps all else, for its tasks.
var misleading = map[string]string{"squeue": "SQUEUE_", "scancel": "SCANCEL_", "sbatch": "SBATCH_WAIT="}

// output runs a Slurm command. Its error has all that the command said.
func output(ctx context.Context, program string, args ...string) (stdout, stderr string, err error) {
	var printed, complained bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Stdout = &printed
	command.Stderr = &complained
	if prefix, found := misleading[program]; found {
		command.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, prefix) })
	}
	err = command.Run()
	if err != nil {
		said := strings.Join(strings.Fields(printed.String()+" "+complained.String()), " ")
		return "", "", cmp.Or(ctx.Err(), fmt.Errorf("the Slurm command %s failed: %s", program, cmp.Or(said, err.Error())))
	}
	return printed.String(), complained.String(), nil
}

// clusterFlag sends another command to the clusters that sbatch submits to. All of them read SLURM_CLUSTERS.
func (q Queue) clusterFlag() []string {
	clusters := cmp.Or(os.Getenv("SLURM_CLUSTERS"), os.Getenv("SBATCH_CLUSTERS"))
	for i, flag := range q.Flags {
		name, value, _ := strings.Cut(flag, "=")
		switch {
		case strings.HasPrefix(flag, "-M"):
			value = flag[len("-M"):]
		case name != "--clusters" && name != "--cluster":
			continue
		}
		if value == "" && i+1 < len(q.Flags) {
			value = q.Flags[i+1]
		}
		clusters = value
	}
	if clusters == "" {
		return nil
	}
	return []string{"--clusters=" + clusters}
}

// queued is a task that has not ended.
type queued struct {
	waits bool
	// reason is a code such as Priority, or a sentence.
	reason string
}

// taskMark tells a task's line from the name of a cluster, which squeue prints even without a header.
const taskMark = "task "

// list returns the user's unfinished tasks that pass squeue's filters.
func (q Queue) list(ctx context.Context, filters ...string) ([]queued, error) {
	args := []string{"--noheader", "--all", "--me", "--array", "--format", taskMark + "%T %r"}
	text, _, err := output(ctx, "squeue", slices.Concat(args, q.clusterFlag(), filters)...)
	var tasks []queued
	for line := range strings.Lines(text) {
		fields, isTask := strings.CutPrefix(strings.TrimSpace(line), taskMark)
		if isTask {
			state, reason, _ := strings.Cut(fields, " ")
			tasks = append(tasks, queued{waits: state == "PENDING", reason: reason})
		}
	}
	return tasks, err
}

// own returns the unfinished tasks of the folder.
func (q Queue) own(ctx context.Context) ([]queued, error) {
	return q.list(ctx, "--name", q.Name())
}
