package report

import (
	"strings"
	"testing"
)

func TestLogAxesHaveLabelsBelowOne(t *testing.T) {
	for want, span := range map[string][2]float64{
		"0.2 0.5 1 2 5":    {0.15, 6},
		"0.3 0.4 0.5":      {0.25, 0.55},
		"0.01 0.1 1 10":    {0.004, 60},
		"100 1000 10000":   {70, 20000},
		"0.05 0.1 0.2 0.5": {0.03, 0.9},
	} {
		var labels string
		for _, tick := range logTicks(span[0], span[1]) {
			labels += " " + tick.Label
		}
		if got := strings.Join(strings.Fields(labels), " "); got != want {
			t.Errorf("%v: got %q, want %q", span, got, want)
		}
	}
}
