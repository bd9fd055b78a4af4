package supervisor

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_X86_64

// Calls that only amd64 still has.
const (
	sysChmod   = unix.SYS_CHMOD
	sysChown   = unix.SYS_CHOWN
	sysLchown  = unix.SYS_LCHOWN
	sysOpen    = unix.SYS_OPEN
	sysCreat   = unix.SYS_CREAT
	sysMkdir   = unix.SYS_MKDIR
	sysMknod   = unix.SYS_MKNOD
	sysLink    = unix.SYS_LINK
	sysSymlink = unix.SYS_SYMLINK
	sysRename  = unix.SYS_RENAME
)
