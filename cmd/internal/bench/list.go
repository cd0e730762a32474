package bench

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var listColumns = [...]string{"problem", "model", "data_file"}

// readList reads mzn-bench's instance CSV. Its paths start from the file's own folder.
func readList(path string) ([]Instance, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	rows := csv.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	rows.FieldsPerRecord, rows.TrimLeadingSpace = -1, true
	var all []Instance
	var header []string
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		line, _ := rows.FieldPos(0)
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		switch {
		case cmp.Or(row...) == "":
		case header == nil:
			header, err = readHeader(row)
		default:
			var in Instance
			in, err = readRow(filepath.Dir(path), header, row)
			all = append(all, in)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
}

func readHeader(row []string) ([]string, error) {
	header := make([]string, len(row))
	for i, name := range row {
		header[i] = strings.ToLower(name)
	}
	for _, name := range listColumns {
		if !slices.Contains(header, name) {
			return nil, fmt.Errorf("expected the header %s, separated by commas; found %.60q", strings.Join(listColumns[:], ","), strings.Join(row, ","))
		}
	}
	return header, nil
}

func readRow(folder string, header, row []string) (Instance, error) {
	if len(row) > len(header) && cmp.Or(row[len(header):]...) != "" {
		return Instance{}, fmt.Errorf("%d cells under a header of %d; quote a name that holds a comma", len(row), len(header))
	}
	row = append(row, make([]string, len(header))...)
	cell := func(name string) string { return row[slices.Index(header, name)] }
	if !isModel(cell("model")) {
		return Instance{}, fmt.Errorf("the model %q is not a .mzn file", cell("model"))
	}
	files := append([]string{cell("model")}, splitFiles(cell("data_file"))...)
	for i, file := range files {
		if !filepath.IsAbs(file) {
			files[i] = filepath.Join(folder, file)
		}
	}
	problem := cmp.Or(cell("problem"), filepath.Base(filepath.Dir(files[0])))
	return newInstance(problem, cmp.Or(cell("data_file"), cell("model")), files...)
}

// splitFiles cuts at the colons that do not belong to a Windows drive.
func splitFiles(cell string) []string {
	var files []string
	for cell != "" {
		drive := filepath.VolumeName(cell)
		var file string
		file, cell, _ = strings.Cut(cell[len(drive):], ":")
		if file != "" {
			files = append(files, drive+file)
		}
	}
	return files
}
