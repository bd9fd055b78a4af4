package supervisor

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

const (
	// WatchInterval is the time between two looks at what the code holds.
	WatchInterval = 40 * time.Millisecond
	pauseMax      = 5 * WatchInterval
	// threadsMax is far above what a runtime starts on a large machine, and far below what harms that machine.
	threadsMax = 4096
	// entryBytes is charged for each file and folder, so that a flood of empty ones reaches the cap too.
	entryBytes = 4096
)

// usage is what the code's processes hold at one moment.
type usage struct {
	processes, threads int
	memory             int64
	// unlinked is the size of open files that have no name, which a walk of the folders misses.
	unlinked int64
}

// watch returns when the code has ended, for whatever reason, and nothing of it is left.
func watch(plan *Plan, pid int, line *line) Verdict {
	began := time.Now()
	exited, gone, orphaned := make(chan int, 1), make(chan struct{}), line.closed
	go reap(pid, exited, gone)
	capped := make(chan Cap, 2)
	if plan.Unwatched {
		go lookOnRequest(plan, capped, line.looks, gone)
	} else {
		// The disk has a loop of its own, because walking a large tree must not hold up the watch on memory.
		// It is the slower one: walking an agent's project every WatchInterval would take a twentieth of a processor.
		go poll(capped, gone, WatchInterval, func() Cap { return processCap(plan) })
		go poll(capped, gone, pauseMax, func() Cap { return diskCap(plan, 0) })
	}

	verdict := Verdict{ExitCode: 128 + int(syscall.SIGKILL)}
	select {
	case verdict.ExitCode = <-exited:
	case verdict.Cap = <-capped:
	case <-orphaned:
	}
	if plan.EndsAlone && verdict.ExitCode == 0 && !isClosed(gone) {
		left := make(chan string, 1)
		go linger(left, gone)
		select {
		case <-gone:
		case verdict.Left = <-left:
			verdict.Cap = CapProcesses
		case verdict.Cap = <-capped:
		case <-orphaned:
		}
	}
	verdict.Elapsed = time.Since(began)
	// Without a subreaper, processes can remain when all our children are gone.
	for alive := !isClosed(gone) || runtime.GOOS != "linux"; alive; {
		killAll(pid)
		select {
		case <-gone:
			alive = false
		case <-time.After(2 * time.Millisecond):
		}
	}
	if verdict.Cap == "" {
		// Otherwise the outcome of a quick writer would depend on when the last look was.
		verdict.Cap = diskCap(plan, 0)
	}
	return verdict
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

// reap collects the code and every orphan of it, until none is left.
func reap(pid int, exited chan<- int, gone chan<- struct{}) {
	defer close(gone)
	for {
		var status syscall.WaitStatus
		ended, err := syscall.Wait4(-1, &status, waitFlags, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return
		case ended == pid && status.Signaled():
			pid = 0
			exited <- 128 + int(status.Signal())
		case ended == pid:
			pid = 0
			exited <- status.ExitStatus()
		}
	}
}

// poll spends at most a tenth of its time looking.
func poll(capped chan<- Cap, gone <-chan struct{}, interval time.Duration, look func() Cap) {
	for pause := interval; ; {
		select {
		case <-gone:
			return
		case <-time.After(pause):
		}
		began := time.Now()
		if reached := look(); reached != "" {
			capped <- reached
			return
		}
		pause = min(max(interval, 10*time.Since(began)), pauseMax)
	}
}

func lookOnRequest(plan *Plan, capped chan<- Cap, looks, gone <-chan struct{}) {
	for {
		select {
		case <-gone:
			return
		case <-looks:
		}
		if reached := cmp.Or(processCap(plan), diskCap(plan, 0)); reached != "" {
			capped <- reached
			return
		}
	}
}

func processCap(plan *Plan) Cap {
	switch used := measure(plan); {
	case used.processes > plan.Processes || used.threads > threadsMax:
		return CapProcesses
	case used.memory > plan.Memory:
		return CapMemory
	case used.unlinked > 0:
		return diskCap(plan, used.unlinked)
	}
	return ""
}

func diskCap(plan *Plan, used int64) Cap {
	for _, folder := range plan.Writable {
		_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
			// A folder that is closed to us, or too deep to name, could hold any amount.
			if errors.Is(err, os.ErrPermission) || errors.Is(err, syscall.ENAMETOOLONG) {
				used = plan.Disk
			}
			if err == nil {
				if info, err := entry.Info(); err == nil {
					used += max(info.Size(), entryBytes)
				}
			}
			if used >= plan.Disk {
				return filepath.SkipAll
			}
			return nil
		})
	}
	if used >= plan.Disk {
		return CapDisk
	}
	return ""
}
