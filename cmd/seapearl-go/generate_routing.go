package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/family"
	"github.com/seapearl/seapearl-go/cmd/internal/routing"
	"github.com/seapearl/seapearl-go/internal/outfile"
)

type generateRouting struct {
	Files []string `arg:"" optional:"" name:"file" help:"Instances in Solomon's format. Without any, instances are drawn at random."`

	Output    string            `short:"o" placeholder:"DIR" help:"The folder to write into (default: print the data of the one file)."`
	Objective string            `enum:"distance,duration" default:"distance" help:"What is paid for besides the vehicles: distance, or duration, which adds the waiting."`
	Fleet     []routing.Vehicle `default:"30:50,50:80,80:140,120:250,200:500" help:"The types of vehicle, as rising CAPACITY:PRICE pairs."`
	Customers uint32            `placeholder:"N" help:"Keep only the first N customers of a file, or draw so many (default: 50)."`

	Count      *uint32 `placeholder:"N" help:"The number of instances to draw (default: 100)."`
	RandomSeed *uint64 `short:"r" placeholder:"N" help:"Picks the series of instances, and is part of their names (default: 1)."`
	Broad      bool    `help:"Take --customers as the mean of a geometric distribution."`
}

func (c *generateRouting) family() family.Routing {
	return family.Routing{Customers: int(cmp.Or(c.Customers, 50)), Fleet: c.Fleet, PayWaiting: c.Objective == "duration", Broad: c.Broad}
}

func (c *generateRouting) Validate() error {
	if len(c.Files) == 0 {
		if c.Output == "" {
			return errors.New("expected a file, or -o DIR for random instances")
		}
		return c.family().Validate()
	}
	if c.Count != nil || c.RandomSeed != nil || c.Broad {
		return errors.New("--count, -r and --broad are for random instances, and do not go with files")
	}
	if len(c.Files) > 1 && c.Output == "" {
		return errors.New("several files need -o DIR")
	}
	sources := map[string]string{}
	for _, path := range c.Files {
		if other, again := sources[dataName(path)]; again {
			return fmt.Errorf("%s and %s would both be written to %s", other, path, dataName(path))
		}
		sources[dataName(path)] = path
	}
	return routing.CheckFleet(c.Fleet)
}

func dataName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".dzn"
}

func (c *generateRouting) Run() error {
	if len(c.Files) == 0 {
		drawn := series{Output: c.Output, Count: *cmp.Or(c.Count, new(uint32(100))), RandomSeed: *cmp.Or(c.RandomSeed, new(uint64(1)))}
		return drawn.write("routing", "dzn", c.family().Data)
	}
	converted := make([]string, len(c.Files))
	for i, path := range c.Files {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		converted[i], err = c.convert(string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	if c.Output == "" {
		_, err := fmt.Print(converted[0])
		return err
	}
	return c.write(converted)
}

func (c *generateRouting) convert(text string) (string, error) {
	places, err := routing.ParseSolomon(text)
	if err != nil {
		return "", err
	}
	if c.Customers > 0 {
		if int(c.Customers) >= len(places) {
			return "", fmt.Errorf("it has only %d customers", len(places)-1)
		}
		places = places[:c.Customers+1]
	}
	instance := routing.Instance{Places: places, Fleet: c.Fleet, PayWaiting: c.Objective == "duration"}
	if err := instance.Check(); err != nil {
		return "", err
	}
	return instance.Data(), nil
}

// write saves the data of each file, or of none if one of them may not be written.
func (c *generateRouting) write(converted []string) error {
	if err := os.MkdirAll(c.Output, 0o755); err != nil {
		return err
	}
	kind := family.KindOf(converted[0])
	paths := make([]string, len(c.Files))
	for i, file := range c.Files {
		paths[i] = filepath.Join(c.Output, dataName(file))
		if err := outfile.Check(paths[i], kind, c.Files...); err != nil {
			return err
		}
	}
	for i, path := range paths {
		if err := outfile.Write(path, []byte(converted[i])); err != nil {
			return err
		}
		fmt.Println("Wrote", path)
	}
	return nil
}
