package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"aievals/internal/sandbox/supervisor"
)

// instance is a supervisor with fixed grants, and under bubblewrap the namespaces around it. It runs one command at a time.
type instance struct {
	box     *Sandbox
	cmd     *exec.Cmd
	control *net.UnixConn
	// said is what bubblewrap and the supervisor printed, which is nothing unless they failed.
	said bytes.Buffer

	// root holds scratch, the code's HOME and TMPDIR, and work, which only a WorkDir's instance has.
	root, scratch, work string
	// readOnly and writable are for its plans.
	readOnly, writable []string
	// workMarks is what marks gave for work while that was new.
	workMarks string
	// spotless: its last command ended by itself, and left no trace outside work.
	spotless bool
}

// openInstance does not wait for the supervisor to be up. If it never is, the first command tells why.
func (s *Sandbox) openInstance(readOnly, writable []string, withWork bool) (*instance, error) {
	for _, path := range slices.Concat(readOnly, writable) {
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
	}
	root, err := os.MkdirTemp("", "ai-evals-run-")
	if err != nil {
		return nil, err
	}
	// Runtimes report real paths, which callers must recognise.
	root = realPath(root)
	in := &instance{box: s, root: root, scratch: root}
	if withWork {
		in.scratch, in.work = filepath.Join(root, "home"), filepath.Join(root, "work")
		err = errors.Join(os.Mkdir(in.scratch, 0o700), os.Mkdir(in.work, 0o755))
		in.workMarks, writable = marks(in.work), append(slices.Clip(writable), in.work)
	}
	if err == nil {
		err = in.spawn(readOnly, writable)
	}
	if err != nil {
		_ = RemoveAll(root)
		return nil, err
	}
	return in, nil
}

func (in *instance) spawn(readOnly, writable []string) error {
	s := in.box
	control, remote, err := controlPair()
	if err != nil {
		return err
	}
	defer remote.Close()
	in.control, in.writable = control, append([]string{in.scratch}, writable...)
	in.cmd = &exec.Cmd{Path: s.ownBinary(), Args: []string{supervisor.Name}, ExtraFiles: []*os.File{remote}}
	switch s.mode {
	case ModeBubblewrap:
		// Our binary is mounted nowhere: it is started from a descriptor, which the code does not inherit.
		binary, err := os.Open(s.ownBinary())
		if err != nil {
			_ = control.Close()
			return err
		}
		defer binary.Close()
		grants := s.grants(readOnly, writable)
		args := append(bubblewrapArgs(grants, in.scratch), "/proc/self/fd/"+strconv.Itoa(supervisor.BinaryFD), supervisor.Name)
		in.cmd = exec.Command(s.bwrap, args...)
		in.cmd.ExtraFiles = []*os.File{remote, binary}
		in.writable[0] = scratchAlone(grants)
	case ModeLandlock:
		grants := s.grants(readOnly, writable)
		in.readOnly, in.writable = landlockPaths(grants, accessRead), append([]string{in.scratch}, landlockPaths(grants, accessWrite)...)
	}
	// The supervisor mostly waits, and with a second processor the Go runtime would poll while it does.
	in.cmd.Env = []string{"GOMAXPROCS=1"}
	// A session of its own keeps Ctrl-C, and a signal to our process group, from killing it before it has cleaned up.
	in.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	in.cmd.Stderr, in.cmd.WaitDelay = &in.said, 5*time.Second
	if err = in.cmd.Start(); err != nil {
		_ = control.Close()
	}
	return err
}

// scratchAlone picks one of the two paths that the scratch folder has under bubblewrap. A walk of it also counts whatever
// is mounted below, as the code's own folder is below our TMPDIR.
func scratchAlone(grants []grant) string {
	if slices.ContainsFunc(grants, func(g grant) bool { return within(g.path, "/tmp") }) {
		return "/dev/shm"
	}
	return "/tmp"
}

// alive is for an instance that runs nothing, whose supervisor has nothing to say unless it is gone.
func (in *instance) alive() bool {
	raw, err := in.control.SyscallConn()
	if err != nil {
		return false
	}
	_ = raw.Control(func(fd uintptr) { _, _, err = syscall.Recvfrom(int(fd), make([]byte, 1), syscall.MSG_PEEK) })
	return errors.Is(err, syscall.EAGAIN)
}

// abandon ends a supervisor that gave no verdict, and says what became of it.
func (in *instance) abandon() error {
	in.end()
	said := in.said.Bytes()
	return fmt.Errorf("its supervisor ended with %s: %s", in.cmd.ProcessState, bytes.TrimSpace(said[max(0, len(said)-1000):]))
}

// end gives the supervisor a moment to exit by itself, so that bubblewrap waits for it and no zombie is left to a
// container's first process.
func (in *instance) end() {
	if in.cmd.ProcessState != nil {
		return
	}
	_ = in.control.Close()
	// Under bubblewrap the group holds the namespace's first process, which takes all others with it.
	defer time.AfterFunc(killGrace, func() { _ = syscall.Kill(-in.cmd.Process.Pid, syscall.SIGKILL) }).Stop()
	_ = in.cmd.Wait()
}

func (in *instance) close() {
	in.end()
	_ = RemoveAll(in.root)
}
