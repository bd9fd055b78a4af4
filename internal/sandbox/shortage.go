package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"aievals/internal/run"
)

// A machine that runs short must not fail code that was within its own limits.

const (
	// A file system with less than this left is full: it holds some back for its own bookkeeping.
	fullBytes, fullEntries = 256 << 10, 4
	// ampleTasks and ampleFiles are more processes and threads, and more files, than reasonable code needs.
	ampleTasks, ampleFiles = 512, 4096

	diskSpace = "disk space or inodes in the temporary folder; free some, or set TMPDIR"
	memory    = "memory; lower the concurrency"
)

// refusals tells what code says when the system refuses it something. Code can say that for reasons of its own, or
// of its own making, so it counts only if the machine does offer less than the limits promise.
var refusals = []struct {
	what   string
	words  *regexp.Regexp
	scarce func(r Result) bool
}{
	{diskSpace, regexp.MustCompile(`(?i)no space left on device|\bENOSPC\b|disk is full|disk quota exceeded`), func(r Result) bool {
		space, entries := diskLeft(os.TempDir())
		return space < r.limits.Disk || entries < ampleFiles
	}},
	{"room for large files; raise ulimit -f", regexp.MustCompile(`(?i)file too large|\bEFBIG\b|file size limit exceeded|exited with code 153`), func(r Result) bool {
		return ulimit(unix.RLIMIT_FSIZE).Max < uint64(r.limits.Disk)
	}},
	{memory + ", or raise ulimit -v", regexp.MustCompile(`(?i)cannot allocate|\bENOMEM\b|MemoryError|out of memory|bad_alloc`), func(Result) bool {
		const strictOvercommit = 2
		return min(ulimit(unix.RLIMIT_AS).Cur, ulimit(unix.RLIMIT_DATA).Max) < 1<<40 || readNumber("/proc/sys/vm/overcommit_memory") == strictOvercommit
	}},
	{
		"processes; lower the concurrency, or raise ulimit -u or the container's limit",
		regexp.MustCompile(`(?i)resource temporarily unavailable|\bEAGAIN\b|can't start new thread|cannot fork|create new OS thread`),
		func(Result) bool { return tasksLeft() < ampleTasks },
	},
	{"file descriptors", regexp.MustCompile(`(?i)too many open files in system|\bENFILE\b`), func(Result) bool {
		return readNumber("/proc/sys/fs/file-max")-readNumber("/proc/sys/fs/file-nr") < ampleFiles
	}},
	{"file descriptors; raise ulimit -n", regexp.MustCompile(`(?i)too many open files|\bEMFILE\b`), func(Result) bool {
		return ulimit(unix.RLIMIT_NOFILE).Max < ampleFiles
	}},
}

// landlockRefusal is for the calls that Result.Refused cannot note, since libraries try them and do without.
var landlockRefusal = regexp.MustCompile(`(?i)address family not supported|\bEAFNOSUPPORT\b|(permission denied: |cannot open directory |scandir )'/tmp/?'`)

// Shortage returns a *run.Fault if the program says that it was refused what this machine is short of. Run asks this
// about the output. A caller asks about whatever else the program reports through.
func (r Result) Shortage(said []byte) error {
	// The end is where a failure is told, and searching many megabytes would take seconds.
	said = said[max(0, len(said)-64<<10):]
	if r.landlocked && r.ExitCode != 0 {
		if words := landlockRefusal.Find(said); words != nil {
			return run.Faultf(run.ClassUnsupported, "the code needs what Landlock cannot allow (%s); run this case where bubblewrap works", words)
		}
	}
	for _, refusal := range refusals {
		if refusal.words.Match(said) && refusal.scarce(r) {
			return ranOutOf(refusal.what)
		}
	}
	return nil
}

// shortage finds what needs no word of the program's, which may have caught the error and cleaned up.
func (p *Process) shortage(result Result, written int64, killedByUs bool) error {
	timed := p.limits.Time > 0
	switch {
	case result.Cap != "" && result.Cap != CapTime, killedByUs && result.Cap == "":
		return nil
	// The count is the whole machine's, so a long-lived program that ends well is not held to it.
	case (timed || result.ExitCode != 0) && p.instance.box.memoryKills() != p.killsBefore:
		return ranOutOf(memory)
	case p.diskWasFull.Load() || diskIsFull(p.instance.root, written):
		return ranOutOf(diskSpace)
	}
	return nil
}

func ranOutOf(what string) error {
	return fault(fmt.Errorf("the machine ran out of %s", what))
}

// diskIsFull also holds if the folder has no room for as much as was written, and may since have been deleted.
func diskIsFull(folder string, written int64) bool {
	space, entries := diskLeft(folder)
	return space < written+fullBytes || entries < fullEntries
}

const unlimited = 1 << 62

func diskLeft(folder string) (space, entries int64) {
	space, entries = unlimited, unlimited
	var stat syscall.Statfs_t
	if syscall.Statfs(folder, &stat) == nil && stat.Blocks > 0 {
		space = int64(min(float64(stat.Bavail)*float64(stat.Bsize), unlimited))
	}
	if stat.Files > 0 {
		entries = int64(min(stat.Ffree, unlimited))
	}
	return space, entries
}

// tasksLeft is how many more processes and threads the machine, the user's limit and our control groups allow.
func tasksLeft() int64 {
	var tasks int64
	load, _ := os.ReadFile("/proc/loadavg")
	_, total, _ := strings.Cut(string(load), "/")
	_, _ = fmt.Sscan(total, &tasks)
	left := min(int64(min(ulimit(unix.RLIMIT_NPROC).Cur, unlimited)), readNumber("/proc/sys/kernel/pid_max"), readNumber("/proc/sys/kernel/threads-max")) - tasks
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for _, group := range pidsGroup.FindAllStringSubmatch(string(groups), -1) {
		for dir := path.Join("/sys/fs/cgroup", group[1], group[2]); len(dir) > len("/sys/fs"); dir = path.Dir(dir) {
			if most := readNumber(dir + "/pids.max"); most != unlimited {
				left = min(left, most-readNumber(dir+"/pids.current"))
			}
		}
	}
	return left
}

var pidsGroup = regexp.MustCompile(`(?m)^\d+:(pids)?:(.*)$`)

// readNumber takes a file that is missing, or says "max", to set no limit.
func readNumber(file string) int64 {
	text, _ := os.ReadFile(file)
	if words := strings.Fields(string(text)); len(words) > 0 {
		if number, err := strconv.ParseInt(words[0], 10, 64); err == nil {
			return number
		}
	}
	return unlimited
}

func ulimit(resource int) (limit unix.Rlimit) {
	_ = unix.Getrlimit(resource, &limit)
	return limit
}

// memoryKills changes whenever the kernel kills a process, anybody's, for want of memory. It is empty where that
// cannot be known.
func (s *Sandbox) memoryKills() string {
	file, err := os.Open(cmp.Or(s.vmstat, "/proc/vmstat"))
	if err != nil {
		return ""
	}
	defer file.Close()
	// The kernel adds up all its counters anew for each read. A scanner's first holds this one.
	for lines := bufio.NewScanner(file); lines.Scan(); {
		if count, found := bytes.CutPrefix(lines.Bytes(), []byte("oom_kill ")); found {
			return string(count)
		}
	}
	return ""
}
