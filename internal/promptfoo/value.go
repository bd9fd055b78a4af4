package promptfoo

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aievals/internal/project/input"
)

const fileScheme = "file://"

type object = map[string]any

// value is a place in one of promptfoo's files, which may hold nothing. Unlike input.Value it reads as promptfoo does:
// it follows $ref, and refuses no spelling.
type value struct {
	node, root *input.Node
	file       string
	line       int
}

func (v value) at(node *input.Node) value {
	// A pointer that leads nowhere stays, since a JSON Schema has pointers of its own. So does a ring of them.
	for range input.MaxDepth {
		if node == nil {
			break
		}
		v.line = node.Line
		pointer := child(node, "$ref")
		if pointer == nil || !strings.HasPrefix(pointer.Text, "#/") {
			break
		}
		found := v.root
		for key := range strings.SplitSeq(pointer.Text[2:], "/") {
			found = child(found, key)
		}
		if found == nil {
			break
		}
		node = found
	}
	v.node = node
	return v
}

// entries lists a mapping's own entries before those that << brings in.
func entries(node *input.Node) (all []input.Entry) {
	if node == nil {
		return nil
	}
	var merged []input.Entry
	for _, entry := range node.Entries {
		if entry.Key != "<<" {
			all = append(all, entry)
			continue
		}
		for _, other := range append([]*input.Node{entry.Value}, entry.Value.Items...) {
			merged = append(merged, entries(other)...)
		}
	}
	return append(all, merged...)
}

func child(node *input.Node, key string) *input.Node {
	for _, entry := range entries(node) {
		if entry.Key == key {
			return entry.Value
		}
	}
	return nil
}

// get gives the value of the first of these keys that has one.
func (v value) get(keys ...string) value {
	for _, key := range keys {
		if found := v.at(child(v.node, key)); found.given() {
			return found
		}
	}
	return v.at(nil)
}

// or gives the value, or else the other.
func (v value) or(other value) value {
	if v.given() {
		return v
	}
	return other
}

func (v value) keys() (keys []string) {
	for _, entry := range entries(v.node) {
		if !slices.Contains(keys, entry.Key) {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

func (v value) given() bool  { return v.node != nil && v.node.Kind != input.KindNull }
func (v value) isMap() bool  { return v.node != nil && v.node.Kind == input.KindMap }
func (v value) isList() bool { return v.node != nil && v.node.Kind == input.KindList }

// list takes a single value for a list of one.
func (v value) list() (items []value) {
	if !v.isList() && v.given() {
		return []value{v}
	} else if v.isList() {
		for _, item := range v.node.Items {
			items = append(items, v.at(item))
		}
	}
	return items
}

func (v value) text() string {
	if !v.given() {
		return ""
	}
	return v.node.Text
}

var numeral = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// plain gives JSON's values. A number is spelled as JavaScript prints it, so 1.10 is 1.1.
func (v value) plain() any {
	return v.plainWithin(nil)
}

func (v value) plainWithin(outer []*input.Node) any {
	switch text := v.text(); {
	case !v.given() || slices.Contains(outer, v.node):
		return nil
	case v.isMap():
		fields := object{}
		for _, key := range v.keys() {
			fields[key] = v.get(key).plainWithin(append(outer, v.node))
		}
		return fields
	case v.isList():
		items := []any{}
		for _, item := range v.list() {
			items = append(items, item.plainWithin(append(outer, v.node)))
		}
		return items
	case v.node.Kind != input.KindBare:
		return text
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		return strings.EqualFold(text, "true")
	case numeral.MatchString(text):
		number, _ := strconv.ParseFloat(text, 64)
		return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
	default:
		return text
	}
}

// from makes a value that stands at v's line, out of JSON's values.
func (v value) from(data any) value {
	node := &input.Node{Line: v.line}
	switch data := data.(type) {
	case nil:
	case object:
		node.Kind = input.KindMap
		for _, key := range slices.Sorted(maps.Keys(data)) {
			node.Entries = append(node.Entries, input.Entry{Key: key, Value: v.from(data[key]).node})
		}
	case []any:
		node.Kind = input.KindList
		for _, item := range data {
			node.Items = append(node.Items, v.from(item).node)
		}
	case string:
		node.Kind, node.Text = input.KindText, data
	default:
		node.Kind, node.Text = input.KindBare, fmt.Sprint(data)
	}
	v.node = node
	return v
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func isData(name string) bool { return hasExtension(name, ".yaml", ".yml", ".json") }

var codeFile = regexp.MustCompile(`^(?:file://)?(.+\.(?:py|[cm]?[jt]s|rb|go|sh))(?::([\w.$]+))?$`)

// splitCode takes FILE or FILE:FUNCTION apart. The file is empty if it is no program.
func splitCode(reference string) (file, function string) {
	if found := codeFile.FindStringSubmatch(reference); found != nil {
		return found[1], found[2]
	}
	return "", ""
}

// path resolves a reference against the configuration's folder.
func (c *converter) path(reference string) string {
	name := strings.ReplaceAll(strings.TrimPrefix(reference, fileScheme), `\`, "/")
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.dir, name)
}

// glob gives the path itself if nothing matches, so that reading it names the cause.
func (c *converter) glob(reference string) []string {
	if found, _ := doublestar.FilepathGlob(c.path(reference), doublestar.WithFilesOnly()); len(found) > 0 {
		return slices.Sorted(slices.Values(found))
	}
	return []string{c.path(reference)}
}

// shown names a file as it is reached from the project.
func (c *converter) shown(path string) string {
	if relative, err := filepath.Rel(c.project, path); err == nil {
		return relative
	}
	return path
}

func (c *converter) readText(path string) (string, error) {
	text, err := input.ReadText(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	return text, c.placed(path, err)
}

func (c *converter) placed(path string, err error) error {
	if mistake, ok := err.(*input.Error); ok { //nolint:errorlint // A joined error keeps all its parts.
		return &input.Error{File: c.shown(path), Line: mistake.Line, Message: mistake.Message}
	}
	return err
}

func (c *converter) readData(path string) (value, error) {
	text, err := c.readText(path)
	if err != nil {
		return value{}, err
	}
	root, err := parse(text, hasExtension(path, ".json"))
	return value{root: root, file: c.shown(path)}.at(root), c.placed(path, err)
}

func parse(text string, isJSON bool) (*input.Node, error) {
	if isJSON {
		return input.JSONTree([]byte(text))
	}
	return input.YAMLTree(text)
}

// follow reads the YAML or JSON file that a value names, if it names one.
func (c *converter) follow(v value) value {
	if name := v.text(); strings.HasPrefix(name, fileScheme) && isData(name) {
		found, err := c.readData(c.path(name))
		if err != nil {
			c.lose(v, "%v", err)
		}
		return found
	}
	return v
}

func toJSON(data any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data) // It holds only JSON's values.
	return strings.TrimSpace(text.String())
}

// ordered is a value's JSON with the keys as they were written, for what a model is to read.
func ordered(v value, depth int) string {
	var parts []string
	switch {
	case depth > input.MaxDepth:
		return "null"
	case v.isMap():
		for _, key := range v.keys() {
			parts = append(parts, toJSON(key)+":"+ordered(v.get(key), depth+1))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case v.isList():
		for _, item := range v.list() {
			parts = append(parts, ordered(item, depth+1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	return toJSON(v.plain())
}
