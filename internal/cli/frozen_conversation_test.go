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

func TestFrozenVariablesExtractsAndALeakKeepTheirHashesAndVerdicts(t *testing.T) {
	r := newRig(t, 1)
	require.NoError(t, os.CopyFS(r.dir, os.DirFS(frozen.Format1+"/dataset")))
	wholeLines[run.Attempt](t, "rows", r.read("results/rows/attempts.jsonl"))
	wholeLines[run.Generation](t, "rows", r.read("results/rows/generations.jsonl"))
	wholeBundle(t, "rows", r.read("results/rows/bundle.json.gz"))
	listing := r.start("ai-evals cases --json").exits(0).stdout.String()
	for id, hash := range readWhole[run.Manifest](t, "rows", r.read("results/rows/manifest.json")).ProjectCases {
		require.Equal(t, hash, gjson.Get(listing, `cases.#(case_id=="`+id+`").hash`).Str, id)
	}
	again := r.start("ai-evals rescore rows --stored-cases --json").exits(0).summary()
	require.Equal(t, []int{2, 2, 1}, []int{again.Attempts.Pass, again.Attempts.Fail, again.Arms[0].ErrorClasses[run.ClassLeak]})
	require.Equal(t, r.verdictsOf("rows"), r.verdictsOf(again.RunID))
}
