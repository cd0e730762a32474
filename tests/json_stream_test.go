package tests

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// The Python and JavaScript clients give up at the first line that is not JSON.
func TestJSONStreamCarriesEveryStatistic(t *testing.T) {
	t.Parallel()
	unbounded := writeFile(t, t.TempDir(), "m.mzn", "var int: x; var int: y; constraint x + y < 5; solve maximize x;")
	pigeons := writeFile(t, t.TempDir(), "m.mzn", "array[1..4] of var 1..3: x; constraint forall(i, j in 1..4 where i < j)(x[i] != x[j]);")
	for _, c := range []struct{ flags, model string }{
		{"-f -p 2", fixture("climb")},
		{"--search mcts", fixture("climb")},
		{"--search lns", fixture("climb")},
		{"--search scatter", fixture("climb")},
		{"--value-selection learned", fixture("climb")},
		{"--node-limit 1", unbounded},
		{"-a", pigeons},
	} {
		flags := append(strings.Fields(c.flags), "-s")
		asClient := slices.Concat(flags, []string{"--json-stream", "--output-mode", "json", "--output-time", "-i", c.model})
		var streamed []string
		for line := range strings.Lines(succeed(t, minizinc(t, asClient...)).stdout) {
			var message struct{ Statistics map[string]json.RawMessage }
			if err := json.Unmarshal([]byte(line), &message); err != nil {
				t.Fatalf("%s: %v in %s", c.flags, err, line)
			}
			for name := range message.Statistics {
				streamed = append(streamed, name)
			}
		}
		printed := solve(t, direct(t, append(flags, compile(t, c.model))...)).statistics
		for name := range printed {
			if !slices.Contains(streamed, name) {
				t.Errorf("%s: %s is missing from the stream", c.flags, name)
			}
		}
		if len(printed) == 0 {
			t.Errorf("%s: no statistics", c.flags)
		}
	}
}
