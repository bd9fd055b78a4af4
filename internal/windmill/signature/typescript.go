package signature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/parse/v2/js"

	"aievals/internal/project/input/document"
)

func parseTypeScript(source, entry string) (*Script, error) {
	m, err := parseModule(source, api.LoaderTS)
	if err != nil {
		return nil, err
	}
	script := m.scan()
	declared, values, exported := m.topLevel()
	local, ok := exported[entry]
	script.HasEntry = ok
	if function := declared[entry]; function != nil {
		if script.Params, err = m.params(function, dateTypes(source)); err != nil {
			return nil, err
		}
		return script, nil
	}
	params := values[local]
	if function := declared[local]; function != nil {
		params = function.Params
	}
	for _, param := range params.List {
		if param.Default == nil {
			script.Unbound++
		}
	}
	return script, nil
}

// Scan reads the imports of a file that is no script, such as one of an app.
func Scan(source string, loader api.Loader) (*Script, error) {
	m, err := parseModule(source, loader)
	if err != nil {
		return nil, err
	}
	return m.scan(), nil
}

// topLevel returns the function declarations, the parameters of variables that hold functions, and the local name of
// each export.
func (m *module) topLevel() (declared map[string]*js.FuncDecl, values map[string]js.Params, exported map[string]string) {
	declared, values, exported = map[string]*js.FuncDecl{}, map[string]js.Params{}, map[string]string{}
	for _, statement := range m.tree.List {
		var node js.INode = statement
		export, isExport := statement.(*js.ExportStmt)
		if isExport {
			if export.Default {
				continue
			}
			for _, alias := range export.List {
				exported[string(alias.Binding)] = cmp.Or(string(alias.Name), string(alias.Binding))
			}
			node = export.Decl
		}
		var names []string
		switch node := node.(type) {
		case *js.FuncDecl:
			names = append(names, string(node.Name.Data))
			declared[string(node.Name.Data)] = node
		case *js.VarDecl:
			for _, element := range node.List {
				variable, ok := element.Binding.(*js.Var)
				if !ok {
					continue
				}
				name := string(variable.Data)
				switch value := element.Default.(type) {
				case *js.ArrowFunc:
					values[name] = value.Params
				case *js.FuncDecl:
					values[name] = value.Params
				case *js.LiteralExpr, *js.ObjectExpr, *js.ArrayExpr:
					continue // cannot be called
				}
				names = append(names, name)
			}
		}
		for _, name := range names {
			if isExport {
				exported[name] = name
			}
		}
	}
	return declared, values, exported
}

const identifier = `[\pL\pN_$]+`

var (
	comment    = regexp.MustCompile(`(?s:/\*.*?\*/)|//.*`)
	annotation = regexp.MustCompile(`^(` + identifier + `)(?:\s*\??\s*:([^,)=]*))?`)
	dateAlias  = regexp.MustCompile(`(?m)^(?:export\s+)?type\s+(` + identifier + `)\s*=\s*Date\s*;?\s*$`)
)

func dateTypes(source string) []string {
	names := []string{"Date"}
	for _, match := range dateAlias.FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	return names
}

func (m *module) params(function *js.FuncDecl, dates []string) ([]Param, error) {
	refused := &document.SyntaxError{Line: m.line(function.Name.Data),
		Message: fmt.Sprintf("Windmill takes no rest or array parameter in %s", function.Name.Data)}
	if function.Params.Rest != nil {
		return nil, refused
	}
	var params []Param
	destructured := 0
	for _, element := range function.Params.List {
		param := Param{HasDefault: element.Default != nil}
		switch binding := element.Binding.(type) {
		case *js.Var:
			param.Name = string(binding.Data)
			if match := annotation.FindStringSubmatch(comment.ReplaceAllString(m.sourceFrom(binding.Data), " ")); match != nil {
				param.Name, param.Type, param.Date = match[1], strings.TrimSpace(match[2]), isDate(match[2], dates)
			}
		case *js.BindingObject:
			destructured++
			param.Name = fmt.Sprintf("anon%d", destructured)
		default:
			return nil, refused
		}
		params = append(params, param)
	}
	return params, nil
}

// isDate accepts a date alone, or in a union with one of null and undefined.
func isDate(written string, dates []string) bool {
	members := strings.Split(strings.Trim(strings.Join(strings.Fields(written), ""), "|"), "|")
	count := len(members)
	members = slices.DeleteFunc(members, func(member string) bool { return member == "null" || member == "undefined" })
	return count <= 2 && len(members) == 1 && slices.Contains(dates, members[0])
}
