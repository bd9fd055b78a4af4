package supervisor

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Some calls need a judgement that neither Landlock nor a filter can make. The filter holds those up and asks the
// supervisor, which is outside the sandbox. See seccomp_unotify(2).

// question is struct seccomp_notif.
type question struct {
	id     uint64
	pid, _ uint32
	call   uint32
	_      uint32
	_      uint64
	args   [6]uint64
}

// reply is struct seccomp_notif_resp.
type reply struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

// handover is struct seccomp_notif_addfd.
type handover struct {
	id                        uint64
	_, source, _, targetFlags uint32
}

// ioctl outlasts signals: a reply that is lost leaves the code waiting for ever.
func ioctl[T any](fd int, request uintptr, argument *T) (int, error) {
	for {
		value, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(argument)))
		if errno == 0 {
			return int(value), nil
		} else if errno != unix.EINTR {
			return 0, errno
		}
	}
}

// answerQuestions returns when no process is left under the filter.
func answerQuestions(listener int, writable []string, refused *refusal) {
	defer unix.Close(listener)
	for {
		// On older kernels the ioctl would wait for ever once the last process is gone.
		state := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(state, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if state[0].Revents&unix.POLLIN == 0 {
			return
		}
		var q question
		// ENOENT stands for a caller that went away.
		if _, err := ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, &q); errors.Is(err, unix.ENOENT) {
			continue
		} else if err != nil {
			return
		}
		answer := reply{id: q.id}
		var err error
		switch q.call {
		case unix.SYS_SOCKET:
			answer.value, err = handLoopbackSocket(listener, &q)
		case sysChmod, unix.SYS_FCHMOD, unix.SYS_FCHMODAT:
			err = chmodIfWritable(&q, writable)
		case unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO:
			if err = checkSignalTarget(int(int32(q.args[0]))); err == nil {
				answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
			}
		case unix.SYS_BIND, unix.SYS_LISTEN:
			refused.CompareAndSwap(nil, new("listen on a port"))
			err = unix.EACCES
		default:
			// This only takes note. Landlock decides, so it does not matter that the code could change the path meanwhile.
			if path := createdPath(&q); isPrivateElsewhere(path, writable) {
				refused.CompareAndSwap(nil, new("create "+path))
			}
			answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
		}
		if err != nil {
			errno := unix.EPERM
			errors.As(err, &errno)
			answer.errno = -int32(errno)
		}
		_, _ = ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_SEND, &answer)
	}
}

// handLoopbackSocket closes the outside network. Landlock grants a port on every address there is, but a socket that
// is bound to the loopback device sends nowhere else, and unbinding it takes a capability.
func handLoopbackSocket(listener int, q *question) (theirs int64, err error) {
	kind := int(q.args[1])
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|kind&unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(socket)
	if err := unix.BindToDevice(socket, "lo"); err != nil {
		return 0, err
	}
	// SECCOMP_ADDFD_FLAG_SEND would save the reply. But a signal to us, in the middle of that, ends the code's call with
	// 0 and no socket, and the code then takes its stdin for one.
	fd, err := ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_ADDFD, &handover{id: q.id, source: uint32(socket), targetFlags: uint32(kind & unix.SOCK_CLOEXEC)})
	return int64(fd), err
}

// chmodIfWritable does the call itself, on the very file that it checked: the code could change the path meanwhile.
func chmodIfWritable(q *question, writable []string) error {
	pid := int(q.pid)
	path, name, mode := opened(pid, q.args[0]), "", q.args[1]
	var err error
	switch q.call {
	case sysChmod:
		path = procPath(pid, "cwd")
		name, err = readString(pid, q.args[0])
	case unix.SYS_FCHMODAT:
		mode = q.args[2]
		name, err = readString(pid, q.args[1])
	}
	if err != nil {
		return err
	}
	if rest, own := strings.CutPrefix(name, "/proc/self/"); own {
		path = procPath(pid, rest)
	} else if strings.HasPrefix(name, "/") {
		path = name
	} else if name != "" {
		path += "/" + name
	}
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	handle := "/proc/self/fd/" + strconv.Itoa(fd)
	file, err := os.Readlink(handle)
	if err != nil || !slices.ContainsFunc(writable, func(folder string) bool { return strings.HasPrefix(file+"/", folder+"/") }) {
		return unix.EPERM
	}
	return unix.Chmod(handle, uint32(mode)&0o1777)
}

// opened is the link to what a process has open, or to its working folder.
func opened(pid int, fd uint64) string {
	if int32(fd) == unix.AT_FDCWD {
		return procPath(pid, "cwd")
	}
	return procPath(pid, "fd/"+strconv.Itoa(int(int32(fd))))
}

func readString(pid int, address uint64) (string, error) {
	memory, err := os.Open(procPath(pid, "mem"))
	if err != nil {
		return "", err
	}
	defer memory.Close()
	buffer := make([]byte, unix.PathMax)
	n, _ := memory.ReadAt(buffer, int64(address))
	text, _, ended := bytes.Cut(buffer[:n], []byte{0})
	if !ended || len(text) == 0 {
		return "", unix.ENOENT
	}
	return string(text), nil
}

// checkSignalTarget allows a process, thread or (if negative) group of the code's own.
func checkSignalTarget(target int) error {
	if target == 0 {
		return nil
	}
	if target < 0 {
		refusal := error(unix.ESRCH)
		eachDescendant(func(pid int) bool {
			if group, err := unix.Getpgid(pid); err == nil && group == -target {
				refusal = nil
			}
			return refusal != nil
		})
		return refusal
	}
	status := readProc(target, "status")
	if status == "" {
		return unix.ESRCH
	}
	for parent := int(field(status, "PPid")); parent > 1; parent = int(field(readProc(parent, "status"), "PPid")) {
		if parent == os.Getpid() {
			return nil
		}
	}
	return unix.EPERM
}
