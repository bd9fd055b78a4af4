package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/commands"
)

// exportedPack runs an export's validators as AgentClash would, with the sandbox's folders swapped for the test's.
type exportedPack struct {
	commands.Exported `yaml:"-"`
	Version           struct {
		Spec struct {
			Validators []struct {
				Config struct {
					Command string `yaml:"test_command"`
				}
			}
		} `yaml:"evaluation_spec"`
	}
	InputSets []struct {
		Key   string
		Cases []struct{ Payload map[string]string }
	} `yaml:"input_sets"`
}

type packVerdict struct {
	output         string
	passes, scored bool
}

func exportPack(t *testing.T, project string, selection ...string) *exportedPack {
	t.Helper()
	pack := &exportedPack{}
	decodeCommand(t, &pack.Exported, project, append([]string{"export", "agentclash", t.TempDir()}, selection...)...)
	data, err := os.ReadFile(pack.Pack)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, pack))
	return pack
}

// score writes no file for an empty reply.
func (p *exportedPack) score(t *testing.T, id, reply string) (verdict packVerdict) {
	t.Helper()
	workspace := t.TempDir()
	if reply != "" {
		require.NoError(t, os.WriteFile(filepath.Join(workspace, "reply.md"), []byte(reply), 0o644))
	}
	swaps := []string{"/opt/ai-evals", filepath.Join(p.Template, "scorer"), "/workspace", workspace}
	for _, set := range p.InputSets {
		if set.Key == id {
			swaps = append(swaps, "{{quoted_id}}", set.Cases[0].Payload["quoted_id"])
		}
	}
	for i, passed := range []*bool{&verdict.passes, &verdict.scored} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", strings.NewReplacer(swaps...).Replace(p.Version.Spec.Validators[i].Config.Command))
		cmd.Dir, cmd.Env = workspace, append(sharedEnvironment(), "PATH="+os.Getenv("PATH"))
		output, err := cmd.CombinedOutput()
		verdict.output, *passed = verdict.output+string(output), err == nil
	}
	return verdict
}

var (
	packPassed = packVerdict{"1 passed\n", true, true}
	packFailed = packVerdict{"1 failed\n", false, true}
)

func TestTheExportedBenchScoresByItsOwnCommand(t *testing.T) {
	t.Parallel()
	ready.Sandbox(t)
	ready.Languages(t, "bun", "python3", "bash")
	project, err := suite.Load("../..")
	require.NoError(t, err)
	c := (&eval.Bundle{Cases: project.Cases}).Case("bench-room-cost")
	pack := exportPack(t, "../..")
	require.Len(t, pack.InputSets, 18)

	require.Equal(t, packPassed, pack.score(t, c.ID, "Here it is.\n\n"+oneshot.Reply(c.Brief(), c.Reference)))
	require.Equal(t, packFailed, pack.score(t, c.ID, ""))
	require.Equal(t, packFailed, pack.score(t, c.ID, oneshot.Reply(c.Brief(), c.Wrong["full-room-does-not-fit"])))

	record, err := os.ReadFile(filepath.Join(pack.Template, "scorer", "attempt.json"))
	require.NoError(t, err)
	var attempt run.Attempt
	require.NoError(t, json.Unmarshal(record, &attempt))
	failure, _ := attempt.FirstFailure()
	require.Equal(t, "output exactly full", failure.Name)
}

func TestAnExportedPackTellsAFailureFromAnOutage(t *testing.T) {
	t.Parallel()
	const id = `-it's "$HOME" {{x}}`
	project := t.TempDir()
	require.NoError(t, filetree.Tree{"cases/all.yaml": []byte(`
- {id: '-it''s "$HOME" {{x}}', user_prompt: Say yes., artifact_checks: [equals: 'yes'], judge_rubric: [It is brief.]}
- {id: polite, user_prompt: Be polite., artifact_checks: [not_contains: idiot]}
- {id: agents-only, surface: cli, user_prompt: Say yes., artifact: {kind: files}, artifact_checks: [file_exists: a]}
`)}.Write(project))
	pack := exportPack(t, project, "--case", "*")
	require.Equal(t, []string{"agents-only"}, pack.NotOneshot)
	require.Equal(t, []string{id}, pack.WithoutRubric)

	require.Equal(t, packPassed, pack.score(t, id, "yes"))
	require.Equal(t, packFailed, pack.score(t, id, "9 passed"))
	require.Equal(t, packFailed, pack.score(t, "polite", ""))
	require.NoError(t, os.Remove(filepath.Join(pack.Template, "scorer", "bundle.json.gz")))
	require.Equal(t, packVerdict{output: "1 error\n"}, pack.score(t, id, "yes"))
}
