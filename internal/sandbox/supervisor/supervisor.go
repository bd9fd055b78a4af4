// Package supervisor is the process that stands between ai-evals and untrusted code. It is our own binary, started
// under the name Name. It confines the code, watches its caps, and kills whatever is left when the code ends or when
// ai-evals goes away, even by SIGKILL. It runs one Plan at a time, so every process below it belongs to that plan.
//
// It takes over in init, so that test binaries need no TestMain. Keep its imports few: Go then initialises it before
// the rest of the binary, whose start-up every sandbox would otherwise pay for.
package supervisor

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// Name is the supervisor's argv[0], or its argv[1] where argv[0] cannot be chosen.
	Name = "ai-evals-sandbox-supervisor"
	// ControlFD is a socket to ai-evals. It carries an Order in, then Started and a Verdict out, any number of times.
	// Its closing is the order to kill and to exit.
	ControlFD = 3
	// BinaryFD is our own binary, where it has no path.
	BinaryFD = 4
	// Started is the byte that tells that the code runs. The sockets of Plan.Listen come with it.
	Started = 'S'
)

// The versions of Landlock's interface that brought what we use.
const (
	LandlockRename   = 2 // Linux 5.19
	LandlockTruncate = 3 // Linux 6.2
	LandlockPorts    = 4 // Linux 6.7
	LandlockScopes   = 6 // Linux 6.12
)

// Plan says what to run, and under which rules.
type Plan struct {
	Path string
	Argv []string
	Env  []string
	Dir  string
	// Self: Path is our own binary.
	Self bool

	// Filter asks for the system-call filter and for all privileges to be dropped.
	Filter bool
	// Landlock is the version of Landlock to confine with, or 0.
	Landlock int
	// ReadOnly and Connect, a list of TCP ports, are granted through Landlock.
	ReadOnly []string
	Connect  []int
	// Writable is granted through Landlock, and counts toward Disk. The first is the code's temporary folder.
	Writable []string
	// NoteRefusals asks for Verdict.Refused.
	NoteRefusals bool
	// Listen lists ports to open in the supervisor's own network namespace.
	Listen []int

	Memory    int64
	Processes int
	Disk      int64
	// EndsAlone: to exit with 0 and leave a process running is CapProcesses.
	EndsAlone bool
	// Unwatched: memory, processes and disk are looked at only when Look comes.
	Unwatched bool
	// Reuse asks for Verdict.Spotless.
	Reuse bool
}

// Cap names a limit.
type Cap string

// The caps that the supervisor holds.
const (
	CapMemory    Cap = "memory"
	CapProcesses Cap = "processes"
	CapDisk      Cap = "disk"
)

// Verdict says how the code ended. It is sent once every process is gone.
type Verdict struct {
	ExitCode int
	Cap      Cap
	// Left names the process that broke Plan.EndsAlone.
	Left string
	// Elapsed is by the clock on the wall, and Spent is processor time.
	Elapsed, Spent time.Duration
	// Written is how many bytes it wrote, to any file or pipe, or 0 where that cannot be known.
	Written int64
	// Fault is set when the code could not be started.
	Fault string
	// Refused is the first thing that Landlock refused the code and bubblewrap would have allowed.
	Refused string
	// Spotless: the code left nothing in its temporary folder or its network that the next plan's could meet.
	Spotless bool
}

func init() {
	if len(os.Args) == 0 || len(os.Args) > 2 || os.Args[len(os.Args)-1] != Name {
		return
	}
	// This goroutine is tied to the main thread, which would make each of its wake-ups a switch of threads.
	go func() {
		serve()
		// os.Exit would run the race detector's exit hook, which sleeps for a second.
		syscall.Exit(0)
	}()
	select {}
}

func serve() {
	unfit := errors.Join(keepDescriptors(), becomeSupervisor())
	// A supervisor that the code could kill would turn a failure into an outage.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM,
		syscall.SIGABRT, syscall.SIGILL, syscall.SIGTRAP, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGSEGV, syscall.SIGSYS)
	line := openLine()
	var pristine string
	var forks forker
	for next := range line.orders {
		if next.plan.Reuse && pristine == "" {
			pristine = traces(next.plan)
		}
		verdict, err := Verdict{}, unfit
		if err == nil {
			verdict, err = supervise(next, line, &forks)
		}
		if err != nil {
			verdict.Fault = err.Error()
		} else if pristine != "" && verdict.Cap == "" {
			verdict.Spotless = traces(next.plan) == pristine
		}
		_ = json.NewEncoder(line.socket).Encode(verdict)
	}
}

func supervise(next order, line *line, forks *forker) (Verdict, error) {
	spent, written := childrenSpent(), bytesWritten()
	listeners, err := listen(next.plan.Listen)
	var pid int
	var refused refusal
	if err == nil {
		pid, err = forks.start(next.plan, next.streams, &refused)
	}
	for _, stream := range next.streams {
		_ = syscall.Close(stream)
	}
	if err != nil {
		return Verdict{}, err
	}
	var rights []byte
	if len(listeners) > 0 {
		rights = syscall.UnixRights(listeners...)
	}
	// If this fails ai-evals is gone, which watch sees at once.
	_ = syscall.Sendmsg(ControlFD, []byte{Started}, rights, nil, 0)
	verdict := watch(next.plan, pid, line)
	verdict.Spent, verdict.Written = childrenSpent()-spent, bytesWritten()-written
	for _, listener := range listeners {
		// The next plan may want the same port, while a fork of ai-evals still holds a copy of this socket.
		_ = syscall.Shutdown(listener, syscall.SHUT_RDWR)
		_ = syscall.Close(listener)
	}
	if first := refused.Load(); first != nil {
		verdict.Refused = *first
	}
	return verdict, nil
}

func childrenSpent() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// refusal becomes Verdict.Refused.
type refusal = atomic.Pointer[string]

// keepDescriptors withholds all but the standard streams from the code. Beside our own, there may be files and sockets
// that whoever started ai-evals left open.
func keepDescriptors() error {
	open := names("/dev/fd")
	if len(open) == 0 {
		return errors.New("cannot list /dev/fd")
	}
	for _, name := range open {
		if fd, err := strconv.Atoi(name); err == nil && fd > 2 {
			syscall.CloseOnExec(fd)
		}
	}
	return nil
}

func names(folder string) []string {
	dir, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer dir.Close()
	list, _ := dir.Readdirnames(0)
	return list
}

func listen(ports []int) ([]int, error) {
	var sockets []int
	for _, port := range ports {
		socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
		if err == nil {
			syscall.CloseOnExec(socket)
			err = syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
		}
		if err == nil {
			err = syscall.Bind(socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}})
		}
		if err == nil {
			err = syscall.Listen(socket, syscall.SOMAXCONN)
		}
		if err != nil {
			return nil, fmt.Errorf("listen on port %d: %w", port, err)
		}
		sockets = append(sockets, socket)
	}
	return sockets, nil
}
