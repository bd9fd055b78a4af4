package supervisor

import (
	"os"
	"time"
)

// lingerMax is how long the code's children may go on after it, as the tee of a process substitution does, or a child
// that was signalled and not waited for.
const lingerMax = 2 * time.Second

// Activity is what the code's processes are doing at one moment.
type Activity struct {
	// name is that of the eldest that still lives.
	name string
	// Working counts the threads that run, or wait for a processor or a disk.
	Working int
	// Spent is the processor time of all of them, and of the children that they have waited for.
	Spent time.Duration
}

// linger is called once the code has exited. It names a process that does not end by itself, or sends nothing if gone
// closes first. Only sleep and work count toward lingerMax, so waiting for a processor on a busy machine fails nobody.
func linger(left chan<- string, gone <-chan struct{}) {
	var before Activity
	for used := time.Duration(0); ; {
		select {
		case <-gone:
			return
		case <-time.After(WatchInterval):
		}
		now := Observe(os.Getpid(), false)
		if before.name != "" {
			used += max(now.Spent-before.Spent, 0)
		}
		if now.Working == 0 {
			used += WatchInterval
		}
		if before = now; used >= lingerMax && now.name != "" {
			left <- now.name
			return
		}
	}
}
