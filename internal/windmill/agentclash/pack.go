package agentclash

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
)

// Places in the sandbox. AgentClash's file tools reach only /workspace.
const (
	installDir = "/opt/ai-evals"
	replyFile  = "/workspace/reply.md"
)

// scoringTimeoutMS is far above the scorer's own limits, which are the ones meant to end runaway code.
const scoringTimeoutMS = 15 * 60 * 1000

const instructions = "Do the `task` in your case's payload. Write your whole reply, code fence included, to " + replyFile + ", then submit."

type mapping = map[string]any

// pack gives each case a challenge and an input set of its own, because AgentClash keeps one result of a validator for
// a whole run. The task is in the input set, because every agent is sent all of the pack's challenges.
func pack(name string, cases []*eval.Case, offer run.Offer) mapping {
	var challenges, inputSets []mapping
	for _, c := range cases {
		challenges = append(challenges, mapping{
			"key": c.ID, "title": c.ID, "instructions": instructions,
			"category": cmp.Or(c.Category, "general"), "difficulty": cmp.Or(c.Difficulty, "medium"),
		})
		// AgentClash pastes a placeholder's value into the command as it is.
		quotedID := "'" + strings.ReplaceAll(c.ID, "'", `'\''`) + "'"
		inputSets = append(inputSets, mapping{"key": c.ID, "name": c.ID, "cases": []mapping{{
			"challenge_key": c.ID, "case_key": c.ID,
			"payload": mapping{"task": oneshot.UserMessage(c.Brief(), offer), "quoted_id": quotedID},
		}}})
	}
	return mapping{
		"pack": mapping{"slug": name, "name": name, "family": "coding", "description": "Single-shot cases, scored by ai-evals."},
		"version": mapping{
			"number":          1,
			"execution_mode":  "native",
			"sandbox":         mapping{"network_access": false, "sandbox_template_id": name},
			"tool_policy":     mapping{"allow_shell": false, "allow_network": false, "allowed_tool_kinds": []string{"file"}},
			"evaluation_spec": evaluation(name),
		},
		// A deployment's runtime profile can overrule allow_shell, but not this list.
		"tools":      mapping{"allowed": []string{"write_file"}},
		"challenges": challenges,
		"input_sets": inputSets,
	}
}

func evaluation(name string) mapping {
	capture := func(key, file string) mapping {
		return mapping{"key": key, "type": "file_capture", "path": file}
	}
	command := func(key, line string) mapping {
		return mapping{"key": key, "type": "code_execution", "target": "file:reply", "config": mapping{
			"test_command": line, "scoring": "all_or_nothing", "timeout_ms": scoringTimeoutMS,
		}}
	}
	return mapping{
		"name": name, "version_number": 1, "judge_mode": "deterministic",
		"post_execution_checks": []mapping{
			capture("reply", replyFile), capture("attempt", installDir+"/attempt.json"), capture("log", installDir+"/score.log"),
		},
		// These run in order. A command can only pass or fail, so the second tells an outage from a wrong answer.
		"validators": []mapping{
			command("passes", installDir+"/score {{quoted_id}} "+replyFile),
			command("scored", "test -e "+installDir+"/scored"),
		},
		"scorecard": mapping{"strategy": "binary", "dimensions": []mapping{{
			"key": "correctness", "source": "validators", "validators": []string{"passes"}, "better_direction": "higher", "pass_threshold": 1,
		}}},
	}
}

func encode(document mapping) ([]byte, error) {
	// Without a width, long commands would be folded at 80 columns.
	return yaml.Dump(document, yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithLineWidth(-1))
}
