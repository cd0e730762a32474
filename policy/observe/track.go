package observe

import "github.com/seapearl/seapearl-go/kernel"

// tracker finds the variables that changed between two looks at the store, whatever the search
// did meanwhile. Its cells fall back with the trail, and so tell how much of it was undone.
type tracker struct {
	// log lists the variables of the events read so far. events counts those that still
	// stand, and valid the entries of log that they made.
	log           []int32
	events, valid kernel.Cell
	staleList     []int32
}

func (o *Observer) catchUp() {
	s := o.store
	from, valid := int(s.Load(o.events)), s.Load(o.valid)
	s.Ticks += int64(len(o.log)) - valid + int64(s.Events()-from)
	for _, i := range o.log[valid:] {
		o.update(i)
	}
	o.log = o.log[:valid]
	if from == 0 { // the search may have been at the root, whose events are forgotten
		s.Ticks += int64(len(o.variables) / 2)
		for i := range o.variables {
			o.update(int32(i))
		}
	}
	if s.Level() == 0 {
		return
	}
	for e := from; e < s.Events(); e++ {
		v := s.Changed(e)
		o.note(o.node(v))
		if owner := s.Owner(v); owner != v.Positive() {
			o.note(o.node(owner))
		}
	}
	s.Save(o.events, int64(s.Events()))
	s.Save(o.valid, int64(len(o.log)))
}

func (o *Observer) note(i int32) {
	if i != absent {
		o.log = append(o.log, i)
		o.update(i)
	}
}

func (o *Observer) update(i int32) {
	v := &o.variables[i]
	// Equal bounds may hide other holes, so the edges are looked at again in any case.
	if !v.stale {
		v.stale, o.staleList = true, append(o.staleList, i)
	}
	old, now := v.now, o.boundsOf(v.x)
	v.now = now
	if old.lo == now.lo && old.hi == now.hi {
		return
	}
	for _, u := range v.uses {
		o.rows[u.row].slack -= now.least(u.coef) - old.least(u.coef)
	}
	if old.size == 1 {
		o.fixed--
		o.users[o.valueNode(v, old.lo)]--
	}
	if now.size == 1 {
		o.fixed++
		o.users[o.valueNode(v, now.lo)]++
	}
}
