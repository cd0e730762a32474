package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
	"github.com/seapearl/seapearl-go/internal/outfile"
)

// PageFile is the report's name in a campaign's folder.
const PageFile = "report.html"

const (
	rankingFile   = "ranking.csv"
	anytimeFile   = "anytime.csv"
	runsFile      = "runs.csv"
	solutionsFile = "solutions.csv"
	pageTitle     = "Benchmark: "
)

// formatField only spares other files a misleading complaint. Start reads the plan whole before it replaces it.
var formatField = regexp.MustCompile(`"format"\s*:\s*\d`)

// CheckFolder refuses a folder in which a campaign would replace one of its instances, or a file that no campaign wrote.
// The runs and the FlatZinc need no such check: they are named by a digest.
func (p Plan) CheckFolder(dir string) error {
	_, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	planKind := outfile.ByHead("a campaign", formatField.Match)
	if err := outfile.CheckRewritable(filepath.Join(dir, planFile), planKind, p.inputs()...); err != nil {
		return err
	}
	return p.checkReports(dir)
}

func (p Plan) inputs() []string {
	var files []string
	for _, in := range p.Instances {
		files = append(files, in.Files...)
	}
	return files
}

// checkReports covers the files that Write saves.
func (p Plan) checkReports(dir string) error {
	inputs := p.inputs()
	// A table without results is its header.
	for _, file := range []struct {
		name string
		kind outfile.Kind
	}{
		{rankingFile, report.CSVKind(p.Ranking(nil)[0])},
		{anytimeFile, report.CSVKind(p.Anytime(nil)[0])},
		{runsFile, report.CSVKind(runTable(nil)[0])},
		{solutionsFile, report.CSVKind(solutionTable(nil)[0])},
		{PageFile, report.HTMLKind(pageTitle)},
	} {
		if err := outfile.CheckRewritable(filepath.Join(dir, file.name), file.kind, inputs...); err != nil {
			return fmt.Errorf("%w; move it away, and repeat the command", err)
		}
	}
	return nil
}

var storedFile = regexp.MustCompile(`^(` + runFolder + `|` + flatFolder + `)/[0-9a-f]{24}\.json$`)

// isStored holds for the JSON files of a campaign in dir, which would pass for data where it lies among its instances.
func isStored(path, dir string) bool {
	name, err := filepath.Rel(dir, path)
	return err == nil && (name == planFile || storedFile.MatchString(filepath.ToSlash(name)))
}
