package weights_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/weights"
)

func example() *weights.File {
	return &weights.File{
		FeatureLayout: "layout", Config: "{}", Optimiser: "adam", Trainer: "épisode 3",
		Tensors: map[string]weights.Tensor{
			"bias":   {Shape: []int{1}, Data: []float32{-0.5}},
			"weight": {Shape: []int{2, 3}, Data: []float32{1, 2, 3, 4, 5, 6}},
		},
	}
}

func require(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func encoded(tb testing.TB) []byte {
	data, err := example().Encode()
	require(tb, err)
	return data
}

func TestWriteReplacesAFileWhollyOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "network.safetensors")
	require(t, os.WriteFile(path, []byte("old"), 0o600))
	require(t, example().Write(path))

	ruined := example()
	ruined.Tensors["bias"].Data[0] = float32(math.Inf(1))
	if err := ruined.Write(path); !errors.Is(err, weights.ErrNotFinite) {
		t.Errorf("writing infinity gave %v", err)
	}
	file, err := weights.Read(path)
	require(t, err)
	if !reflect.DeepEqual(file, example()) {
		t.Errorf("read %+v", file)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteFollowsALink(t *testing.T) {
	target := filepath.Join(t.TempDir(), "target")
	link := filepath.Join(t.TempDir(), "link")
	require(t, os.WriteFile(target, nil, 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	require(t, example().Write(link))
	_, err := weights.Read(target)
	require(t, err)
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	data := encoded(t)
	for size := range data {
		if _, err := weights.Decode(data[:size]); !errors.Is(err, weights.ErrTruncated) {
			t.Errorf("%d of %d bytes gave %v", size, len(data), err)
		}
	}
}

func TestBadFilesAreToldApart(t *testing.T) {
	data := encoded(t)
	replaced := func(old, other string) []byte { return bytes.Replace(data, []byte(old), []byte(other), 1) }
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"text":            {[]byte("var 1..3: x;\nsolve satisfy;\n"), weights.ErrForeign},
		"another program": {replaced("seapearl-go", "other-model"), weights.ErrForeign},
		"newer version":   {replaced(`"format_version":"1"`, `"format_version":"2"`), weights.ErrVersion},
		"NaN":             {binary.LittleEndian.AppendUint32(bytes.Clone(data[:len(data)-4]), 0x7fc00000), weights.ErrNotFinite},
		"trailing bytes":  {append(bytes.Clone(data), 0), weights.ErrDamaged},
		"integers":        {replaced("F32", "I32"), weights.ErrDamaged},
		"wrong shape":     {replaced("[2,3]", "[9,3]"), weights.ErrDamaged},
		"huge header":     {append(binary.LittleEndian.AppendUint64(nil, 1<<26), '{'), weights.ErrOversized},
	} {
		if _, err := weights.Decode(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s gave %v, want %v", name, err, c.want)
		}
	}
}

func TestMishapsAreNamed(t *testing.T) {
	for want, data := range map[string][]byte{
		`begins with "version https://git-lfs`: []byte("version https://git-lfs.github.com/spec/v1\n"),
		"2 bytes too many":                     append(encoded(t), "\r\n"...),
		"without its metadata":                 bytes.Replace(encoded(t), []byte(`"format"`), []byte(`"remark"`), 1),
	} {
		if _, err := weights.Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOversizedFileIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	require(t, os.WriteFile(path, nil, 0o600))
	require(t, os.Truncate(path, weights.MaxSize+1))
	if _, err := weights.Read(path); !errors.Is(err, weights.ErrOversized) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encoded(f))
	kinds := []error{weights.ErrForeign, weights.ErrVersion, weights.ErrTruncated, weights.ErrOversized, weights.ErrNotFinite, weights.ErrDamaged}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := weights.Decode(data)
		for _, kind := range kinds {
			if err == nil || errors.Is(err, kind) {
				return
			}
		}
		t.Errorf("an error of no known kind: %v", err)
	})
}
