package lint

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/sandbox"
	"aievals/internal/toolchain"
	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

//go:embed inspect_script.py
var inspectScript string

// parsePython asks the interpreter that will run the script, since the syntax differs between versions.
func (p *pass) parsePython(c code) (*signature.Script, error) {
	python, err := p.Toolchain.Python(p.ctx)
	if err != nil {
		return nil, err
	}
	result, err := p.Sandbox.Run(p.ctx, sandbox.Command{
		Argv: []string{python.Path, "-I", "-S", "-c", inspectScript, c.entry}, ReadOnly: python.Files, Stdin: strings.NewReader(c.content),
	})
	if err != nil {
		return nil, err
	}
	if result.Cap != "" {
		return nil, signature.Unparsable(result.Cause())
	}
	var reply signature.Answer
	if err := json.Unmarshal(result.Stdout, &reply); err != nil {
		return nil, fmt.Errorf("python3 %s while parsing %s: %s", result.Cause(), c.at.file, result.Stderr)
	}
	if reply.Refusal != nil {
		reply.Refusal.Message += " (Python " + python.Version + ")"
	}
	return reply.Script, reply.Err()
}

// pythonImports takes paths as inspect_script.py gives them: without the standard library, and with the imported name
// last, which may be a module or something in one.
func (p *pass) pythonImports(c code, imports []signature.Import) {
	for _, imported := range imports {
		at := c.at.atCodeLine(imported.Line)
		dotted := strings.TrimLeft(imported.Path, ".")
		name, level := strings.ReplaceAll(dotted, ".", "/"), len(imported.Path)-len(dotted)
		top, _, _ := strings.Cut(dotted, ".")
		if level > 0 {
			name = strings.Repeat("../", level-1) + name
		}
		switch {
		case p.importModule(c, name, ".py", "/__init__.py") || p.importModule(c, path.Dir(name), ".py", "/__init__.py"):
		case level > 0:
			p.importPythonScript(at, path.Join(path.Dir(c.path), name))
		case top == "f" || top == "u":
			p.importPythonScript(at, name)
		case top != "wmill" && !p.offersModule(top):
			p.unavailable(at, NeedPackage, top)
		}
	}
}

func (p *pass) importPythonScript(at site, name string) {
	outer := path.Dir(name)
	for _, script := range []string{name, name + "/__init__", outer, outer + "/__init__"} {
		if p.all.Scripts[script] != nil {
			p.importScript(at, script)
			return
		}
	}
	// A folder of scripts is a package too.
	if !slices.ContainsFunc(inOrder(p.all.Scripts), func(s *windmill.Script) bool { return strings.HasPrefix(s.Path, name+"/") }) {
		if strings.Count(name, "/") > 2 {
			name = outer
		}
		p.missing(at, windmill.EntryScript, name)
	}
}

var nameSeparators = strings.NewReplacer("-", "_", ".", "_")

// offersModule reads what the packages on offer have installed, because only that tells that pyyaml brings yaml.
// Their dependencies are not on offer.
func (p *pass) offersModule(module string) bool {
	tool := toolchain.OfferedPyPI(p.request.Offer)
	if len(tool.PyPI) == 0 {
		return false
	}
	folder, err := p.Toolchain.Install(p.ctx, tool)
	if p.fault(err) {
		return false
	}
	entries, err := os.ReadDir(folder)
	p.fault(err)
	fold := func(name string) string { return nameSeparators.Replace(strings.ToLower(name)) }
	listed := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(module) + `[/.]`)
	for _, entry := range entries {
		distribution, _, _ := strings.Cut(entry.Name(), "-")
		offered := slices.ContainsFunc(tool.PyPI, func(offered toolchain.Package) bool {
			name, _, _ := strings.Cut(offered.Name, "[")
			return fold(name) == fold(distribution)
		})
		if !offered || !strings.HasSuffix(entry.Name(), ".dist-info") {
			continue
		}
		if record, err := os.ReadFile(filepath.Join(folder, entry.Name(), "RECORD")); !p.fault(err) && listed.Match(record) {
			return true
		}
	}
	return false
}
