// Package sandbox runs untrusted programs: without keys, files or network beyond what a Command grants, under caps,
// and with nothing left running afterwards. docs/reference/security.md tells what each mechanism holds.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"aievals/internal/project/input"
	"aievals/internal/sandbox/supervisor"
)

// The modes. ModeAuto takes the first of bubblewrap and Landlock that works.
const (
	ModeAuto       = "auto"
	ModeBubblewrap = "bubblewrap"
	ModeLandlock   = "landlock"
	ModeNone       = "none"
)

// Sandbox is a mechanism that has been seen to work here. It is safe for concurrent use. See CloseIdle.
type Sandbox struct {
	mode     string
	bwrap    string
	landlock int
	// binary is the real path of our own program.
	binary string
	hidden []string
	system []grant
	// vmstat is empty for the kernel's own file.
	vmstat string
	// services counts the ports handed out under bubblewrap.
	services atomic.Uint32
	// turns holds a channel for each kind of child that is pooled.
	turns sync.Map
}

// New probes the mode, "" being ModeAuto, by running a program under it. When it does not work, the error is an
// *input.Error that says why and what to do.
//
// Hidden names folders, above all the project's, that stay closed even where they lie inside a granted folder such as
// /usr/share. Our own binary and the user's home always are.
func New(mode string, hidden ...string) (*Sandbox, error) {
	candidates := []string{mode}
	switch mode {
	case ModeAuto, "":
		candidates = []string{ModeBubblewrap, ModeLandlock}
	case ModeBubblewrap, ModeLandlock, ModeNone:
	default:
		return nil, input.Errorf("sandbox %q is not one of auto, bubblewrap, landlock, none", mode)
	}
	var reasons []string
	for _, candidate := range candidates {
		box, err := open(candidate, hidden)
		if err == nil {
			return box, nil
		}
		if candidate == ModeNone {
			return nil, err
		}
		reasons = append(reasons, fmt.Sprintf("%s: %v", candidate, err))
	}
	return nil, input.Errorf("no sandbox works here, so generated code will not be run (%s). "+
		"On Linux, install bubblewrap. To run the code unconfined, with your files and network open to it, pass --sandbox none",
		strings.Join(reasons, "; "))
}

func open(mode string, hidden []string) (*Sandbox, error) {
	binary, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("find our own binary: %w", err)
	}
	box := &Sandbox{mode: mode, binary: realPath(binary), system: systemGrants()}
	home, _ := os.UserHomeDir()
	for _, path := range slices.Concat(hidden, ourBinaries(box.binary), []string{home}) {
		if _, err := os.Stat(path); err == nil {
			box.hidden = append(box.hidden, realPath(path))
		}
	}
	switch {
	case mode == ModeNone:
		return box, nil
	case runtime.GOOS != "linux":
		err = errors.New("it needs Linux")
	case mode == ModeBubblewrap:
		if box.bwrap, err = exec.LookPath("bwrap"); err != nil {
			err = errors.New("bwrap is not on the PATH")
		}
	default:
		box.landlock, err = supervisor.LandlockVersion()
	}
	if err != nil {
		return nil, err
	}
	result, err := box.Run(context.Background(), Command{Argv: []string{"/bin/sh", "-c", ":"}})
	if err == nil && !result.OK() {
		err = fmt.Errorf("a trial run %s: %s", result.Cause(), result.Stderr)
	}
	return box, err
}

// ourBinaries lists where copies of the built-in reference solutions are likely to be installed.
func ourBinaries(running string) []string {
	paths := []string{running, "/usr/bin/ai-evals"}
	for _, name := range []string{"ai-evals", "producer", "worker", "aggregator"} {
		if sibling := filepath.Join(filepath.Dir(running), name); isFile(sibling) {
			paths = append(paths, sibling)
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Mode is the mechanism in force, for provenance: never ModeAuto.
func (s *Sandbox) Mode() string {
	return s.mode
}

// Gaps says what this mechanism, on this kernel, leaves open to the code.
func (s *Sandbox) Gaps() []string {
	switch s.mode {
	case ModeBubblewrap:
		return nil
	case ModeLandlock:
		return landlockGaps(s.landlock)
	}
	gaps := []string{"It can read and change every file of this user, keys and reference solutions included, and use the network."}
	if runtime.GOOS != "linux" {
		gaps = append(gaps, "Memory and processes are not capped, and a process that detaches itself survives.")
	}
	return gaps
}

func landlockGaps(version int) []string {
	gaps := []string{
		"It can see which processes run and their command lines, but not their environment, memory or files.",
		"It can learn the size and times of a file that it cannot read, and change the times of this user's files.",
	}
	if version < supervisor.LandlockPorts {
		gaps = append(gaps, "It can connect to any TCP port of this machine (closed from Linux 6.7).")
	}
	return gaps
}
