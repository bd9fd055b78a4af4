package suite_test

import (
	"testing"

	"aievals/internal/eval"

	"github.com/stretchr/testify/require"
)

func attaching(surface, kind, attached string) files {
	return files{
		"cases/c/case.yaml": "id: c\nsurface: " + surface + "\nuser_prompt: Go.\nartifact: {kind: " + kind + ", path: f/a/b}\njudge_rubric: [Good]\n" +
			"initial_state: start\nworkspace_context: ../_w\nchat_context: " + attached + "\n",
		"cases/c/start/f/a/b.raw_app/raw_app.yaml":    "summary: App",
		"cases/c/start/f/a/b.raw_app/index.tsx":       "",
		"cases/c/start/f/a/b.raw_app/backend/save.ts": "",
		"cases/_w/f/w/price.py":                       "",
		"cases/_w/f/w/db.resource.yaml":               "resource_type: postgresql",
		"cases/_w/f/w/db.resource.sql":                "",
		"cases/_w/f/w/slack.resource.yaml":            "resource_type: slack",
		"cases/_w/datatables/main.sql":                "",
	}
}

func TestChatContext(t *testing.T) {
	flow := attaching("frontend-flow", "flow", "{scripts: f/w/price, databases: [f/w/db]}").mustLoad(t).Cases[0]
	require.Equal(t, eval.ChatContext{Scripts: []string{"f/w/price"}, Databases: []string{"f/w/db"}}, flow.ChatContext)
	require.NotEqual(t, attaching("frontend-flow", "flow", "").mustLoad(t).Cases[0].TaskHash(), flow.TaskHash())
	app := attaching("frontend-app", "app", "{files: [index.tsx], runnables: [save], tables: [main/todos]}").mustLoad(t).Cases[0]
	require.Equal(t, eval.ChatContext{Files: []string{"index.tsx"}, Runnables: []string{"save"}, Tables: []string{"main/todos"}}, app.ChatContext)

	for _, mistake := range []struct{ surface, kind, attached, want string }{
		{"cli", "flow", "{scripts: [f/w/price]}", "only the frontend surfaces"},
		{"frontend-flow", "flow", "[f/w/price]", "expected a mapping"},
		{"frontend-flow", "flow", "{scripts: [f/w/prize]}", "no such script"},
		{"frontend-flow", "flow", "{flows: [f/w/price]}", "no such flow"},
		{"frontend-flow", "flow", "{databases: [f/w/slack]}", "PATH.resource.sql"},
		{"frontend-flow", "flow", "{runnables: [save]}", "unknown key"},
		{"frontend-app", "app", "{files: [App.tsx]}", "no such frontend file"},
		{"frontend-app", "app", "{runnables: [load]}", "no such runnable"},
		{"frontend-app", "app", "{tables: [other/todos]}", "datatables/DATATABLE.sql"},
	} {
		_, err := attaching(mistake.surface, mistake.kind, mistake.attached).load(t)
		require.ErrorContains(t, err, "cases/c/case.yaml:8: chat_context", mistake.attached)
		require.ErrorContains(t, err, mistake.want)
	}
}
