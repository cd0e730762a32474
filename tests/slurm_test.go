//go:build linux

package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
)

// needSlurm keeps the tests off any cluster but their own.
func needSlurm(t *testing.T) {
	t.Helper()
	if os.Getenv("SEAPEARL_TEST_SLURM") == "" {
		t.Skip("make test-slurm runs this test")
	}
}

// mishaps returns a MiniZinc that kills the first Slurm task to call it, and has the second requeued while it runs.
// Each call in a task adds a line to the log: the task, its restarts, and the arguments.
func mishaps(t *testing.T) (log func() string) {
	t.Helper()
	dir := t.TempDir()
	wrapper := writeFile(t, dir, "minizinc", fmt.Sprintf(`#!/bin/sh
if [ -n "$SLURM_JOB_ID" ]; then
	task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
	if mkdir '%[1]s/failed' 2>/dev/null; then kill -KILL $PPID; exit 1; fi
	if mkdir '%[1]s/requeued' 2>/dev/null; then scontrol requeue $task; exec sleep 60; fi
	echo "$task restarts=${SLURM_RESTART_COUNT:-0} $*" >>'%[1]s/log'
fi
exec '%[2]s' "$@"
`, dir, driver()))
	if err := os.Chmod(wrapper, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("MINIZINC", wrapper)
	return func() string {
		text, _ := os.ReadFile(filepath.Join(dir, "log"))
		return string(text)
	}
}

func TestSlurmBench(t *testing.T) {
	needSlurm(t)
	log := mishaps(t)
	c := newCampaign(t, 10, append([]string{"--slurm", "--check", "last", "--memory", "500"}, threeSolvers...)...)
	killHalfwayAndResume(t, c, 30, func() {
		run(t, c.command(t, "--slurm=false")).expectRefusal(t, 1, "still has tasks in Slurm")
	})
	if calls := log(); strings.Count(calls, " -i -s -f ") != 30 || !strings.Contains(calls, "restarts=1") {
		t.Errorf("want 30 runs, one of them restarted; got\n%s", calls)
	}
	if logs, _ := os.ReadDir(filepath.Join(c.results, "slurm")); len(logs) != 1+30+1 {
		t.Errorf("%d files, want the script and the logs of 31 tasks", len(logs))
	}
}

func TestSlurmRefusalIsPassedOn(t *testing.T) {
	needSlurm(t)
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--slurm", "--sbatch=--partition=absent")
	if r := run(t, c.command(t)); r.exitCode != 1 || !strings.Contains(r.stderr, "invalid partition") {
		t.Errorf("got %+v", r)
	}
}

func TestSlurmWithTheUsersOwnSettings(t *testing.T) {
	needSlurm(t)
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--slurm", "--memory", "500", "--sbatch=--mem-per-cpu=800M")
	command := c.command(t)
	command.Env = append(command.Env, "SQUEUE_PARTITION=absent", "SQUEUE_STATES=all", "SQUEUE_FORMAT2=JobID", "SBATCH_ARRAY_INX=5-7")
	succeed(t, command)
	logs, _ := filepath.Glob(filepath.Join(c.results, "slurm", "*.log"))
	if len(logs) != 1 || len(c.stored()) != 1 {
		t.Errorf("%d runs, with the logs %v", len(c.stored()), logs)
	}
}

func TestSlurmSaysWhyATaskDoesNotStart(t *testing.T) {
	needSlurm(t)
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--slurm", "--sbatch=--hold")
	said, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer said.Close()
	command := c.command(t)
	command.Stderr = said
	start(t, command)
	var advice []string
	eventually(t, "a warning", func() bool {
		text, _ := os.ReadFile(said.Name())
		advice = regexp.MustCompile(`\(JobHeldUser\); see squeue --name (\S+)\n`).FindStringSubmatch(string(text))
		return advice != nil
	})
	if text, err := exec.Command("scontrol", "release", "name="+advice[1]).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	if err := command.Wait(); err != nil || len(c.stored()) != 1 {
		t.Errorf("%d runs after the release: %v", len(c.stored()), err)
	}
}

func TestSlurmGivesUpOnTasksThatAlwaysFail(t *testing.T) {
	needSlurm(t)
	c := newCampaign(t, 1, "--solver", "seapearl-go", "--slurm", "--sbatch=--export=ALL,MINIZINC=absent")
	if r := run(t, c.command(t)); r.exitCode != 1 || !strings.Contains(r.stderr, "failed 3 times") || len(c.stored()) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestSlurmTrainsTheSameNetwork(t *testing.T) {
	needSlurm(t)
	log, dir := mishaps(t), t.TempDir()
	args := []string{"train", "--rounds", "2", "--node-limit", "100", "-p", "1", "--device", "cpu", fixture("ruler")}
	for marks := 4; marks < 7; marks++ {
		args = append(args, writeFile(t, dir, fmt.Sprint(marks, ".dzn"), fmt.Sprintf("marks = %d; longest = 25;", marks)))
	}
	var networks []policy.Checkpoint
	for _, place := range []string{"--slurm=false", "--slurm"} {
		file := filepath.Join(dir, "weights"+place)
		succeed(t, direct(t, append(args, place, "-o", file)...))
		checkpoint, err := policy.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		checkpoint.Trainer = "" // it holds the time taken
		networks = append(networks, checkpoint)
	}
	if !reflect.DeepEqual(networks[0], networks[1]) {
		t.Error("the networks differ")
	}
	calls := log()
	if strings.Count(calls, " --compile ") < 2*20+2 || !strings.Contains(calls, "restarts=1") {
		t.Errorf("want at least two rounds and two validations, one task restarted; got\n%s", calls)
	}
}
