package explain

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/explain/guard"
	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/msc"
)

// compiler turns the user's files into FlatZinc with guards.
type compiler struct {
	Request
	session *minizinc.Session
	source  guard.Model
	// plain and guarded are MiniZinc's arguments for the model as it came, and as it is rewritten.
	plain, guarded []string
}

func (c *compiler) scratch(name string) string { return filepath.Join(c.session.Dir, name) }

func (c *compiler) read(ctx context.Context) (err error) {
	c.source.Folders = c.Folders
	if c.source.Libraries, err = c.session.Libraries(ctx); err != nil {
		return err
	}
	library := c.scratch("guards.mzn")
	c.guarded = []string{library}
	var data []string
	for _, path := range c.Files {
		full, err := filepath.Abs(path) // which no one takes for a flag
		if err != nil {
			return err
		}
		c.plain = append(c.plain, full)
		if !isModel(path) {
			data = append(data, full)
			continue
		}
		file, err := c.source.Add(path, c.session.Dir)
		if err != nil {
			return err
		}
		c.guarded = append(c.guarded, file.Copy)
	}
	c.guarded = append(c.guarded, data...)
	return os.WriteFile(library, []byte(guard.Library), 0o600)
}

func isModel(path string) bool { return strings.EqualFold(filepath.Ext(path), ".mzn") }

// keep takes the guards from the constraints that the user names, or that start on a line of the model.
// It takes them from declared domains if the model may look at those, as a guard widens them.
func (c *compiler) keep() error {
	for _, site := range c.source.Sites {
		site.Kept = site.Kept || site.IsDomain && c.source.Reflects
	}
	for _, wanted := range c.Keep {
		found := false
		for _, site := range c.source.Sites {
			if slices.Contains(site.Names, strconv.Quote(wanted)) || site.File == c.Files[0] && strconv.Itoa(site.Line) == wanted {
				site.Kept = true
				found = true
			}
		}
		if !found {
			return fmt.Errorf("--keep %s: no constraint has that name, or is on that line of %s", wanted, c.Files[0])
		}
	}
	return nil
}

// compile guards all that MiniZinc can reify, and keeps the other sites as they are. It finds
// those by bisection, as MiniZinc's message need not say where it was.
func (c *compiler) compile(ctx context.Context) (*flatzinc.Model, error) {
	sites := c.source.Sites
	for good := 0; ; {
		failure := c.flattenGuarded(ctx, sites)
		if failure == nil {
			return c.readFlat(ctx)
		}
		// A mistake of the user's is best told by the lines that the user wrote.
		if good == 0 {
			if err := c.flatten(ctx, c.plain); err != nil {
				return nil, err
			}
			failure = c.flattenGuarded(ctx, nil)
		}
		if good == 0 && failure != nil || good == len(sites) || ctx.Err() != nil {
			return nil, fmt.Errorf("cannot make the model's constraints optional: %w", cmp.Or(ctx.Err(), failure))
		}
		good += 1 + sort.Search(len(sites)-good-1, func(more int) bool { return c.flattenGuarded(ctx, sites[:good+more+1]) != nil })
		sites[good-1].Kept = true
	}
}

func (c *compiler) flattenGuarded(ctx context.Context, sites []*guard.Site) error {
	for _, file := range c.source.Files {
		if err := os.WriteFile(file.Copy, []byte(file.Rewrite(sites)), 0o600); err != nil {
			return err
		}
	}
	return c.flatten(ctx, c.guarded)
}

// readFlat comments out the marker's declaration, as FlatZinc has no type for strings.
func (c *compiler) readFlat(ctx context.Context) (*flatzinc.Model, error) {
	text, err := os.ReadFile(c.scratch("model.fzn"))
	if err != nil {
		return nil, err
	}
	if at := bytes.Index(text, []byte("predicate "+guard.Marker+"(")); at >= 0 {
		text[at] = '%'
	}
	return flatzinc.ReadText(ctx, "the FlatZinc of "+c.Files[0], bytes.NewReader(text))
}

func (c *compiler) flatten(ctx context.Context, files []string) error {
	mode := "dzn"
	if c.JSON {
		mode = "json"
	}
	args := []string{"--compile", "--solver", msc.ID, "--output-mode", mode, "--fzn", c.scratch("model.fzn"), "--ozn", c.scratch("model.ozn")}
	for _, assignments := range c.Data {
		args = append(args, "-D", assignments)
	}
	for _, folder := range c.Folders {
		args = append(args, "-I", folder)
	}
	_, err := c.session.Run(ctx, nil, append(args, files...)...)
	return err
}

// show returns a solution in terms of the user's variables.
func (c *compiler) show(ctx context.Context, flat *flatzinc.Model, values flatzinc.Assignment) (string, error) {
	text, err := c.session.Run(ctx, flat.AppendSolution(nil, values), "--ozn-file", c.scratch("model.ozn"))
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(string(text)), "----------")), err
}
