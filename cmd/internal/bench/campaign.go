// Package bench races solvers through MiniZinc, and scores them by the rules of its Challenge. See docs/bench.md.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	planFile  = "campaign.json"
	runFolder = "runs"
)

// Class is one of the Challenge's ways to call a solver.
type Class string

// The classes.
const (
	Fixed    Class = "fixed"
	Free     Class = "free"
	Parallel Class = "parallel"
)

// Limits must be the same for all the runs that are compared.
type Limits struct {
	Seconds float64 `json:"seconds"`
	// Megabytes is 0 for no limit.
	Megabytes int `json:"megabytes"`
	// Threads is for the parallel class.
	Threads int `json:"threads"`
	// SolverTime leaves MiniZinc out of the time and the memory.
	SolverTime bool `json:"solver_time,omitempty"`
}

func (l Limits) time() time.Duration { return time.Duration(l.Seconds * float64(time.Second)) }

func (l Limits) milliseconds() string { return strconv.FormatInt(l.time().Milliseconds(), 10) }

func (l Limits) String() string {
	flags := fmt.Sprintf("--time %v --memory %d --threads %d", l.time(), l.Megabytes, l.Threads)
	if l.SolverTime {
		flags += " --solver-time"
	}
	return flags
}

// Checking says which solutions are given back to the model.
type Checking string

// The extents of checking.
const (
	CheckAll  Checking = "all"
	CheckLast Checking = "last"
	CheckNone Checking = "none"
)

// Plan is all that a campaign is to run.
type Plan struct {
	Format int `json:"format"`
	Limits
	Check Checking `json:"check"`
	// Checker and each of Solvers is a solver's name followed by its flags, quoted as for a shell.
	Checker   string     `json:"checker"`
	Solvers   []string   `json:"solvers"`
	Classes   []Class    `json:"classes"`
	Instances []Instance `json:"instances"`
	// Seeds is 0 to leave the seed to the solvers.
	Seeds int `json:"seeds,omitempty"`
	// FixedSearch lists those of Solvers that get --search fixed in the fixed class.
	FixedSearch []string `json:"fixed_search,omitempty"`
}

// Job is one run to make.
type Job struct {
	Instance Instance
	Class    Class
	Solver   string
	// Seed is 0 for none.
	Seed int
	// FixedSearch is set if the solver gets --search fixed.
	FixedSearch bool
}

// seedFlag is empty where the solver has a seed among its own flags. Its one run then stands for every seed.
func (j Job) seedFlag() []string {
	words, _ := splitSolver(j.Solver)
	if j.Seed == 0 || slices.Contains(words, "-r") {
		return nil
	}
	return []string{"-r", strconv.Itoa(j.Seed)}
}

// Key names the job in any campaign. It covers each flag that the class alone does not decide.
func (j Job) Key() string {
	return digest(slices.Concat([]string{j.Instance.ID, string(j.Class), j.Solver}, j.seedFlag(), j.searchFlag())...)
}

func (j Job) String() string {
	words := slices.Concat([]string{j.Solver}, j.seedFlag(), j.searchFlag())
	return fmt.Sprintf("%s, %s, %s", j.Instance.label(), j.Class, strings.Join(words, " "))
}

// entries keeps the rivals on an instance together, so that a campaign cut short still compares them.
func (p Plan) entries() []Job {
	var jobs []Job
	for _, in := range p.Instances {
		for _, class := range p.Classes {
			for seed := min(1, p.Seeds); seed <= p.Seeds; seed++ {
				for _, solver := range p.Solvers {
					getsFlag := class == Fixed && slices.Contains(p.FixedSearch, solver)
					jobs = append(jobs, Job{in, class, solver, seed, getsFlag})
				}
			}
		}
	}
	return jobs
}

// Jobs lists each run once.
func (p Plan) Jobs() []Job { return slices.DeleteFunc(p.entries(), Job.repeats) }

// repeats holds if the run for the first seed stands for this one.
func (j Job) repeats() bool { return j.Seed > 1 && j.seedFlag() == nil }

// flags lists the standard flags of a job, each with its value.
func (p Plan) flags(job Job) (flags [][]string) {
	if job.Class != Fixed {
		flags = append(flags, []string{"-f"})
	}
	if job.Class == Parallel {
		flags = append(flags, []string{"-p", strconv.Itoa(p.Threads)})
	}
	if seed := job.seedFlag(); seed != nil {
		flags = append(flags, seed)
	}
	return flags
}

// Campaign is a plan with the folder that receives its results. Each run has a file of its own,
// which appears whole: appending to one file is not safe from several nodes of a cluster.
type Campaign struct {
	Plan
	Dir string
}

// Lock creates the folder, and keeps other processes from running a campaign in it.
func Lock(dir string) (unlock func() error, err error) {
	if err := os.MkdirAll(filepath.Join(dir, runFolder), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	switch locked, err := lock.TryLock(); {
	case errors.Is(err, errors.ErrUnsupported): // as on some cluster file systems
	case err != nil:
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	case !locked:
		return nil, fmt.Errorf("another bench is running in %s", dir)
	}
	return lock.Unlock, nil
}

// Open reads the campaign in a folder.
func Open(dir string) (*Campaign, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c := &Campaign{Dir: dir}
	err = load(filepath.Join(dir, planFile), &c.Plan)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s holds no campaign: %w", dir, err)
	}
	return c, err
}

// Start stores the plan in a locked folder. The runs that are there already count, where the plan has their jobs.
func Start(dir string, plan Plan) (*Campaign, error) {
	c, err := Open(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case c.Limits != plan.Limits:
		return nil, fmt.Errorf("%s holds a campaign with %v; keep those limits, or choose another folder", dir, c.Limits)
	}
	c.Plan, c.Format = plan, format
	return c, save(filepath.Join(c.Dir, planFile), c.Plan)
}

func (c *Campaign) runFile(job Job) string { return filepath.Join(c.Dir, runFolder, job.Key()+".json") }

func (c *Campaign) done(job Job) bool {
	_, err := os.Stat(c.runFile(job))
	return err == nil
}

// Pending lists the jobs without a result.
func (c *Campaign) Pending() []Job {
	var pending []Job
	for _, job := range c.Jobs() {
		if !c.done(job) {
			pending = append(pending, job)
		}
	}
	return pending
}

// Progress says how many of the runs are done.
func (c *Campaign) Progress() string {
	total := len(c.Jobs())
	return fmt.Sprintf("%d of %d runs", total-len(c.Pending()), total)
}

// ForgetErrors makes the jobs that ended in an error pending again.
func (c *Campaign) ForgetErrors() error {
	results, err := c.Results()
	for _, r := range results {
		if r.Status == Failed && !r.repeats() {
			err = errors.Join(err, os.Remove(c.runFile(r.Job)))
		}
	}
	return err
}

// afterglow is how long a run that was cut short waits to learn that this process is being stopped too.
// Slurm signals every process of a task, and the solver may be the first to hear.
const afterglow = 500 * time.Millisecond

// Perform runs, checks and stores a job, unless that was done before. If ctx ends, it stores nothing.
func (c *Campaign) Perform(ctx context.Context, driver string, job Job) error {
	if c.done(job) {
		return nil
	}
	run, err := c.solve(ctx, driver, c.Dir, job)
	if err != nil {
		return err
	}
	run.Format, run.Title = format, job.String()
	run.Host, err = os.Hostname()
	if err != nil {
		return err
	}
	if err := c.check(ctx, driver, job.Instance, run); err != nil {
		return err
	}
	due := map[Checking]int{CheckAll: len(run.Trace), CheckLast: min(1, len(run.Trace))}[c.Check]
	if !run.finished() && run.Seconds < c.Seconds || run.Checked < due {
		select {
		case <-ctx.Done():
		case <-time.After(afterglow):
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return save(c.runFile(job), run.Run)
}
