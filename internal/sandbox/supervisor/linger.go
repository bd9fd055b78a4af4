package supervisor

import "time"

// lingerMax is how long the code's children may go on after it, as the tee of a process substitution does, or a child
// that was signalled and not waited for.
const lingerMax = 2 * time.Second

// activity is what the code's processes are doing at one moment.
type activity struct {
	// name is that of the eldest that still lives.
	name string
	// working: one of them runs, or waits for a processor or a disk.
	working bool
	// spent is the processor time of all of them, and of the children that they have waited for.
	spent time.Duration
}

// linger is called once the code has exited. It names a process that does not end by itself, or sends nothing if gone
// closes first. Only sleep and work count toward lingerMax, so waiting for a processor on a busy machine fails nobody.
func linger(left chan<- string, gone <-chan struct{}) {
	var before activity
	for used := time.Duration(0); ; {
		select {
		case <-gone:
			return
		case <-time.After(WatchInterval):
		}
		now := observe()
		if before.name != "" {
			used += max(now.spent-before.spent, 0)
		}
		if !now.working {
			used += WatchInterval
		}
		if before = now; used >= lingerMax && now.name != "" {
			left <- now.name
			return
		}
	}
}
