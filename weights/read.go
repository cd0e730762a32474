package weights

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/nlpodyssey/safetensors"
)

const (
	// A file starts with the length of its JSON header, in eight bytes.
	headerStart   = 8
	maxHeaderSize = 16 << 20
)

// Read loads and checks the file at path.
func Read(path string) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	file, err := readFrom(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func readFrom(source *os.File) (*File, error) {
	info, err := source.Stat()
	if err != nil {
		return nil, err
	}
	if err := checkSize(info.Size()); err != nil {
		return nil, err
	}
	// A pipe or a device has no size to check beforehand.
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Decode checks and interprets the bytes of a file.
func Decode(data []byte) (*File, error) {
	if err := checkSize(int64(len(data))); err != nil {
		return nil, err
	}
	metadata, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	content, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	file := &File{
		FeatureLayout: metadata[layoutKey], Config: metadata[configKey],
		Optimiser: metadata[optimiserKey], Trainer: metadata[trainerKey], Tuning: metadata[tuningKey],
		Tensors: make(map[string]Tensor, content.Len()),
	}
	for _, named := range content.Tensors() {
		file.Tensors[named.Name], err = decodeTensor(named.Name, named.TensorView)
		if err != nil {
			return nil, err
		}
	}
	return file, nil
}

// readHeader returns the metadata. It tells foreign from truncated files, which the library's errors do not.
func readHeader(data []byte) (map[string]string, error) {
	if len(data) <= headerStart {
		return nil, fmt.Errorf("%w: it has only %d bytes", ErrTruncated, len(data))
	}
	size, rest := binary.LittleEndian.Uint64(data), data[headerStart:]
	switch {
	case rest[0] != '{' || size > MaxSize:
		// The beginning gives away a Git LFS pointer or a web page.
		return nil, fmt.Errorf("%w: it is not in the safetensors format, and begins with %.32q", ErrForeign, data)
	case size > maxHeaderSize:
		return nil, fmt.Errorf("%w: the limit of its header is %d MiB", ErrOversized, maxHeaderSize>>20)
	case size > uint64(len(rest)):
		return nil, fmt.Errorf("%w: it ends inside its header", ErrTruncated)
	}
	var header safetensors.Metadata
	if err := json.Unmarshal(rest[:size], &header); err != nil {
		return nil, fmt.Errorf("%w: unreadable header: %w", ErrForeign, err)
	}
	metadata := header.Metadata()
	if metadata[formatKey] != formatName {
		return nil, fmt.Errorf("%w: it holds the tensors of another program, or was saved again without its metadata", ErrForeign)
	}
	if version, err := strconv.Atoi(metadata[versionKey]); err != nil || version < 1 || version > Version {
		return nil, fmt.Errorf("%w %q: this build reads up to version %d", ErrVersion, metadata[versionKey], Version)
	}
	present, needed := uint64(len(rest))-size, uint64(0)
	for _, tensor := range header.Tensors() {
		needed = max(needed, tensor.DataOffsets[1])
	}
	if needed > present {
		return nil, fmt.Errorf("%w: %d bytes are missing", ErrTruncated, needed-present)
	}
	if present > needed {
		return nil, fmt.Errorf("%w: it has %d bytes too many, as after being saved or copied as text", ErrDamaged, present-needed)
	}
	return metadata, nil
}

func decodeTensor(name string, view safetensors.TensorView) (Tensor, error) {
	if view.DType() != safetensors.F32 {
		return Tensor{}, fmt.Errorf("%w: tensor %s has type %v, want F32", ErrDamaged, name, view.DType())
	}
	tensor := Tensor{Data: make([]float32, view.DataLen()/safetensors.F32.Size())}
	for _, extent := range view.Shape() {
		tensor.Shape = append(tensor.Shape, int(extent))
	}
	if _, err := binary.Decode(view.Data(), binary.LittleEndian, tensor.Data); err != nil {
		return Tensor{}, fmt.Errorf("%w: tensor %s: %w", ErrDamaged, name, err)
	}
	return tensor, checkFinite(name, tensor.Data)
}
