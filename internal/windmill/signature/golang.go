package signature

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strconv"

	"aievals/internal/project/input/document"
)

func parseGo(source, entry string) (*Script, error) {
	if err := CheckSize(source); err != nil {
		return nil, err
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, &document.SyntaxError{Line: list[0].Pos.Line, Message: list[0].Msg}
	}
	if err != nil {
		return nil, &document.SyntaxError{Message: err.Error()}
	}
	if file.Name.Name != "inner" {
		return nil, &document.SyntaxError{Line: files.Position(file.Package).Line, Message: "the package must be inner, not " + file.Name.Name}
	}
	if err := checkGoLayout(source); err != nil {
		return nil, err
	}

	script := &Script{}
	for _, spec := range file.Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			script.addImport(path, files.Position(spec.Pos()).Line)
		}
	}
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Recv != nil || function.Name.Name != entry {
			continue
		}
		script.HasEntry = true
		if _, err := goParams(source, entry); err != nil {
			return nil, err
		}
		for _, field := range function.Type.Params.List {
			written := source[files.Position(field.Type.Pos()).Offset:files.Position(field.Type.End()).Offset]
			for _, name := range field.Names {
				script.Params = append(script.Params, Param{Name: name.Name, Type: written})
			}
		}
	}
	return script, nil
}
