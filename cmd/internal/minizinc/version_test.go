package minizinc

import "testing"

func TestJSONStartsWithVersion28(t *testing.T) {
	for version, want := range map[string]bool{"2.6.4": false, "2.7.6": false, "2.8.0": true, "2.10.0, build 17": true, "3.0.0": true, "unknown": false} {
		if got := hasJSON("MiniZinc to FlatZinc converter, version " + version + "\nCopyright (C) 2014-2022\n"); got != want {
			t.Errorf("got %v for %s", got, version)
		}
	}
}
