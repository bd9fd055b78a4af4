package signature

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// useScanner walks a module for its imports and their uses. Names alone tell an import from a local variable, since
// esbuild has renamed whatever shadows one.
type useScanner struct {
	module   *module
	script   *Script
	bindings map[string]Use
	guarded  bool
}

func (m *module) scan() *Script {
	s := &useScanner{module: m, script: &Script{}, bindings: map[string]Use{}}
	for _, statement := range m.tree.List {
		switch statement := statement.(type) {
		case *js.ImportStmt:
			s.bind(statement)
		case *js.ExportStmt:
			if statement.Module != nil {
				s.script.addImport(unquote(statement.Module), m.line(statement.Module))
			}
		}
	}
	js.Walk(s, m.tree)
	return s.script
}

func (s *useScanner) bind(statement *js.ImportStmt) {
	path := unquote(statement.Module)
	s.script.addImport(path, s.module.line(statement.Module))
	if statement.Default != nil {
		s.bindings[string(statement.Default)] = Use{Module: path}
	}
	for _, alias := range statement.List {
		use := Use{Module: path}
		switch name := string(alias.Name); name {
		case "*", "default":
		case "":
			use.Members = []string{string(alias.Binding)}
		default:
			use.Members = []string{name}
		}
		s.bindings[string(alias.Binding)] = use
	}
}

func (s *useScanner) Exit(js.INode) {}

func (s *useScanner) Enter(node js.INode) js.IVisitor {
	switch node := node.(type) {
	case *js.TryStmt:
		if node.Catch != nil {
			js.Walk(s.underGuard(), node.Body)
			js.Walk(s, node.Catch)
			if node.Finally != nil {
				js.Walk(s, node.Finally)
			}
			return nil
		}
	case *js.VarDecl:
		for _, element := range node.List {
			s.destructure(element)
		}
	case *js.CallExpr:
		return s.call(node)
	case *js.DotExpr, *js.IndexExpr:
		if use, ok := s.resolve(node); ok {
			s.script.Uses = append(s.script.Uses, use)
			return nil
		}
	}
	return s
}

// destructure counts `const { save } = backend` as a mention of backend.save.
func (s *useScanner) destructure(element js.BindingElement) {
	pattern, isObject := element.Binding.(*js.BindingObject)
	whole, imported := s.resolve(element.Default)
	if !isObject || !imported {
		return
	}
	for _, item := range pattern.List {
		if item.Key != nil && !item.Key.IsComputed() {
			use := whole
			use.Members = append(slices.Clone(whole.Members), unquote(item.Key.Literal.Data))
			use.Line = s.module.line(item.Key.Literal.Data)
			if variable, named := item.Value.Binding.(*js.Var); named && use.Line == 0 {
				use.Line = s.module.line(variable.Data) // a shorthand's key is a copy, and has no place
			}
			s.script.Uses = append(s.script.Uses, use)
		}
	}
}

func (s *useScanner) underGuard() *useScanner {
	guarded := *s
	guarded.guarded = true
	return &guarded
}

func (s *useScanner) call(call *js.CallExpr) js.IVisitor {
	var argument []byte
	if len(call.Args.List) > 0 {
		argument = stringToken(call.Args.List[0].Value)
	}
	if name := string(nameToken(call.X)); (name == "import" || name == "require") && argument != nil {
		s.script.addImport(unquote(argument), s.module.line(argument))
		return nil
	}
	if dot, ok := call.X.(*js.DotExpr); ok && string(nameToken(dot.Y)) == "catch" {
		js.Walk(s.underGuard(), dot.X)
	} else if use, ok := s.resolve(call.X); ok {
		for _, arg := range call.Args.List {
			use.Arguments = append(use.Arguments, unquote(stringToken(arg.Value)))
		}
		if argument != nil {
			use.Line = s.module.line(argument)
		}
		s.script.Uses = append(s.script.Uses, use)
	} else {
		js.Walk(s, call.X)
	}
	js.Walk(s, &call.Args)
	return nil
}

// resolve follows a.b["c"] back to an import.
func (s *useScanner) resolve(node js.INode) (Use, bool) {
	var members []string
	var last []byte
	for {
		var token []byte
		switch n := node.(type) {
		case *js.Var:
			use, ok := s.bindings[string(n.Name())]
			if ok {
				slices.Reverse(members)
				use.Members, use.Guarded, use.Line = slices.Concat(use.Members, members), s.guarded, s.module.line(last)
			}
			return use, ok
		case *js.DotExpr:
			node, token = n.X, nameToken(n.Y)
		case *js.IndexExpr:
			node, token = n.X, stringToken(n.Y)
		}
		if token == nil {
			return Use{}, false
		}
		members, last = append(members, unquote(token)), token
	}
}

func nameToken(node js.INode) []byte {
	switch node := node.(type) {
	case *js.Var:
		return node.Name()
	case *js.LiteralExpr:
		return node.Data
	case js.LiteralExpr:
		return node.Data
	}
	return nil
}

// stringToken returns a literal string with its quotes, or nil for any other expression.
func stringToken(node js.INode) []byte {
	switch node := node.(type) {
	case *js.LiteralExpr:
		if node.TokenType == js.StringToken {
			return node.Data
		}
	case *js.TemplateExpr:
		if node.Tag == nil && len(node.List) == 0 {
			return node.Tail
		}
	}
	return nil
}

// unquote leaves escapes alone: no module, path or key that could exist holds one.
func unquote(token []byte) string {
	return strings.Trim(string(token), "\"'`")
}
