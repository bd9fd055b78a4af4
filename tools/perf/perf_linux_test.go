package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/testenv"
)

func TestTheRowsRunWithoutThePeers(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("redis-server"); err != nil {
		testenv.Missing(t, "redis-server")
	}
	dir := t.TempDir()
	page, figures := filepath.Join(dir, "page.md"), filepath.Join(dir, "figures.json")
	require.NoError(t, os.WriteFile(page, []byte("before\n"+tablesStart+"old\n"+tablesEnd+"after\n"), 0o644))
	var output strings.Builder
	err := perf(t.Context(), []string{
		"--shrink", "500", "--rows", "cpu,latency,start,scale,scale-redis,workers", "--contenders", "bare,jetstream,redis", "--json", figures, "--markdown", page,
	}, &output, &output)
	require.NoError(t, err, output.String())

	data, err := os.ReadFile(figures)
	require.NoError(t, err)
	var all outcome
	require.NoError(t, json.Unmarshal(data, &all))
	sizes := map[string][2]int{}
	for _, r := range all.Rows {
		sizes[r.Name] = [2]int{len(r.Measurements), len(r.Targets)}
		for _, m := range r.Measurements {
			require.Positive(t, m.CPUSeconds, "%s, %s", m.Work, m.Contender)
		}
	}
	require.Equal(t, map[string][2]int{"cpu": {3, 2}, "latency": {3, 2}, "start": {3, 0}, "scale": {8, 9}, "scale-redis": {2, 3}, "workers": {4, 2}}, sizes)

	data, err = os.ReadFile(page)
	require.NoError(t, err)
	require.Regexp(t, `(?s)^before\n.*\| 40 attempts \| redis \|.*\| not judged \|\n<!--.*-->\nafter\n$`, string(data))
	require.NotContains(t, string(data), "\nold\n")
	require.NotContains(t, string(data), "promptfoo", "no peer took part")
}

func TestWorkThatWasNotDoneGivesNoFigure(t *testing.T) {
	t.Parallel()
	b := &bench{work: t.TempDir(), progress: io.Discard}
	for want, claim := range map[string]struct {
		calls int
		counts
	}{
		"made 9 calls":   {9, counts{Pass: 9, Fail: 1}},
		"with 10 passes": {10, counts{Pass: 10}},
		"made 11 calls":  {11, counts{Pass: 9, Fail: 1}},
		"and 0 fails":    {10, counts{Pass: 9}},
	} {
		_, err := b.try(t.Context(), contender{name: "cheat", run: func(_ context.Context, trial trial) (counts, usage, error) {
			for range claim.calls {
				response, err := http.Post(trial.baseURL+"/chat/completions", "application/json", strings.NewReader(systemPrompt))
				require.NoError(t, err)
				require.NoError(t, response.Body.Close())
			}
			return claim.counts, usage{}, nil
		}}, workload{attempts: 10})
		require.ErrorContains(t, err, want)
	}
}

// It is not parallel, because it replaces the rows.
func TestFinishedRowsOutlastAFailureAndAnInterrupt(t *testing.T) {
	registered := rows
	t.Cleanup(func() { rows = registered })
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	dir := t.TempDir()
	b := &bench{
		rows: []string{"done", "broken", "last", "never"}, progress: io.Discard,
		markdown: filepath.Join(dir, "page.md"), json: filepath.Join(dir, "missing", "figures.json"),
	}
	rows = []row{
		{name: "done", measure: func(_ context.Context, _ *bench, r *result) error {
			r.add("some work", bare, 1, usage{1, 1, 1})
			return nil
		}},
		{name: "broken", measure: func(context.Context, *bench, *result) error { return errors.New("it broke") }},
		{name: "last", measure: func(context.Context, *bench, *result) error {
			page, err := os.ReadFile(b.markdown)
			require.NoError(t, err)
			require.Regexp(t, `(?s)some work.*Not finished: it broke`, string(page), "a kill would lose them")
			interrupt()
			return nil
		}},
		{name: "never"},
	}
	var stdout strings.Builder
	require.ErrorIs(t, b.measure(ctx, &stdout), os.ErrNotExist)
	require.Regexp(t, `(?s)some work.*it broke.*last`, stdout.String())
}
