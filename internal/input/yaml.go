package input

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

var version12 = regexp.MustCompile(`(?m)^%YAML 1\.2\b`)

var foreignComment = regexp.MustCompile(`^(//|/\*).*[\s"]`)

// YAML parses every document of text, which DecodeText has made. Anchors, aliases and << are resolved.
func YAML(name, text string) *File {
	file := &File{Name: name}
	reader := yamlReader{file: file, anchors: map[*yaml.Node]anchor{}, close: closeComments(text)}
	// A | or > on the file's last lines must not depend on whether the editor ended the file with a line break.
	ended := strings.TrimSuffix(text, "\n") + "\n"
	// The library refuses this version by its number alone. The versions differ in how scalars are typed, which is not left to it.
	decoder := yaml.NewDecoder(strings.NewReader(version12.ReplaceAllLiteralString(ended, "%YAML 1.1")))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			if !errors.Is(err, io.EOF) {
				reader.failSyntax(err, text)
			}
			break
		}
		for _, root := range document.Content {
			file.add(reader.convert(root, 0))
		}
	}
	if file.Mistakes() > 0 {
		file.Documents = nil
	}
	return file
}

type yamlReader struct {
	file    *File
	anchors map[*yaml.Node]anchor
	close   map[string]bool
	// total counts everything so far as if aliases were written out, and aliased their share of it.
	total, aliased size
	// deepest is the greatest depth, through aliases too, within the value being read.
	deepest int
}

type size struct{ values, bytes int }

func (s size) pastLimit() bool {
	return s.values > MaxAliasValues || s.bytes > MaxAliasBytes
}

type anchor struct {
	node *node
	size size
	// height is how many levels lie below the node.
	height int
}

// yamlCures adds the usual cause to those of the library's messages that do not give it. No message has two symptoms.
var yamlCures = map[string]string{
	"tab character":                  "indent with spaces",
	"cannot start any token":         "indent with spaces, and put text that starts with @, % or ` in quotes",
	"mapping values are not allowed": `put text that holds ": " in quotes, and check the indent and the colon of the line above`,
	"unknown escape character":       "put text that holds a backslash in single quotes",
	"unknown anchor":                 "an anchor must stand above its alias, with no --- between them; put text that starts with * in quotes",
	"invalid Unicode character":      "write the character itself, not a pair of \\u escapes",
}

func (r *yamlReader) failSyntax(err error, text string) {
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		r.file.failf(0, "", "not valid YAML: %v", err)
		return
	}
	line, start := syntax.Mark.Line, syntax.ContextMark.Line
	if line == 0 {
		// A character that YAML forbids is found before lines are counted.
		line = 1 + strings.Count(text[:min(syntax.Mark.Index, len(text))], "\n")
	}
	for symptom, cure := range yamlCures {
		if strings.Contains(syntax.Message, symptom) {
			r.file.failf(line, "", "not valid YAML: %s; %s", syntax.Message, cure)
			return
		}
	}
	// An open quote or bracket is noticed long after the line that is at fault.
	if start > 0 && start != line && !strings.Contains(syntax.ContextMsg, "block") {
		r.file.failf(start, "", "not valid YAML: %s that starts here, %s on line %d", syntax.ContextMsg, syntax.Message, line)
		return
	}
	r.file.failf(line, "", "not valid YAML: %s", syntax.Message)
}

func (r *yamlReader) failf(at *yaml.Node, format string, args ...any) *node {
	r.file.failf(at.Line, "", format, args...)
	return &node{}
}

func (r *yamlReader) convert(source *yaml.Node, depth int) *node {
	if source.Kind == yaml.AliasNode {
		depth += r.anchors[source.Alias].height
	}
	if depth > MaxDepth {
		return r.failf(source, "nested more than %d levels deep", MaxDepth)
	}
	if strings.ContainsAny(source.Anchor, "&;=") {
		return r.failf(source, "YAML takes &%s for an anchor: put text that starts with & in quotes", source.Anchor)
	}
	if source.Style&yaml.TaggedStyle != 0 && source.Tag != "!!str" || source.Tag == "!" {
		return r.failf(source, "YAML tags are not supported: put text that starts with ! in quotes")
	}
	before, deepestBefore := r.total, r.deepest
	r.deepest = depth
	defer func() { r.deepest = max(r.deepest, deepestBefore) }()
	r.total.values++
	result := &node{kind: kindText, line: source.Line}
	switch source.Kind {
	case yaml.AliasNode:
		return r.alias(source)
	case yaml.MappingNode:
		result.kind, result.entries = kindMap, r.entries(source, depth+1)
	case yaml.SequenceNode:
		result.kind, result.inBrackets = kindList, source.Style&yaml.FlowStyle != 0
		for _, item := range source.Content {
			result.items = append(result.items, r.convert(item, depth+1))
		}
	default:
		result.text, result.isBlock = source.Value, source.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
		r.total.bytes += len(source.Value)
		if source.Style == 0 {
			result.kind, result.comment = kindBare, r.comment(source)
		}
		if source.ShortTag() == "!!null" {
			result.kind = kindNull
		}
	}
	if source.Anchor != "" {
		r.anchors[source] = anchor{result, size{r.total.values - before.values, r.total.bytes - before.bytes}, r.deepest - depth}
	}
	return result
}

func (r *yamlReader) comment(source *yaml.Node) comment {
	text := strings.TrimSpace(source.LineComment)
	return comment{text, text != "" && !r.close[text]}
}

func (r *yamlReader) alias(source *yaml.Node) *node {
	if r.file.Mistakes() > 0 {
		return &node{}
	}
	target, ok := r.anchors[source.Alias]
	if !ok {
		return r.failf(source, "*%s is inside the value that it stands for", source.Value)
	}
	for _, count := range []*size{&r.total, &r.aliased} {
		count.values += target.size.values
		count.bytes += target.size.bytes
	}
	if r.aliased.pastLimit() {
		return r.failf(source, "aliases expand to more than the limit of %d values or %d MiB", MaxAliasValues, MaxAliasBytes>>20)
	}
	return target.node
}

func (r *yamlReader) entries(mapping *yaml.Node, depth int) []entry {
	var entries, merged []entry
	written := map[string]bool{}
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		at := mapping.Content[i]
		key, value := r.convert(at, depth), r.convert(mapping.Content[i+1], depth)
		// The library gives the key a comment that stands in the place of its value.
		if mapping.Content[i+1].Kind == yaml.ScalarNode && value.kind == kindNull && value.text == "" {
			value.comment = cmp.Or(value.comment, r.comment(at))
		}
		switch {
		case key.kind == kindBare && key.text == "<<":
			merged = append(merged, r.mergedEntries(at, value)...)
		case key.kind == kindList || key.kind == kindMap:
			r.failf(at, "a key must be text; put text that starts with { or [ in quotes")
		case key.kind == kindBare && foreignComment.MatchString(key.text):
			r.failf(at, "%s is read as a key: a comment in YAML starts with #", Quote(key.text))
		case written[key.text]:
			r.failf(at, "the key %s appears twice", Quote(key.text))
		default:
			written[key.text] = true
			entries = append(entries, entry{key.text, at.Line, value})
		}
	}
	// A key written here beats a merged one wherever << stands, and an earlier merge beats a later one.
	for _, entry := range merged {
		if !written[entry.key] {
			written[entry.key] = true
			entries = append(entries, entry)
		}
	}
	return entries
}

func (r *yamlReader) mergedEntries(at *yaml.Node, value *node) []entry {
	sources := []*node{value}
	if value.kind == kindList {
		sources = value.items
	}
	var entries []entry
	for _, source := range sources {
		if source.kind != kindMap && r.file.Mistakes() == 0 {
			r.failf(at, "<< takes a mapping or a list of mappings")
		}
		entries = append(entries, source.entries...)
	}
	return entries
}
