package supervisor

import (
	"slices"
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

const (
	allow = unix.SECCOMP_RET_ALLOW
	// ask leaves the call to answerQuestions.
	ask = unix.SECCOMP_RET_USER_NOTIF
	// ignore reports success and does nothing.
	ignore = unix.SECCOMP_RET_ERRNO
)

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
	// It may slow only itself down: not other programs, nor the supervisor, whose next code would inherit that.
	for _, call := range []uint32{unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETATTR} {
		rules = append(rules, on(call, allow, is(0, 0)), on(call, fail(unix.EPERM)))
	}
	return append(rules,
		on(unix.SYS_SETPRIORITY, allow, is(0, unix.PRIO_PROCESS), is(1, 0)),
		on(unix.SYS_SETPRIORITY, fail(unix.EPERM)),
		on(unix.SYS_IOPRIO_SET, fail(unix.EPERM)),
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

// landlockRules close what Landlock leaves open to a process that shares the machine's network, files and processes.
func landlockRules(version int) []rule {
	rules := []rule{
		// Plain TCP is the one kind of traffic that Landlock has rules for.
		on(unix.SYS_SOCKET, ask, is(0, unix.AF_INET), socketType(unix.SOCK_STREAM), is(2, 0)),
		on(unix.SYS_SOCKET, ask, is(0, unix.AF_INET), socketType(unix.SOCK_STREAM), is(2, unix.IPPROTO_TCP)),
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
	rules = slices.Concat(rules,
		// Landlock has no rules for a file's mode, group or attributes, which include its access list.
		each(ask, sysChmod, unix.SYS_FCHMOD, unix.SYS_FCHMODAT),
		each(fail(unix.ENOSYS), unix.SYS_FCHMODAT2, unix.SYS_SETXATTRAT, unix.SYS_REMOVEXATTRAT),
		each(ignore, sysChown, sysLchown, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT),
		each(fail(unix.EOPNOTSUPP), unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
			unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR))
	if version < LandlockScopes {
		rules = append(rules, signalRules()...)
	}
	if version < LandlockTruncate {
		rules = append(rules, truncateRules()...)
	}
	return rules
}

func signalRules() []rule {
	const setSocketOwner = 0x8901 // FIOSETOWN
	return append([]rule{
		// Go preempts with this harmless signal, also from the supervisor's confined thread, which must never wait.
		on(unix.SYS_TGKILL, allow, is(2, uint32(unix.SIGURG))),
		on(unix.SYS_PIDFD_SEND_SIGNAL, fail(unix.ENOSYS)),
		// A file's owner is sent a signal whenever the file is ready.
		on(unix.SYS_FCNTL, fail(unix.EPERM), is(1, unix.F_SETOWN)),
		on(unix.SYS_FCNTL, fail(unix.EPERM), is(1, unix.F_SETOWN_EX)),
		on(unix.SYS_IOCTL, fail(unix.EPERM), is(1, setSocketOwner)),
		on(unix.SYS_IOCTL, fail(unix.EPERM), is(1, unix.SIOCSPGRP)),
	}, each(ask, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO)...)
}

// truncateRules leave only the ways to empty a file that also open it for writing, which Landlock does check.
func truncateRules() []rule {
	rules := []rule{on(unix.SYS_TRUNCATE, fail(unix.EPERM)), on(unix.SYS_OPENAT2, fail(unix.ENOSYS))}
	for _, access := range []uint32{unix.O_RDONLY, unix.O_ACCMODE} {
		const mask = unix.O_ACCMODE | unix.O_TRUNC
		rules = append(rules,
			on(sysOpen, fail(unix.EPERM), condition{1, mask, access | unix.O_TRUNC}),
			on(unix.SYS_OPENAT, fail(unix.EPERM), condition{2, mask, access | unix.O_TRUNC}))
	}
	return rules
}

// installFilter returns the descriptor on which the filter asks, or 0 if it never does.
func installFilter(plan *Plan) (listener int, err error) {
	rules, flags := namespaceRules(), uintptr(0)
	if plan.Landlock > 0 {
		rules, flags = landlockRules(plan.Landlock), unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	}
	if plan.Landlock > 0 && plan.NoteRefusals {
		rules = slices.Concat(bindRules(), rules, creationRules())
	}
	code := assemble(append(rules, commonRules()...))
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return 0, errno
	}
	return int(fd), nil
}

func assemble(rules []rule) []unix.SockFilter {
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
