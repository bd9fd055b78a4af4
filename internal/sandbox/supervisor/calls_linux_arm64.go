package supervisor

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// arm64 lacks these calls, so their rules get numbers that no call has.
const (
	sysChmod = 0xfff0 + iota
	sysChown
	sysLchown
	sysOpen
	sysCreat
	sysMkdir
	sysMknod
	sysLink
	sysSymlink
	sysRename
)
