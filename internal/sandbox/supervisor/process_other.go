//go:build !linux

package supervisor

import (
	"errors"
	"syscall"
)

const waitFlags = 0

// LandlockVersion fails: only Linux has Landlock.
func LandlockVersion() (int, error) {
	return 0, errors.New("it needs Linux")
}

func becomeSupervisor() error             { return nil }
func confineThread(*Plan, *refusal) error { return nil }
func limit(*Plan, int)                    {}
func measure(*Plan) usage                 { return usage{} }
func bytesWritten() int64                 { return 0 }

// Observe sees nothing, so that the code counts as asleep.
func Observe(int, bool) Activity { return Activity{} }

// traces gives "", which stands for unknown: a process may have survived.
func traces(*Plan) string { return "" }

// killAll reaches only the process group: without a subreaper, a process that leaves it cannot be found.
func killAll(pid int) {
	_ = syscall.Kill(-pid, syscall.SIGKILL)
}
