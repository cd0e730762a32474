package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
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
	barSteps                   = 1000
)

type trainCommand struct {
	instanceArguments `embed:""`

	Output      string          `short:"o" required:"" placeholder:"FILE" help:"The weight file to write."`
	Time        time.Duration   `placeholder:"5m" help:"How long to train (default: 5m, or no limit with --rounds)."`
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
		Workers: int(c.Parallel), Seed: c.RandomSeed, Save: c.save, Race: true,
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
	instances, err := c.load(ctx)
	if err != nil {
		return err
	}
	discrete := slices.DeleteFunc(slices.Clone(instances), search.Instance.IsContinuous)
	if len(discrete) == 0 {
		job.Training, job.Validation = holdBack(instances)
		return c.skip(job)
	}
	if left := len(instances) - len(discrete); left > 0 {
		fmt.Fprintf(os.Stderr, "Leaving out %d of %d instances: %s.\n", left, len(instances), whyNotContinuous)
	}
	instances = discrete
	job.Training, job.Validation = holdBack(instances)

	bar := newBar(barSteps, "training")
	var last train.Progress
	job.Device = device.Options{Device: c.Device, LibraryFolder: c.CUDALibraries, Warn: bar.warn}
	job.Report = func(p train.Progress) {
		status := fmt.Sprintf("round %d", p.Rounds)
		if p.First > 0 {
			status += fmt.Sprintf(": validation score %.1f, best %.1f", p.Latest, p.Best)
		}
		if !bar.visible && (p.Latest != last.Latest || p.First == 0 && int(10*p.Share) > int(10*last.Share)) {
			fmt.Fprintln(os.Stderr, status)
		}
		bar.Describe(status)
		last, _ = p, bar.Set(int(p.Share*(barSteps-1)))
	}
	checkpoint, err := c.train(ctx, job, bar)
	bar.close()
	if err != nil {
		return err
	}
	notes := train.ReadNotes(checkpoint)
	if notes.Untrained {
		bar.warn("nothing was learned: " + whyUntrained(notes, ctx.Err() != nil))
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
	if ctx.Err() == nil {
		fmt.Println(verdict(notes.Race, len(instances)))
	}
	return nil
}

const whyNotContinuous = "a model with continuous variables is solved by branch and cut, which uses no weights"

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
	case notes.Device == "":
		return "no search got as far as a choice of value"
	}
	return "no network did better than the untrained one; train for longer"
}

func verdict(v *train.Verdict, instances int) string {
	if v == nil {
		return "It is not known whether the weights help: too few races got a solution in the time left. Train for longer."
	}
	where := "held-back instances"
	if instances == 1 {
		where = "the training instance"
	}
	raced := fmt.Sprintf("in %d races on %s, -f is %.2f times as fast with them as without", v.Pairs, where, v.Speedup)
	switch {
	case v.Dropped:
		return "The weights do not help: " + raced + ". Their tuning is left out, so -f will give them little time."
	case !v.Clear:
		return "The weights make no clear difference: " + raced + "."
	case v.Speedup > 1:
		return "The weights help: " + raced + "."
	}
	return "The weights do not help: " + raced + "."
}

// holdBack splits the same files in the same way whatever the seed, so that a resumed run
// validates on what the first did. A lone instance serves for both.
func holdBack(instances []search.Instance) (training, validation []search.Instance) {
	if len(instances) == 1 {
		return instances, instances
	}
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(instances), func(i, j int) { instances[i], instances[j] = instances[j], instances[i] })
	held := min(max(len(instances)/heldBackShare, 1), maxHeldBack)
	return instances[held:], instances[:held]
}
