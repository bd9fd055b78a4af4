package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"aievals/internal/sandbox/supervisor"
)

// ownBinary names our program even after an upgrade has replaced its file.
func (s *Sandbox) ownBinary() string {
	if runtime.GOOS == "linux" {
		return "/proc/self/exe"
	}
	return s.binary
}

// plan turns a command into an order for the instance, whose grants replace the command's own.
func (in *instance) plan(command *Command) (*supervisor.Plan, error) {
	s, home := in.box, in.scratch
	if s.mode == ModeBubblewrap {
		home = "/tmp"
	}
	limits := command.Limits
	plan := &supervisor.Plan{
		Argv: command.Argv, Dir: cmp.Or(command.Dir, home), Env: environment(home, command.Env),
		Filter: s.mode != ModeNone, Landlock: s.landlock, ReadOnly: in.readOnly, Writable: in.writable, NoteRefusals: command.NoteRefusals,
		Memory: limits.Memory, Processes: limits.Processes, Disk: limits.Disk, EndsAlone: command.EndsAlone,
		Unwatched: command.pooled, Reuse: in.work != "",
	}
	if command.Function.name != "" {
		plan.Self, plan.Path = true, s.ownBinary()
		plan.Argv = append([]string{command.Function.name}, command.Argv...)
		plan.ReadOnly = append(slices.Clip(plan.ReadOnly), plan.Path)
	} else {
		var err error
		if plan.Path, err = lookPath(command.Argv, plan.Env); err != nil {
			return nil, err
		}
	}
	for _, service := range command.Services {
		if s.mode == ModeBubblewrap {
			plan.Listen = append(plan.Listen, service.port)
		} else {
			plan.Connect = append(plan.Connect, service.port)
		}
	}
	return plan, nil
}

func environment(home string, given []string) []string {
	defaults := []string{"PATH=" + SystemPath, "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8", "TZ=UTC"}
	// Environ keeps the last value of each name.
	return (&exec.Cmd{Env: append(defaults, given...)}).Environ()
}

func lookPath(argv, env []string) (string, error) {
	if len(argv) == 0 {
		return "", errors.New("the command names no program")
	}
	if strings.Contains(argv[0], "/") {
		return argv[0], nil
	}
	for _, variable := range env {
		if folders, found := strings.CutPrefix(variable, "PATH="); found {
			for _, folder := range filepath.SplitList(folders) {
				if path, err := exec.LookPath(filepath.Join(folder, argv[0])); err == nil {
					return path, nil
				}
			}
		}
	}
	return "", fmt.Errorf("%s is not on the sandbox's PATH", argv[0])
}

func controlPair() (ours *net.UnixConn, theirs *os.File, err error) {
	// The lock keeps a concurrent fork from inheriting them before they are marked.
	syscall.ForkLock.RLock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	file, theirs := os.NewFile(uintptr(pair[0]), "control"), os.NewFile(uintptr(pair[1]), "control")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		theirs.Close()
		return nil, nil, err
	}
	return conn.(*net.UnixConn), theirs, nil
}

// listenersIn takes over the sockets that came with a message.
func listenersIn(rights []byte) ([]net.Listener, error) {
	messages, err := syscall.ParseSocketControlMessage(rights)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	fds, err := syscall.ParseUnixRights(&messages[0])
	var listeners []net.Listener
	for _, fd := range fds {
		file := os.NewFile(uintptr(fd), "service")
		listener, failure := net.FileListener(file)
		file.Close()
		if err = errors.Join(err, failure); failure == nil {
			listeners = append(listeners, listener)
		}
	}
	return listeners, err
}
