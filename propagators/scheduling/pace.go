package scheduling

import "github.com/seapearl/seapearl-go/kernel"

const (
	missesPerSkip = 4
	maxMisses     = 1 << 12
)

// pace spaces out the runs of a redundant rule: one that prunes in a share p of its runs
// settles at skipping about 1/(2p) wakes between them.
type pace struct{ misses, skips int }

func (p *pace) due(s *kernel.Store) bool {
	p.skips--
	return p.skips < 0 || s.Level() == 0
}

func (p *pace) record(pruned bool) {
	if pruned {
		p.misses, p.skips = p.misses/2, 0
	} else {
		p.misses = min(p.misses+1, maxMisses)
		p.skips = p.misses / missesPerSkip
	}
}
