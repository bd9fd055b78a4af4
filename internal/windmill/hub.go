package windmill

import (
	"embed"
	"maps"
	"regexp"
	"strings"
	"sync"

	"aievals/internal/run/filetree"
)

// hubFiles are stand-ins written for this project, not the Hub's scripts. They reach no service and answer from their
// arguments alone. Cases depend on them: add versions, and never change one.
//
//go:embed hub
var hubFiles embed.FS

var builtinHub = sync.OnceValue(func() map[string]*Script {
	tree, err := filetree.ReadFS(hubFiles, filetree.ReadOptions{})
	if err != nil {
		panic(err) // The files are part of the binary.
	}
	return NewWorkspace(tree).Hub
})

// IsHubPath reports whether a path is under hub/.
func IsHubPath(path string) bool {
	return strings.HasPrefix(path, "hub/")
}

var hubPath = regexp.MustCompile(`^hub/([0-9]+)(/|$)`)

func hubVersion(path string) (string, bool) {
	if match := hubPath.FindStringSubmatch(path); match != nil {
		return match[1], true
	}
	return "", false
}

// HubCatalogue lists every hub script that Script finds: the built-in stand-ins and the trees' own.
func (w *Workspace) HubCatalogue() []Entry {
	scripts := maps.Clone(builtinHub())
	maps.Copy(scripts, w.Hub)
	return sorted(scriptEntries(EntryHubScript, scripts))
}
