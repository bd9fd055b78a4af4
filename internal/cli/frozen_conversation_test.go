package cli_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"aievals/internal/run"
	"aievals/internal/testenv/frozen"
)

func TestAFrozenConversationKeepsItsHashAndItsVerdicts(t *testing.T) {
	r := newRig(t, 1)
	require.NoError(t, os.CopyFS(r.dir, os.DirFS(frozen.Format1+"/conversation")))
	wholeLines[run.Generation](t, "talk", r.read("results/talk/generations.jsonl"))
	wholeBundle(t, "talk", r.read("results/talk/bundle.json.gz"))
	listing := r.start("ai-evals cases --case refund --json").exits(0).stdout.String()
	require.Equal(t, readWhole[run.Manifest](t, "talk", r.read("results/talk/manifest.json")).ProjectCases["refund"], gjson.Get(listing, "cases.0.hash").Str)
	again := r.start("ai-evals rescore talk --stored-cases --json").exits(0).summary()
	require.Equal(t, r.verdictsOf("talk"), r.verdictsOf(again.RunID))
}
