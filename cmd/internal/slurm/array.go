package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// largestArray keeps a script well below Slurm's limit on its size.
const largestArray = 1000

var maxArraySize = regexp.MustCompile(`MaxArraySize\s*=\s*(\d+)`)

func (q Queue) arraySize(ctx context.Context) (int, error) {
	config, _, err := output(ctx, "scontrol", append(q.clusterFlag(), "show", "config")...)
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

const scriptHead = "#!/bin/sh\ncase $SLURM_ARRAY_TASK_ID in\n"

var scriptKind = outfile.ByHead("a script that this command wrote", func(head []byte) bool {
	return bytes.HasPrefix(head, []byte(scriptHead))
})

func script(tasks []Task) string {
	var text strings.Builder
	text.WriteString(scriptHead)
	for i, task := range tasks {
		fmt.Fprintf(&text, "%d) exec %s ;;\n", i, shellquote.Join(task.Command...))
	}
	text.WriteString("esac\n")
	return text.String()
}

func (q Queue) hasFlag(prefix string) bool {
	return slices.ContainsFunc(q.Flags, func(flag string) bool { return strings.HasPrefix(flag, prefix) })
}

// needFlags leaves out what the user asks for in another unit: sbatch refuses to be given both.
func (q Queue) needFlags(needs Needs) []string {
	var flags []string
	if !q.hasFlag("--cpus-per-gpu") && !q.hasFlag("--tres-per-task=cpu") {
		flags = append(flags, fmt.Sprint("--cpus-per-task=", max(needs.CPUs, 1)))
	}
	if needs.Megabytes > 0 && !q.hasFlag("--mem-per-") {
		flags = append(flags, fmt.Sprintf("--mem=%dM", needs.Megabytes))
	}
	if needs.Time > 0 {
		flags = append(flags, fmt.Sprint("--time=", int64(needs.Time/time.Minute)+1))
	}
	return flags
}

// submitArray submits tasks that have the same needs, and passes on what sbatch says beside its receipt.
func (q Queue) submitArray(ctx context.Context, tasks []Task) error {
	dir, err := filepath.Abs(q.Dir)
	if err != nil {
		return err
	}
	// sbatch takes a copy, so the next array may use the same file.
	file := filepath.Join(dir, "array.sh")
	if err := outfile.CheckRewritable(file, scriptKind); err != nil {
		return err
	}
	if err := outfile.Write(file, []byte(script(tasks))); err != nil {
		return err
	}
	indices := fmt.Sprintf("0-%d", len(tasks)-1)
	if q.AtOnce > 0 {
		indices += fmt.Sprintf("%%%d", q.AtOnce)
	}
	logs := filepath.Join(strings.ReplaceAll(dir, "%", "%%"), "%A_%a.log")
	stdout, stderr, err := output(ctx, "sbatch", slices.Concat(
		[]string{"--ntasks=1", "--requeue", "--export=ALL", "--open-mode=append", "--output=" + logs},
		q.needFlags(tasks[0].Needs),
		q.Flags,
		[]string{"--job-name=" + q.Name(), "--array=" + indices, file},
	)...)
	for line := range strings.Lines(stderr + "\n" + stdout) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "Submitted batch job") {
			q.Warn(line)
		}
	}
	return err
}
