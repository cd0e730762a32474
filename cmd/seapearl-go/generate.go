package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/seapearl/seapearl-go/cmd/internal/family"
	"github.com/seapearl/seapearl-go/internal/outfile"
)

// generateCommand has a subcommand for each family.
type generateCommand struct {
	Colouring       generateFlat[family.Colouring]         `cmd:"" help:"Graphs for examples/colouring/colouring.mzn."`
	Knapsack        generateFlat[family.Knapsack]          `cmd:"" help:"Items and knapsacks for examples/knapsack/multi-knapsack.mzn."`
	SetCover        generateFamily[family.SetCover]        `cmd:"" help:"Sets with costs for examples/set-cover/set-cover.mzn."`
	MaxCut          generateFamily[family.MaxCut]          `cmd:"" help:"Weighted graphs for examples/max-cut/max-cut.mzn."`
	JobShop         generateFamily[family.JobShop]         `cmd:"" help:"Jobs for examples/job-shop/job-shop.mzn."`
	FlexibleJobShop generateFamily[family.FlexibleJobShop] `cmd:"" help:"Jobs for examples/flexible-job-shop/flexible-job-shop.mzn."`
	Roster          generateFamily[family.Roster]          `cmd:"" help:"Wards for examples/roster/roster.mzn."`
	Timetable       generateFamily[family.Timetable]       `cmd:"" help:"Schools for examples/timetable/timetable.mzn."`
	Routing         generateRouting                        `cmd:"" help:"Customers for examples/routing/routing.mzn, at random or from Solomon files."`
}

// series says which instances to draw, and where to put them.
type series struct {
	Output     string `short:"o" required:"" placeholder:"DIR" help:"The folder to write into."`
	Count      uint32 `default:"100" help:"The number of instances."`
	RandomSeed uint64 `short:"r" default:"1" help:"Picks the series of instances, and is part of their names."`
}

func (s series) write(prefix, extension string, draw func(*rand.Rand) string) error {
	if err := os.MkdirAll(s.Output, 0o755); err != nil {
		return err
	}
	path := func(i int) string {
		return filepath.Join(s.Output, fmt.Sprintf("%s-%d-%04d.%s", prefix, s.RandomSeed, i+1, extension))
	}
	// A signal ends the series between two files, so that no temporary one stays behind.
	ctx := untilSignal()
	kind := family.KindOf(draw(family.Source(s.RandomSeed, 0)))
	for i := 0; i < int(s.Count) && ctx.Err() == nil; i++ {
		if err := outfile.Check(path(i), kind); err != nil {
			return err
		}
	}
	for i := range int(s.Count) {
		if ctx.Err() != nil {
			return fmt.Errorf("stopped after %d of %d instances", i, s.Count)
		}
		instance := draw(family.Source(s.RandomSeed, i))
		if err := outfile.Write(path(i), []byte(instance)); err != nil {
			return err
		}
	}
	fmt.Printf("Wrote %d instances to %s\n", s.Count, s.Output)
	return nil
}

type generateFamily[F family.Family] struct {
	Family F      `embed:""`
	Series series `embed:""`
}

func (c *generateFamily[F]) Validate() error { return c.Family.Validate() }

func (c *generateFamily[F]) Run(parser *kong.Context) error {
	return c.Series.write(parser.Selected().Name, "dzn", c.Family.Data)
}

// generateFlat is for a family that can also be written as FlatZinc.
type generateFlat[D family.Distribution] struct {
	Family   D      `embed:""`
	Series   series `embed:""`
	FlatZinc bool   `name:"flatzinc" help:"Write FlatZinc, which needs neither the model nor MiniZinc, in place of .dzn."`
}

func (c *generateFlat[D]) Validate() error { return c.Family.Validate() }

func (c *generateFlat[D]) Run(parser *kong.Context) error {
	extension, draw := "dzn", c.Family.Data
	if c.FlatZinc {
		extension = "fzn"
		draw = func(random *rand.Rand) string { return c.Family.Draw(random).FlatZinc() }
	}
	return c.Series.write(parser.Selected().Name, extension, draw)
}
