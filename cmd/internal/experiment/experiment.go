// Package experiment repeats the experiment of Omrani (2021): it trains both learners on graph
// colouring and on multiple knapsack, and holds them against hand-written value choices.
package experiment

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"

	"gonum.org/v1/plot/plotter"

	"github.com/seapearl/seapearl-go/cmd/internal/evaluate"
	"github.com/seapearl/seapearl-go/cmd/internal/family"
	"github.com/seapearl/seapearl-go/cmd/internal/report"
	"github.com/seapearl/seapearl-go/internal/outfile"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/device"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

// Experiment is the size of one run of it, and where its results go.
type Experiment struct {
	Settings train.Settings
	// Scale multiplies the numbers of instances and of training rounds.
	Scale     float64
	Seeds     int
	NodeLimit int64
	// Dir receives report.html and a CSV file for each family, and Out the tables.
	Dir string
	Out io.Writer
	// Announce is told of each stage as it begins.
	Announce func(stage string)
}

const title = "Learned value selection on colouring and multiple knapsack"

// The numbers of instances at scale 1.
const (
	testCount, trainingCount, validationCount = 500, 600, 60
	// trainingNodeLimit ends the searches of a training.
	trainingNodeLimit = 600
)

// The series of instances, which never overlap. Training seed k draws from firstTrainingSeries + k.
const (
	testSeries = 1000 + iota
	validationSeries
	firstTrainingSeries
)

type study struct {
	name         string
	distribution family.Distribution
	// baselines are the hand-written choices, and rounds the length of a training at scale 1.
	baselines []evaluate.Strategy
	rounds    int
}

func (e *Experiment) scaled(count int) int { return max(1, int(math.Round(e.Scale*float64(count)))) }

// Run does the whole experiment, and writes its results.
func (e *Experiment) Run(ctx context.Context) error {
	studies := []study{
		// The colouring model's own choice is lex.
		{"colouring", family.Colouring{Vertices: 20, Density: 0.2}, evaluate.Baselines("")[:2], 20},
		{"knapsack", family.Knapsack{Items: 60, Knapsacks: 4, MaxWeight: 10}, evaluate.Baselines("best density"), 60},
	}
	if err := e.prepareDir(studies); err != nil {
		return err
	}
	page := report.Page{Title: title}
	for _, s := range studies {
		sections, err := e.study(ctx, s)
		if err != nil {
			return err
		}
		page.Sections = append(page.Sections, sections...)
	}
	transfer, err := e.transfer(ctx)
	if err != nil {
		return err
	}
	page.Sections = append(page.Sections, transfer)
	return page.WriteHTML(e.pagePath())
}

func (e *Experiment) runsPath(s study) string { return filepath.Join(e.Dir, s.name+".csv") }

func (e *Experiment) pagePath() string { return filepath.Join(e.Dir, "report.html") }

// prepareDir makes the folder, and refuses one in which the results would replace anything but earlier ones.
func (e *Experiment) prepareDir(studies []study) error {
	if err := os.MkdirAll(e.Dir, 0o755); err != nil {
		return err
	}
	for _, s := range studies {
		if err := outfile.Check(e.runsPath(s), report.CSVKind(evaluate.DetailsHeader)); err != nil {
			return err
		}
	}
	return outfile.Check(e.pagePath(), report.HTMLKind(title))
}

func (e *Experiment) train(ctx context.Context, d family.Distribution, algorithm train.Algorithm, instances, rounds, seed int) (policy.Checkpoint, error) {
	job := train.Job{
		Algorithm: algorithm, Settings: e.Settings, Rounds: e.scaled(rounds), NodeLimit: trainingNodeLimit,
		Workers: runtime.GOMAXPROCS(0), Seed: uint64(seed), Device: device.Options{Device: "cpu"},
	}
	var err error
	job.Training, err = family.Load(ctx, d, uint64(firstTrainingSeries+seed), instances)
	if err != nil {
		return policy.Checkpoint{}, err
	}
	job.Validation, err = family.Load(ctx, d, validationSeries, e.scaled(validationCount))
	if err != nil {
		return policy.Checkpoint{}, err
	}
	return train.Run(ctx, job)
}

func (e *Experiment) compare(ctx context.Context, d family.Distribution, count int, strategies []evaluate.Strategy) (*evaluate.Results, error) {
	instances, err := family.Load(ctx, d, testSeries, e.scaled(count))
	if err != nil {
		return nil, err
	}
	return evaluate.Compare(ctx, instances, strategies, evaluate.Limits{Nodes: e.NodeLimit}, func() {})
}

func (e *Experiment) underMCTS(name string, c policy.Checkpoint) evaluate.Strategy {
	return evaluate.Strategy{Name: name, Variants: []search.Options{train.MCTS.Options(c.Network, e.Settings.Tree)}}
}

func (e *Experiment) study(ctx context.Context, s study) ([]report.Section, error) {
	dqn := evaluate.Strategy{Name: "DFS+DQN"}
	alone := evaluate.Strategy{Name: "DFS+RL"}
	tree := evaluate.Strategy{Name: "MCTS+RL"}
	var trainings []train.Notes
	for seed := 1; seed <= e.Seeds; seed++ {
		for _, algorithm := range []train.Algorithm{train.DQN, train.MCTS} {
			e.Announce(fmt.Sprintf("%s: training by %s, seed %d", s.name, algorithm, seed))
			c, err := e.train(ctx, s.distribution, algorithm, e.scaled(trainingCount), s.rounds, seed)
			if err != nil {
				return nil, err
			}
			trainings = append(trainings, train.ReadNotes(c))
			if depthFirst := train.DQN.Options(c.Network, e.Settings.Tree); algorithm == train.DQN {
				dqn.Variants = append(dqn.Variants, depthFirst)
			} else {
				alone.Variants = append(alone.Variants, depthFirst)
				tree.Variants = append(tree.Variants, e.underMCTS("", c).Variants...)
			}
		}
	}
	e.Announce(s.name + ": measuring")
	results, err := e.compare(ctx, s.distribution, testCount, append(s.baselines, dqn, alone, tree))
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(e.Out, "%s: %d instances, %d of them finished by some run\n", s.name, len(results.Instances), results.Finished())
	if err := results.Summary().Print(e.Out); err != nil {
		return nil, err
	}
	if err := results.Details().WriteCSV(e.runsPath(s)); err != nil {
		return nil, err
	}
	sizes, err := e.bySize(ctx, s)
	learning := report.Section{Heading: "Learning " + s.name, Charts: []report.Chart{evaluate.LearningCurves(trainings), sizes}}
	return []report.Section{results.Section("Solving " + s.name), learning}, err
}

// bySize trains on ever more instances, half as long as for the main comparison.
func (e *Experiment) bySize(ctx context.Context, s study) (report.Chart, error) {
	e.Announce(s.name + ": training-set sizes")
	reference := s.baselines[len(s.baselines)-1]
	sizes := []int{1, 5, 30, 200}
	strategies := []evaluate.Strategy{reference}
	for _, size := range sizes {
		c, err := e.train(ctx, s.distribution, train.MCTS, size, s.rounds/2, 1)
		if err != nil {
			return nil, err
		}
		strategies = append(strategies, e.underMCTS("", c))
	}
	results, err := e.compare(ctx, s.distribution, testCount/2, strategies)
	if err != nil {
		return nil, err
	}
	learned := report.Series{Name: "MCTS+RL"}
	flat := report.Series{Name: reference.Name}
	for i, size := range sizes {
		learned.Points = append(learned.Points, plotter.XY{X: float64(size), Y: results.Mean(i+1, evaluate.Nodes)})
		flat.Points = append(flat.Points, plotter.XY{X: float64(size), Y: results.Mean(0, evaluate.Nodes)})
	}
	axes := report.Axes{Title: "Size of the training set", X: "training instances", Y: "mean nodes"}
	return report.Lines{Axes: axes, LogX: true, Series: []report.Series{learned, flat}}, nil
}
