package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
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

// prepare turns a command into the supervisor's process, not yet started, and its plan.
func (s *Sandbox) prepare(command *Command, scratch string) (*exec.Cmd, *supervisor.Plan, error) {
	home := scratch
	if s.mode == ModeBubblewrap {
		home = "/tmp"
	}
	limits := command.Limits
	plan := &supervisor.Plan{
		Argv: command.Argv, Dir: command.Dir, Env: environment(home, command.Env), MergeOutput: command.MergeOutput,
		Filter: s.mode != ModeNone, Landlock: s.landlock, Writable: append([]string{home}, command.Writable...),
		Time: limits.Time, Memory: limits.Memory, Processes: limits.Processes, Disk: limits.Disk, EndsAlone: command.EndsAlone,
	}
	if plan.Dir == "" {
		plan.Dir = home
	}
	for _, path := range slices.Concat(command.ReadOnly, command.Writable) {
		if _, err := os.Stat(path); err != nil {
			return nil, nil, err
		}
	}
	if command.Function.name != "" {
		plan.Self, plan.Path = true, s.ownBinary()
		plan.Argv = append([]string{command.Function.name}, command.Argv...)
	} else {
		var err error
		if plan.Path, err = lookPath(command.Argv, plan.Env); err != nil {
			return nil, nil, err
		}
	}
	var ports []int
	for _, service := range command.Services {
		ports = append(ports, service.port)
	}

	cmd := &exec.Cmd{Path: s.ownBinary(), Args: []string{supervisor.Name}}
	switch s.mode {
	case ModeBubblewrap:
		plan.Listen = ports
		// The scratch folder is both /tmp and this. A walk of /tmp would also count whatever is mounted below it.
		plan.Writable[0] = "/dev/shm"
		// Our binary is mounted nowhere: it is started from a descriptor, which the code does not inherit.
		args := append(bubblewrapArgs(s.grants(command), scratch), "/proc/self/fd/"+strconv.Itoa(supervisor.BinaryFD), supervisor.Name)
		cmd = exec.Command(s.bwrap, args...)
	case ModeLandlock:
		grants := s.grants(command)
		plan.Connect = ports
		plan.ReadOnly = landlockPaths(grants, accessRead)
		plan.Writable = append(landlockPaths(grants, accessWrite), realPath(home))
		if plan.Self {
			plan.ReadOnly = append(plan.ReadOnly, plan.Path)
		}
	}
	// On a large machine the Go runtime would spend its start setting up processors that the supervisor never uses.
	cmd.Env = []string{"GOMAXPROCS=2"}
	// A session of its own keeps Ctrl-C, and a signal to our process group, from killing it before it has cleaned up.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, plan, nil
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
