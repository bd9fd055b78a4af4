package suite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/run"
)

const png = "\x89PNG\r\n\x1a\n"

func TestMistakesInAConversation(t *testing.T) {
	const hi, asked = "{role: user, content: Hi}", "user_prompt: Hi\n"
	const call = "{role: assistant, tool_calls: [{name: f}]}"
	showing := func(image string) string { return "messages: [{role: user, content: [{image: " + image + "}]}]" }
	const onAgent = "\nsurface: [oneshot, cli]"
	for text, want := range map[string]string{
		"messages: []":                                                            ":3: messages: expected a list of messages with one from the user",
		asked + "messages: [" + hi + "]":                                          ":3: user_prompt: the case also has messages",
		"messages: [{role: usr, content: Hi}]":                                    ":3: messages[0].role: unknown value",
		"messages: [{role: user}]":                                                ":3: messages[0].content: missing",
		"messages:\n- " + hi + "\n- {role: assistant, content: Yes}":              ":5: messages[1]: the last message must be the user's",
		"messages: [" + hi + ", " + call + ", " + hi + "]":                        "messages[2]: expected the result of the call to f first",
		"messages: [" + hi + ", {role: tool, content: x}]":                        "messages[1]: this result answers no call",
		"messages: [{role: assistant, tool_calls: [{name: f, arguments: oops}]}]": "arguments: expected a mapping",
		"messages: [{role: system, content: [{image: a.png}]}, " + hi + "]":       "in a message of the user's",
		showing("none.png"):                                                       ":3: messages[0].content[0].image: cases/none.png",
		showing("../../a.png"):                                                    "outside the project",
		showing("'https://example.com/a.png'"):                                    "save the image beside the case",
		showing("text.png"):                                                       "expected a PNG, JPEG, GIF or WebP image",
		showing("large.png"):                                                      "the limit is 5 MiB",
		showing("a.png" + strings.Repeat("}, {image: a.png", 100)):                "101 images",
		showing("a.png") + onAgent:                                                "cli cannot be sent an image",
		"messages: [" + hi + ", " + hi + "]" + onAgent:                            "cli cannot be given earlier messages",
		asked + "tools: [{name: f}]" + onAgent:                                    "cli has tools of its own",
		asked + "tools: [{name: a b}]":                                            ":4: tools[0].name: expected a name",
		asked + "tools: [{name: f}, {name: f}]":                                   "already has a tool named",
		asked + "tools: [{name: f, parameters: {a: string}}]":                     "type: object",
		asked + "artifact_checks: [tool_used: f]":                                 "never be checked: give the case tools",
		asked + "tools: [{name: refund}]\nartifact_checks: [tool_used: refnd]":    "offers no tool",
		asked + "tools: [{name: f}]\nartifact_checks: [tool_used: f]\nfollow_ups: [{user_prompt: More}]": "would end the attempt before the follow-up",
		asked + "follow_ups: [{artifact_checks: [contains: a]}]":                                         ":4: follow_ups[0].user_prompt: missing",
		asked + "follow_ups: [{user_prompt: More}]\nlimits: {turns: 1}":                                  "needs at least 2",
		asked + "reference: {tool_calls: [{name: f}]}":                                                   "the case offers no tools",
	} {
		project := files{"cases/a.yaml": "id: a\njudge_rubric: Fine\n" + text, "cases/a.png": png, "cases/text.png": "words"}
		if strings.Contains(text, "large") {
			project["cases/large.png"] = png + strings.Repeat("x", 5<<20)
		}
		_, err := project.load(t)
		require.ErrorContains(t, err, want, text)
		require.ErrorContains(t, err, "cases/a.yaml:", text)
	}
}

func TestWhatAConversationsHashesCover(t *testing.T) {
	const text = `id: a
messages: [{role: user, content: [Look, {image: a.png}]}]
tools: [{name: f, result: ok}]
follow_ups: [{user_prompt: More, artifact_checks: [contains: x, contains: z]}]`
	load := func(old, edited string) *eval.Case {
		return files{"cases/a.yaml": strings.Replace(text, old, edited, 1), "cases/a.png": png, "cases/same.png": png, "cases/b.png": png + "b"}.mustLoad(t).Cases[0]
	}
	first := load("", "")
	for _, edit := range []struct {
		old, edited        string
		sameCase, sameTask bool
	}{
		{"a.png", "same.png", true, true},
		{"contains: x, contains: z", "contains: z, contains: x", true, true},
		{"name: f,", "type: function, function: {name: f},", true, true},
		{"contains: x", "contains: w", false, true},
		{"a.png", "b.png", false, false},
		{"Look, {image: a.png}", "{image: a.png}, Look", false, false},
		{"result: ok", "result: no", false, false},
		{"More", "Less", false, false},
	} {
		c := load(edit.old, edit.edited)
		require.Equal(t, []bool{edit.sameCase, edit.sameTask}, []bool{c.Hash() == first.Hash(), c.TaskHash() == first.TaskHash()}, edit.edited)
	}

	plain := func(request string) string {
		return files{"cases/a.yaml": "id: a\njudge_rubric: Fine\n" + request}.mustLoad(t).Cases[0].Hash()
	}
	require.Equal(t, plain("user_prompt: Hi"), plain("messages: [{role: user, content: Hi}]"))
}

func TestAnAnswerNeedsOnlyTheTurnInWhichItDiffers(t *testing.T) {
	project := files{
		"cases/a/case.yaml":                  "id: a\nuser_prompt: One\nfollow_ups: [{user_prompt: Two, artifact_checks: [contains: b]}]",
		"cases/a/reference/reply.md":         "a",
		"cases/a/reference/turn-2/reply.md":  "b",
		"cases/a/wrong/late/turn-2/reply.md": "x",
	}
	c := project.mustLoad(t).Cases[0]
	g, err := c.Enact(c.Wrong["late"])
	require.NoError(t, err)
	require.Equal(t, []string{"a", "x"}, []string{g.Turns[0].Reply, string(g.Turns[1].Files[run.ReplyFile])})

	delete(project, "cases/a/reference/turn-2/reply.md")
	_, err = project.load(t)
	require.ErrorContains(t, err, "cases/a/reference: the answer has no reply for turn 2")
}
