package chat_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/model/chat"
	"aievals/internal/model/meter"
	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/project/config"
	"aievals/internal/run"
)

// changing is a toolbox whose definition changes with its first call.
type changing struct{ called bool }

func (c *changing) Tools(context.Context) ([]provider.Tool, error) {
	return []provider.Tool{{Name: "edit", Description: fmt.Sprint(c.called)}}, nil
}

func (c *changing) Call(context.Context, run.ToolCall) (string, error) {
	c.called = true
	return "ok", nil
}

// loop has a model think and call the tool twice, and then finish. Its thinking is signed with the tools on offer.
func loop(t *testing.T, refusal string) (run.Generation, error) {
	script := func(_ context.Context, request scripted.Request) scripted.Reply {
		tools := gjson.GetBytes(request.Body, "tools.0.description").Str
		for _, signature := range gjson.GetBytes(request.Body, "messages.#.content.#.signature|@flatten").Array() {
			if signature.Str != tools {
				return scripted.Reply{Status: 400, Text: "Invalid `signature` in `thinking` block. The `tools` differ."}
			}
		}
		switch {
		case len(request.Messages) > 1 && refusal != "":
			return scripted.Reply{Status: 400, Text: refusal}
		case len(request.Messages) > 3:
			return scripted.Reply{Text: "Done."}
		}
		return scripted.Reply{Body: `{"stop_reason":"tool_use","content":[{"type":"thinking","signature":"` + tools + `"},{"type":"tool_use","id":"a","name":"edit","input":{}}]}`}
	}
	model := run.Model{Provider: "p"}
	ctx, callMeter := meter.New([]config.Provider{{Name: "p"}}, config.Retries{}).Open(t.Context(), meter.Account{
		Model: model, Record: func(context.Context, run.Call) error { return nil },
	})
	defer callMeter.Close()
	endpoint := provider.Endpoint{API: run.APIAnthropic, BaseURL: "http://scripted.invalid", Transport: scripted.Transport(scripted.Handler(script))}
	return (&chat.Conversation{Toolbox: &changing{}}).Turn(ctx, chat.Model{Endpoint: endpoint, Settings: model, Meter: callMeter}, run.Message{Role: run.RoleUser, Text: "Go."})
}

func TestAThinkingModelGoesOnAfterItsToolsChange(t *testing.T) {
	g, err := loop(t, "")
	require.NoError(t, err)
	require.Equal(t, []any{"Done.", []string{"edit", "edit"}}, []any{g.Reply, g.Trace.Tools})
}

func TestOnlyARefusedDefinitionEndsAChat(t *testing.T) {
	g, err := loop(t, "tools.0.input_schema: JSON schema is invalid")
	require.NoError(t, err)
	require.Equal(t, run.StopToolsRefused, g.Trace.StopReason)
	require.Contains(t, g.Transcript[len(g.Transcript)-1].Text, "JSON schema is invalid")

	_, err = loop(t, "Invalid `signature` in `thinking` block. The `tools` differ.")
	require.Equal(t, run.ClassBadRequest, run.FaultOf(err).Class)
}
