package lint

import (
	"strings"
	"time"
	_ "time/tzdata" // so that a verdict does not depend on the machine's zone files

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
)

// readable reports the problems of a one-file item, and whether it has none.
func (p *pass) readable(file string) bool {
	before := len(p.report.Findings)
	p.problemsIn(func(name string) bool { return name == file })
	return len(p.report.Findings) == before
}

func siteOf(file string, root *document.Value, key string) site {
	return site{file: file, line: root.Get(key).Line(), within: key + ": "}
}

func (p *pass) schedule(s *windmill.Schedule) {
	if !p.readable(s.File) {
		return
	}
	if err := checkCron(s.Cron); err != nil {
		p.malformed(siteOf(s.File, s.Document, "schedule"), "%v", err)
	}
	if _, err := time.LoadLocation(s.Timezone); err != nil || s.Timezone == "" || s.Timezone == "Local" {
		p.malformed(siteOf(s.File, s.Document, "timezone"), "%q is no IANA time zone, such as Europe/Paris", s.Timezone)
	}
	types := p.runnable(siteOf(s.File, s.Document, "script_path"), s.ScriptPath, s.IsFlow)
	p.arguments(site{file: s.File}, s.Document.Get("args").Fields(), types)
	for _, key := range []string{"on_failure", "on_recovery", "on_success"} {
		if kind, path, _ := strings.Cut(s.Document.Get(key).Text(), "/"); kind == "script" || kind == "flow" {
			p.runnable(siteOf(s.File, s.Document, key), path, kind == "flow")
		}
	}
}

func (p *pass) trigger(t *windmill.Trigger) {
	if !p.readable(t.File) {
		return
	}
	required, known := windmill.TriggerFields[t.Kind]
	if !known {
		p.malformed(site{file: t.File}, "Windmill has no trigger of the kind %s", t.Kind)
	}
	for _, key := range required {
		if t.Document.Get(key).Kind() == document.Null {
			p.malformed(site{file: t.File}, "%s is required", key)
		}
	}
	// A route that serves files starts nothing.
	if t.Document.Get("static_asset_config").Kind() == document.Null {
		p.runnable(siteOf(t.File, t.Document, "script_path"), t.ScriptPath, t.IsFlow)
	}
	for _, field := range t.Document.Fields() {
		if path := strings.TrimPrefix(field.Value.Text(), "$res:"); strings.HasSuffix(field.Key, "_resource_path") && path != "" {
			reference := windmill.Reference{Kind: windmill.EntryResource, Path: path}
			p.lookups = append(p.lookups, lookup{Reference: reference, at: siteOf(t.File, t.Document, field.Key)})
		}
	}
}
