// Package minizinc turns the models and data on a command line into FlatZinc, by running MiniZinc.
package minizinc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/msc"
	"github.com/seapearl/seapearl-go/search"
)

// Driver returns the path of MiniZinc: the program that MINIZINC names, or else the one on PATH.
func Driver() (string, error) {
	path, err := exec.LookPath(cmp.Or(os.Getenv("MINIZINC"), "minizinc"))
	if err != nil {
		return "", fmt.Errorf("cannot run MiniZinc; put it on PATH or name it in MINIZINC: %w", err)
	}
	return path, nil
}

// compile writes a source as FlatZinc, for the solver that is registered in dir.
func compile(ctx context.Context, driver, dir string, source Source, target string) error {
	args := []string{"--compile", "--no-output-ozn", "--solver", msc.ID, "--fzn", target}
	for _, file := range []string{source.Model, source.Data} {
		if file == "" {
			continue
		}
		path, err := filepath.Abs(file) // which no one takes for a flag
		if err != nil {
			return err
		}
		args = append(args, path)
	}
	command := exec.CommandContext(ctx, driver, args...)
	// MiniZinc takes the first solver of that id, and this path comes before the installed one.
	command.Env = append(os.Environ(), "MZN_SOLVER_PATH="+dir)
	if output, err := command.CombinedOutput(); err != nil {
		const longest = 300
		return fmt.Errorf("%.*s", longest, cmp.Or(strings.Join(strings.Fields(string(output)), " "), err.Error()))
	}
	return nil
}

// Load compiles and reads the sources on every core, with this executable's own library whether
// or not it is installed. It calls done after each, from any goroutine, and leaves out those with an error.
// Once it has two instances, it begins no other after the deadline, unless that is zero.
func Load(ctx context.Context, sources []Source, deadline time.Time, done func(Source, error)) ([]search.Instance, error) {
	dir, err := os.MkdirTemp("", msc.Name)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	var driver string
	if slices.ContainsFunc(sources, func(s Source) bool { return s.Model != "" }) {
		driver, err = prepare(dir, WritesJSON(ctx))
		if err != nil {
			return nil, err
		}
	}
	instances := make([]search.Instance, len(sources))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var loaded atomic.Int64
	for i, source := range sources {
		group.Go(func() error {
			if loaded.Load() >= 2 && !deadline.IsZero() && time.Now().After(deadline) {
				return nil
			}
			model, err := read(ctx, driver, dir, source, filepath.Join(dir, fmt.Sprint(i, ".fzn")))
			if ctx.Err() != nil {
				return errors.New("stopped while reading the instances")
			}
			done(source, err)
			if err == nil {
				loaded.Add(1)
				instances[i] = search.Instance{Name: source.Name(), Model: model}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	instances = slices.DeleteFunc(instances, func(in search.Instance) bool { return in.Model == nil })
	if len(instances) == 0 {
		return nil, errors.New("no instance could be read")
	}
	return instances, nil
}

// prepare registers the solver in dir, and returns the driver.
func prepare(dir string, prefersJSON bool) (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	command := msc.Command{Executable: executable, StandardFlags: []string{}, ExtraFlags: []msc.Flag{}, PrefersJSON: prefersJSON}
	if err := msc.Install(dir, command); err != nil {
		return "", err
	}
	return Driver()
}

func read(ctx context.Context, driver, dir string, source Source, scratch string) (*flatzinc.Model, error) {
	path := source.Data
	if source.Model != "" {
		path = scratch
		defer os.Remove(scratch)
		if err := compile(ctx, driver, dir, source, scratch); err != nil {
			return nil, err
		}
	}
	model, err := flatzinc.ReadFile(ctx, path)
	if err == nil {
		_, err = search.New(model, search.Options{})
	}
	return model, err
}
