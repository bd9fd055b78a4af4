package lint

import (
	"errors"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

// code is one source text.
type code struct {
	at       site
	language string
	content  string
	// entry is the function that Windmill will call, or empty for a library.
	entry string
	// path is the Windmill path that relative imports start from.
	path string
	// modules are the files of the multi-file script that it belongs to. module is its own name among them, and
	// empty for the script's main file.
	modules filetree.Tree
	module  string
}

// script reads one of the artifact's scripts, as a library if entry is empty. Of any other it only learns what it takes.
func (p *pass) script(script *windmill.Script, entry string) resourceTypes {
	c := code{
		at:       site{file: script.File},
		language: script.Language, content: script.Content, entry: entry, path: script.Path, modules: script.Modules,
	}
	key := "script " + script.Path + " " + c.entry
	switch {
	case !p.firstVisit(key):
	case p.own.Scripts[script.Path] == nil:
		p.scriptTypes[key] = p.declaredTypes(c, script.Schema)
	default:
		p.problemsIn(func(file string) bool {
			return strings.HasPrefix(file, script.Path+".script.") || strings.HasPrefix(file, script.Path+windmill.ModuleSuffix+"/")
		})
		p.scriptTypes[key] = p.code(c)
	}
	return p.scriptTypes[key]
}

func (p *pass) declaredTypes(c code, schema []byte) resourceTypes {
	if schema != nil || !slices.Contains(p.request.Offer.Languages, c.language) {
		return schemaTypes(schema)
	}
	script, err := p.parse(c)
	if _, broken := errors.AsType[*document.SyntaxError](err); broken || p.fault(err) {
		return nil
	}
	return p.paramTypes(script.Params)
}

func (p *pass) code(c code) resourceTypes {
	if !slices.Contains(p.request.Offer.Languages, c.language) {
		p.unavailable(c.at, NeedLanguage, c.language)
		return nil
	}
	script, err := p.parse(c)
	if syntax, ok := errors.AsType[*document.SyntaxError](err); ok {
		p.malformed(c.at.atCodeLine(syntax.Line), "%s", syntax.Message)
		return nil
	}
	if p.fault(err) {
		return nil
	}
	switch {
	case c.entry == "":
	case !script.HasEntry:
		p.malformed(c.at, "%s", noEntry(c))
	case script.Unbound > 0:
		p.malformed(c.at, "Windmill passes arguments only to a declaration, `export function %s(…)`, so this %[1]s would get none", c.entry)
	}
	switch c.language {
	case "go":
		p.compileGo(c, script)
	case "python3":
		p.pythonImports(c, script.Imports)
	default:
		p.typeScriptImports(c, script.Imports)
	}
	for _, use := range script.Uses {
		if use.Module == "wmill" || npmPackage(use.Module) == windmillClient {
			p.clientCall(c, use)
		}
	}
	return p.paramTypes(script.Params)
}

func noEntry(c code) string {
	switch c.language {
	case "bash":
		return "a bash script cannot be a " + c.entry
	case "python3", "go":
		return "it defines no function " + c.entry
	default:
		return "it exports no function " + c.entry
	}
}

func (p *pass) parse(c code) (*signature.Script, error) {
	if p.err != nil {
		return nil, p.err
	}
	switch c.language {
	case "python3":
		return p.parsePython(c)
	case "go":
		return signature.Parse(c.language, c.content, c.entry)
	case "bash":
		return p.parseBash(c)
	default:
		reply, err := p.ask(question{Language: c.language, Source: c.content, Entry: c.entry})
		if err == nil {
			signature.Source{Language: c.language, Content: c.content, Entry: c.entry}.Remember(reply.Answer)
		}
		return reply.Script, err
	}
}

// parseBash lets bash itself overrule the library, which refuses a few things that bash accepts.
func (p *pass) parseBash(c code) (*signature.Script, error) {
	script, refusal := signature.Parse(c.language, c.content, c.entry)
	if refusal == nil {
		return script, nil
	}
	bash, err := p.Toolchain.Bash(p.ctx)
	if err != nil {
		return nil, err
	}
	result, err := p.Sandbox.Run(p.ctx, sandbox.Command{Argv: []string{bash.Path, "-n"}, ReadOnly: bash.Files, Stdin: strings.NewReader(c.content)})
	if err != nil || result.OK() {
		return script, err
	}
	return nil, refusal
}
