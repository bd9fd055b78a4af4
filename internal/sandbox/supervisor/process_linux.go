package supervisor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	waitFlags = unix.WALL
	// dataHeadroom keeps RLIMIT_DATA a last resort. It counts address space that runtimes reserve and never touch, and
	// a process that runs into it dies without the watchdog naming the cap.
	dataHeadroom = 8 << 30
	openFilesMax = 1 << 14
	tasksKept    = 256
)

// ioCounters stays open, since a hidden process that is not root may not open its own.
var ioCounters = -1

// bytesWritten includes what the children that were waited for wrote.
func bytesWritten() int64 {
	var text [512]byte
	n, _ := unix.Pread(ioCounters, text[:], 0)
	return field(string(text[:max(n, 0)]), "wchar")
}

func becomeSupervisor() error {
	ioCounters, _ = unix.Open("/proc/self/io", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	// The code's limit on open files should not depend on the shell that started us.
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) == nil {
		files.Cur = min(files.Max, openFilesMax)
		_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &files)
	}
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("become a subreaper: %w", err)
	}
	// This closes our /proc/PID/exe, fd and mem to the code, which runs as the same user.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return fmt.Errorf("hide the supervisor: %w", err)
	}
	return nil
}

func confineThread(plan *Plan, refused *refusal) error {
	if !plan.Filter {
		return nil
	}
	// With no_new_privs, not even root regains a dropped capability on exec.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("set no_new_privs: %w", err)
	}
	if plan.Landlock > 0 {
		if err := enterLandlock(plan); err != nil {
			return fmt.Errorf("enter Landlock: %w", err)
		}
	}
	var none [2]unix.CapUserData
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return fmt.Errorf("drop capabilities: %w", err)
	}
	listener, err := installFilter(plan)
	if err != nil {
		return fmt.Errorf("install the seccomp filter: %w", err)
	}
	if listener != 0 {
		// No other goroutine ever runs on a locked thread, nor on one cloned from it.
		go answerQuestions(listener, plan.Writable, refused)
	}
	return nil
}

// limit backs the watchdog up with the kernel's own limits. Errors mean that the process has already ended, or that
// the limit in force is lower.
func limit(plan *Plan, pid int) {
	set := func(resource int, value int64) {
		_ = unix.Prlimit(pid, resource, &unix.Rlimit{Cur: uint64(value), Max: uint64(value)}, nil)
	}
	set(unix.RLIMIT_CORE, 0)
	set(unix.RLIMIT_FSIZE, plan.Disk)
	// The code must meet the user's limit on processes before the worker does: Go aborts if it cannot start a thread.
	var tasks unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NPROC, &tasks) == nil && tasks.Cur != unix.RLIM_INFINITY {
		set(unix.RLIMIT_NPROC, int64(tasks.Cur-min(tasks.Cur/2, tasksKept)))
	}
	// Under the race detector our own binary maps terabytes.
	if !plan.Self {
		set(unix.RLIMIT_DATA, plan.Memory+dataHeadroom)
	}
	// If the machine runs short first, the kernel should pick the code and not the worker.
	if fd, err := unix.Open(procPath(pid, "oom_score_adj"), unix.O_WRONLY|unix.O_CLOEXEC, 0); err == nil {
		_, _ = unix.Write(fd, []byte("1000"))
		_ = unix.Close(fd)
	}
}

// traces describes what outlasts the code's processes and is not made afresh for each plan, or gives "" if it cannot.
// Any change to a file or folder moves its ctime, which nobody can set back.
func traces(plan *Plan) string {
	var state strings.Builder
	if os.Getpid() == 1 {
		// Under bubblewrap the network is ours. After any packet, a closed connection may still hold a port.
		packets := readProc(1, "net/dev")
		if packets == "" {
			return ""
		}
		state.WriteString(packets)
	}
	err := filepath.WalkDir(plan.Writable[0], func(path string, _ fs.DirEntry, err error) error {
		var stat unix.Stat_t
		if err = cmp.Or(err, unix.Lstat(path, &stat)); err == nil {
			fmt.Fprintln(&state, path, stat.Ino, stat.Mode, stat.Mtim, stat.Ctim)
		}
		return err
	})
	if err != nil {
		return ""
	}
	return state.String()
}

func killAll(int) {
	if os.Getpid() == 1 {
		// Under bubblewrap, "everything" is the sandbox's own namespace.
		_ = unix.Kill(-1, unix.SIGKILL)
		return
	}
	eachDescendant(func(pid int) bool {
		// A whole group dies at once, however fast it forks. The code has a session of its own, so no group is shared.
		if group, err := unix.Getpgid(pid); err == nil && group > 1 {
			_ = unix.Kill(-group, unix.SIGKILL)
		}
		return true
	})
}

func measure(plan *Plan) usage {
	var used usage
	var pids []int
	unlinked := map[uint64]int64{}
	eachDescendant(func(pid int) bool {
		pids = append(pids, pid)
		return len(pids) <= plan.Processes
	})
	if used.processes = len(pids); used.processes > plan.Processes {
		return used
	}
	for _, pid := range pids {
		status := readProc(pid, "status")
		used.threads += int(field(status, "Threads"))
		used.memory += (field(status, "RssAnon") + field(status, "RssShmem") + field(status, "VmSwap")) << 10
		for _, fd := range names(procPath(pid, "fd")) {
			var stat unix.Stat_t
			if unix.Stat(procPath(pid, "fd/"+fd), &stat) == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG && stat.Nlink == 0 {
				unlinked[stat.Ino] = stat.Blocks * 512
			}
		}
	}
	for _, size := range unlinked {
		used.unlinked += size
	}
	if used.memory > plan.Memory && len(pids) > 1 {
		used.memory -= sharedTwice(pids)
	}
	return used
}

// Observe looks at the code below a supervisor, or below the bubblewrap that is wrapped around one.
func Observe(root int, wrapped bool) (now Activity) {
	if wrapped {
		for _, child := range childLister()(root) {
			root = child
		}
	}
	// The fields of /proc/PID/stat, counted from the one after the name. Times are in hundredths of a second.
	const state, firstTime, lastTime, tick = 0, 11, 14, 10 * time.Millisecond
	eachBelow(root, func(pid int) bool {
		name, fields := readStat(pid, "stat")
		if len(fields) <= lastTime {
			return true
		}
		for _, ticks := range fields[firstTime : lastTime+1] {
			count, _ := strconv.Atoi(ticks)
			now.Spent += time.Duration(count) * tick
		}
		for _, thread := range names(procPath(pid, "task")) {
			if _, fields := readStat(pid, "task/"+thread+"/stat"); len(fields) > 0 && fields[state] != "Z" {
				now.name = cmp.Or(now.name, name)
				if fields[state] == "R" || fields[state] == "D" {
					now.Working++
				}
			}
		}
		return true
	})
	return now
}

// readStat gives a name that is never empty, and no fields for a process that has ended.
func readStat(pid int, file string) (name string, fields []string) {
	_, stat, _ := strings.Cut(readProc(pid, file), "(")
	// The name may hold any character.
	end := strings.LastIndex(stat, ")")
	if end < 0 {
		return "", nil
	}
	return cmp.Or(stat[:end], "?"), strings.Fields(stat[end+1:])
}

// sharedTwice is how much a sum over processes overstates memory, since a fork shares its parent's pages. It is slow
// to read, so it is asked only before a verdict.
func sharedTwice(pids []int) (bytes int64) {
	for _, pid := range pids {
		if rollup := readProc(pid, "smaps_rollup"); strings.Contains(rollup, "\nPss_Anon:") {
			bytes += (field(rollup, "Anonymous") - field(rollup, "Pss_Anon")) << 10
		}
	}
	return bytes
}

// eachDescendant visits parents before their children, until visit returns false.
func eachDescendant(visit func(pid int) bool) {
	eachBelow(os.Getpid(), visit)
}

func childLister() func(pid int) []int {
	if kernelListsChildren() {
		return listedChildren
	}
	return scanChildren()
}

func eachBelow(root int, visit func(pid int) bool) {
	childrenOf := childLister()
	for queue := childrenOf(root); len(queue) > 0; queue = queue[1:] {
		children := childrenOf(queue[0])
		if !visit(queue[0]) {
			return
		}
		queue = append(queue, children...)
	}
}

var kernelListsChildren = sync.OnceValue(func() bool {
	return unix.Access("/proc/thread-self/children", unix.F_OK) == nil
})

func listedChildren(pid int) (children []int) {
	for _, thread := range names(procPath(pid, "task")) {
		for word := range strings.FieldsSeq(readProc(pid, "task/"+thread+"/children")) {
			if child, err := strconv.Atoi(word); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

func scanChildren() func(pid int) []int {
	children := map[int][]int{}
	for _, name := range names("/proc") {
		if pid, err := strconv.Atoi(name); err == nil {
			parent := int(field(readProc(pid, "status"), "PPid"))
			children[parent] = append(children[parent], pid)
		}
	}
	return func(pid int) []int { return children[pid] }
}

func procPath(pid int, name string) string {
	return "/proc/" + strconv.Itoa(pid) + "/" + name
}

// readProc gives nothing for a process that has ended. It makes half the system calls of os.ReadFile, and the watchdog
// does little else.
func readProc(pid int, name string) string {
	fd, err := unix.Open(procPath(pid, name), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var text strings.Builder
	var buffer [4096]byte
	for {
		n, err := unix.Read(fd, buffer[:])
		if n <= 0 && !errors.Is(err, unix.EINTR) {
			return text.String()
		}
		text.Write(buffer[:max(n, 0)])
	}
}

// field reads the number on a "Name:  12 kB" line, or 0.
func field(text, name string) int64 {
	_, rest, _ := strings.Cut(text, "\n"+name+":")
	line, _, _ := strings.Cut(rest, "\n")
	value, _ := strconv.ParseInt(strings.TrimSpace(strings.TrimSuffix(line, "kB")), 10, 64)
	return value
}
