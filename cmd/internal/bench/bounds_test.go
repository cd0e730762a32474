package bench

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/plotter"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
)

func valuesOf(steps []Step) (values []json.Number) {
	for _, step := range steps {
		values = append(values, step.Objective)
	}
	return values
}

func TestBoundsAreReadBesideSolutions(t *testing.T) {
	const limit = 1000
	var stream, direct strings.Builder
	for _, gain := range [][2]string{{"9", "-1e+30"}, {"8", "2"}, {"7", "2"}, {"6", "4.5"}} {
		objective, bound := gain[0], gain[1]
		stream.WriteString(`{"type":"statistics","statistics":{"objective":` + objective + `,"objectiveBound":` + bound + "}}\n")
		stream.WriteString(`{"type":"solution","output":{"dzn":"x = 1;\n_objective = ` + objective + `;\n"}}` + "\n")
		direct.WriteString("%%%mzn-stat: objective=" + objective + "\n%%%mzn-stat: objectiveBound=" + bound + "\n%%%mzn-stat-end\n")
		direct.WriteString("x = 1;\nobjective = " + objective + ";\n----------\n")
	}
	viaDriver, alone := newTranscript(), newTranscript()
	viaDriver.read(strings.NewReader(stream.String()), limit)
	flat{Goal: Minimize, Objective: "objective", Added: true}.read(alone, strings.NewReader(direct.String()), limit)
	for _, heard := range []*transcript{viaDriver, alone} {
		solutions := slices.Equal(valuesOf(heard.Trace), []json.Number{"9", "8", "7", "6"})
		if !solutions || !slices.Equal(valuesOf(heard.Bounds), []json.Number{"2", "4.5"}) || heard.Solution != "x = 1;\n" {
			t.Errorf("got %+v", heard.Run)
		}
	}
}

func TestChartsShowBounds(t *testing.T) {
	trace := []Step{{1, "9"}, {2, "7"}}
	final := map[string]json.RawMessage{"objectiveBound": []byte("5")}
	for name, c := range map[string]struct {
		run  Run
		want plotter.XYs
	}{
		"far bound":     {Run{Trace: trace, Bounds: []Step{{1, "-1000000"}, {2, "3"}}}, plotter.XYs{{X: 2, Y: 3}, {X: 4, Y: 3}}},
		"proof":         {Run{Trace: trace, Status: Optimal, Bounds: []Step{{2, "3"}}}, plotter.XYs{{X: 2, Y: 3}, {X: 4, Y: 7}}},
		"no Bounds":     {Run{Trace: trace, Statistics: final}, plotter.XYs{{X: 4, Y: 5}}},
		"no solution":   {Run{Bounds: []Step{{1, "5"}}, Statistics: final}, plotter.XYs{{X: 1, Y: 5}, {X: 4, Y: 5}}},
		"nothing known": {Run{Trace: trace}, nil},
	} {
		c.run.Goal = Minimize
		c.run.Seconds = 4
		bound := objectives([]*Result{{Run: c.run}})[0].(report.Lines).Series[1]
		if !bound.Faint || !slices.Equal(slices.Compact(bound.Points), c.want) {
			t.Errorf("%s: got %v", name, bound)
		}
	}
}
