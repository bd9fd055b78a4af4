package lint

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/windmill/signature"
)

var goError = regexp.MustCompile(`(?m)^(?:\S*/)?(script|caller)\.go:(\d+):(?:\d+:)? (.*)$`)

// compileGo has only the standard library on offer.
func (p *pass) compileGo(c code, script *signature.Script) {
	var imports []string
	for _, imported := range script.Imports {
		imports = append(imports, imported.Path)
	}
	config, library, err := p.Toolchain.GoLibrary(p.ctx, imports)
	if p.fault(err) {
		return
	}
	complete := true
	for _, imported := range script.Imports {
		if imported.Path != "unsafe" && !strings.Contains(config, "packagefile "+imported.Path+"=") {
			p.unavailablePackage(c.at.atCodeLine(imported.Line), imported.Path, nil)
			complete = false
		}
	}
	if !complete {
		return
	}
	caller := "package inner"
	if script.HasEntry {
		if caller, err = signature.GoCaller(c.content, c.entry); p.fault(err) {
			return
		}
	}
	result, err := p.runGoCompiler(c.content, caller, config, library)
	if p.fault(err) || result.OK() {
		return
	}
	found := goError.FindAllStringSubmatch(string(result.Stdout), -1)
	own := slices.IndexFunc(found, func(match []string) bool { return match[1] == "script" })
	switch {
	case found == nil:
		p.malformed(c.at, "the compiler %s: %.300s", result.Cause(), result.Stdout)
	case own >= 0:
		line, _ := strconv.Atoi(found[own][2])
		p.malformed(c.at.atCodeLine(line), "%s", found[own][3])
	default:
		p.malformed(c.at, "%s", explainGoCaller(c.entry, found[0][3]))
	}
}

// explainGoCaller words an error in the file that calls the entry point, which the script's author never sees.
func explainGoCaller(entry, message string) string {
	switch {
	case strings.Contains(message, "redeclared") || strings.Contains(message, "already declared"):
		return "Windmill declares Req, with a capitalised field for each parameter, and Run: " + message
	case strings.Contains(message, "in argument to") || strings.HasPrefix(message, "undefined"):
		return "Windmill cannot fill a parameter of this type; give the type a name in the script: " + message
	default:
		return entry + " must take named parameters, and return a value and an error"
	}
}

func (p *pass) runGoCompiler(source, caller, config, library string) (sandbox.Result, error) {
	tools, err := p.Toolchain.Go(p.ctx)
	if err != nil {
		return sandbox.Result{}, err
	}
	dir, err := os.MkdirTemp("", "ai-evals-lint-")
	if err != nil {
		return sandbox.Result{}, err
	}
	defer func() { _ = sandbox.RemoveAll(dir) }()
	if err := (filetree.Tree{"script.go": []byte(source), "caller.go": []byte(caller), "importcfg": []byte(config)}).Write(dir); err != nil {
		return sandbox.Result{}, err
	}
	return p.Sandbox.Run(p.ctx, sandbox.Command{
		Argv: []string{filepath.Join(tools.Path, "compile"), "-p", "inner", "-complete", "-importcfg", "importcfg", "-o", "script.a", "script.go", "caller.go"},
		Dir:  dir, ReadOnly: append([]string{library}, tools.Files...), Writable: []string{dir}, MergeOutput: true,
	})
}
