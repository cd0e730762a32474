package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/seapearl/seapearl-go/search/train"
)

const (
	// With fewer than ampleInstances, more of them are likelier to help than more time.
	ampleInstances = 10
	// A training that has settled nothing is advised to go on for so many times as long.
	longerBy = 3
)

// outcome is what a training that ran to its end has to tell.
type outcome struct {
	train.Notes
	file string
	// heldBack is 0 if a lone instance served for both training and the race.
	instances, heldBack int
	took                time.Duration
	// fewerNodes says that the search for which the algorithm trains has gained.
	fewerNodes bool
}

// verdict gives a finding about free search, the range on which it rests, and what to do next.
func (o outcome) verdict() string {
	lines := []string{o.finding()}
	if o.Race != nil && o.Race.Dropped {
		lines = append(lines, "Their tuning did not win and is left out, so -f would give them little time.")
	}
	return strings.Join(append(lines, "Next: "+o.nextStep()+"."), "\n")
}

var findings = map[train.Finding]string{
	train.Faster: "The weights make -f faster",
	train.Slower: "The weights make -f slower",
	train.Alike:  "The weights make no noticeable difference to -f",
	train.Open:   "It is not known whether the weights help -f",
}

func (o outcome) finding() string {
	v := o.Race
	if v == nil {
		return findings[train.Open] + ": too few races got a solution in the time left."
	}
	where := "the training instance"
	if o.heldBack > 0 {
		where = counted(min(o.heldBack, v.Pairs), "held-back instance")
	}
	return fmt.Sprintf("%s: with them its speed is between %.2fx and %.2fx (%d races on %s).", findings[v.Finding()], v.Low, v.High, v.Pairs, where)
}

func (o outcome) nextStep() string {
	finding := train.Open
	if o.Race != nil {
		finding = o.Race.Finding()
	}
	switch {
	case finding == train.Faster && o.heldBack == 0:
		return "try -f --weights " + o.file + " on other data, which the race could not"
	case finding == train.Faster:
		return "solve with -f --weights " + o.file
	case o.fewerNodes && o.Algorithm == train.DQN:
		return "use them with --value-selection learned --weights " + o.file + ", which they were trained for"
	case o.fewerNodes:
		return "use them with --search mcts --weights " + o.file + ", which they were trained for"
	case finding == train.Open:
		return o.furtherTraining()
	}
	return "solve without them, or " + o.furtherTraining()
}

func (o outcome) furtherTraining() string {
	longer := max(longerBy*o.took, time.Minute).Round(time.Minute)
	step := "go on with --resume --time " + strings.TrimSuffix(longer.String(), "0s")
	if o.instances < ampleInstances {
		step += fmt.Sprintf(", best on %d or more instances", ampleInstances)
	}
	return step
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
