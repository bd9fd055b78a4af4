package windmillcases

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// locate resolves the path under a case's key. It is empty if there is none, or a mistake was noted.
func (d *draft) locate(key string) string {
	v := d.source.take(key)
	if !v.Given() {
		return ""
	}
	name := path.Clean(v.Required("a path").Word())
	if filetree.CheckPath(name) != nil {
		v.Failf("%s leaves the checkout: expected a path inside it, from its root", input.Quote(v.Word()))
		return ""
	}
	return name
}

// folder is nil if the case has no such fixture.
func (d *draft) folder(key string) filetree.Tree {
	name := d.locate(key)
	if name == "" {
		return nil
	}
	sub, err := fs.Sub(d.checkout, name)
	var tree filetree.Tree
	if err == nil {
		tree, err = filetree.ReadFS(sub, filetree.ReadOptions{})
	}
	if err != nil {
		d.source.Get(key).Failf("%s: %s", name, input.Cause(err))
	}
	return tree
}

// fixture is JSON that a case names. Its mistakes are noted at the key that names it.
type fixture struct {
	*document.Value
	draft *draft
	key   string
	place string
}

// file has a nil Value if the case has no such fixture.
func (d *draft) file(key string) fixture {
	f := fixture{draft: d, key: key, place: key}
	name := d.locate(key)
	if name == "" {
		return f
	}
	text, err := input.ReadText(d.checkout, name)
	if err != nil {
		d.source.Get(key).Failf("%v", err)
		return f
	}
	return f.parse(name, []byte(text), document.Object)
}

func (f fixture) parse(name string, data []byte, kind document.Kind) fixture {
	value, err := document.ParseJSON(data)
	if err != nil {
		f.failf("%s: %v", name, err)
	} else if value.Kind() != kind {
		f.failf("%s: expected %s", name, kind)
	} else {
		f.Value = value
	}
	return f
}

func (f fixture) failf(format string, args ...any) {
	f.draft.source.Get(f.key).Failf(format, args...)
}

func (f fixture) at(step string, value *document.Value) fixture {
	f.Value, f.place = value, f.place+"."+step
	return f
}

func (f fixture) child(key string) fixture {
	return f.at(key, f.Get(key))
}

// knows lists any other key as not carried over.
func (f fixture) knows(keys ...string) fixture {
	for _, field := range f.Fields() {
		if !slices.Contains(keys, field.Key) {
			f.draft.omit(f.place+"."+field.Key, "%s", unknownKey)
		}
	}
	return f
}

// itemPath checks a Windmill path, which becomes part of a file's name.
func (f fixture) itemPath(written string) string {
	if !windmill.IsWorkspacePath(written) && !windmill.IsHubPath(written) || filetree.CheckPath(written) != nil || strings.Contains(written, `\`) {
		f.failf("%s: %s is not a path such as f/folder/name", f.place, input.Quote(written))
	}
	return written
}

func (f fixture) scriptFile(stem, language string) string {
	file, err := windmill.Layout{}.ScriptFile(stem, language)
	if err != nil {
		f.failf("%s: %v", f.place, err)
	}
	return file
}

// literal is the glob that matches one path.
func literal(name string) string {
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]", "{", "[{]", "}", "[}]").Replace(name)
}

func literals(names []string) []string {
	globs := make([]string, len(names))
	for i, name := range names {
		globs[i] = literal(name)
	}
	return globs
}
