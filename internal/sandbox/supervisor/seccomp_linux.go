package supervisor

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// rule gives a system call an action when all its conditions hold. The first rule that fits decides; calls that fit
// none are allowed.
type rule struct {
	call   uint32
	action uint32
	when   []condition
}

// condition holds when the low 32 bits of an argument, masked, equal value.
type condition struct{ argument, mask, value uint32 }

const allow = unix.SECCOMP_RET_ALLOW

func fail(errno unix.Errno) uint32                   { return unix.SECCOMP_RET_ERRNO | uint32(errno) }
func is(argument, value uint32) condition            { return condition{argument, ^uint32(0), value} }
func hasBit(argument, bit uint32) condition          { return condition{argument, bit, bit} }
func socketType(kind uint32) condition               { return condition{1, 0xf, kind} }
func on(call, action uint32, when ...condition) rule { return rule{call, action, when} }

func each(action uint32, calls ...uint32) (rules []rule) {
	for _, call := range calls {
		rules = append(rules, on(call, action))
	}
	return rules
}

// commonRules close what neither namespaces nor Landlock do.
func commonRules() []rule {
	rules := each(fail(unix.EPERM),
		// The user's kernel keyring may hold keys.
		unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY,
		unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
		unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG, unix.SYS_SETNS,
		// System V objects hold memory that no process is charged for, and without a namespace they outlive the run.
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
		unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK)
	// A filter cannot see what these two do. On ENOSYS, runtimes fall back to calls that it can see.
	rules = append(rules, each(fail(unix.ENOSYS), unix.SYS_IO_URING_SETUP, unix.SYS_CLONE3)...)
	return append(rules,
		on(unix.SYS_UNSHARE, fail(unix.EPERM), hasBit(0, unix.CLONE_NEWUSER)),
		on(unix.SYS_CLONE, fail(unix.EPERM), hasBit(0, unix.CLONE_NEWUSER)),
		// It fills a disk faster than the watchdog looks.
		on(unix.SYS_FALLOCATE, fail(unix.EOPNOTSUPP)),
		// Otherwise the code could lower the limits of any process of this user.
		on(unix.SYS_PRLIMIT64, allow, is(0, 0)),
		on(unix.SYS_PRLIMIT64, fail(unix.EPERM)),
	)
}

// namespaceRules leave only the kinds of socket that a network namespace holds in. It does not hold vsock.
func namespaceRules() []rule {
	return []rule{
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_UNIX)),
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_INET)),
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_INET6)),
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_NETLINK)),
		on(unix.SYS_SOCKET, fail(unix.EAFNOSUPPORT)),
	}
}

// landlockRules leave only plain TCP, the one kind of traffic that Landlock has rules for.
func landlockRules() []rule {
	return []rule{
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_INET), socketType(unix.SOCK_STREAM), is(2, 0)),
		on(unix.SYS_SOCKET, allow, is(0, unix.AF_INET), socketType(unix.SOCK_STREAM), is(2, unix.IPPROTO_TCP)),
		on(unix.SYS_SOCKET, fail(unix.EAFNOSUPPORT)),
		// One end of a datagram pair can still send to any socket by path.
		on(unix.SYS_SOCKETPAIR, allow, is(0, unix.AF_UNIX), socketType(unix.SOCK_STREAM)),
		on(unix.SYS_SOCKETPAIR, allow, is(0, unix.AF_UNIX), socketType(unix.SOCK_SEQPACKET)),
		on(unix.SYS_SOCKETPAIR, fail(unix.EACCES)),
		// TCP Fast Open connects without connect, and listen binds without bind. Landlock sees neither.
		on(unix.SYS_SENDTO, fail(unix.EOPNOTSUPP), hasBit(3, unix.MSG_FASTOPEN)),
		on(unix.SYS_SENDMSG, fail(unix.EOPNOTSUPP), hasBit(2, unix.MSG_FASTOPEN)),
		on(unix.SYS_SENDMMSG, fail(unix.EOPNOTSUPP), hasBit(3, unix.MSG_FASTOPEN)),
		on(unix.SYS_LISTEN, fail(unix.EACCES)),
	}
}

func installFilter(plan *Plan) error {
	architecture, known := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	if !known {
		return fmt.Errorf("there is none for %s", runtime.GOARCH)
	}
	rules := namespaceRules()
	if plan.Landlock > 0 {
		rules = landlockRules()
	}
	code := assemble(architecture, append(rules, commonRules()...))
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}

func assemble(architecture uint32, rules []rule) []unix.SockFilter {
	// Offsets into struct seccomp_data, on a little-endian machine.
	const callOffset, architectureOffset, argumentsOffset = 0, 4, 16
	const x32Bit = 0x40000000
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, count int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: uint8(count)}
	}
	answer := func(action uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
	}

	// Other calling conventions number the calls differently, and would slip past every rule.
	code := []unix.SockFilter{
		load(architectureOffset),
		skipUnless(architecture, 2),
		load(callOffset),
		{Code: unix.BPF_JMP | unix.BPF_JGE | unix.BPF_K, K: x32Bit, Jf: 1},
		answer(fail(unix.ENOSYS)),
	}
	for _, r := range rules {
		if len(r.when) == 0 {
			code = append(code, skipUnless(r.call, 1), answer(r.action))
			continue
		}
		code = append(code, skipUnless(r.call, 3*len(r.when)+2))
		for i, c := range r.when {
			code = append(code, load(argumentsOffset+8*c.argument),
				unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask},
				skipUnless(c.value, 3*(len(r.when)-1-i)+1))
		}
		code = append(code, answer(r.action), load(callOffset))
	}
	return append(code, answer(allow))
}
