package sandbox

import (
	"bufio"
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
	file, err := os.Open(cmp.Or(s.vmstat, "/proc/vmstat"))
	if err != nil {
		return ""
	}
	defer file.Close()
	// The kernel adds up all its counters anew for each read. A scanner's first holds this one.
	for lines := bufio.NewScanner(file); lines.Scan(); {
		if count, found := bytes.CutPrefix(lines.Bytes(), []byte("oom_kill ")); found {
			return string(count)
		}
	}
	return ""
}
