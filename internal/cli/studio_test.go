package cli_test

import (
	"context"
	"html"
	"io"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/scripted"
)

func TestStudioServesUntilItIsStopped(t *testing.T) {
	const token = "0123456789abcdef-studio"
	r := newRig(t, 1)
	r.start("ai-evals run --model local/m1,local/unpriced --run-id first").exits(0)
	r.answerWith(func(context.Context, scripted.Request) scripted.Reply {
		return scripted.Reply{Status: http.StatusBadRequest}
	})
	r.start("ai-evals run --model local/m1 --run-id failed").exits(3)
	r.answerWith(rigAnswer)
	studio := r.start("AI_EVALS_BUDGET=7 AI_EVALS_STUDIO_TOKEN=" + token +
		" ai-evals studio --listen 127.0.0.1:0 --concurrency 2 --engine embedded --max-unscored 5").awaitLog("Ctrl-C stops it")
	url := regexp.MustCompile(`http://[0-9.:]+`).FindString(studio.stderr.String())
	read := func(path string) string {
		request, err := http.NewRequest(http.MethodGet, url+path, nil)
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NotContains(t, string(page), token)
		return html.UnescapeString(string(page))
	}
	require.Contains(t, read("/new?model=local/m1&case=c*"), "ai-evals run --case 'c*' --model local/m1")
	for path, command := range map[string]string{
		"/new?model=local/m1": "ai-evals run --model local/m1 --budget 7 --concurrency 2 --max-unscored 5 --engine embedded",
		"/runs/failed":        "ai-evals run --resume failed --budget 7 --concurrency 2 --max-unscored 5",
		"/compare?base=first@local/m1&candidate=first": "ai-evals compare first@local/m1 first --max-unscored 5",
	} {
		require.Contains(t, read(path), "<code>"+command+"</code>")
		r.start(command).exits(0)
	}

	studio.signal(os.Interrupt).exits(0)
	require.Equal(t, url+"\n", studio.stdout.String())
	require.NotContains(t, studio.stderr.String(), token)
}
