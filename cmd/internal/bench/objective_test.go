package bench

import "testing"

// Earlier versions stored such runs for enum and Boolean objectives.
func TestStoredRunsWithoutAnObjectiveAreErrors(t *testing.T) {
	misjudged := ran(Maximize, Optimal, 1, "1:3")
	misjudged.Fault = "solution 1 is worth , not 3"
	for name, r := range map[string]*Result{
		"unread":                  ran(Maximize, Optimal, 1, "1:"),
		"goal known from a rival": ran("", Satisfied, 1, "1:"),
		"misjudged":               misjudged,
	} {
		rivals := []*Result{r, ran(Maximize, Satisfied, 9, "1:", "2:1")}
		confront(rivals)
		score(rivals, 10)
		if r.shownStatus() != string(Failed) || r.Note == "" || r.Incomplete != 0 {
			t.Errorf("%s: got %+v", name, r)
		}
		if rival := rivals[1]; len(rival.Trace) != 1 || rival.Incomplete != 1 || rival.remark() != "" {
			t.Errorf("%s: the rival has %+v", name, rival)
		}
	}
}
