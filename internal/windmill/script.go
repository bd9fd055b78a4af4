package windmill

import (
	"encoding/json"
	"strings"

	"aievals/internal/run/filetree"
)

// ModuleSuffix ends the folder of a multi-file script.
const ModuleSuffix = "__mod"

// Script is a script with its metadata, which is optional.
type Script struct {
	Path     string
	File     string
	Language string
	Content  string
	// Modules holds the other files of a multi-file script, by the names under which it imports them.
	Modules filetree.Tree

	Summary     string
	Description string
	// Schema is the JSON Schema of the arguments, or nil.
	Schema json.RawMessage
}

// LoadScript reads the script whose code is in file. Beside an error about its metadata, it still returns the script.
func LoadScript(tree filetree.Tree, file string) (*Script, error) {
	return LayoutOf(tree).loadScript(tree, file)
}

func (l Layout) loadScript(tree filetree.Tree, file string) (*Script, error) {
	content, exists := tree[file]
	stem, language, known := l.Language(file)
	switch {
	case !exists:
		return nil, &Problem{File: file, Message: "the file does not exist"}
	case !known && strings.HasSuffix(file, ".sql"):
		return nil, bareSQL(file)
	case !known:
		return nil, &Problem{File: file, Message: "the extension is not that of one of Windmill's languages"}
	}
	itemPath, inFolder := strings.CutSuffix(stem, ModuleSuffix+"/script")
	script := &Script{Path: itemPath, File: file, Language: language, Content: string(content)}
	script.Modules = tree.Sub(itemPath + ModuleSuffix)
	metadata := itemPath + ".script.yaml"
	if inFolder {
		metadata = stem + ".yaml"
		for _, own := range []string{file, metadata, stem + ".lock"} {
			delete(script.Modules, strings.TrimPrefix(own, itemPath+ModuleSuffix+"/"))
		}
	}
	if _, exists := tree[metadata]; !exists {
		return script, nil
	}
	r, root := open(tree, metadata)
	script.Summary, script.Description, script.Schema = root.text("summary"), root.text("description"), root.raw("schema")
	return script, r.err()
}
