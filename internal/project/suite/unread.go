package suite

import (
	"io"
	"io/fs"
	"regexp"
	"strings"

	"aievals/internal/project/input"
)

// unreadExtensions are those under which people save cases by mistake. A .bak or .off is put aside on purpose.
var unreadExtensions = []string{"", ".txt", ".tab", ".ndjson", ".jsonlines", ".jsonc", ".json5", ".toml"}

var promptKey = regexp.MustCompile(`(?m)(^|[{,])[ \t-]*["']?user_prompt["']?[ \t]*[:=]`)

// seemsToHoldCases looks for a case's key or a table's header at the start of a file.
func (l *loader) seemsToHoldCases(name string) bool {
	// Opening a pipe would block for ever.
	if info, err := fs.Stat(l.fsys, name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := l.fsys.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	text := string(plainText(start))
	return promptKey.MatchString(text) || l.columns.HasHeader(text)
}

// refuseMisspeltFolders notices Variants/, which is read on macOS and Windows but would leave a run on Linux without its prompt.
func (l *loader) refuseMisspeltFolders() {
	entries, _ := fs.ReadDir(l.fsys, ".") // A project that cannot be listed may still be read.
	for _, entry := range entries {
		if name := strings.ToLower(entry.Name()); entry.IsDir() && (name == CasesDir || name == VariantsDir) && !l.exists(name) {
			l.errs = append(l.errs, &input.Error{File: entry.Name(), Message: "only the folder " + name + " is read: rename this one"})
		}
	}
}

// isFixture reports whether a file lies in a folder that some case names.
func (l *loader) isFixture(name string) bool {
	for dir := range l.folders {
		if strings.HasPrefix(name, dir+"/") {
			return true
		}
	}
	return false
}
