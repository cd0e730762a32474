package main

import (
	"context"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

type presetFlag struct {
	Preset train.Preset `enum:"default,thesis" default:"default" help:"The settings of MCTS and of training: ${enum}."`
}

type deviceFlags struct {
	Device        string `enum:"auto,cpu,cuda" default:"auto" help:"Where the network runs: ${enum}."`
	CUDALibraries string `name:"cuda-libraries" placeholder:"DIR" env:"SEAPEARL_CUDA_LIBRARIES" help:"A folder to search first for NVIDIA's libraries."`
}

// networkFlags say which network a search consults, and how.
type networkFlags struct {
	Weights     string `placeholder:"FILE" help:"The network: a file from train, builtin or none (default: none in free search, else builtin)."`
	presetFlag  `embed:""`
	deviceFlags `embed:""`
}

func (f networkFlags) learning(timeLimit time.Duration) search.Learning {
	return search.Learning{
		Weights: f.Weights, Tree: new(f.Preset.Settings().Tree), Device: f.Device, LibraryFolder: f.CUDALibraries, TimeLimit: timeLimit,
	}
}

type instanceArguments struct {
	Paths []string `arg:"" name:"file" help:"A .mzn model followed by its .dzn or .json data, or FlatZinc files. A folder stands for those in it."`
}

// files lists what load reads, with the files in place of their folders.
func (a instanceArguments) files() ([]string, error) {
	sources, err := minizinc.Sources(a.Paths)
	if err != nil {
		return nil, err
	}
	files := []string{sources[0].Model}
	for _, source := range sources {
		files = append(files, source.Data)
	}
	return files, nil
}

// load names and skips each instance that cannot be compiled or read.
func (a instanceArguments) load(ctx context.Context) ([]search.Instance, error) {
	return a.loadUntil(ctx, time.Time{})
}

// loadUntil is load that begins no further instance after a deadline, unless that is zero.
func (a instanceArguments) loadUntil(ctx context.Context, deadline time.Time) ([]search.Instance, error) {
	sources, err := minizinc.Sources(a.Paths)
	if err != nil {
		return nil, err
	}
	bar := newBar(len(sources), "reading")
	defer bar.close()
	var tried atomic.Int64
	instances, err := minizinc.Load(ctx, sources, deadline, func(source minizinc.Source, err error) {
		tried.Add(1)
		bar.advance()
		if err != nil {
			bar.warn(fmt.Sprintf("skipping %s: %v", source.Name(), err))
		}
	})
	if left := len(sources) - int(tried.Load()); err == nil && left > 0 {
		bar.warn(fmt.Sprintf("leaving out the last %d of %d instances, as reading them would take too much of --time", left, len(sources)))
	}
	return instances, err
}

// bar is a progress bar on standard error, drawn only if that is a terminal. It is a courtesy,
// so a failure to draw it is ignored.
type bar struct {
	*progressbar.ProgressBar
	visible bool
	warning sync.Mutex
}

func newBar(steps int, description string, options ...progressbar.Option) *bar {
	visible := term.IsTerminal(int(os.Stderr.Fd()))
	options = append(options,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(visible), progressbar.OptionSetDescription(description),
		progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return &bar{visible: visible, ProgressBar: progressbar.NewOptions(steps, options...)}
}

func (b *bar) advance() { _ = b.Add(1) }

func (b *bar) close() { _ = b.Finish() }

func (b *bar) warn(message string) {
	b.warning.Lock()
	defer b.warning.Unlock()
	_ = b.Clear()
	fmt.Fprintln(os.Stderr, "Warning:", message)
}
