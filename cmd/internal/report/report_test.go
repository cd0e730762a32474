package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"
)

func written(t *testing.T, write func(path string) error) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := write(path); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTextStaysText(t *testing.T) {
	table := Table{{"name", "x"}, {"=1+1", "-2"}, {"<b>,", ""}}
	if got, want := written(t, table.WriteCSV), "name,x\n'=1+1,-2\n\"<b>,\",\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	page := Page{"<b>", []Section{{"<b>", "<b>", table, []Chart{Lines{Axes: Axes{Title: "<b>"}}}}}}
	if html := written(t, page.WriteHTML); strings.Contains(html, "<b>") || !strings.Contains(html, "&lt;b&gt;") {
		t.Errorf("markup got through:\n%s", html)
	}
}

func TestTableIsKnownByItsHeader(t *testing.T) {
	recognise := CSVKind([]string{"name", "x"})
	for text, want := range map[string]bool{"name,x\na,1\n": true, "name,x\r\na,1\r\n": true, "name,x,remark\n": false} {
		if err := recognise(strings.NewReader(text)); (err == nil) != want {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestChartsOfAlmostNothingAreDrawn(t *testing.T) {
	charts := []Chart{
		Lines{LogX: true, LogY: true, Series: []Series{{Name: "zero", Points: plotter.XYs{{}}}}},
		Lines{LogX: true, LogY: true, Series: []Series{{Name: "one point", Points: plotter.XYs{{X: 0.001, Y: 3}}}}},
		Lines{LogX: true, Steps: true, Series: []Series{Profile("none solved", nil, 5, 100)}},
		HeatMap{Columns: []string{"a"}, Rows: []string{"b"}, Values: [][]float64{{7}}, Reach: 1},
	}
	html := written(t, Page{Sections: []Section{{Charts: charts}}}.WriteHTML)
	if got := strings.Count(html, `src="data:image/svg`); got != len(charts) {
		t.Errorf("got %d images, want %d", got, len(charts))
	}
}
