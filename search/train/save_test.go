package train

import (
	"context"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
)

func choiceJob(t *testing.T, algorithm Algorithm) Job {
	t.Helper()
	const text = `var 1..5: x :: output_var; var 1..5: y :: output_var; constraint int_ne(x, y); solve maximize x;`
	instances := []search.Instance{instanceOf(t, "choice", text)}
	return Job{Training: instances, Validation: instances, Algorithm: algorithm, Settings: Default.Settings(), Rounds: 2}
}

func stoppedAtOnce(t *testing.T, job Job) policy.Checkpoint {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job.Report = func(Progress) { stop() }
	checkpoint, err := Run(ctx, job)
	if err != nil {
		t.Fatal(err)
	}
	return checkpoint
}

func TestStoppedTrainingIsMarkedUntrained(t *testing.T) {
	for _, algorithm := range []Algorithm{Imitation, MCTS, DQN} {
		job := choiceJob(t, algorithm)
		job.Save = func(checkpoint policy.Checkpoint) error {
			if !ReadNotes(checkpoint).Untrained {
				t.Errorf("%s saved its first network as trained", algorithm)
			}
			return nil
		}
		first := stoppedAtOnce(t, job)
		job.Resume = &first
		stoppedAtOnce(t, job)
	}
}

func TestStoppedResumeKeepsTheNetworkAndTheTuning(t *testing.T) {
	job := choiceJob(t, Imitation)
	trained, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	// A run that goes on would tie the tuning to its own instances.
	trained.Tuning = strings.Replace(trained.Tuning, "int_ne", "int_le", 1)
	if !strings.Contains(trained.Tuning, "int_le") {
		t.Fatalf("the tuning %q does not name the model's constraint", trained.Tuning)
	}
	job.Resume = &trained
	resumed := stoppedAtOnce(t, job)
	if ReadNotes(resumed).Untrained || resumed.Network != trained.Network || resumed.Tuning != trained.Tuning {
		t.Errorf("got the notes %s and the tuning %s, want %s", resumed.Trainer, resumed.Tuning, trained.Tuning)
	}
}
