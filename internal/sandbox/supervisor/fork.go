package supervisor

import (
	"fmt"
	"runtime"
	"syscall"
)

// forker starts code from a thread of its own. Landlock, seccomp and capabilities belong to a thread, so the child
// inherits them while the rest of the supervisor stays outside, out of its reach.
//
// Landlock's rules are one plan's, and cannot be taken back, so their thread serves only that plan. Otherwise all the
// plans of a supervisor ask for the same filter, which the kernel then compiles only once.
type forker struct {
	// tasks feeds the thread, if there is one. Closing it ends the goroutine, and the thread with it.
	tasks chan func()
}

func (f *forker) start(plan *Plan, streams []int, refused *refusal) (pid int, err error) {
	isNew := f.tasks == nil
	if isNew {
		f.tasks = make(chan func())
		go runOnOneThread(f.tasks)
	}
	done := make(chan struct{})
	f.tasks <- func() {
		defer close(done)
		if isNew {
			err = confineThread(plan, refused)
		}
		if err == nil {
			pid, err = forkExec(plan, streams)
		}
	}
	<-done
	// After an error the thread may be only half confined.
	if err != nil || plan.Landlock > 0 {
		close(f.tasks)
		f.tasks = nil
	}
	if err == nil {
		limit(plan, pid)
	}
	return pid, err
}

func runOnOneThread(tasks <-chan func()) {
	runtime.LockOSThread()
	for task := range tasks {
		task()
	}
}

func forkExec(plan *Plan, streams []int) (pid int, err error) {
	files := []uintptr{uintptr(streams[0]), uintptr(streams[1]), uintptr(streams[len(streams)-1])}
	pid, err = syscall.ForkExec(plan.Path, plan.Argv, &syscall.ProcAttr{
		Dir: plan.Dir, Env: plan.Env, Files: files, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return 0, fmt.Errorf("start %s: %w", plan.Path, err)
	}
	return pid, nil
}
