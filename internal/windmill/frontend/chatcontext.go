package frontend

import (
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// ChatContext is the key by which a case attaches things to its request, as a user does in the chat.
var ChatContext = &eval.CaseKey{
	Name: "chat_context",
	Schema: schema.Record(schema.Node{
		"scripts": schema.Scalars, "flows": schema.Scalars, "databases": schema.Scalars,
		"files": schema.Scalars, "runnables": schema.Scalars, "tables": schema.Scalars,
	}).Doc("What the user attaches in Windmill's chat."),
	Read: func(v input.Value, c *eval.Case) { c.ChatContext = readChatContext(v, c) },
}

// readChatContext sees that all it names exists.
func readChatContext(v input.Value, c *eval.Case) (attached eval.ChatContext) {
	if !slices.ContainsFunc(c.Surfaces, func(surface run.Surface) bool { return kinds[surface] != "" }) {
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
		return eval.ChatContext{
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
	return eval.ChatContext{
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
