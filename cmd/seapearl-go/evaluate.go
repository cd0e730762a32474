package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/seapearl/seapearl-go/cmd/internal/evaluate"
	"github.com/seapearl/seapearl-go/cmd/internal/report"
	"github.com/seapearl/seapearl-go/internal/outfile"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

const evaluationTitleStart = "Strategies on "

type evaluateCommand struct {
	instanceArguments `embed:""`

	Network    networkFlags  `embed:""`
	Report     string        `placeholder:"DIR" help:"Write report.html and runs.csv into this folder."`
	Time       time.Duration `default:"10s" help:"The limit of each search (0: none)."`
	NodeLimit  int64         `default:"10000" placeholder:"N" help:"End each search after N nodes (default: ${default}; 0: no limit)."`
	RandomSeed uint64        `short:"r" placeholder:"SEED" help:"Seed the random choices."`
}

func (c *evaluateCommand) Validate() error {
	if c.Time < 0 || c.NodeLimit < 0 {
		return errors.New("--time and --node-limit must not be negative")
	}
	return nil
}

func (c *evaluateCommand) Run() error {
	ctx := untilSignal()
	checkpoint, err := search.LoadWeights(cmp.Or(c.Network.Weights, search.BuiltinWeights))
	if err != nil {
		return err
	}
	if c.Report != "" {
		if err := c.prepareReport(); err != nil {
			return err
		}
	}
	instances, err := c.load(ctx)
	if err != nil {
		return err
	}
	learning := c.Network.learning(c.Time)
	learning.Network = checkpoint.Network
	learning.Tuning, err = search.ParseTuning(checkpoint.Tuning)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Network.Weights, err)
	}
	strategies := append(evaluate.Baselines("model"),
		evaluate.Strategy{Name: "free", Variants: []search.Options{{Free: true}}},
		evaluate.Strategy{Name: "guided", Variants: []search.Options{{Free: true, Learning: learning}}},
		evaluate.Strategy{Name: "learned", Variants: []search.Options{{ValueSelection: search.LearnedValues, Unaided: true, Learning: learning}}},
		evaluate.Strategy{Name: "mcts", Variants: []search.Options{{Strategy: search.MCTS, Learning: learning}}})
	for _, strategy := range strategies {
		strategy.Variants[0].Seed = c.RandomSeed
	}
	bar := newBar(len(instances), "measuring")
	results, err := evaluate.Compare(ctx, instances, strategies, evaluate.Limits{Nodes: c.NodeLimit, Time: c.Time}, bar.advance)
	bar.close()
	if err != nil {
		return err
	}
	if err := results.Summary().Print(os.Stdout); err != nil || c.Report == "" {
		return err
	}
	page := report.Page{Title: evaluationTitleStart + c.Paths[0], Sections: []report.Section{results.Section("Solving")}}
	if notes := train.ReadNotes(checkpoint); len(notes.Curve) > 0 {
		page.Sections = append(page.Sections,
			report.Section{Heading: "Training", Charts: []report.Chart{evaluate.LearningCurves([]train.Notes{notes})}})
	}
	if err := results.Details().WriteCSV(c.runsPath()); err != nil {
		return err
	}
	return page.WriteHTML(c.pagePath())
}

func (c *evaluateCommand) runsPath() string { return filepath.Join(c.Report, "runs.csv") }

func (c *evaluateCommand) pagePath() string { return filepath.Join(c.Report, "report.html") }

// prepareReport makes the folder, and refuses one in which the report would replace anything but an earlier one.
func (c *evaluateCommand) prepareReport() error {
	inputs, err := c.files()
	if err != nil {
		return err
	}
	inputs = append(inputs, c.Network.Weights)
	if err := os.MkdirAll(c.Report, 0o755); err != nil {
		return err
	}
	if err := outfile.Check(c.runsPath(), report.CSVKind(evaluate.DetailsHeader), inputs...); err != nil {
		return err
	}
	return outfile.Check(c.pagePath(), report.HTMLKind(evaluationTitleStart), inputs...)
}
