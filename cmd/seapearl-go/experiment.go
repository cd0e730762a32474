package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/seapearl/seapearl-go/cmd/internal/experiment"
)

const maxScale = 100

type experimentCommand struct {
	Report     string  `required:"" placeholder:"DIR" help:"Write report.html and a CSV file for each family into this folder."`
	Scale      float64 `default:"1" help:"Multiply the numbers of instances and of training rounds. At 1 there are 500 test instances a family."`
	Seeds      int     `default:"3" help:"How many times each learner is trained."`
	NodeLimit  int64   `default:"2000" help:"End each measured search after so many nodes."`
	presetFlag `embed:""`
}

func (c *experimentCommand) Validate() error {
	if !(c.Scale > 0 && c.Scale <= maxScale) {
		return fmt.Errorf("--scale must be above 0 and at most %d", maxScale)
	}
	if c.Seeds < 1 || c.NodeLimit < 1 {
		return errors.New("--seeds and --node-limit must be positive")
	}
	return nil
}

func (c *experimentCommand) Run() error {
	e := experiment.Experiment{
		Settings: c.Preset.Settings(), Scale: c.Scale, Seeds: c.Seeds, NodeLimit: c.NodeLimit, Dir: c.Report, Out: os.Stdout,
		Announce: func(stage string) { fmt.Fprintln(os.Stderr, stage) },
	}
	return e.Run(untilSignal())
}
