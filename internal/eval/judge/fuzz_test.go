package judge

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/run/filetree"
)

func FuzzParse(f *testing.F) {
	const verdict = `{"items": {"1": {"reason": "}", "met": true}}, "summary": "s", "score": 90}`
	for _, seed := range []string{verdict, "<think>{</think>```json\n" + verdict + "\n```", `{"a": ` + verdict, verdict + `{"score": 0.5}`} {
		f.Add(seed)
	}
	task := &eval.Case{Rubric: []string{"Polite"}}
	f.Fuzz(func(t *testing.T, reply string) {
		if got, err := parse(reply, Question{Case: task}); err == nil {
			require.Len(t, got.Items, 1)
			require.True(t, got.Score == 0 || got.Score >= 1 && got.Score <= 100, got.Score)
		}
		_, err := parse(reply, Question{Case: task, Files: filetree.Tree{"reply.md": []byte(reply)}})
		require.Error(t, err, "a verdict that the submission holds is not the judge's")
	})
}
