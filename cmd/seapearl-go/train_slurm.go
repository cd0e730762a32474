package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/cmd/internal/slurm"
	"github.com/seapearl/seapearl-go/internal/outfile"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search/train"
)

// A batch is a folder with these two files, to which each task adds its reply.
const networkFile, ordersFile = "network.safetensors", "orders.json"

// orders are those of one batch. Model is empty if the instances are FlatZinc.
type orders struct {
	Model  string
	Orders []train.Order
}

func replyFile(batch string, index int) string {
	return filepath.Join(batch, fmt.Sprint(index, ".reply"))
}

// slurmEntry matches all that a training puts into its Slurm folder: the script, the logs and the batches.
var slurmEntry = regexp.MustCompile(`^(array\.sh|\d+_\d+\.log|batch\d+)$`)

func (c *trainCommand) slurmFolder() string { return c.Output + ".slurm" }

// checkSlurmFolder accepts a new folder, or one that an earlier training left.
func (c *trainCommand) checkSlurmFolder() error {
	if outfile.Discards(c.Output) {
		return fmt.Errorf("--slurm cannot keep its folder beside %s; name a file as the output", c.Output)
	}
	entries, err := os.ReadDir(c.slurmFolder())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--slurm cannot use its folder: %w", err)
	}
	for _, entry := range entries {
		// On NFS, a log that was removed while a task had it open lingers under a hidden name.
		if !slurmEntry.MatchString(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("will not use %s for Slurm: no training wrote its %s", c.slurmFolder(), entry.Name())
		}
	}
	return nil
}

// removeSlurmFolder spares what others have put there. It ignores errors, as a cancelled task may still be writing its log.
func removeSlurmFolder(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if slurmEntry.MatchString(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.Remove(dir)
}

// train runs the job, with its searches on Slurm if that was asked for.
func (c *trainCommand) train(ctx context.Context, job train.Job, progress *bar) (policy.Checkpoint, error) {
	if !c.Slurm {
		return train.Run(ctx, job)
	}
	sources, err := minizinc.Sources(c.Paths)
	if err != nil {
		return policy.Checkpoint{}, err
	}
	queue := c.queue(c.slurmFolder(), progress)
	// No one waits for the tasks of a training that was killed.
	if err := errors.Join(os.MkdirAll(queue.Dir, 0o755), queue.Cancel(ctx)); err != nil {
		return policy.Checkpoint{}, err
	}
	job.Remote = func(ctx context.Context, network *policy.Network, batch []train.Order) ([][]byte, error) {
		return sendBatch(ctx, queue, network, orders{sources[0].Model, batch})
	}
	checkpoint, err := train.Run(ctx, job)
	if err == nil {
		removeSlurmFolder(queue.Dir)
	}
	return checkpoint, err
}

func sendBatch(ctx context.Context, queue slurm.Queue, network *policy.Network, batch orders) ([][]byte, error) {
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(queue.Dir, "batch")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	text, err := json.Marshal(batch)
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, ordersFile), text, 0o644),
		policy.Checkpoint{Network: network}.Save(filepath.Join(dir, networkFile))); err != nil {
		return nil, err
	}
	replies := make([][]byte, len(batch.Orders))
	err = queue.Complete(ctx, func() (pending []slurm.Task) {
		for i := range replies {
			replies[i], _ = os.ReadFile(replyFile(dir, i))
			if len(replies[i]) == 0 {
				pending = append(pending, slurm.Task{Command: []string{executable, "train-task", "--", dir, strconv.Itoa(i)}})
			}
		}
		return pending
	})
	if err != nil {
		return nil, errors.Join(err, queue.Cancel(context.WithoutCancel(ctx)))
	}
	return replies, nil
}

// trainTaskCommand is what a task of train --slurm runs.
type trainTaskCommand struct {
	Batch string `arg:""`
	Index int    `arg:""`
}

func (c *trainTaskCommand) Run() error {
	ctx := untilSignal()
	text, err := os.ReadFile(filepath.Join(c.Batch, ordersFile))
	if err != nil {
		return err
	}
	var batch orders
	if err := json.Unmarshal(text, &batch); err != nil {
		return err
	} else if c.Index < 0 || c.Index >= len(batch.Orders) {
		return fmt.Errorf("%s has no order %d", c.Batch, c.Index)
	}
	order := batch.Orders[c.Index]
	// A model alone is its own instance.
	paths := slices.DeleteFunc(slices.Compact([]string{batch.Model, order.Instance}), func(path string) bool { return path == "" })
	instances, err := instanceArguments{paths}.load(ctx)
	if err != nil {
		return err
	}
	checkpoint, err := policy.Load(filepath.Join(c.Batch, networkFile))
	if err != nil {
		return err
	}
	reply, err := order.Serve(ctx, instances[0], checkpoint.Network)
	if err != nil {
		return err
	}
	return outfile.Write(replyFile(c.Batch, c.Index), reply)
}
