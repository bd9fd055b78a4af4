package script_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/sandbox"
	"aievals/internal/sandbox/memo"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

func TestAMemoSparesOnlyARunThatStandsAlone(t *testing.T) {
	t.Parallel()
	ready.Languages(t, "bun")
	session := open(t, ready.Sandbox(t), script.World{HTTP: []engine.Route{{Path: "/ping"}}}, sandbox.Limits{})
	ctx, _ := memo.With(t.Context(), &memo.Memo{})
	run := func(body, args string) *script.Result {
		result, err := session.Run(ctx, job("bun", "export async function main(n: number) {"+body+"}", args))
		require.NoError(t, err)
		return result
	}
	const double = "return 2 * n"
	others := []string{
		"return Math.random()",
		`await fetch("http://stub.invalid/ping")`,
		`await fetch(process.env.BASE_URL + "/api/users/whoami", {headers: {Authorization: "Bearer " + process.env.WM_TOKEN}})`,
		"return process.env.WM_JOB_ID.length",
	}
	// No two real runs take the same nanoseconds, so a time that comes again shows a recall.
	seen := map[string]bool{}
	recalled := func(body string) bool {
		key := fmt.Sprint(body, run(body, `{"n": 2}`).Elapsed)
		again := seen[key]
		seen[key] = true
		return again
	}
	deadline := time.Now().Add(time.Minute)
	for done := false; !done; done = recalled(double) {
		require.True(t, time.Now().Before(deadline), "the memo is never used")
		for _, body := range others {
			require.False(t, recalled(body), body)
		}
	}
	requireValue(t, "4", run(double, `{"n": 2}`))
	requireValue(t, "6", run(double, `{"n": 3}`))
}
