package signature

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
	"unicode/utf8"

	"aievals/internal/project/input/document"
)

// GoCaller gives a second file for a Go script's package. Its Run decodes the arguments and calls the entry point, and
// it compiles only where Windmill's does: it takes the same two names, has no imports, and holds each argument in the
// type that Windmill derives for it. The source is one that Parse accepts.
func GoCaller(source, entry string) (string, error) {
	params, err := goParams(source, entry)
	if err != nil {
		return "", err
	}
	var fields, arguments strings.Builder
	for _, param := range params {
		for _, name := range param.Names {
			// A name such as _id stays unexported, and so is never filled.
			_, size := utf8.DecodeRuneInString(name.Name)
			member := strings.ToUpper(name.Name[:size]) + name.Name[size:]
			fmt.Fprintf(&fields, "\t%s %s `json:%q`\n", member, decodedType(param.Type), name.Name)
			fmt.Fprintf(&arguments, "given.%s, ", member)
		}
	}
	return fmt.Sprintf(`package inner

type Req struct {
%s}

func Run(decode func(interface{}) error) (interface{}, error) {
	var given Req
	if err := decode(&given); err != nil {
		return nil, err
	}
	return %s(%s)
}
`, fields.String(), entry, arguments.String()), nil
}

// goParams reads the parameters where Windmill looks for them, on the first line that starts with "func main(".
func goParams(source, entry string) ([]*ast.Field, error) {
	opening := "func " + entry + "("
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(opening)).FindStringIndex(source)
	if found == nil {
		return nil, &document.SyntaxError{Message: fmt.Sprintf("Windmill finds %s only on a line that starts with %q", entry, opening)}
	}
	// Parentheses are counted even in comments and tags.
	end := found[1]
	for depth := 1; depth > 0 && end < len(source); end++ {
		switch source[end] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package inner\n"+source[found[0]:end]+"{}", parser.SkipObjectResolution)
	if err == nil {
		if function, ok := file.Decls[0].(*ast.FuncDecl); ok {
			return function.Type.Params.List, nil
		}
	}
	return nil, &document.SyntaxError{Line: lineAt(source, found[0]), Message: "Windmill cannot read these parameters, since it counts the parentheses in comments too"}
}

const anyType = "interface{}"

// decodedType is the type in which Windmill holds an argument, which need not be the parameter's.
func decodedType(written ast.Expr) string {
	if known := knownType(written); known != "" {
		return known
	}
	return anyType
}

// knownType is empty for what Windmill does not know: a pointer, a package's type, a generic one, or a list of those.
func knownType(written ast.Expr) string {
	switch written := written.(type) {
	case *ast.Ident:
		return written.Name
	case *ast.ArrayType:
		if element := knownType(written.Elt); element != "" {
			return "[]" + element
		}
	case *ast.MapType:
		return "map[string]" + anyType
	case *ast.InterfaceType:
		return anyType
	case *ast.StructType:
		var fields []string
		for _, field := range written.Fields.List {
			fields = append(fields, decodedField(field))
		}
		return "struct { " + strings.Join(fields, "; ") + " }"
	}
	return ""
}

var jsonTag = regexp.MustCompile("(?s)^`json:\"([^,]*).*\"`$")

// decodedField keeps a field's first name, and always has a tag, without options. Tags are part of a struct's type.
func decodedField(field *ast.Field) string {
	var name string
	if len(field.Names) > 0 {
		name = field.Names[0].Name
	}
	key := name
	if field.Tag != nil {
		if match := jsonTag.FindStringSubmatch(field.Tag.Value); match != nil {
			key = match[1]
		}
	}
	return name + " " + decodedType(field.Type) + " `json:\"" + key + "\"`"
}

// checkGoLayout refuses valid Go that Windmill misreads, since it goes by the text.
func checkGoLayout(source string) error {
	if !strings.HasPrefix(strings.TrimSpace(source), "package") {
		return &document.SyntaxError{Line: 1, Message: "Windmill allows nothing above `package inner`, not even a comment"}
	}
	head, _, _ := strings.Cut(source, "func ")
	if _, err := parser.ParseFile(token.NewFileSet(), "", head, parser.SkipObjectResolution); err != nil {
		return &document.SyntaxError{Line: lineAt(source, len(head)), Message: `Windmill looks for imports in the text before the first "func ", and cannot parse that`}
	}
	return nil
}

func lineAt(source string, offset int) int {
	return strings.Count(source[:offset], "\n") + 1
}
