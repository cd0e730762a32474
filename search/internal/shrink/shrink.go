// Package shrink makes a set of constraints that conflict minimal, by deletion, going on from the core
// of each refutation: first whole groups, then single members.
package shrink

import (
	"context"
	"slices"
)

// Verdict is what an oracle finds of a set.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Satisfiable
	Conflicting
)

// Oracle decides a set, with an effort from 0 up. For one that conflicts it returns a subset that does, in any order.
type Oracle func(members []int, effort int) (Verdict, []int)

type shrinker struct {
	ctx    context.Context
	oracle Oracle
	// smallest is the smallest set that is known to conflict, and latest the last one found.
	smallest, latest []int
}

// Minimal takes the group of each member, and a core: members that conflict. It returns a sorted set that
// conflicts, and whether each of its members is proved to be needed, which only the end of ctx prevents.
func Minimal(ctx context.Context, groups, core []int, oracle Oracle) ([]int, bool) {
	s := &shrinker{ctx: ctx, oracle: oracle, smallest: core, latest: core}
	s.trim()
	s.dropGroups(groups)
	s.trim()
	open := make([][]int, len(s.latest))
	for i, member := range s.latest {
		open[i] = []int{member}
	}
	var needed [][]int
	for effort := 0; len(open) > 0 && ctx.Err() == nil; effort++ {
		needed, open = s.sweep(needed, open, effort)
	}
	if len(open) > 0 {
		return slices.Sorted(slices.Values(s.smallest)), false
	}
	return slices.Sorted(slices.Values(slices.Concat(needed...))), true
}

func (s *shrinker) decide(members []int, effort int) Verdict {
	verdict, core := s.oracle(members, effort)
	if verdict == Conflicting {
		s.latest = core
		if len(core) < len(s.smallest) {
			s.smallest = core
		}
	}
	return verdict
}

// trim refutes the core again in the other order, for as long as that makes it smaller.
func (s *shrinker) trim() {
	for size := len(s.latest) + 1; 1 < len(s.latest) && len(s.latest) < size; {
		size = len(s.latest)
		reversed := slices.Clone(s.latest)
		slices.Reverse(reversed)
		s.decide(reversed, 0)
	}
}

// dropGroups looks for a core within as few of the present one's groups as it can, largest out first. A group
// keeps all its members meanwhile, so one that a core has passed over may yet replace another group.
func (s *shrinker) dropGroups(groups []int) {
	members := map[int][]int{}
	for member, group := range groups {
		members[group] = append(members[group], member)
	}
	if len(members) == len(groups) {
		return
	}
	var open [][]int
	for _, member := range s.latest {
		if group, unseen := members[groups[member]]; unseen {
			open = append(open, group)
			delete(members, groups[member])
		}
	}
	slices.SortStableFunc(open, func(a, b []int) int { return len(b) - len(a) })
	s.sweep(nil, open, 0)
}

// sweep tries to do without each open part, and returns the parts that are needed and those still undecided.
// It takes out more at a time while that succeeds, as an oracle may be unable to give a smaller core.
func (s *shrinker) sweep(needed, open [][]int, effort int) (_, undecided [][]int) {
	for step := 1; len(open) > 0 && s.ctx.Err() == nil; {
		step = min(step, len(open))
		switch verdict := s.decide(slices.Concat(slices.Concat(needed, undecided, open[step:])...), effort); {
		case verdict == Conflicting:
			open = s.inCore(open[step:])
			undecided = s.inCore(undecided)
			step *= 2
		case step > 1:
			step /= 2
		case verdict == Satisfiable:
			needed = append(needed, open[0])
			open = open[1:]
		default:
			undecided = append(undecided, open[0])
			open = open[1:]
		}
	}
	return needed, append(undecided, open...)
}

// inCore keeps the parts that have a member in the latest core.
func (s *shrinker) inCore(parts [][]int) [][]int {
	core := slices.Sorted(slices.Values(s.latest))
	blamed := func(member int) bool {
		_, found := slices.BinarySearch(core, member)
		return found
	}
	return slices.DeleteFunc(parts, func(part []int) bool { return !slices.ContainsFunc(part, blamed) })
}
