package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// Table is rows of text, the first being the header.
type Table [][]string

// Number shows a measurement with three or more significant digits, and no exponent.
func Number(x float64) string {
	decimals := 0
	for scaled := max(x, -x); scaled > 0 && scaled < 100 && decimals < 9; scaled *= 10 {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}

// Print writes the table in aligned columns.
func (t Table) Print(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range t {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	return w.Flush()
}

// WriteCSV saves the table. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
func (t Table) WriteCSV(path string) error {
	rows := make([][]string, len(t))
	for i, row := range t {
		for _, cell := range row {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@\t\r") == 0 {
				cell = "'" + cell
			}
			rows[i] = append(rows[i], cell)
		}
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	return outfile.Write(path, text.Bytes())
}
