package command_test

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestStudioServesUntilItIsStopped(t *testing.T) {
	const token = "0123456789abcdef-studio"
	r := newRig(t, 1)
	studio := r.start("AI_EVALS_STUDIO_TOKEN=" + token + " ai-evals studio --listen 127.0.0.1:0 --concurrency 2").awaitLog("Ctrl-C stops it")
	url := regexp.MustCompile(`http://[0-9.:]+`).FindString(studio.stderr.String())
	request, err := http.NewRequest(http.MethodGet, url+"/new?model=local/m1&case=c*", nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Contains(t, string(page), "ai-evals run --case &#39;c*&#39; --model local/m1 --concurrency 2")

	studio.signal(os.Interrupt).exits(0)
	require.Equal(t, url+"\n", studio.stdout.String())
	require.NotContains(t, studio.stderr.String()+string(page), token)
}
