package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/routing"
)

type generateRouting struct {
	Files []string `arg:"" name:"file" help:"Instances in Solomon's format."`

	Output    string            `short:"o" placeholder:"DIR" help:"The folder to write NAME.dzn into (default: print the data)."`
	Objective string            `enum:"distance,duration" default:"distance" help:"What is paid for besides the vehicles: distance, or duration, which adds the waiting."`
	Fleet     []routing.Vehicle `default:"30:50,50:80,80:140,120:250,200:500" help:"The types of vehicle, as rising CAPACITY:PRICE pairs."`
	Customers uint32            `placeholder:"N" help:"Keep only the first N customers."`
}

func (c *generateRouting) Validate() error {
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
	for _, path := range c.Files {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		data, err := c.convert(string(text))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if err := c.write(dataName(path), data); err != nil {
			return err
		}
	}
	return nil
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
	return instance.Data()
}

func (c *generateRouting) write(name, data string) error {
	if c.Output == "" {
		_, err := fmt.Print(data)
		return err
	}
	if err := os.MkdirAll(c.Output, 0o755); err != nil {
		return err
	}
	path := filepath.Join(c.Output, name)
	if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
		return err
	}
	fmt.Println("Wrote", path)
	return nil
}
