package lint

import (
	"regexp"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

func (p *pass) missing(at site, kind windmill.EntryKind, path string) {
	hint := ""
	switch {
	case p.madeUp[path]:
		hint = ": a file of the artifact's own does not make it exist"
	case kind == windmill.EntryScript && p.all.Flows[path] != nil:
		hint = ", but a flow of that path does"
	case kind == windmill.EntryFlow && p.all.Scripts[path] != nil:
		hint = ", but a script of that path does"
	case kind == windmill.EntryResource && p.all.Variables[path] != nil:
		hint = ", but a variable of that path does"
	case kind == windmill.EntryVariable && p.all.Resources[path] != nil:
		hint = ", but a resource of that path does"
	}
	p.ungrounded(at, "the %s %s does not exist%s", kind, path, hint)
}

func (p *pass) use(at site, path string) {
	if !at.mocked {
		p.uses[path] = true
	}
}

// resourceTypes maps an argument's name to the type of resource that it takes.
type resourceTypes map[string]string

// runnable grounds the path of a script or flow that will be run, and reads what it leads to.
func (p *pass) runnable(at site, path string, isFlow bool) resourceTypes {
	if !isFlow {
		return p.scriptAt(at, path, signature.Main)
	}
	flow := p.all.Flows[path]
	if flow == nil {
		p.missing(at, windmill.EntryFlow, path)
		return nil
	}
	p.use(at, path)
	p.flow(flow)
	return schemaTypes(flow.Schema)
}

func (p *pass) scriptAt(at site, path, entry string) resourceTypes {
	script, err := p.all.Script(path)
	if err != nil {
		p.missing(at, windmill.EntryScript, path)
		return nil
	}
	p.use(at, path)
	if written := p.script(script, entry); script.Schema == nil {
		return written
	}
	return schemaTypes(script.Schema)
}

func schemaTypes(schema []byte) resourceTypes {
	root, _ := document.ParseJSON(schema) // nil reads as an empty schema
	types := resourceTypes{}
	for _, property := range root.Get("properties").Fields() {
		if name, ok := strings.CutPrefix(property.Value.Get("format").Text(), "resource-"); ok {
			types[property.Key] = name
		}
	}
	return types
}

var typeName = regexp.MustCompile(`^(?:\w+\.)?(?:Resource<["'](\w+)["']>|(\w+))$`)

// paramTypes reads `db: RT.Postgresql` and `db: postgresql`. Any name could be that of a resource type, so only those
// that the workspace knows are taken for one.
func (p *pass) paramTypes(params []signature.Param) resourceTypes {
	known := map[string]string{}
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	for name := range p.all.ResourceTypes {
		known[fold(name)] = name
	}
	for _, resource := range inOrder(p.all.Resources) {
		known[fold(resource.Type)] = resource.Type
	}
	types := resourceTypes{}
	for _, param := range params {
		if match := typeName.FindStringSubmatch(param.Type); match != nil && match[2] != "any" && match[2] != "object" {
			types[param.Name] = known[fold(match[1]+match[2])]
		}
	}
	return types
}

// lookup is a resource or variable that is read somewhere.
type lookup struct {
	windmill.Reference
	at site
	// wantType is the resource's type, if that is known.
	wantType string
	// optional: the reader copes when it is missing.
	optional bool
}

// value grounds the references in one argument.
func (p *pass) value(at site, value *document.Value, wantType string) {
	if value.Kind() != document.String {
		wantType = ""
	}
	for _, reference := range windmill.References(value) {
		p.lookups = append(p.lookups, lookup{Reference: reference, at: at, wantType: wantType})
	}
}

func (p *pass) arguments(at site, fields []document.Field, types resourceTypes) {
	for _, field := range fields {
		at.line, at.within = field.Value.Line(), "argument "+field.Key+": "
		p.value(at, field.Value, types[field.Key])
	}
}

func (p *pass) settleLookups() {
	for _, l := range p.lookups {
		resource := p.all.Resources[l.Path]
		exists := resource != nil
		if l.Kind == windmill.EntryVariable {
			resource, exists = nil, p.all.Variables[l.Path] != nil
		}
		switch {
		case !exists && !l.optional && !p.created[l.Reference]:
			p.missing(l.at, l.Kind, l.Path)
		case resource != nil && l.wantType != "" && resource.Type != l.wantType:
			p.ungrounded(l.at, "the resource %s has the type %s, not %s", l.Path, resource.Type, l.wantType)
		case exists:
			p.use(l.at, l.Path)
		}
	}
}
