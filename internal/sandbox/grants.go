package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// systemPaths is what programs need of the machine. It leaves out /usr/local, /usr/src, /opt and most of /etc, where
// projects, copies of our binary and credentials live.
var systemPaths = []string{
	"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/hosts", "/etc/passwd",
}

type access int

const (
	accessRead access = iota
	accessWrite
	accessHidden
	// accessLink recreates a link such as /bin -> usr/bin, which is much cheaper than a mount.
	accessLink
)

// grant is the access to the real path source, which the program knows as path.
type grant struct {
	path, source string
	access       access
}

func systemGrants() (grants []grant) {
	for _, path := range systemPaths {
		source, err := filepath.EvalSymlinks(path)
		switch {
		case err != nil:
		case source != path && slices.Contains(systemPaths, source):
			grants = append(grants, grant{path, source, accessLink})
		default:
			grants = append(grants, grant{path, source, accessRead})
		}
	}
	return grants
}

// grants lists what a command sees, outer paths first, so that the inner ones win.
func (s *Sandbox) grants(readOnly, writable []string) []grant {
	grants := slices.Clone(s.system)
	for _, path := range readOnly {
		source := realPath(path)
		covered := slices.ContainsFunc(s.system, func(g grant) bool { return within(path, g.path) && within(source, g.source) })
		if !covered || slices.ContainsFunc(s.hidden, func(hidden string) bool { return within(source, hidden) }) {
			grants = append(grants, grant{path, source, accessRead})
		}
	}
	for _, path := range writable {
		grants = append(grants, grant{path, realPath(path), accessWrite})
	}
	for _, g := range slices.Clone(grants) {
		for _, hidden := range s.hidden {
			if g.access != accessLink && hidden != g.source && within(hidden, g.source) {
				grants = append(grants, grant{filepath.Join(g.path, hidden[len(g.source):]), hidden, accessHidden})
			}
		}
	}
	slices.SortStableFunc(grants, func(a, b grant) int { return cmp.Compare(a.path, b.path) })
	return slices.Compact(grants)
}

func bubblewrapArgs(grants []grant, scratch string) []string {
	args := []string{
		"--unshare-all", "--as-pid-1", "--cap-drop", "ALL", "--hostname", "sandbox", "--chdir", "/",
		"--proc", "/proc", "--dev", "/dev", "--bind", scratch, "/dev/shm", "--bind", scratch, "/tmp",
	}
	// What bubblewrap makes is held in memory, where no cap would count it, so it ends up read-only.
	inMemory := []string{"/dev", "/"}
	for _, g := range grants {
		switch g.access {
		case accessRead:
			args = append(args, "--ro-bind", g.source, g.path)
		case accessWrite:
			args = append(args, "--bind", g.source, g.path)
		case accessLink:
			args = append(args, "--symlink", g.source, g.path)
		case accessHidden:
			if isFile(g.source) {
				args = append(args, "--ro-bind", os.DevNull, g.path)
			} else if _, err := os.Stat(g.source); err == nil {
				args = append(args, "--tmpfs", g.path)
				inMemory = append(inMemory, g.path)
			}
		}
	}
	for _, path := range inMemory {
		args = append(args, "--remount-ro", path)
	}
	return args
}

// landlockPaths lists the paths of one access. Landlock can only grant, so a folder that holds something hidden is
// replaced by its other entries.
func landlockPaths(grants []grant, wanted access) (paths []string) {
	var hidden []string
	for _, g := range grants {
		if g.access == accessHidden {
			hidden = append(hidden, g.source)
		}
	}
	var add func(path string)
	add = func(path string) {
		if !slices.ContainsFunc(hidden, func(h string) bool { return h != path && within(h, path) }) {
			paths = append(paths, path)
			return
		}
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			// A rule on a link would grant its target.
			if inner := filepath.Join(path, entry.Name()); entry.Type()&os.ModeSymlink == 0 && !slices.Contains(hidden, inner) {
				add(inner)
			}
		}
	}
	for _, g := range grants {
		if g.access == wanted {
			add(g.source)
		}
	}
	return paths
}

func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, "/")+"/")
}

func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
