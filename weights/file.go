// Package weights reads and writes weight files: safetensors, with our own metadata.
package weights

import (
	"errors"
	"fmt"
	"math"
)

// Version is the format that this build writes, and the newest that it reads.
const Version = 1

// MaxSize bounds a file, in bytes, so that a wrong path cannot exhaust memory.
const MaxSize = 256 << 20

// Keys of the safetensors metadata, and the format's name under the first.
const (
	formatKey    = "format"
	versionKey   = "format_version"
	layoutKey    = "feature_layout"
	configKey    = "config"
	optimiserKey = "optimiser"
	trainerKey   = "trainer"
	tuningKey    = "tuning"
	formatName   = "seapearl-go"
)

// The ways in which a file is refused.
var (
	ErrForeign   = errors.New("not a seapearl-go weight file")
	ErrVersion   = errors.New("unsupported weight file version")
	ErrTruncated = errors.New("the weight file is truncated")
	ErrOversized = errors.New("the weight file is too large")
	ErrNotFinite = errors.New("the weights hold NaN or infinity")
	ErrDamaged   = errors.New("the weight file is damaged")
)

// File is the content of a weight file. Package policy gives the texts their meaning.
type File struct {
	// FeatureLayout names the inputs that the network was trained on, and Config describes its shape.
	FeatureLayout, Config string
	// Optimiser and Trainer are set in a file from which training can resume.
	Optimiser, Trainer string
	// Tuning, if set, says how free search should use the network.
	Tuning  string
	Tensors map[string]Tensor
}

// Tensor is a row-major array.
type Tensor struct {
	Shape []int
	Data  []float32
}

func checkFinite(name string, data []float32) error {
	for i, x := range data {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return fmt.Errorf("%w: element %d of tensor %s is %v", ErrNotFinite, i, name, x)
		}
	}
	return nil
}

func checkSize(size int64) error {
	if size > MaxSize {
		return fmt.Errorf("%w: the limit is %d MiB", ErrOversized, MaxSize>>20)
	}
	return nil
}
