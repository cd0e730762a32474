package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/seapearl/seapearl-go/cmd/internal/bench"
	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/cmd/internal/slurm"
)

// shownAlerts is how many alerts the terminal gets. The page has all.
const shownAlerts = 20

type benchCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"A folder in the MiniZinc Challenge's layout, a model, or mzn-bench's instance CSV."`

	Output      string         `short:"o" required:"" placeholder:"DIR" help:"The folder of results. A campaign that is there is resumed."`
	Solver      []string       `sep:"none" placeholder:"'NAME FLAGS'" help:"A solver that MiniZinc lists, with any flags. Repeat it for each rival."`
	Class       []bench.Class  `enum:"fixed,free,parallel" default:"free" placeholder:"free" help:"The classes to run, with commas between: ${enum}."`
	Time        time.Duration  `default:"10s" help:"The limit of a run, compilation included except under --solver-time."`
	SolverTime  bool           `help:"Compile once for each solver, and time only the solver's own process. Its flags then go straight to it."`
	Seeds       uint16         `placeholder:"N" help:"Repeat each run with the seeds 1 to N. A solver that has -r among its flags runs once."`
	Memory      uint32         `placeholder:"MB" help:"The limit of a run, on Linux (default: none)."`
	Threads     uint16         `default:"4" help:"The threads of the parallel class."`
	Jobs        uint16         `short:"j" placeholder:"N" help:"Make N runs at a time (default: 1, or as Slurm allows)."`
	Check       bench.Checking `enum:"all,last,none" default:"all" help:"The solutions to give back to the model: ${enum}."`
	Checker     string         `placeholder:"NAME" help:"The solver that checks them (default: gecode, or else the first solver)."`
	RetryErrors bool           `help:"Repeat the runs that ended in an error."`
	ReportOnly  bool           `help:"Run nothing, and report on the campaign as it stands."`
	slurmFlags  `embed:""`
}

func (c *benchCommand) Validate() error {
	switch {
	case c.ReportOnly:
	case len(c.Paths) == 0 || len(c.Solver) == 0:
		return errors.New("name a path with instances, and at least one --solver")
	case c.Time < time.Millisecond || c.Threads == 0:
		return errors.New("--time and --threads must be positive")
	case repeats(c.Solver) || repeats(c.Class):
		return errors.New("a solver or a class is named twice")
	}
	return nil
}

func repeats[T ~string](names []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

func (c *benchCommand) Run() error {
	if c.ReportOnly {
		campaign, err := bench.Open(c.Output)
		if err != nil {
			return err
		}
		return c.report(campaign)
	}
	ctx := untilSignal()
	driver, err := minizinc.Driver()
	if err != nil {
		return err
	}
	plan := bench.Plan{
		Limits:  bench.Limits{Seconds: c.Time.Seconds(), Megabytes: int(c.Memory), Threads: int(c.Threads), SolverTime: c.SolverTime},
		Solvers: c.Solver, Classes: c.Class, Check: c.Check, Checker: c.Checker, Seeds: int(c.Seeds),
	}
	plan.Instances, err = bench.Find(c.Paths, c.Output)
	if err != nil {
		return err
	}
	if err := plan.CheckFolder(c.Output); err != nil {
		return err
	}
	if err := plan.Prepare(ctx, driver); err != nil {
		return err
	}
	unlock, err := bench.Lock(c.Output)
	if err != nil {
		return err
	}
	defer func() { _ = unlock() }()
	queue := slurm.Queue{Dir: bench.SlurmFolder(c.Output), Flags: c.Sbatch}
	if !c.Slurm && queue.Busy(ctx) {
		return fmt.Errorf("this campaign still has tasks in Slurm; add --slurm to wait for them, or end them with scancel --name %s", queue.Name())
	}
	campaign, err := bench.Start(c.Output, plan)
	if err == nil && c.RetryErrors {
		err = campaign.ForgetErrors()
	}
	if err != nil {
		return err
	}
	err = c.perform(ctx, driver, campaign)
	switch {
	case ctx.Err() != nil && c.Slurm:
		err = fmt.Errorf("stopped, but the Slurm tasks go on; the same command waits for them, and scancel --name %s ends them", queue.Name())
	case ctx.Err() != nil:
		err = errors.New("stopped; the same command resumes the campaign")
	case err != nil:
		return err
	}
	return errors.Join(c.report(campaign), err)
}

func (c *benchCommand) perform(ctx context.Context, driver string, campaign *bench.Campaign) error {
	total, pending := len(campaign.Jobs()), len(campaign.Pending())
	fmt.Fprintf(os.Stderr, "%d runs on %d instances; %d to do.\n", total, len(campaign.Instances), pending)
	if superseded := campaign.Superseded(); superseded > 0 {
		fmt.Fprintf(os.Stderr, "Warning: runs of the fixed class that differ in --search fixed from those stored, and are made anew: %d\n", superseded)
	}
	bar := newBar(max(pending, 1), "running")
	defer bar.close()
	if !c.Slurm {
		return campaign.RunHere(ctx, driver, max(int(c.Jobs), 1), bar.advance)
	}
	executable, err := os.Executable()
	if err != nil {
		return err
	}
	queue := c.queue(bench.SlurmFolder(c.Output), bar)
	queue.AtOnce = int(c.Jobs)
	queue.Tick = func() { _ = bar.Set(pending - len(campaign.Pending())) }
	return queue.Complete(ctx, func() []slurm.Task { return campaign.Tasks(executable, "bench-task") })
}

func (c *benchCommand) report(campaign *bench.Campaign) error {
	results, err := campaign.Results()
	if err != nil {
		return err
	}
	if err := errors.Join(campaign.Write(results), campaign.Ranking(results).Print(os.Stdout)); err != nil {
		return err
	}
	if anytime := campaign.Anytime(results); len(anytime) > 1 {
		fmt.Println()
		if err := anytime.Print(os.Stdout); err != nil {
			return err
		}
	}
	if alerts := campaign.Alerts(results); len(alerts) > 1 {
		fmt.Printf("\nRuns to look into: %d\n", len(alerts)-1)
		err = alerts[:min(len(alerts), 1+shownAlerts)].Print(os.Stdout)
	}
	fmt.Printf("\n%s are in %s\n", campaign.Progress(), filepath.Join(c.Output, bench.PageFile))
	return err
}

// benchTaskCommand is what a task of bench --slurm runs.
type benchTaskCommand struct {
	Dir string `arg:""`
	Key string `arg:""`
}

func (c *benchTaskCommand) Run() error {
	ctx := untilSignal()
	driver, err := minizinc.Driver()
	if err != nil {
		return err
	}
	campaign, err := bench.Open(c.Dir)
	if err != nil {
		return err
	}
	for _, job := range campaign.Jobs() {
		if job.Key() == c.Key {
			fmt.Println(job)
			return campaign.Perform(ctx, driver, job)
		}
	}
	return fmt.Errorf("the campaign in %s no longer has the job %s", c.Dir, c.Key)
}
