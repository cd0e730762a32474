package main

import (
	"strings"
	"testing"
	"time"

	"github.com/seapearl/seapearl-go/search/train"
)

func TestTheVerdictFollowsItsRange(t *testing.T) {
	raced := func(low, high float64, dropped bool) outcome {
		race := &train.Verdict{Low: low, High: high, Pairs: 14, Dropped: dropped}
		return outcome{Notes: train.Notes{Race: race}, file: "w", instances: 20, heldBack: 4, took: time.Minute}
	}
	lone, byTree := raced(1.2, 1.9, false), raced(0.5, 0.9, false)
	lone.heldBack = 0
	byTree.fewerNodes = true
	for want, o := range map[string]outcome{
		"faster: with them its speed is between 1.20x and 1.90x (14 races on 4 held-back instances).\nNext: solve with -f --weights w.": raced(1.2, 1.9, false),
		"not known whether the weights help -f: with them its speed is between 0.90x and 1.76x":                                         raced(0.9, 1.76, false),
		"instances).\nNext: go on with --resume --time 3m.":                                                                             raced(1, 1.5, false),
		"no noticeable difference": raced(1.01, 1.05, false),
		"slower":                   raced(0.5, 0.9, true),
		"little time.\nNext: solve without them, or": raced(0.5, 0.9, true),
		"the training instance).\nNext: try":         lone,
		"Next: use them with --search mcts":          byTree,
		"--time 1m, best on 10 or more instances":    {instances: 3},
	} {
		if got := o.verdict(); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestProgressTellsTimeAndGain(t *testing.T) {
	for want, p := range map[string]train.Progress{
		"round 0": {},
		"round 7, 1m30s left: speed 1.3x in the last 2 short races": {Rounds: 7, Left: 90 * time.Second, Speedup: 1.26, Pairs: 2},
		"round 2, 5s left: 31.0 nodes, best 30.0, from 40.0":        {Rounds: 2, Left: 5 * time.Second, First: 40, Latest: 31, Best: 30},
		"racing against no weights, 8s left":                        {Racing: true, Left: 8 * time.Second, Speedup: 2, Pairs: 4},
	} {
		if got := describeProgress(p); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
