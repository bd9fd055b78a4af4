package lint

import (
	"regexp"
	"strings"

	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

// clientFunctions says what each function of Windmill's client takes a path of. Its TypeScript and Python names differ
// only in case and underscores.
var clientFunctions = map[string]windmill.EntryKind{
	"getvariable": windmill.EntryVariable, "setvariable": windmill.EntryVariable,
	"getresource": windmill.EntryResource, "setresource": windmill.EntryResource,
	"runflow": windmill.EntryFlow, "runflowasync": windmill.EntryFlow,
	"runscript": windmill.EntryScript, "runscriptasync": windmill.EntryScript, "runscriptbypath": windmill.EntryScript,
	"runscriptbypathasync": windmill.EntryScript, "runscriptbypathsync": windmill.EntryScript,
}

var (
	pathPrefix = regexp.MustCompile(`^(?:\$(?:res|var):|(?:res|var)://)`)
	quotedPath = regexp.MustCompile(`["'\x60](?:\$res:|\$var:)?((?:[ufg]|hub)/[\w/.-]+)["'\x60]`)
)

// clientCall grounds the path that a call of Windmill's client is given.
func (p *pass) clientCall(c code, use signature.Use) {
	if len(use.Members) == 0 || len(use.Arguments) == 0 {
		return
	}
	function := use.Members[len(use.Members)-1]
	kind, takesPath := clientFunctions[strings.ToLower(strings.ReplaceAll(function, "_", ""))]
	path := use.Arguments[0]
	if function == "setResource" && len(use.Arguments) > 1 {
		path = use.Arguments[1]
	}
	at, reference := c.at.atCodeLine(use.Line), windmill.Reference{Kind: kind, Path: pathPrefix.ReplaceAllString(path, "")}
	switch {
	case !takesPath:
	case path == "":
		p.computedPath(c, kind)
	case strings.HasPrefix(function, "set"):
		p.created[reference] = true
		p.lookups = append(p.lookups, lookup{Reference: reference, at: at, optional: true})
	case strings.HasPrefix(function, "get"):
		// getResource's second argument asks for nothing in place of an error.
		p.lookups = append(p.lookups, lookup{Reference: reference, at: at, optional: use.Guarded || len(use.Arguments) > 1})
	case strings.Contains(path, "/"): // not a script's hash
		p.runnable(at, path, kind == windmill.EntryFlow)
	}
}

// computedPath handles a call whose path is no literal, and most often a constant. The paths that the code quotes
// count as used if they exist, and are no finding if they do not.
func (p *pass) computedPath(c code, kind windmill.EntryKind) {
	for _, match := range quotedPath.FindAllStringSubmatch(c.content, -1) {
		path := match[1]
		_, noScript := p.all.Script(path)
		switch {
		case kind == windmill.EntryVariable || kind == windmill.EntryResource:
			p.lookups = append(p.lookups, lookup{Reference: windmill.Reference{Kind: kind, Path: path}, at: c.at, optional: true})
		case kind == windmill.EntryScript && noScript == nil, kind == windmill.EntryFlow && p.all.Flows[path] != nil:
			p.runnable(c.at, path, kind == windmill.EntryFlow)
		}
	}
}
