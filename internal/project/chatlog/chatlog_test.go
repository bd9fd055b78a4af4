package chatlog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
)

func caseOf(t *testing.T, text string, line int) (filetree.Tree, error) {
	name := filepath.Join(t.TempDir(), "log.json")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	log, err := Read(name, line)
	if err != nil {
		return nil, err
	}
	return log.Case("c", nil, false)
}

func TestEachAPIsLogMakesTheSameCase(t *testing.T) {
	const schema = `{"type": "object"}`
	chat := `{"request": {"messages": [{"role": "developer", "content": "Be kind."}, {"role": "user", "content": "Hi"},
		{"role": "assistant", "content": null, "tool_calls": [{"id": "a", "type": "function", "function": {"name": "find", "arguments": "{\"n\":1}"}}]},
		{"role": "tool", "tool_call_id": "a", "content": "none"}, {"role": "assistant", "content": "Yes?"},
		{"role": "user", "content": [{"type": "text", "text": "no: {{ x }}"}, {"type": "image_url", "image_url": {"url": "data:image/gif;base64,R0lGODlh"}}]}],
		"tools": [{"type": "function", "function": {"name": "find", "parameters": ` + schema + `}}]},
		"response": {"choices": [{"message": {"role": "assistant", "content": "Bad."}}]}}`
	for name, text := range map[string]string{
		"chat":  chat,
		"lines": "[]\n" + strings.ReplaceAll(chat, "\n", "") + "\n",
		"responses": `{"instructions": "Be kind.", "input": [{"role": "user", "content": "Hi"}, {"type": "reasoning", "summary": []},
			{"type": "function_call", "id": "fc", "call_id": "a", "name": "find", "arguments": "{\"n\":1}"}, {"type": "function_call_output", "call_id": "a", "output": "none"},
			{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Yes?"}]},
			{"role": "user", "content": [{"type": "input_text", "text": "no: {{ x }}"}, {"type": "input_image", "image_url": "data:image/gif;base64,R0lGODlh"}]}],
			"tools": [{"type": "function", "name": "find", "parameters": ` + schema + `}, {"type": "web_search"}],
			"output": [{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Bad."}]}]}`,
		"anthropic": `{"system": [{"type": "text", "text": "Be kind."}], "messages": [{"role": "user", "content": "Hi"},
			{"role": "assistant", "content": [{"type": "thinking", "thinking": "hm"}, {"type": "tool_use", "id": "a", "name": "find", "input": {"n":1}}]},
			{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "none"}]}]}, {"role": "assistant", "content": "Yes?"},
			{"role": "user", "content": [{"type": "text", "text": "no: {{ x }}"}, {"type": "image", "source": {"type": "base64", "data": "R0lGODlh"}}]}],
			"tools": [{"name": "find", "input_schema": ` + schema + `}], "response": {"role": "assistant", "content": [{"type": "text", "text": "Bad."}]}}`,
	} {
		files, err := caseOf(t, text, map[string]int{"lines": 2}[name])
		require.NoError(t, err, name)
		written, err := document.Parse(files["case.yaml"])
		require.NoError(t, err, name)
		require.JSONEq(t, `{"id": "c", "tools": [{"name": "find", "parameters": {"type": "object"}, "result": "none"}], "messages": [
			{"role": "system", "content": "Be kind."}, {"role": "user", "content": "Hi"},
			{"role": "assistant", "tool_calls": [{"id": "a", "name": "find", "arguments": "{\"n\":1}"}]}, {"role": "tool", "content": "none", "tool_call_id": "a"},
			{"role": "assistant", "content": "Yes?"}, {"role": "user", "content": ["no: {{ x }}", {"image": "image-1.gif"}]}]}`, string(written.JSON()), name)
		delete(files, "case.yaml")
		require.Equal(t, filetree.Tree{"image-1.gif": []byte("GIF89a"), "wrong/logged/reply.md": []byte("Bad.")}, files, name)
	}
}

func TestTheCallsAfterTheLastQuestionBelongToTheWrongAnswer(t *testing.T) {
	files, err := caseOf(t, `{"role": "user", "content": "Refund?"}
{"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "pay", "input": {"eur": 9}}]}
{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "content": "ok"}]}
{"role": "assistant", "content": "Paid."}`, 0)
	require.NoError(t, err)
	require.Contains(t, string(files["case.yaml"]), "user_prompt: Refund?")
	require.Equal(t, "Paid.", string(files["wrong/logged/reply.md"]))
	require.JSONEq(t, `[{"name": "pay", "arguments": {"eur": 9}}]`, string(files["wrong/logged/tool_calls.json"]))
}

func TestALogThatWouldMakeAnotherCaseIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`[{"role": "user", "content": "Hi"}]`:                                                       "does not end with the assistant's reply",
		`[{"role": "assistant", "content": "Hi"}]`:                                                  "no message of the user's",
		`[{"role": "user", "content": [{"type": "input_audio"}]}]`:                                  `message 1: a case cannot hold a part of type "input_audio"`,
		`[{"role": "user", "content": [{"type": "image_url", "image_url": {"url": "photo.png"}}]}]`: "not in the log itself",
		"{\"messages\": []}\n{\"messages\": []}":                                                    "2 conversations",
		"{\"role\": \"user\"}\n{":                                                                   "line 2",
		`{"outcome": "fail"}`:                                                                       "expected OpenAI's or Anthropic's messages",
	} {
		_, err := caseOf(t, text, 0)
		require.ErrorContains(t, err, want)
	}
}
