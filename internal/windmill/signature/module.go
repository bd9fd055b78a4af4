package signature

import (
	"bytes"
	"reflect"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"aievals/internal/project/input/document"
)

// module is a syntax tree with the way back to its source. esbuild judges the syntax but keeps its tree to itself,
// so the tree is that of the JavaScript it prints, in which types are gone and shadowing names are changed.
type module struct {
	tree       *js.AST
	printed    []byte
	lineStarts []int
	mapping    *sourcemap.Consumer
	lines      []string
}

// The line ends that JavaScript, and so a source map, counts.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

func parseModule(source string, loader api.Loader) (*module, error) {
	if err := CheckSize(source); err != nil {
		return nil, err
	}
	result := api.Transform(source, api.TransformOptions{
		Loader: loader, Target: api.ES2022, Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		LogLevel: api.LogLevelSilent, TsconfigRaw: `{"compilerOptions": {"experimentalDecorators": true}}`,
	})
	if len(result.Errors) > 0 {
		first := result.Errors[0]
		if first.Location == nil {
			return nil, &document.SyntaxError{Message: first.Text}
		}
		return nil, &document.SyntaxError{Line: first.Location.Line, Message: first.Text}
	}
	input := parse.NewInputBytes(result.Code)
	tree, err := js.Parse(input, js.Options{})
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), " on line ")
		return nil, &document.SyntaxError{Message: message}
	}
	m := &module{tree: tree, printed: input.Bytes(), lineStarts: []int{0}, lines: strings.Split(lineEnds.Replace(source), "\n")}
	for line := range bytes.Lines(m.printed) {
		m.lineStarts = append(m.lineStarts, m.lineStarts[len(m.lineStarts)-1]+len(line))
	}
	// A source with no code has no mappings, which the reader refuses.
	m.mapping, _ = sourcemap.Parse("", result.Map)
	return m, nil
}

// locate finds a token of the tree in the source: its line, or 0, and its column in UTF-16 units. The tree keeps no
// positions, but its tokens are slices of the printed text.
func (m *module) locate(token []byte) (line, column int) {
	offset := int(reflect.ValueOf(token).Pointer() - reflect.ValueOf(m.printed).Pointer())
	if m.mapping == nil || offset < 0 || offset >= len(m.printed) {
		return 0, 0
	}
	printedLine := sort.SearchInts(m.lineStarts, offset+1)
	before := string(m.printed[m.lineStarts[printedLine-1]:offset])
	_, _, line, column, ok := m.mapping.Source(printedLine, len(utf16.Encode([]rune(before))))
	if !ok || line > len(m.lines) {
		return 0, 0
	}
	return line, column
}

func (m *module) line(token []byte) int {
	line, _ := m.locate(token)
	return line
}

// sourceFrom returns the source from a token on, far enough to hold a parameter.
func (m *module) sourceFrom(token []byte) string {
	line, column := m.locate(token)
	if line == 0 {
		return string(token)
	}
	units := utf16.Encode([]rune(m.lines[line-1]))
	rest := string(utf16.Decode(units[min(column, len(units)):]))
	return strings.Join(append([]string{rest}, m.lines[line:min(line+10, len(m.lines))]...), "\n")
}

func (s *Script) addImport(path string, line int) {
	if !slices.ContainsFunc(s.Imports, func(known Import) bool { return known.Path == path }) {
		s.Imports = append(s.Imports, Import{Path: path, Line: line})
	}
}
