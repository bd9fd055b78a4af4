package kinds

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// PlaceScript returns the case's starting files with code as its script.
func PlaceScript(c eval.Brief, code string) (filetree.Tree, error) {
	files := filetree.Overlay(c.Initial)
	file, err := windmill.NewFile(c.Initial, c.Artifact)
	if err != nil {
		return nil, err
	}
	if old, err := windmill.Find(c.Initial, c.Artifact); err == nil {
		delete(files, old)
		if _, language, _ := windmill.LayoutOf(c.Initial).Language(old); language == c.Artifact.Language {
			file = old
		}
	}
	files[file] = []byte(code)
	return files, nil
}

// PlaceFlow returns the case's starting files with the flow's folder replaced by one OpenFlow document. Text that is no
// flow is stored as it is, for layer 1 to say what is wrong.
func PlaceFlow(c eval.Brief, code string) filetree.Tree {
	files := filetree.Overlay(c.Initial)
	file := windmill.LayoutOf(c.Initial).FlowFile(c.Artifact.Path)
	var before *windmill.Flow
	if old, err := windmill.Find(c.Initial, c.Artifact); err == nil {
		file = path.Join(path.Dir(old), windmill.FlowFile)
		before, _ = windmill.LoadFlow(c.Initial, old)
		maps.DeleteFunc(files, func(name string, _ []byte) bool {
			rest, inFolder := strings.CutPrefix(name, path.Dir(old)+"/")
			return name == old || inFolder && !strings.Contains(code, "!inline "+rest)
		})
	}
	folder, err := windmill.SplitFlow(file, []byte(code))
	if err != nil {
		folder = filetree.Tree{file: []byte(code)}
	} else if before != nil {
		keepFileNames(folder, file, before)
	}
	return filetree.Overlay(files, folder)
}

// keepFileNames puts each surviving step's code back in the file that it came from. The model never saw those names,
// and checks such as unchanged must mean the same here as on a surface that edits files.
func keepFileNames(folder filetree.Tree, file string, before *windmill.Flow) {
	after, _ := windmill.LoadFlow(folder, file)
	pointer := func(name string) []byte {
		return []byte("!inline " + strings.TrimPrefix(name, path.Dir(file)+"/"))
	}
	for _, step := range after.AllSteps() {
		old := before.Step(step.ID)
		code, split := folder[step.ContentFile]
		if !split || old == nil || old.Language != step.Language || !strings.HasPrefix(old.ContentFile, path.Dir(file)+"/") {
			continue
		}
		if _, taken := folder[old.ContentFile]; !taken && plainFileName.MatchString(old.ContentFile) {
			delete(folder, step.ContentFile)
			folder[old.ContentFile] = code
			folder[file] = bytes.Replace(folder[file], pointer(step.ContentFile), pointer(old.ContentFile), 1)
		}
	}
}

// plainFileName matches names that need no escaping inside a quoted YAML string.
var plainFileName = regexp.MustCompile(`^[^"'\\\n]+$`)
