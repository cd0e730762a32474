package main

import (
	"errors"
	"os"
	"time"

	"github.com/seapearl/seapearl-go/cmd/internal/explain"
	"github.com/seapearl/seapearl-go/search"
)

type explainCommand struct {
	Model string   `arg:"" help:"The MiniZinc model (.mzn)."`
	Files []string `arg:"" optional:"" name:"data" help:"Its data (.dzn or .json), and any further parts (.mzn)."`

	Assign     []string      `short:"D" sep:"none" placeholder:"DATA" help:"Further data, such as 'n=8;'."`
	SearchDir  []string      `short:"I" sep:"none" placeholder:"DIR" help:"Also look for included files in this folder."`
	Keep       []string      `sep:"none" placeholder:"NAME|LINE" help:"Never blame or drop the constraints with this name, or on this line of the model."`
	Time       time.Duration `default:"1m" help:"Stop after this long, with the smallest conflict so far."`
	JSON       bool          `help:"Print one JSON object, for programs."`
	Parallel   uint16        `short:"p" placeholder:"N" help:"Use up to N threads."`
	RandomSeed uint64        `short:"r" placeholder:"SEED" help:"Seed the random choices."`
}

func (c *explainCommand) Validate() error {
	if c.Time <= 0 {
		return errors.New("--time must be positive")
	}
	return nil
}

func (c *explainCommand) Run() error {
	return explain.Run(untilSignal(), explain.Request{
		Files:   append([]string{c.Model}, c.Files...),
		Data:    c.Assign,
		Folders: c.SearchDir,
		Keep:    c.Keep,
		Time:    c.Time,
		JSON:    c.JSON,
		Options: search.Options{Workers: int(c.Parallel), Seed: c.RandomSeed},
	}, os.Stdout)
}
