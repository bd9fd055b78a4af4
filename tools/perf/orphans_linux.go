package main

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of every descendant whose own has ended. collect waits for them all and
// gives their CPU time, so no other child may be running then.
func adoptOrphans() (collect func() time.Duration, err error) {
	return func() (spent time.Duration) {
		for {
			var used unix.Rusage
			if _, err := unix.Wait4(-1, nil, 0, &used); err != nil && !errors.Is(err, unix.EINTR) {
				_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
				return spent
			}
			spent += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		}
	}, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}
