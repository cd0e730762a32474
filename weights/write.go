package weights

import (
	"encoding/binary"
	"fmt"
	"maps"
	"strconv"

	"github.com/nlpodyssey/safetensors"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// Write replaces the file at path atomically: a crash leaves the old content or the new.
// It refuses content that Read would refuse.
func (f *File) Write(path string) error {
	data, err := f.Encode()
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return outfile.Write(path, data)
}

// Encode returns the bytes of the file, the same for the same content.
func (f *File) Encode() ([]byte, error) {
	views := make(map[string]safetensors.TensorView, len(f.Tensors))
	for name, tensor := range f.Tensors {
		if err := checkFinite(name, tensor.Data); err != nil {
			return nil, err
		}
		view, err := tensor.view()
		if err != nil {
			return nil, fmt.Errorf("tensor %s: %w", name, err)
		}
		views[name] = view
	}
	metadata := map[string]string{
		formatKey: formatName, versionKey: strconv.Itoa(Version),
		layoutKey: f.FeatureLayout, configKey: f.Config, optimiserKey: f.Optimiser, trainerKey: f.Trainer, tuningKey: f.Tuning,
	}
	maps.DeleteFunc(metadata, func(_, text string) bool { return text == "" })
	data, err := safetensors.Serialize(views, metadata)
	if err != nil {
		return nil, err
	}
	if err := checkSize(int64(len(data))); err != nil {
		return nil, err
	}
	if _, err := readHeader(data); err != nil {
		return nil, err
	}
	return data, nil
}

func (t Tensor) view() (safetensors.TensorView, error) {
	shape := make([]uint64, len(t.Shape))
	for i, extent := range t.Shape {
		shape[i] = uint64(extent)
	}
	data, err := binary.Append(nil, binary.LittleEndian, t.Data)
	if err != nil {
		return safetensors.TensorView{}, err
	}
	return safetensors.NewTensorView(safetensors.F32, shape, data)
}
