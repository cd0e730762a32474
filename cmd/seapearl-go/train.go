package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

const (
	defaultTrainingTime = 5 * time.Minute
	// One instance in heldBackShare is held back, up to maxHeldBack.
	heldBackShare, maxHeldBack = 5, 100
	// Reading the instances gets one part in readingShare of the time.
	readingShare = 3
)

type trainCommand struct {
	instanceArguments `embed:""`

	Output      string          `short:"o" required:"" placeholder:"FILE" help:"The weight file to write."`
	Time        time.Duration   `placeholder:"5m" help:"How long to take in all (default: 5m, or no limit with --rounds)."`
	Rounds      int             `placeholder:"N" help:"Stop after N rounds. Without a time limit, a seed and a number of threads repeat their result."`
	Algorithm   train.Algorithm `enum:"auto,imitation,mcts,dqn" default:"auto" help:"How to learn: ${enum}."`
	Resume      bool            `help:"Go on from the weight file."`
	NetworkOnly bool            `help:"Leave the optimiser out of the file, which makes it a quarter the size."`
	NodeLimit   int64           `placeholder:"N" help:"End each search after N nodes (default: by the size of the instance and the time)."`
	Parallel    uint16          `short:"p" placeholder:"N" help:"Use N threads (default: every core)."`
	RandomSeed  uint64          `short:"r" placeholder:"SEED" help:"Seed the random choices."`
	presetFlag  `embed:""`
	deviceFlags `embed:""`
	slurmFlags  `embed:""`
}

func (c *trainCommand) Validate() error {
	if c.Time < 0 || c.Rounds < 0 || c.NodeLimit < 0 {
		return errors.New("--time, --rounds and --node-limit must not be negative")
	}
	if c.Output == search.BuiltinWeights || c.Output == search.NoWeights {
		return fmt.Errorf("--weights %s does not read a file; choose another name for the output", c.Output)
	}
	return nil
}

func (c *trainCommand) Run() error {
	if err := c.checkOutputs(); err != nil {
		return err
	}
	ctx := untilSignal()
	job := train.Job{
		Algorithm: c.Algorithm, Settings: c.Preset.Settings(), Time: c.Time, Rounds: c.Rounds, NodeLimit: c.NodeLimit,
		Workers: int(c.Parallel), Seed: c.RandomSeed, Save: c.save, Race: true, Started: started,
	}
	if job.Time == 0 && job.Rounds == 0 {
		job.Time = defaultTrainingTime
	}
	if job.Workers == 0 {
		job.Workers = runtime.GOMAXPROCS(0)
	}
	if c.Resume {
		checkpoint, err := search.LoadWeights(c.Output)
		if err != nil {
			return fmt.Errorf("cannot resume: %w", err)
		}
		job.Resume = &checkpoint
	}
	var readBy time.Time
	if job.Time > 0 {
		readBy = started.Add(job.Time / readingShare)
	}
	instances, err := c.loadUntil(ctx, readBy)
	if err != nil {
		return err
	}
	discrete := slices.DeleteFunc(slices.Clone(instances), search.Instance.IsContinuous)
	if len(discrete) == 0 {
		job.Training, job.Validation = holdBack(instances)
		return c.skip(job)
	}
	reportLeftOut(instances, discrete, whyNotContinuous)
	instances = demanding(ctx, job, discrete)
	reportLeftOut(discrete, instances, "free search ends them at once")
	job.Training, job.Validation = holdBack(instances)

	progress := newTrainingProgress()
	job.Device = device.Options{Device: c.Device, LibraryFolder: c.CUDALibraries, Warn: progress.warn}
	job.Report = progress.report
	checkpoint, err := c.train(ctx, job, progress.bar)
	progress.close()
	if err != nil {
		return err
	}
	notes, last := train.ReadNotes(checkpoint), progress.last
	if notes.Untrained {
		progress.warn("nothing was learned: " + whyUntrained(notes, ctx.Err() != nil))
	}
	if c.wouldUntrain(checkpoint) {
		fmt.Printf("Kept the trained weights in %s.\n", c.Output)
		return nil
	}
	fmt.Printf("Wrote %s after %d rounds of %s on %d instances.\n", c.Output, notes.Rounds, notes.Algorithm, len(job.Training))
	if notes.Device != "" {
		fmt.Printf("The device was %s.\n", notes.Device)
	}
	if last.First > 0 {
		fmt.Printf("The score on %d instances went from %.1f to %.1f nodes.\n", len(job.Validation), last.First, last.Best)
	}
	if ctx.Err() == nil && !notes.Untrained {
		fmt.Println(outcome{
			Notes: notes, file: c.Output, instances: len(instances), heldBack: len(instances) - len(job.Training),
			took: time.Since(started), fewerNodes: last.Best < last.First,
		}.verdict())
	}
	return nil
}

const whyNotContinuous = "a model with continuous variables is solved by branch and cut, which uses no weights"

func reportLeftOut(all, kept []search.Instance, why string) {
	if left := len(all) - len(kept); left > 0 {
		fmt.Fprintf(os.Stderr, "Leaving out %d of %d instances: %s.\n", left, len(all), why)
	}
}

// demanding keeps to the time for reading.
func demanding(ctx context.Context, job train.Job, instances []search.Instance) []search.Instance {
	if job.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, started.Add(job.Time/readingShare))
		defer cancel()
	}
	return job.Demanding(ctx, instances)
}

// skip leaves a weight file, so that a script which goes on to use one still works.
func (c *trainCommand) skip(job train.Job) error {
	checkpoint, err := train.Skip(job)
	if err != nil {
		return err
	}
	fmt.Printf("There is nothing to learn: %s.\n", whyNotContinuous)
	if train.ReadNotes(checkpoint).Untrained && !c.wouldUntrain(checkpoint) {
		fmt.Printf("Wrote untrained weights to %s.\n", c.Output)
	} else {
		fmt.Printf("Kept the trained weights in %s.\n", c.Output)
	}
	return nil
}

func whyUntrained(notes train.Notes, stopped bool) string {
	switch {
	case stopped:
		return "the training was stopped too early"
	case notes.Rounds == 0:
		return "the time was over before the first round; train for longer"
	case notes.Device == "":
		return "no search got as far as a choice of value; train for longer, or on instances that take a search but have a solution within seconds"
	}
	return "no network did better than the untrained one; train for longer"
}

// holdBack goes by position alone, so that a resumed run validates on what the first did, also if
// it had the time to read more instances. A lone instance serves for both.
func holdBack(instances []search.Instance) (training, validation []search.Instance) {
	if len(instances) == 1 {
		return instances, instances
	}
	for i, instance := range instances {
		if i%heldBackShare == 0 && len(validation) < maxHeldBack {
			validation = append(validation, instance)
		} else {
			training = append(training, instance)
		}
	}
	return training, validation
}
