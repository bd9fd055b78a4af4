package input

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

var documentStart = regexp.MustCompile(`(?m)^---(\s|$)`)

// YAML parses every document of text, which DecodeText has made. Anchors, aliases and << are resolved.
func YAML(name, text string) *File {
	file := &File{Name: name}
	// The library drops whatever follows an empty document, so it gets them one by one.
	start, linesAbove := 0, 0
	reader := yamlReader{file: file}
	for _, marker := range append(documentStart.FindAllStringIndex(text, -1), []int{len(text)}) {
		document := text[start:marker[0]]
		reader.linesAbove, reader.anchors = linesAbove, map[string]anchor{}
		reader.read(document)
		start, linesAbove = marker[0], linesAbove+strings.Count(document, "\n")
	}
	if file.Mistakes() > 0 {
		file.Documents = nil
	}
	return file
}

type yamlReader struct {
	file       *File
	linesAbove int
	anchors    map[string]anchor
	// total counts everything so far as if aliases were written out, and aliased their share of it.
	total, aliased size
}

type size struct{ values, bytes int }

type anchor struct {
	node *node
	size size
}

func (r *yamlReader) read(document string) {
	// Directives stand above the marker, in what is here a document of its own.
	if strings.HasPrefix(strings.TrimSpace(document), "%YAML") {
		return
	}
	tokens := lexer.Tokenize(document)
	if deep := tooDeep(tokens); deep != nil {
		r.failf(deep, "nested more than %d levels deep", MaxDepth)
		return
	}
	parsed, err := parser.Parse(tokens, 0)
	if err != nil {
		// The library's own text quotes the lines around the mistake, which may hold a key.
		if syntax, ok := errors.AsType[yaml.Error](err); ok {
			r.failf(syntax.GetToken(), "not valid YAML: %s", syntax.GetMessage())
		} else {
			r.failf(nil, "not valid YAML")
		}
		return
	}
	for _, doc := range parsed.Docs {
		r.file.add(r.convert(doc.Body, 0))
	}
}

// tooDeep finds runaway nesting ahead of the parser, whose memory grows with the square of the depth.
func tooDeep(tokens token.Tokens) *token.Token {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			if dashes++; t.Prev == nil || t.Prev.Position.Line != t.Position.Line {
				dashes = 1
			}
		}
		if max(brackets, dashes) > MaxDepth {
			return t
		}
	}
	return nil
}

func (r *yamlReader) line(at *token.Token) int {
	if at == nil {
		return r.linesAbove + 1
	}
	return r.linesAbove + at.Position.Line
}

func (r *yamlReader) failf(at *token.Token, format string, args ...any) *node {
	r.file.failf(r.line(at), "", format, args...)
	return &node{}
}

func (r *yamlReader) convert(source ast.Node, depth int) *node {
	if source == nil {
		return &node{}
	}
	at := source.GetToken()
	if depth > MaxDepth {
		return r.failf(at, "nested more than %d levels deep", MaxDepth)
	}
	r.total.values++
	switch source := source.(type) {
	case *ast.MappingNode:
		return r.mapping(source, depth)
	case *ast.SequenceNode:
		list := &node{kind: kindList, line: r.line(at)}
		for _, item := range source.Values {
			list.items = append(list.items, r.convert(item, depth+1))
		}
		return list
	case *ast.AnchorNode:
		before := r.total
		value := r.convert(source.Value, depth)
		r.anchors[source.Name.GetToken().Value] = anchor{value, size{r.total.values - before.values, r.total.bytes - before.bytes}}
		return value
	case *ast.AliasNode:
		return r.alias(source)
	case *ast.TagNode:
		if at.Value != "!!str" {
			return r.failf(at, "YAML tags are not supported: put text that starts with ! in quotes")
		}
		text := *r.convert(source.Value, depth)
		if text.kind == kindBare || text.kind == kindNull {
			text.kind = kindText
		}
		return &text
	case *ast.MappingKeyNode:
		return r.convert(source.Value, depth)
	case *ast.LiteralNode:
		return r.scalar(kindText, at, source.Value.Value)
	case *ast.NullNode:
		if at.Type == token.ImplicitNullType {
			return r.scalar(kindNull, at, "")
		}
		return r.scalar(kindNull, at, at.Value)
	case ast.ScalarNode:
		if at.Type == token.SingleQuoteType || at.Type == token.DoubleQuoteType {
			return r.scalar(kindText, at, at.Value)
		}
		return r.scalar(kindBare, at, at.Value)
	default:
		return &node{}
	}
}

func (r *yamlReader) scalar(kind kind, at *token.Token, text string) *node {
	r.total.bytes += len(text)
	return &node{kind: kind, line: r.line(at), text: text}
}

func (r *yamlReader) alias(source *ast.AliasNode) *node {
	if r.aliased.values > MaxAliasValues || r.aliased.bytes > MaxAliasBytes {
		return &node{}
	}
	name := source.Value.GetToken().Value
	target, ok := r.anchors[name]
	if !ok {
		return r.failf(source.GetToken(), "*%s names no anchor above it in this document; put text that starts with * in quotes", name)
	}
	for _, count := range []*size{&r.total, &r.aliased} {
		count.values += target.size.values
		count.bytes += target.size.bytes
	}
	if r.aliased.values > MaxAliasValues || r.aliased.bytes > MaxAliasBytes {
		return r.failf(source.GetToken(), "aliases expand to more than the limit of %d values or %d MiB", MaxAliasValues, MaxAliasBytes>>20)
	}
	return target.node
}

func (r *yamlReader) mapping(source *ast.MappingNode, depth int) *node {
	mapping := &node{kind: kindMap, line: r.line(source.GetToken())}
	var merged []entry
	written := map[string]bool{}
	for _, pair := range source.Values {
		at := pair.Key.GetToken()
		if pair.Key.IsMergeKey() {
			merged = append(merged, r.mergedEntries(at, r.convert(pair.Value, depth+1))...)
			continue
		}
		key := r.convert(pair.Key, depth+1)
		if key.kind == kindList || key.kind == kindMap {
			return r.failf(at, "a key must be text; put text that starts with { or [ in quotes")
		}
		if written[key.text] {
			return r.failf(at, "the key %s appears twice", Quote(key.text))
		}
		written[key.text] = true
		mapping.entries = append(mapping.entries, entry{key.text, r.line(at), r.convert(pair.Value, depth+1)})
	}
	// A key written here beats a merged one wherever << stands, and an earlier merge beats a later one.
	for _, entry := range merged {
		if !written[entry.key] {
			written[entry.key] = true
			mapping.entries = append(mapping.entries, entry)
		}
	}
	return mapping
}

func (r *yamlReader) mergedEntries(at *token.Token, value *node) []entry {
	sources := []*node{value}
	if value.kind == kindList {
		sources = value.items
	}
	var entries []entry
	for _, source := range sources {
		if source.kind != kindMap {
			r.failf(at, "<< takes a mapping or a list of mappings")
		}
		entries = slices.Concat(entries, source.entries)
	}
	return entries
}
