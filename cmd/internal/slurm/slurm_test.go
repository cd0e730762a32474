//go:build unix

package slurm

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// mockScripts keep the queue as a file with a line for each task. A task runs as it is submitted, and each
// call of squeue but the first after a submission ends one. The file others has the user's other jobs.
var mockScripts = map[string]string{
	"scontrol": `echo "MaxArraySize = 8"`,
	"scancel":  `env | grep -q ^SCANCEL_ || : >queue`,
	"squeue": `
case "$*" in *--clusters*) echo "CLUSTER: far" ;; esac
[ -z "$SQUEUE_PARTITION" ] || exit 0
[ -z "$SQUEUE_STATES" ] || echo "task COMPLETED None"
file=others
case "$*" in *--name*) file=queue ;; esac
if [ -e fresh ]; then rm fresh; else tail -n +2 $file >rest; mv rest $file; fi
cat $file`,
	"sbatch": `
[ -z "$SBATCH_WAIT" ] || exit 1
case "$*" in *--mem=*--mem-per-*|*--cpus-per-task=*--cpus-per-gpu*) echo "sbatch: fatal: mutually exclusive" >&2; exit 1 ;; esac
for script; do case $script in --array=0-*) last=${script#--array=0-} ;; esac; done
if [ -n "$MOCK_REFUSAL" ] && [ $(($(cat queue others | wc -l) + last + 1)) -gt "$MOCK_LIMIT" ]; then
	echo "sbatch: error: $MOCK_REFUSAL" >&2
	echo "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)" >&2
	exit 1
fi
for id in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$id sh "$script"; echo "task RUNNING None" >>queue; done
: >fresh
[ -z "$MOCK_NOTICE" ] || echo "$MOCK_NOTICE" >&2
echo "Submitted batch job 1"`,
}

// cluster is a folder of mock Slurm commands, which are first on PATH.
type cluster struct {
	Queue
	t        *testing.T
	state    string
	warnings []string
}

func newCluster(t *testing.T, flags ...string) *cluster {
	c := &cluster{t: t, state: t.TempDir()}
	c.Queue = NewQueue(t.TempDir(), flags, func(message string) { c.warnings = append(c.warnings, message) })
	for name, script := range mockScripts {
		c.write(name, fmt.Sprintf("#!/bin/sh\ncd '%s'\necho \"$*\" >>%s.calls\n%s\n", c.state, name, script))
	}
	c.write("queue", "")
	c.write("others", "")
	t.Setenv("PATH", c.state+string(os.PathListSeparator)+os.Getenv("PATH"))
	return c
}

func (c *cluster) write(name, text string) {
	c.t.Helper()
	if err := os.WriteFile(filepath.Join(c.state, name), []byte(text), 0o755); err != nil {
		c.t.Fatal(err)
	}
}

func (c *cluster) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(c.state, name))
	return string(text)
}

// complete runs tasks that each write their number to the file ran.
func (c *cluster) complete(tasks int) error {
	ctx, cancel := context.WithTimeout(c.t.Context(), time.Minute) // only a hang comes near it
	defer cancel()
	return c.Complete(ctx, func() (pending []Task) {
		if c.read("queue") != "" {
			c.t.Error("the wait ended before the tasks did")
		}
		ran := strings.Fields(c.read("ran"))
		for i := range tasks {
			if !slices.Contains(ran, strconv.Itoa(i)) {
				pending = append(pending, Task{Needs{Megabytes: 500}, []string{"sh", "-c", fmt.Sprintf("echo %d >>ran", i)}})
			}
		}
		return pending
	})
}

func (c *cluster) expectEachRunsOnce(tasks int) {
	c.t.Helper()
	err := c.complete(tasks)
	ran := strings.Fields(c.read("ran"))
	if err != nil || len(ran) != tasks {
		c.t.Fatalf("the tasks %v ran, of %d: %v", ran, tasks, err)
	}
}

func TestTheUsersSettingsDoNotMislead(t *testing.T) {
	for _, name := range []string{"SQUEUE_PARTITION", "SQUEUE_STATES", "SCANCEL_STATE", "SBATCH_WAIT"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "all")
			c := newCluster(t)
			c.expectEachRunsOnce(2)
			c.write("queue", strings.Repeat("task RUNNING None\n", 5))
			if !c.Busy(t.Context()) {
				t.Error("running tasks are not seen")
			}
			err := c.Cancel(t.Context())
			if err != nil || c.Busy(t.Context()) {
				t.Errorf("tasks are left after cancelling: %v", err)
			}
		})
	}
}

func TestAllCommandsAskTheSameCluster(t *testing.T) {
	for _, flags := range []string{"--clusters=far", "--clusters far", "-Mfar", "-M far", "-M near --cluster=far", ""} {
		t.Run(flags, func(t *testing.T) {
			if flags == "" {
				t.Setenv("SBATCH_CLUSTERS", "far")
			}
			c := newCluster(t, strings.Fields(flags)...)
			c.expectEachRunsOnce(1)
			if err := c.Cancel(t.Context()); err != nil {
				t.Fatal(err)
			}
			for _, program := range []string{"squeue", "scancel", "scontrol"} {
				calls := c.read(program + ".calls")
				if calls == "" || strings.Count(calls, "--clusters=far") != strings.Count(calls, "\n") {
					t.Errorf("%s was called with\n%s", program, calls)
				}
			}
		})
	}
}

func TestTheUsersUnitReplacesOurs(t *testing.T) {
	for flag, kept := range map[string]string{"--mem-per-cpu=1G": "--cpus-per-task=1", "--mem-per-gpu=1G": "--cpus-per-task=1", "--cpus-per-gpu=2": "--mem=500M"} {
		c := newCluster(t, flag)
		c.expectEachRunsOnce(1)
		call := c.read("sbatch.calls")
		if !strings.Contains(call, flag) || !strings.Contains(call, kept) {
			t.Errorf("sbatch was called with %s", call)
		}
	}
}

func TestSbatchIsHeardOnce(t *testing.T) {
	const notice = "sbatch: your allocation is nearly spent"
	t.Setenv("MOCK_NOTICE", notice)
	c := newCluster(t)
	c.expectEachRunsOnce(9)
	if strings.Count(c.read("sbatch.calls"), "\n") != 2 || !slices.Equal(c.warnings, []string{notice}) {
		t.Errorf("warned %q after\n%s", c.warnings, c.read("sbatch.calls"))
	}
}

func TestTheSubmitLimitIsKept(t *testing.T) {
	for limit, others := range map[string]int{"QOSMaxSubmitJobPerUserLimit": 0, "AssocMaxSubmitJobLimit": 6, "AssocGrpSubmitJobsLimit": 1} {
		t.Run(limit, func(t *testing.T) {
			t.Setenv("MOCK_REFUSAL", limit)
			t.Setenv("MOCK_LIMIT", "3")
			c := newCluster(t)
			c.write("others", strings.Repeat("task RUNNING None\n", others))
			c.expectEachRunsOnce(7)
			if len(c.warnings) != 1 || !strings.Contains(c.warnings[0], limit) {
				t.Errorf("warned %q", c.warnings)
			}
		})
	}
}

func TestARefusalThatNoWaitHelpsIsAnError(t *testing.T) {
	t.Setenv("MOCK_LIMIT", "0")
	for _, refusal := range []string{"QOSMaxWallDurationPerJobLimit", "AssocMaxSubmitJobLimit"} {
		t.Setenv("MOCK_REFUSAL", refusal)
		err := newCluster(t).complete(4)
		if err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v", refusal, err)
		}
	}
}

func TestEachReasonToWaitForeverIsToldOnce(t *testing.T) {
	c := newCluster(t)
	c.write("queue", strings.Repeat("task RUNNING None\n", 3)+"task PENDING InvalidAccount\ntask PENDING BadConstraints\n")
	c.expectEachRunsOnce(0)
	if len(c.warnings) != 2 || !strings.Contains(c.warnings[0], "(InvalidAccount)") || !strings.Contains(c.warnings[1], "(BadConstraints)") {
		t.Errorf("warned %q", c.warnings)
	}
}

func TestReasons(t *testing.T) {
	for _, c := range []struct {
		reasons              string
		alone, besideRunning bool
	}{
		{"DependencyNeverSatisfied,BadConstraints,InvalidAccount,InvalidQOS,JobHeldUser,JobHoldMaxRequeue,launch failed requeued held," +
			"PartitionTimeLimit,QOSNotAllowed,Job's QOS not permitted to use this partition,QOSMinGRES,MaxMemPerLimit,ReservationDeleted," +
			"QOSMaxWallDurationPerJobLimit,QOSMaxMemoryPerNode,AssocMaxCpuPerJobLimit,AssocMaxMemPerJob", true, true},
		{"QOSMaxJobsPerUserLimit,QOSMaxNodePerUserLimit,AssocMaxJobsLimit,AssocGrpCPUMinutesLimit,MaxCpuPerAccount,ReqNodeNotAvail", true, false},
		{"None,Priority,Resources,Dependency,BeginTime,Reservation,JobArrayTaskLimit", false, false},
	} {
		for reason := range strings.SplitSeq(c.reasons, ",") {
			warns := func(tasks ...queued) (warned bool) {
				Queue{Warn: func(string) { warned = true }}.explain(tasks)
				return warned
			}
			waiting := queued{waits: true, reason: reason}
			alone := warns(waiting)
			besideRunning := warns(waiting, queued{reason: "None"})
			if alone != c.alone || besideRunning != c.besideRunning {
				t.Errorf("%s: a warning alone %v, and beside a running task %v", reason, alone, besideRunning)
			}
		}
	}
}

func TestAForeignScriptIsKept(t *testing.T) {
	c := newCluster(t)
	c.Dir = c.state
	c.write("array.sh", "my own")
	err := c.complete(1)
	if err == nil || !strings.Contains(err.Error(), "will not overwrite") || c.read("array.sh") != "my own" {
		t.Errorf("got %v, and the script %q", err, c.read("array.sh"))
	}
}
