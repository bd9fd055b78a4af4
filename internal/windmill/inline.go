package windmill

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
)

const inlinePrefix = "!inline "

// inlineKeys are the fields of a rawscript that can point at a file.
var inlineKeys = []string{"content", "lock"}

// inlineFile names the tree's file that an `!inline file` in a flow points at.
func inlineFile(flowFile, text string) (string, bool) {
	name, ok := strings.CutPrefix(text, inlinePrefix)
	return path.Join(path.Dir(flowFile), strings.TrimSpace(name)), ok
}

// inlined reads the files in. A lock whose file is missing is dropped, since the server can make another.
func (p flowParser) inlined(root *document.Value) *document.Value {
	return mapRawScripts(root, func(_ string, value *document.Value) *document.Value {
		for _, key := range inlineKeys {
			file, ok := inlineFile(p.file, value.Get(key).Text())
			if content, exists := p.tree[file]; ok && exists {
				value = value.With(key, document.NewString(string(content)))
			} else if ok && key == "lock" {
				value = value.Without(key)
			}
		}
		return value
	})
}

// JSON is the flow as one self-contained OpenFlow document.
func (f *Flow) JSON() []byte {
	return f.Document.JSON()
}

var unsafeInFileName = regexp.MustCompile(`[^a-z0-9_]+`)

// SplitFlow is the reverse of Flow.JSON: it writes a JSON or YAML flow as flowFile, with each step's code in a file
// beside it. The flow need not be valid, so that a wrong one can be stored and scored; the error is a
// *document.SyntaxError.
func SplitFlow(flowFile string, data []byte) (filetree.Tree, error) {
	root, err := document.Parse(data)
	if err != nil {
		return nil, err
	}
	dir, infix := path.Dir(flowFile), ""
	if strings.HasSuffix(dir, ".flow") {
		infix = ".inline_script"
	}
	tree, taken := filetree.Tree{}, map[string]bool{}
	root = mapRawScripts(root, func(id string, value *document.Value) *document.Value {
		base := unsafeInFileName.ReplaceAllString(strings.ToLower(id), "_")
		if base == "" {
			base = "step"
		}
		stem := base
		for n := 2; taken[stem]; n++ {
			stem = fmt.Sprintf("%s_%d", base, n)
		}
		taken[stem] = true
		codeFile, err := Layout{}.ScriptFile(stem+infix, value.Get("language").Text())
		if err != nil {
			return value
		}
		for key, name := range map[string]string{"content": codeFile, "lock": stem + infix + ".lock"} {
			if text := value.Get(key).Text(); text != "" && !strings.HasPrefix(text, inlinePrefix) {
				tree[path.Join(dir, name)] = []byte(text)
				value = value.With(key, document.NewString(inlinePrefix+name))
			}
		}
		return value
	})
	tree[flowFile] = root.YAML()
	return tree, nil
}

// mapRawScripts changes the value of every rawscript step.
func mapRawScripts(root *document.Value, change func(id string, value *document.Value) *document.Value) *document.Value {
	return MapSteps(root, func(module *document.Value) *document.Value {
		if StepType(module.Get("value").Get("type").Text()) != StepRawScript {
			return module
		}
		return module.With("value", change(module.Get("id").Text(), module.Get("value")))
	})
}

// MapSteps changes every step, at any depth and before those inside it, in a document that need not be a valid flow.
func MapSteps(root *document.Value, change func(module *document.Value) *document.Value) *document.Value {
	var step func(*document.Value) *document.Value
	steps := func(list *document.Value) *document.Value { return list.MapItems(step) }
	body := func(parent *document.Value) *document.Value { return parent.Update("modules", steps) }
	step = func(module *document.Value) *document.Value {
		return change(module).Update("value", func(value *document.Value) *document.Value {
			if StepType(value.Get("type").Text()) == StepRawScript {
				return value
			}
			return body(value).
				Update("branches", func(list *document.Value) *document.Value { return list.MapItems(body) }).
				Update("default", steps).Update("tools", steps)
		})
	}
	return root.Update("value", func(value *document.Value) *document.Value {
		return body(value).Update("failure_module", step).Update("preprocessor_module", step)
	})
}

// InlineFiles lists the files that a flow's !inline strings point at, by their place in its tree.
func InlineFiles(flowFile string, data []byte) []string {
	var files []string
	root, _ := document.Parse(data) // LoadFlow reports a flow that does not parse.
	mapRawScripts(root, func(_ string, value *document.Value) *document.Value {
		for _, key := range inlineKeys {
			if file, ok := inlineFile(flowFile, value.Get(key).Text()); ok {
				files = append(files, file)
			}
		}
		return value
	})
	return files
}

// IsInline reports whether a step's content still points at a file, as it does when that file is missing.
func IsInline(content string) bool {
	return strings.HasPrefix(content, inlinePrefix)
}
