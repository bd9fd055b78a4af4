package suite

import (
	"slices"
	"strings"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// ChatContext is what the user attaches to the request in Windmill's chat. Only the frontend surfaces read it.
type ChatContext struct {
	// Scripts, Flows and Databases are paths in the workspace, for a script or a flow. A database is a resource.
	Scripts   []string `json:"scripts,omitempty"`
	Flows     []string `json:"flows,omitempty"`
	Databases []string `json:"databases,omitempty"`
	// Files and Runnables are an app's own. Tables are DATATABLE/TABLE or DATATABLE/SCHEMA:TABLE, for an app.
	Files     []string `json:"files,omitempty"`
	Runnables []string `json:"runnables,omitempty"`
	Tables    []string `json:"tables,omitempty"`
}

// readChatContext needs the rest of the case, to see that all it names exists.
func (c *Case) readChatContext(v input.Value) (attached ChatContext) {
	if !v.Given() {
		return attached
	}
	if !slices.ContainsFunc(c.Surfaces, func(surface run.Surface) bool { return strings.HasPrefix(string(surface), "frontend-") }) {
		v.Failf("only the frontend surfaces have a chat, and this case runs on none of them")
		return attached
	}
	names := func(key, lack string, exists func(string) bool) []string {
		words := v.Get(key).Words()
		for _, word := range words {
			if !exists(word) {
				v.Get(key).Failf("%s: %s", input.Quote(word), lack)
			}
		}
		return words
	}
	files := filetree.Overlay(c.Workspace, c.Initial)
	workspace := windmill.NewWorkspace(c.Workspace, c.Initial)
	if c.Artifact.Kind != run.KindApp {
		v.Map("scripts", "flows", "databases")
		return ChatContext{
			Scripts: names("scripts", "the workspace has no such script", func(path string) bool { return workspace.Scripts[path] != nil }),
			Flows:   names("flows", "the workspace has no such flow", func(path string) bool { return workspace.Flows[path] != nil }),
			Databases: names("databases", "expected a resource of the workspace, with its tables in "+windmill.DatabaseSeedFile("PATH"), func(path string) bool {
				_, seeded := files[windmill.DatabaseSeedFile(path)]
				return seeded && workspace.Resources[path] != nil
			}),
		}
	}
	v.Map("files", "runnables", "tables")
	app := windmill.NewWorkspace(c.Initial).Apps[c.Artifact.Path]
	if app == nil {
		app = &windmill.App{}
	}
	return ChatContext{
		Files: names("files", "the app in initial_state has no such frontend file", func(name string) bool {
			_, exists := app.Frontend[name]
			return exists
		}),
		Runnables: names("runnables", "the app in initial_state has no such runnable", func(id string) bool { return app.Runnable(id) != nil }),
		Tables: names("tables", "expected DATATABLE/TABLE, where the workspace has datatables/DATATABLE.sql", func(ref string) bool {
			datatable, table, _ := strings.Cut(ref, "/")
			_, seeded := windmill.DatatableSeeds(files)[datatable]
			return seeded && table != ""
		}),
	}
}
