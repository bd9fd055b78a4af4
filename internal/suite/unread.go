package suite

import (
	"io"
	"io/fs"
	"regexp"
	"strings"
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

// isFixture reports whether a file lies in a folder that some case names.
func (l *loader) isFixture(name string) bool {
	for dir := range l.folders {
		if strings.HasPrefix(name, dir+"/") {
			return true
		}
	}
	return false
}
