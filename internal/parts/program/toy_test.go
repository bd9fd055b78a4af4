package program_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals"
	"aievals/internal/analysis/report"
	"aievals/internal/analysis/summary"
	"aievals/internal/cli"
	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/parts/program"
	"aievals/internal/project/suite"
	"aievals/internal/run/filetree"
)

var addToys = sync.OnceFunc(func() {
	eval.AddSurfaces(toySurface)
	check.Add([]check.Def{toyCheck})
	report.AddFormats(toyFormat)
})

func TestPartsFromOneFileEachRunThroughTheRealCommands(t *testing.T) {
	hashes := func() map[string]string {
		project, err := suite.LoadFS(aievals.Windmill, nil)
		require.NoError(t, err)
		require.NotEmpty(t, project.Cases)
		byID := map[string]string{}
		for _, c := range project.Cases {
			byID[c.ID] = c.Hash()
		}
		return byID
	}
	program.Add()
	before := hashes()
	addToys()
	assert.Equal(t, before, hashes())

	dir := t.TempDir()
	require.NoError(t, filetree.Tree{
		"cases/hi.yaml":              []byte("{id: hi, surface: shout, user_prompt: hi, artifact_checks: [contains: HI, at_most_bytes: 5]}"),
		"variants/shout/baseline.md": []byte("!"),
		"variants/shout/wordy.md":    []byte("I must say:"),
	}.Write(dir))
	command := func(code int, line string) string {
		var stdout, stderr bytes.Buffer
		assert.Equal(t, code, cli.Main(append(strings.Fields(line), "-C", dir), &stdout, &stderr), "%s\n%s%s", line, &stdout, &stderr)
		return stdout.String()
	}

	assert.NotContains(t, command(0, "run --dry-run"), "$0")
	var final summary.Summary
	require.NoError(t, json.Unmarshal([]byte(command(0, "run --variant baseline,wordy --repeat 2 --json")), &final))
	require.Len(t, final.Arms, 2)
	assert.Equal(t, []int{2, 2}, []int{final.Arms[0].Attempts.Pass, final.Arms[1].Attempts.Fail})
	assert.Nil(t, final.TotalCostUSD)
	assert.Equal(t, "2 of 4\n", command(0, "report latest --format badge"))
	assert.NotContains(t, command(0, "report latest"), "$0")
	assert.NotContains(t, command(0, "runs"), "$0")
	assert.Contains(t, command(0, "show latest hi"), "short enough")
	command(0, "rescore latest")
	assert.Equal(t, "2 of 4\n", command(0, "report latest --format badge"))
	assert.NotContains(t, command(0, "compare --variant baseline,wordy"), "$0")
	command(0, "variants new shout other")
}

func TestTheProgramGoesByItsName(t *testing.T) {
	program.Add()
	for name, want := range map[string]string{"/usr/local/bin/worker": "worker", "producer": "producer", "./aggregator": "aggregator", "evals-v2": "ai-evals"} {
		var output bytes.Buffer
		require.Zero(t, cli.Run(name, []string{"--version"}, &output, &output))
		require.Regexp(t, "^"+want+" version ", output.String())
	}
}
