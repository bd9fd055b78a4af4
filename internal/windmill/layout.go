package windmill

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// The files that the layout names.
const (
	ConfigFile = "wmill.yaml"
	FlowFile   = "flow.yaml"
	AppFile    = "raw_app.yaml"
	AppEntry   = "index.tsx"
)

// extensions lists longer ones before those that they end in. A bare .ts is left to Layout.DefaultTS.
var extensions = []struct{ extension, language string }{
	{".bun.ts", "bun"}, {".deno.ts", "deno"}, {".fetch.ts", "nativets"}, {".py", "python3"}, {".go", "go"},
	{".sh", "bash"}, {".ps1", "powershell"}, {".pg.sql", "postgresql"}, {".my.sql", "mysql"}, {".bq.sql", "bigquery"},
	{".sf.sql", "snowflake"}, {".ms.sql", "mssql"}, {".odb.sql", "oracledb"}, {".duckdb.sql", "duckdb"},
	{".gql", "graphql"}, {".php", "php"}, {".rs", "rust"}, {".cs", "csharp"}, {".nu", "nu"}, {".java", "java"},
	{".rb", "ruby"}, {".r", "rlang"}, {".playbook.yml", "ansible"}, {".bun.ts", "bunnative"},
}

// Languages lists Windmill's names for all its languages, whether or not they can be run here.
func Languages() []string {
	languages := make([]string, len(extensions))
	for i, entry := range extensions {
		languages[i] = entry.language
	}
	return languages
}

// Layout is what wmill.yaml says about file names. The zero Layout is that of a tree without the file.
type Layout struct {
	// NonDotted selects name__flow over name.flow for what is written. Both are always read.
	NonDotted bool
	// DefaultTS is the language of a bare .ts file; empty means bun.
	DefaultTS string
}

// LayoutOf reads the tree's wmill.yaml. What is missing or unreadable takes its default.
func LayoutOf(tree filetree.Tree) Layout {
	if len(tree[ConfigFile]) == 0 {
		return Layout{}
	}
	config, _ := document.Parse(tree[ConfigFile])
	layout := Layout{NonDotted: config.Get("nonDottedPaths").IsTrue()}
	if config.Get("defaultTs").Text() == "deno" {
		layout.DefaultTS = "deno"
	}
	return layout
}

func (l Layout) typeScript() string {
	if l.DefaultTS == "" {
		return "bun"
	}
	return l.DefaultTS
}

// Language splits a file's name into what precedes its extension and the language that the extension stands for.
func (l Layout) Language(file string) (stem, language string, ok bool) {
	for _, entry := range extensions {
		if stem, ok := strings.CutSuffix(file, entry.extension); ok {
			return stem, entry.language, true
		}
	}
	if stem, ok := strings.CutSuffix(file, ".ts"); ok && !strings.HasSuffix(stem, ".d") {
		return stem, l.typeScript(), true
	}
	return "", "", false
}

// ScriptFile names the file of a new script. An empty language means TypeScript.
func (l Layout) ScriptFile(itemPath, language string) (string, error) {
	if language == "" || language == l.typeScript() {
		return itemPath + ".ts", nil
	}
	for _, entry := range extensions {
		if entry.language == language {
			return itemPath + entry.extension, nil
		}
	}
	return "", fmt.Errorf("%q is not one of Windmill's languages: %s", language, strings.Join(Languages(), ", "))
}

// FlowFile names the flow.yaml of a new flow.
func (l Layout) FlowFile(itemPath string) string {
	return l.folder(itemPath, "flow") + "/" + FlowFile
}

// AppFile names the raw_app.yaml of a new app.
func (l Layout) AppFile(itemPath string) string {
	return l.folder(itemPath, "raw_app") + "/" + AppFile
}

func (l Layout) folder(itemPath, kind string) string {
	if l.NonDotted {
		return itemPath + "__" + kind
	}
	return itemPath + "." + kind
}

// cutFolder takes either spelling of a kind's suffix off a folder's name.
func cutFolder(dir, kind string) (string, bool) {
	if itemPath, ok := strings.CutSuffix(dir, "__"+kind); ok {
		return itemPath, true
	}
	return strings.CutSuffix(dir, "."+kind)
}

// insideItem reports whether a file belongs to the folder of a flow, an app or a multi-file script.
func insideItem(file string) bool {
	for dir := range strings.SplitSeq(path.Dir(file), "/") {
		for _, kind := range []string{"flow", "raw_app", "app"} {
			if _, ok := cutFolder(dir, kind); ok {
				return true
			}
		}
		if strings.HasSuffix(dir, ModuleSuffix) {
			return true
		}
	}
	return false
}

// Identify says which script, flow or app a file is the main file of.
func (l Layout) Identify(file string) (run.Artifact, bool) {
	dir, name := path.Dir(file), path.Base(file)
	if itemPath, ok := cutFolder(dir, "flow"); ok && (name == FlowFile || name == "flow.json") {
		return run.Artifact{Kind: run.KindFlow, Path: itemPath}, true
	}
	if itemPath, ok := cutFolder(dir, "raw_app"); ok && name == AppFile {
		return run.Artifact{Kind: run.KindApp, Path: itemPath}, true
	}
	stem, language, ok := l.Language(file)
	if itemPath, isEntry := strings.CutSuffix(stem, ModuleSuffix+"/script"); isEntry {
		stem, file = itemPath, itemPath
	}
	return run.Artifact{Kind: run.KindScript, Path: stem, Language: language}, ok && !insideItem(file)
}

// Find names the file that defines an artifact: a script's code, a flow's flow.yaml, an app's raw_app.yaml, or a text
// case's reply. The error wraps ErrNotFound, or is a *Problem when two files claim the path. A script is found in any
// language: compare Script.Language with the one asked for.
func Find(tree filetree.Tree, artifact run.Artifact) (string, error) {
	layout := LayoutOf(tree)
	var found []string
	for file := range tree {
		if item, ok := layout.Identify(file); ok && item.Kind == artifact.Kind && item.Path == artifact.Path {
			found = append(found, file)
		}
	}
	slices.Sort(found)
	if len(found) > 1 {
		return "", claimedTwice(artifact, found[0], found[1])
	}
	if len(found) == 1 {
		return found[0], nil
	}
	expected, err := NewFile(tree, artifact)
	if err != nil {
		return "", fmt.Errorf("%s %s %w: %w", artifact.Kind, artifact.Path, ErrNotFound, err)
	}
	if _, exists := tree[expected]; exists {
		return expected, nil
	}
	if _, bare := tree[artifact.Path+".sql"]; bare && artifact.Kind == run.KindScript {
		return "", bareSQL(artifact.Path + ".sql")
	}
	return "", fmt.Errorf("%s %w: there is no %s", strings.TrimSpace(string(artifact.Kind)+" "+artifact.Path), ErrNotFound, expected)
}

func claimedTwice(item run.Artifact, first, second string) *Problem {
	return &Problem{File: second, Message: fmt.Sprintf("the %s %s is also defined by %s", item.Kind, item.Path, first)}
}

func bareSQL(file string) *Problem {
	return &Problem{File: file, Message: "a bare .sql names no database: use .pg.sql, .my.sql or the like"}
}

// NewFile names the file that Find would look for in a tree that lacks the artifact.
func NewFile(tree filetree.Tree, artifact run.Artifact) (string, error) {
	layout := LayoutOf(tree)
	switch artifact.Kind {
	case run.KindScript:
		return layout.ScriptFile(artifact.Path, artifact.Language)
	case run.KindFlow:
		return layout.FlowFile(artifact.Path), nil
	case run.KindApp:
		return layout.AppFile(artifact.Path), nil
	case run.KindText:
		return run.ReplyFile, nil
	default:
		return "", fmt.Errorf("an artifact of kind %s has no main file", artifact.Kind)
	}
}

// MainFile is the file that text checks read: as Find, but an app's is its index.tsx when it has one.
func MainFile(tree filetree.Tree, artifact run.Artifact) (string, error) {
	file, err := Find(tree, artifact)
	if err == nil && artifact.Kind == run.KindApp {
		entry := path.Join(path.Dir(file), AppEntry)
		if _, exists := tree[entry]; exists {
			return entry, nil
		}
	}
	return file, err
}

// IsWorkspacePath reports whether a path is under u/, f/ or g/.
func IsWorkspacePath(itemPath string) bool {
	return strings.HasPrefix(itemPath, "f/") || strings.HasPrefix(itemPath, "u/") || strings.HasPrefix(itemPath, "g/")
}
