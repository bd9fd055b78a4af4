package suite

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
)

func TestASamplePromptTellsAnAgentWhatTheChecksDemand(t *testing.T) {
	for kind, want := range map[run.Kind]string{
		run.KindScript: "python3 script, f/evals/my_task,", run.KindFlow: "f/evals/my_task", run.KindApp: "f/evals/my_task", run.KindFiles: "answer.txt",
	} {
		files, err := Scaffold("my-task", kind, "python3")
		require.NoError(t, err)
		require.Regexp(t, "(?m)^user_prompt: .*"+want, string(files["case.yaml"]))
	}
}
