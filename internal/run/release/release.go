// Package release says which build of ai-evals this is.
package release

import (
	"runtime/debug"
	"strings"
)

// stamped is set by scripts/release, through the linker.
var stamped string

// Version is a release's own name. For any other build it is what Go derives from git, or else "devel".
func Version() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

// Commit is empty for a build that was made outside git, or by go run.
func Commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
