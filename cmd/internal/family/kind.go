package family

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// KindOf recognises the files that were generated like the example, whatever their size and seed.
func KindOf(example string) outfile.Kind {
	want := outline(example)
	return func(content io.Reader) error {
		text, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		if !slices.Equal(outline(string(text)), want) {
			return errors.New("it is not a generated instance of this family")
		}
		return nil
	}
}

// outline lists what all the instances of a family share: the names that their data assigns, or
// the solve item of their FlatZinc. It also lists comments, which only a person would have written.
func outline(text string) []string {
	var parts []string
	for line := range strings.Lines(text) {
		name, _, assigns := strings.Cut(line, " = ")
		switch {
		case strings.HasPrefix(line, "solve ") || strings.Contains(line, "%") || strings.Contains(line, "/*"):
			parts = append(parts, strings.TrimSpace(line))
		case assigns && !strings.Contains(name, " "):
			parts = append(parts, name)
		}
	}
	return parts
}
