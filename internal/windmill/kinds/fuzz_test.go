package kinds_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
)

// FuzzExtract holds that the artifact is the model's own text, and that a reply with none is the model's failure.
func FuzzExtract(f *testing.F) {
	for _, seed := range []string{
		"<think>```ts\nx\n```</think>Here: ```ts\nexport function main() {}```", "a\n</think>\n  ~~~\n  x\n",
		"````md\n```json\n{\"value\":{\"modules\":[]}}\n```\n````", "```\n```sh\n```\n```\r\n", "```", "```ts x``` ```json{}```",
	} {
		f.Add(seed)
	}
	caseOf := func(artifact run.Artifact) *eval.Case { return &eval.Case{Artifact: artifact} }
	f.Fuzz(func(t *testing.T, reply string) {
		text, err := oneshot.Extract(caseOf(run.Artifact{Kind: run.KindText}).Brief(), reply)
		require.NoError(t, err)
		for line := range strings.Lines(string(text[run.ReplyFile])) {
			require.Contains(t, reply, line)
		}

		script, err := oneshot.Extract(caseOf(run.Artifact{Kind: run.KindScript, Path: "f/a/b", Language: "bun"}).Brief(), reply)
		_, flowErr := oneshot.Extract(caseOf(run.Artifact{Kind: run.KindFlow, Path: "f/a/b"}).Brief(), reply)
		if flowErr != nil {
			require.Equal(t, run.ClassNoArtifact, run.FaultOf(flowErr).Class)
		}
		if err != nil {
			require.Equal(t, run.ClassNoArtifact, run.FaultOf(err).Class)
			return
		}
		for line := range strings.Lines(string(script["f/a/b.ts"])) {
			require.Contains(t, reply, strings.TrimSpace(line))
		}
	})
}
