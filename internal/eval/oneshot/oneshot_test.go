package oneshot_test

import (
	"context"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals"
	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/model/chat"
	"aievals/internal/model/meter"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

func generate(t *testing.T, task eval.Task, script scripted.Script) (run.Generation, error) {
	t.Helper()
	model := run.Model{Provider: "test", ID: "m"}
	ctx, callMeter := meter.New([]config.Provider{{Name: "test", TimeoutSeconds: 60}}, config.Retries{}).
		Open(t.Context(), meter.Account{Model: model, Record: func(context.Context, run.Call) error { return nil }})
	defer callMeter.Close()
	task.Model = chat.Model{Settings: model, Meter: callMeter, Endpoint: provider.Endpoint{
		API: run.APIOpenAIChat, BaseURL: "http://127.0.0.1/v1", Transport: scripted.Transport(scripted.Handler(script)),
	}}
	return oneshot.Driver{}.Generate(ctx, task)
}

func answering(reply scripted.Reply) scripted.Script {
	return func(context.Context, scripted.Request) scripted.Reply { return reply }
}

func TestGenerate(t *testing.T) {
	c := *textCase
	c.UserPrompt = "Hello?"
	var got scripted.Request
	g, err := generate(t, eval.Task{Case: c.Brief(), Variant: eval.Variant{Text: "Be brief."}}, func(_ context.Context, r scripted.Request) scripted.Reply {
		got = r
		return scripted.Reply{Text: "Hi."}
	})
	require.NoError(t, err)
	question := run.Message{Role: run.RoleUser, Text: "Hello?"}
	require.Equal(t, "Be brief.", got.System)
	require.Equal(t, []run.Message{question}, got.Messages)
	require.Empty(t, got.Tools)
	require.Equal(t, []run.Message{{Role: run.RoleSystem, Text: "Be brief."}, question, {Role: run.RoleAssistant, Text: "Hi."}}, g.Transcript)
	require.Equal(t, filetree.Tree{run.ReplyFile: []byte("Hi.")}, g.Files)
}

func TestCutOffReplyIsKept(t *testing.T) {
	g, err := generate(t, eval.Task{Case: scriptCase.Brief()}, answering(scripted.Reply{
		Body: ticks(`{"choices": [{"finish_reason": "length", "message": {"role": "assistant", "content": "'''ts\nexport function ma"}}]}`),
	}))
	require.NoError(t, err)
	require.Equal(t, provider.StopLength, g.Trace.StopReason)
	require.Equal(t, "export function ma\n", string(g.Files["f/a/b.ts"]))
}

func TestFaultsKeepTheTranscript(t *testing.T) {
	task := eval.Task{Case: scriptCase.Brief()}
	g, err := generate(t, task, oneshot.Driver{}.Script(task, nil, filetree.Tree{}))
	require.Equal(t, run.ClassNoArtifact, run.FaultOf(err).Class)
	require.Len(t, g.Transcript, 2)

	g, err = generate(t, task, answering(scripted.Reply{Status: http.StatusUnauthorized}))
	require.Equal(t, run.ClassAuth, run.FaultOf(err).Class)
	require.Len(t, g.Transcript, 1)
}

// The scripted models are only as good as this round trip.
func TestStarterAnswersSurviveTheSurface(t *testing.T) {
	prompt, err := fs.Sub(aievals.Templates, "templates/prompt")
	require.NoError(t, err)
	for _, source := range []fs.FS{aievals.Windmill, prompt} {
		project, err := suite.LoadFS(source, nil)
		require.NoError(t, err)
		cases, err := project.Select(config.Selection{Surfaces: []string{string(run.SurfaceOneshot)}})
		require.NoError(t, err)
		for _, c := range cases {
			task := eval.Task{Case: c.Brief()}
			answers := []filetree.Tree{c.Reference}
			for _, wrong := range c.Wrong {
				answers = append(answers, wrong)
			}
			for _, answer := range answers {
				g, err := generate(t, task, oneshot.Driver{}.Script(task, nil, answer))
				require.NoError(t, err, c.ID)
				require.Equal(t, content(t, c, answer), content(t, c, g.Files), c.ID)
			}
		}
	}
}

func content(t *testing.T, c *eval.Case, files filetree.Tree) string {
	t.Helper()
	file, err := windmill.Find(files, c.Artifact)
	require.NoError(t, err, c.ID)
	// A wrong answer may be one that does not load.
	if flow, _ := windmill.LoadFlow(files, file); c.Artifact.Kind == run.KindFlow && flow != nil {
		return string(flow.JSON())
	}
	return string(files[file])
}

var (
	textCase   = &eval.Case{Artifact: run.Artifact{Kind: run.KindText}}
	scriptCase = &eval.Case{Artifact: run.Artifact{Kind: run.KindScript, Path: "f/a/b", Language: "bun"}}
)

func ticks(text string) string {
	return strings.ReplaceAll(text, "'", "`")
}
