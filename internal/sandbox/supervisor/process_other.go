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
func observe() activity                   { return activity{} }

// traces gives "", which stands for unknown: a process may have survived.
func traces(*Plan) string { return "" }

// killAll reaches only the process group: without a subreaper, a process that leaves it cannot be found.
func killAll(pid int) {
	_ = syscall.Kill(-pid, syscall.SIGKILL)
}
