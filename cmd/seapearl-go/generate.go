package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/seapearl/seapearl-go/cmd/internal/family"
)

// generateCommand has a subcommand for each family.
type generateCommand struct {
	Colouring generateFamily[family.Colouring] `cmd:"" help:"Graphs for examples/colouring/colouring.mzn."`
	Knapsack  generateFamily[family.Knapsack]  `cmd:"" help:"Items and knapsacks for examples/knapsack/multi-knapsack.mzn."`
	Routing   generateRouting                  `cmd:"" help:"Solomon files as data for examples/routing/routing.mzn."`
}

type generateFamily[D family.Distribution] struct {
	Distribution D `embed:""`

	Output     string `short:"o" required:"" placeholder:"DIR" help:"The folder to write into."`
	Count      uint32 `default:"100" help:"The number of instances."`
	RandomSeed uint64 `short:"r" default:"1" help:"Picks the series of instances, and is part of their names."`
	FlatZinc   bool   `name:"flatzinc" help:"Write FlatZinc, which needs neither the model nor MiniZinc, in place of .dzn."`
}

func (c *generateFamily[D]) Validate() error { return c.Distribution.Validate() }

func (c *generateFamily[D]) Run(parser *kong.Context) error {
	if err := os.MkdirAll(c.Output, 0o755); err != nil {
		return err
	}
	content, extension := family.Instance.Data, "dzn"
	if c.FlatZinc {
		content, extension = family.Instance.FlatZinc, "fzn"
	}
	for i := range int(c.Count) {
		name := fmt.Sprintf("%s-%d-%04d.%s", parser.Selected().Name, c.RandomSeed, i+1, extension)
		text := content(family.Nth(c.Distribution, c.RandomSeed, i))
		if err := os.WriteFile(filepath.Join(c.Output, name), []byte(text), 0o644); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %d instances to %s\n", c.Count, c.Output)
	return nil
}
