package supervisor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Under bubblewrap the code has a /tmp, a /dev/shm and ports of its own. Landlock cannot give it those, and must refuse
// the machine's. The supervisor takes note of each such refusal, which the code itself may catch and hide.

// newName says which arguments of a call give the name that it creates, and the folder that this is relative to.
type newName struct {
	call         uint32
	folder, name int
	// flags is the argument that must hold O_CREAT, or 0.
	flags uint32
}

const inWorkingFolder = -1

var newNames = []newName{
	{unix.SYS_OPENAT, 0, 1, 2},
	{unix.SYS_MKDIRAT, 0, 1, 0},
	{unix.SYS_MKNODAT, 0, 1, 0},
	{unix.SYS_SYMLINKAT, 1, 2, 0},
	{unix.SYS_LINKAT, 2, 3, 0},
	{unix.SYS_RENAMEAT, 2, 3, 0},
	{unix.SYS_RENAMEAT2, 2, 3, 0},
	{sysOpen, inWorkingFolder, 0, 1},
	{sysCreat, inWorkingFolder, 0, 0},
	{sysMkdir, inWorkingFolder, 0, 0},
	{sysMknod, inWorkingFolder, 0, 0},
	{sysSymlink, inWorkingFolder, 1, 0},
	{sysLink, inWorkingFolder, 1, 0},
	{sysRename, inWorkingFolder, 1, 0},
}

// bindRules go before the rules that refuse these calls.
func bindRules() []rule {
	return each(ask, unix.SYS_BIND, unix.SYS_LISTEN)
}

// creationRules go after every rule that refuses one of these calls, because a call that is asked about goes ahead.
func creationRules() (rules []rule) {
	for _, n := range newNames {
		if n.flags == 0 {
			rules = append(rules, on(n.call, ask))
		} else {
			rules = append(rules, on(n.call, ask, hasBit(n.flags, unix.O_CREAT)))
		}
	}
	return rules
}

// createdPath gives "" if it cannot tell.
func createdPath(q *question) string {
	at := slices.IndexFunc(newNames, func(n newName) bool { return n.call == q.call })
	if at < 0 {
		return ""
	}
	n, pid := newNames[at], int(q.pid)
	name, err := readString(pid, q.args[n.name])
	if err != nil || filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	link := procPath(pid, "cwd")
	if n.folder != inWorkingFolder {
		link = opened(pid, q.args[n.folder])
	}
	folder, _ := os.Readlink(link)
	return filepath.Join(folder, name)
}

// isPrivateElsewhere leaves out the folders above the code's own, which mkdir -p tries to make and finds there.
func isPrivateElsewhere(path string, writable []string) bool {
	folder := filepath.Dir(path)
	return (folder == "/tmp" || folder == "/dev/shm") &&
		!slices.ContainsFunc(writable, func(own string) bool { return strings.HasPrefix(own+"/", path+"/") })
}
