package main

import (
	"fmt"
	"io"

	"github.com/seapearl/seapearl-go/internal/outfile"
	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/policy/observe"
	"github.com/seapearl/seapearl-go/search/train"
	"github.com/seapearl/seapearl-go/weights"
)

// checkOutputs refuses what the training could not write, or not without loss.
func (c *trainCommand) checkOutputs() error {
	inputs, err := c.files()
	if err != nil {
		return err
	}
	if err := outfile.CheckRewritable(c.Output, recogniseWeights, inputs...); err != nil {
		return err
	}
	if c.Slurm {
		return c.checkSlurmFolder()
	}
	return nil
}

// recogniseWeights accepts only what this build can use. A later one's file may hold a training that it cannot repeat.
func recogniseWeights(content io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(content, weights.MaxSize+1))
	if err != nil {
		return err
	}
	file, err := weights.Decode(data)
	if err != nil {
		return fmt.Errorf("it holds no weights that this build reads (%w)", err)
	}
	checkpoint, err := policy.FromFile(file)
	if err != nil {
		return err
	}
	return checkpoint.Network.Accepts(observe.Features)
}

func (c *trainCommand) save(checkpoint policy.Checkpoint) error {
	if c.wouldUntrain(checkpoint) {
		return nil
	}
	if c.NetworkOnly {
		checkpoint.Adam = nil
	}
	return checkpoint.Save(c.Output)
}

// wouldUntrain reports whether saving would put an untrained network in the place of a trained one.
func (c *trainCommand) wouldUntrain(checkpoint policy.Checkpoint) bool {
	if !train.ReadNotes(checkpoint).Untrained {
		return false
	}
	earlier, err := policy.Load(c.Output)
	return err == nil && !train.ReadNotes(earlier).Untrained
}
