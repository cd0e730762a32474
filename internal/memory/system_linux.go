package memory

import (
	"fmt"
	"math"
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/mem"
	"golang.org/x/sys/unix"
)

// mappedShare is lower than residentShare, as one allocation past such a limit is fatal at once.
const mappedShare = 0.75

func machineBytes() (int64, error) {
	machine, err := mem.VirtualMemory()
	if err != nil {
		return 0, err
	}
	return int64(machine.Available) + resident(), nil
}

// enforcedCeilings returns those that the kernel holds the process to.
func enforcedCeilings() []ceiling {
	var ceilings []ceiling
	if bytes, err := memlimit.FromCgroup(); err == nil {
		c := residentCeiling("the control group's limit", int64(bytes))
		// MiniZinc keeps its copy of the model meanwhile, in the same group.
		c.usable -= min(sizesOf(os.Getppid()).resident, c.usable/2)
		ceilings = append(ceilings, c)
	}
	ceilings = appendProcessLimit(ceilings, unix.RLIMIT_AS, "the address space limit (ulimit -v)",
		func() int64 { return sizesOf(os.Getpid()).mapped })
	return appendProcessLimit(ceilings, unix.RLIMIT_DATA, "the data size limit (ulimit -d)",
		func() int64 { return sizesOf(os.Getpid()).data })
}

func appendProcessLimit(ceilings []ceiling, resource int, source string, size func() int64) []ceiling {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil || limit.Cur > math.MaxInt64 {
		return ceilings
	}
	bytes := int64(limit.Cur)
	// The runtime reserves much address space before it allocates anything.
	reserved := size() - Mapped()
	usable := int64(mappedShare * float64(bytes-reserved))
	return append(ceilings, ceiling{source, bytes, usable, func() int64 { return size() - reserved }})
}

// sizes are a process's, in bytes.
type sizes struct{ mapped, resident, data int64 }

// sizesOf returns zeros for a process that cannot be seen.
func sizesOf(pid int) sizes {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var mapped, resident, data, unused int64
	_, _ = fmt.Sscan(string(text), &mapped, &resident, &unused, &unused, &unused, &data)
	page := int64(os.Getpagesize())
	return sizes{mapped * page, resident * page, data * page}
}
