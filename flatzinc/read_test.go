package flatzinc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/model"
)

type form struct {
	extension string
	read      readFunc
	input     string
}

func formsOf(g generated) []form {
	return []form{{"fzn", ReadText, g.text}, {"fzn.json", ReadJSON, g.json()}}
}

func TestFormsAgreeInAnyOrderOfKeys(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := generate(rapid.Uint64().Draw(r, "seed"), rapid.IntRange(1, 600).Draw(r, "pairs"))
		g.members = rapid.Permutation(g.members).Draw(r, "members")
		if text, json := render(mustRead(t, ReadText, g.text)), render(mustRead(t, ReadJSON, g.json())); text != json {
			r.Fatalf("text %s\nJSON %s", text, json)
		}
	})
}

func TestConstraintsKnowTheirLines(t *testing.T) {
	for _, f := range formsOf(generate(1, 500)) {
		lines := strings.Split(f.input, "\n")
		for _, c := range mustRead(t, f.read, f.input).Constraints {
			if !strings.Contains(lines[c.Line-1], c.Name) {
				t.Fatalf("%s is not on line %d: %s", c.Name, c.Line, lines[c.Line-1])
			}
		}
	}
}

func TestLongListsKeepEveryItem(t *testing.T) {
	for _, length := range []int{unpackedItems - 1, unpackedItems, unpackedItems + 1, 3*unpackedItems + 7} {
		spellings := []string{"-4611686018427387904", "true", "4611686018427387904", "x", "-1", "0.5", "300"}
		values := []Expr{{-model.MaxInt, Int}, {1, Bool}, {model.MaxInt, Int}, {0, Var}, {-1, Int}, NewFloat(0.5), {300, Int}}
		items, want := strings.Join(slices.Repeat(spellings, length)[:length], ","), slices.Repeat(values, length)[:length]
		// The JSON form uses x before declaring it.
		for _, m := range []*Model{
			mustRead(t, ReadText, fmt.Sprintf("var int: x; constraint c([%s], [%[1]s]); solve satisfy;", items)),
			mustRead(t, ReadJSON, jsonModel(fmt.Sprintf(`"constraints": [{"id": "c", "args": [[%s], [%[1]s]]}], "variables": {"x": {"type": "int"}}`,
				strings.ReplaceAll(items, "x", `"x"`)))),
		} {
			if args := m.Constraints[0].Args; !slices.Equal(m.Array(args[0]), want) || !slices.Equal(m.Array(args[1]), want) {
				t.Errorf("a list of %d items came back changed", length)
			}
		}
	}
}

func TestEveryTruncationIsAFault(t *testing.T) {
	for _, f := range formsOf(generate(1, 1)) {
		for length := range len(strings.TrimSpace(f.input)) {
			_, err := f.read(t.Context(), "m", strings.NewReader(f.input[:length]))
			wantFault(t, err, "m:")
		}
	}
}

func TestReadFileReadsBothForms(t *testing.T) {
	for _, f := range formsOf(generate(1, 2)) {
		path := filepath.Join(t.TempDir(), "model."+f.extension)
		if _, err := ReadFile(t.Context(), path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("got %v for a missing file", err)
		}
		if err := os.WriteFile(path, []byte(f.input), 0o600); err != nil {
			t.Fatal(err)
		}
		if m, err := ReadFile(t.Context(), path); err != nil || m.File != path || len(m.Variables) != 4 {
			t.Errorf("got %v, %v for %s", m, err, path)
		}
	}
}

func TestReadFileTellsTheFormByContent(t *testing.T) {
	g := generate(1, 200)
	want := render(mustRead(t, ReadText, g.text))
	for name, content := range map[string]string{"json.fzn": g.json(), "text.fzn.json": g.text} {
		path := filepath.Join(t.TempDir(), name)
		for _, start := range []string{"", " \r\n\t", byteOrderMark} {
			if err := os.WriteFile(path, []byte(start+content), 0o600); err != nil {
				t.Fatal(err)
			}
			m, err := ReadFile(t.Context(), path)
			if err != nil || render(m) != want {
				t.Errorf("%s gave another model, or %v, after %q", name, err, start)
			}
		}
	}
}

// cancellingReader cancels a context at its first read.
type cancellingReader struct {
	*strings.Reader
	cancel context.CancelFunc
}

func (r cancellingReader) Read(buf []byte) (int, error) {
	r.cancel()
	return r.Reader.Read(buf)
}

func TestReadingStopsWithItsContext(t *testing.T) {
	for _, f := range formsOf(generate(1, 1000)) {
		ctx, cancel := context.WithCancel(t.Context())
		input := cancellingReader{strings.NewReader(f.input), cancel}
		if _, err := f.read(ctx, "m", input); !errors.Is(err, context.Canceled) || len(f.input)-input.Len() > windowSize {
			t.Errorf("%s: got %v after %d bytes", f.extension, err, len(f.input)-input.Len())
		}
	}
}

func TestAFailedReadIsNoSyntaxError(t *testing.T) {
	broken := errors.New("broken disk")
	for _, f := range formsOf(generate(1, 1)) {
		input := io.MultiReader(iotest.OneByteReader(strings.NewReader(f.input[:100])), iotest.ErrReader(broken))
		if _, err := f.read(t.Context(), "m", input); !errors.Is(err, broken) {
			t.Errorf("%s: got %v", f.extension, err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, megabytes := range []int{10, 100} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			for _, f := range formsOf(generate(1, megabytes*1e6/bytesPerPair)) {
				b.Run(f.extension, func(b *testing.B) {
					b.SetBytes(int64(len(f.input)))
					b.ReportAllocs()
					for b.Loop() {
						mustRead(b, f.read, f.input)
					}
				})
			}
		})
	}
}

func BenchmarkBuildGrammar(b *testing.B) {
	for b.Loop() {
		newItemParser()
	}
}
