package expression

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

// Mentions is what an expression names in so many words. Names that it computes are not here.
type Mentions struct {
	// Steps holds the ids read from results.
	Steps []string
	// References holds the paths given to variable and resource.
	References []windmill.Reference
}

// storedKey may be no JavaScript, as in flow_input.2fa, and still work: it is looked up as it stands.
var storedKey = regexp.MustCompile(`^flow_(?:input|env)\.[\w-]+$`)

var errSemicolon = errors.New("a predicate must be one expression, without a semicolon")

// Check says what an expression names, or why Windmill cannot parse it. stepIDs are the flow's: an expression that is
// exactly results.ID works for the preceding step even if ID is no JavaScript name.
func Check(place windmill.Place, text string, stepIDs ...string) (Mentions, error) {
	source := Source(place, text)
	if place.HasResults() {
		if i := slices.IndexFunc(stepIDs, func(id string) bool { return source == "results."+id }); i >= 0 {
			return Mentions{Steps: []string{stepIDs[i]}}, nil
		}
		if path, ok := BarePath(source); ok {
			return Mentions{Steps: []string{path.Step}}, nil
		}
	}
	if storedKey.MatchString(source) {
		return Mentions{}, nil
	}
	if err := signature.CheckSize(source); err != nil {
		return Mentions{}, err
	}
	program, err := Parse(Program(source))
	if err != nil {
		return Mentions{}, explain(place, text, err)
	}
	if place.IsPredicate() && !ImpliesReturn(source) {
		return Mentions{}, errSemicolon
	}
	var found finder
	found.walk(reflect.ValueOf(program))
	if found.shadowed {
		found.Steps = nil
	}
	return found.Mentions, nil
}

// ParserOptions must go to every goja parser, that of eval included: without them it opens whatever file a
// sourceMappingURL comment names.
func ParserOptions() []parser.Option {
	return []parser.Option{parser.WithDisableSourceMaps}
}

// Parse parses a Program. It does not compile it, since compiling works out constants, at any cost in memory.
func Parse(program string) (*ast.Program, error) {
	parsed, err := parser.ParseFile(nil, "expression", program, 0, ParserOptions()...)
	if list, ok := errors.AsType[parser.ErrorList](err); ok && len(list) > 0 {
		return nil, errors.New("SyntaxError: " + list[0].Message)
	}
	return parsed, err
}

// explain adds the reason when the text is good JavaScript that Windmill's handling breaks.
func explain(place windmill.Place, text string, err error) error {
	parses := func(body string) bool {
		_, err := Parse("(async function () { " + body + "\n})")
		return err == nil
	}
	switch source := Source(place, text); {
	case !place.IsPredicate() && endsInComment(source):
		return fmt.Errorf("%w: Windmill cannot run an expression whose last line has a // comment", err)
	case parses("return " + source):
		return fmt.Errorf("%w, because Windmill rewrites it as %s", err, Rewrite(source))
	case place.IsPredicate() && parses(text):
		return fmt.Errorf("%w: %w", err, errSemicolon)
	default:
		return err
	}
}

// endsInComment reports whether a line break is all that a source lacks.
func endsInComment(source string) bool {
	_, err := Parse(Program(source + "\n"))
	return err == nil
}

type finder struct {
	Mentions
	// shadowed: the expression declares a results of its own.
	shadowed bool
}

// walk goes by reflection, because goja's syntax tree has no visitor.
func (f *finder) walk(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !value.IsNil() {
			f.visit(value.Interface())
			f.walk(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			f.walk(value.Index(i))
		}
	case reflect.Struct:
		for field, part := range value.Fields() {
			// DeclarationList repeats nodes of the body.
			if field.IsExported() && field.Name != "DeclarationList" {
				f.walk(part)
			}
		}
	default:
	}
}

func (f *finder) visit(node any) {
	switch node := node.(type) {
	case *ast.Binding:
		f.shadowed = f.shadowed || nameOf(node.Target) == "results"
	case *ast.PropertyShort:
		f.shadowed = f.shadowed || node.Name.Name == "results"
	case *ast.DotExpression:
		if nameOf(node.Left) == "results" {
			f.Steps = appendNew(f.Steps, node.Identifier.Name.String())
		}
	case *ast.BracketExpression:
		if id, ok := node.Member.(*ast.StringLiteral); ok && nameOf(node.Left) == "results" {
			f.Steps = appendNew(f.Steps, id.Value.String())
		}
	case *ast.CallExpression:
		kind := windmill.EntryKind(nameOf(node.Callee))
		if len(node.ArgumentList) == 0 || (kind != windmill.EntryVariable && kind != windmill.EntryResource) {
			return
		}
		if path, ok := node.ArgumentList[0].(*ast.StringLiteral); ok {
			f.References = appendNew(f.References, windmill.Reference{Kind: kind, Path: path.Value.String()})
		}
	}
}

func nameOf(node any) string {
	switch node := node.(type) {
	case *ast.Identifier:
		return node.Name.String()
	case *ast.Optional:
		return nameOf(node.Expression)
	default:
		return ""
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
