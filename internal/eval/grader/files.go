package grader

import (
	"path"
	"regexp"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"aievals/internal/eval/check"
	"aievals/internal/project/input"
	"aievals/internal/run/filetree"
)

// gather reads the grader's file, the project's modules that it imports, and what `files` names. Their paths then start
// at the folder that holds them all, so that moving that folder changes no hash.
func (g *grader) gather(s check.Source) {
	found := filetree.Tree{}
	var add func(name string) (string, error)
	add = func(name string) (string, error) {
		inProject, content, err := s.Fixtures.Beside(name)
		if _, seen := found[inProject]; seen || err != nil {
			return inProject, err
		}
		found[inProject] = content
		for _, candidate := range imported(source{path.Dir(g.Main), name, string(content)}) {
			_, _ = add(candidate) // Most are no files of the project. The grader itself reports one that it misses.
		}
		return inProject, nil
	}
	require := func(v input.Value, name string) string {
		inProject, err := add(name)
		if err != nil {
			v.Failf("%v; a path is relative to this file", err)
		}
		return inProject
	}
	main := ""
	if g.Main != "" {
		main = require(s.Value, g.Main)
	}
	for _, v := range s.Entry.Get("files").List() {
		require(v, v.Word())
	}
	names := found.Paths()
	if len(names) == 0 {
		return
	}
	root := path.Dir(names[0])
	for root != "." && !strings.HasPrefix(names[len(names)-1], root+"/") {
		root = path.Dir(root)
	}
	if g.Main, g.Files = main, found; root != "." {
		g.Main, g.Files = strings.TrimPrefix(main, root+"/"), found.Sub(root)
	}
}

// source is a file of a grader whose main file lies in root.
type source struct{ root, name, text string }

// scanned saves each row of a data set the work of the first.
var scanned, _ = lru.New[source, []string](256)

var (
	pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\.*)([\pL\pN_.]*)[ \t]+)?import[ \t]*(\([^)]*\)|(?:\\\n|[^\n;#])+)`)
	pythonName   = regexp.MustCompile(`[\pL_][\pL\pN_.]*`)
	scriptImport = regexp.MustCompile("\\b(?:from|import|require)\\s*\\(?\\s*['\"`](\\.\\.?(?:/[^'\"`\\n]*)?)['\"`]")
)

// imported lists every path that a file's imports could mean. One too many does no harm.
func imported(file source) []string {
	paths, known := scanned.Get(file)
	if known {
		return paths
	}
	switch extension := path.Ext(file.name); {
	case extension == ".py":
		for _, found := range pythonImport.FindAllStringSubmatch(file.text, -1) {
			start := file.root
			if dots := len(found[1]); dots > 0 {
				start = path.Join(path.Dir(file.name), strings.Repeat("../", dots-1))
			}
			for _, name := range append(pythonName.FindAllString(found[3], -1), "") {
				module := start
				for part := range strings.FieldsFuncSeq(found[2]+"."+name, func(r rune) bool { return r == '.' }) {
					module = path.Join(module, part)
					paths = append(paths, module+".py", module+"/__init__.py")
				}
			}
		}
	case fileName.MatchString("a" + extension):
		for _, found := range scriptImport.FindAllStringSubmatch(file.text, -1) {
			module := path.Join(path.Dir(file.name), found[1])
			for _, ending := range []string{"", ".js", ".cjs", ".mjs", ".ts", ".json", "/index.js", "/index.ts"} {
				paths = append(paths, module+ending)
			}
			// TypeScript imports x.ts as x.js.
			paths = append(paths, strings.TrimSuffix(module, ".js")+".ts")
		}
	}
	scanned.Add(file, paths)
	return paths
}
