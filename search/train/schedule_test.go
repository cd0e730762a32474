package train

import (
	"testing"
	"time"
)

func TestTimeThatHasPassedCounts(t *testing.T) {
	for _, algorithm := range []Algorithm{Auto, Imitation, MCTS, DQN} {
		job := choiceJob(t, algorithm)
		job.Race = true
		job.Time = time.Hour
		job.Started = time.Now().Add(-time.Hour)
		checkpoint, err := Run(t.Context(), job)
		if notes := ReadNotes(checkpoint); err != nil || notes.Rounds > 0 || len(notes.Curve) > 0 || notes.Race != nil || !notes.Untrained {
			t.Errorf("%s searched after its time: %+v, error %v", algorithm, notes, err)
		}
	}
}

func TestImitationReportsItsGainAndARange(t *testing.T) {
	job := choiceJob(t, Imitation)
	job.Race = true
	job.Rounds = heatEvery + 1
	var reports []Progress
	job.Report = func(p Progress) { reports = append(reports, p) }
	checkpoint, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if p := reports[heatEvery]; p.Pairs != 1 || p.Speedup <= 0 || p.Left <= 0 || p.Racing || !reports[len(reports)-1].Racing {
		t.Errorf("the reports are %+v", reports)
	}
	if v := ReadNotes(checkpoint).Race; v == nil || v.Low > v.Speedup || v.High < v.Speedup {
		t.Errorf("the verdict is %+v", v)
	}
}
