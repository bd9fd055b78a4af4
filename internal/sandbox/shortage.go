package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"syscall"
)

const exitKilled = 128 + int(syscall.SIGKILL)

// errShortage keeps a crowded machine from failing code that was within its own limit.
var errShortage = errors.New("the kernel killed the program because the machine ran out of memory; lower the concurrency")

// memoryKills changes whenever the kernel kills a process, anybody's, for want of memory. It is empty where that
// cannot be known.
func (s *Sandbox) memoryKills() string {
	counters, _ := os.ReadFile(cmp.Or(s.vmstat, "/proc/vmstat"))
	_, rest, _ := bytes.Cut(counters, []byte("\noom_kill "))
	count, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(count)
}
