package promptfoo_test

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/project"
	"aievals/internal/project/suite"
	"aievals/internal/promptfoo"
	"aievals/internal/run"
)

type files = map[string]string

func importInto(t *testing.T, dir string, given files, name string) (*promptfoo.Imported, error) {
	for name, content := range given {
		require.NoError(t, project.WriteNew(filepath.Join(dir, name), []byte(content)))
	}
	p, err := project.Open(dir, t.Logf, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return promptfoo.Import(p, filepath.Join(dir, "pf.yaml"), name)
}

func imported(t *testing.T, given files) (done *promptfoo.Imported, loaded *suite.Project, settings string) {
	dir := t.TempDir()
	done, err := importInto(t, dir, given, "promptfoo")
	require.NoError(t, err)
	loaded, err = suite.Load(dir)
	require.NoError(t, err)
	written, err := os.ReadFile(filepath.Join(dir, done.Settings))
	require.NoError(t, err)
	return done, loaded, string(written)
}

// sent lists "SYSTEM|USER" for each variant and case.
func sent(t *testing.T, done *promptfoo.Imported, loaded *suite.Project) (all []string) {
	for _, name := range done.Variants {
		variant, _ := loaded.Variant(run.SurfaceOneshot, name)
		for _, c := range loaded.Cases {
			task := eval.Task{Case: c.Brief()}
			require.NoError(t, task.Fill(variant))
			all = append(all, task.Variant.Text+"|"+task.Case.UserPrompt)
		}
	}
	return all
}

func TestPromptsAreSentAsPromptfooSendsThem(t *testing.T) {
	done, loaded, _ := imported(t, files{
		"pf.yaml": `
prompts: ["Say {{word}} {{ n }} {{ loud }} {{ sizes }}{{ absent }} and/or *", file://two.txt, {id: file://chat.json, label: Chatty one}]
defaultTest: {vars: {n: 1.50, loud: true, sizes: [1, 2], about: "on {{word}}"}, assert: [{type: contains, value: x}]}
tests: [{vars: {word: [a, file://word.txt]}}]`,
		"two.txt":   "One {{about}}\n---\nTwo {{ sizes.length }} {{ unclosed\n",
		"chat.json": `[{"role": "system", "content": {{ about | dump }}}, {"role": "user", "content": "{{word}}?"}]`,
		"word.txt":  "<\"b\">\n",
	})
	require.Empty(t, done.NotCarried)
	require.Equal(t, []string{"baseline", "two", "two-2", "chatty-one"}, done.Variants)
	require.ElementsMatch(t, []string{
		"|Say a 1.5 true 1,2 and/or *", `|Say <"b"> 1.5 true 1,2 and/or *`, "|One on a", `|One on <"b">`,
		"|Two {{ sizes.length }} {{ unclosed", "|Two {{ sizes.length }} {{ unclosed", "on a|a?", `on <"b">|<"b">?`,
	}, sent(t, done, loaded))
}

func TestTestsComeFromFilesAndScenarios(t *testing.T) {
	done, loaded, _ := imported(t, files{
		"pf.yaml": `
prompts: ["{{q}}{{lang}}"]
tests: [file://tests/*.yaml, file://rows.csv, file://lines.jsonl]
scenarios: [{config: [{vars: {lang: -de}}, {vars: {lang: -fr}}], tests: [{vars: {q: s}}]}]`,
		"tests/a.yaml": "- {description: From YAML, vars: {q: y}, assert: [{type: equals, value: '{{q}}'}]}",
		"rows.csv":     "q,__expected1,__expected2,__description\nc,\"icontains-any: red, blue\",note: 3,row\n",
		"lines.jsonl":  `{"vars": {"q": "l"}}`,
	})
	require.Empty(t, done.NotCarried)
	require.ElementsMatch(t, []string{"|y", "|c", "|l", "|s-de", "|s-fr"}, sent(t, done, loaded))
	checks := map[string]string{}
	for _, c := range loaded.Cases {
		for _, planned := range check.NotReached(c.Checks) {
			checks[c.ID] += planned.Name + ";"
		}
	}
	require.Equal(t, `equals "y";`, checks["from-yaml"])
	require.Equal(t, `any_of icontains "red" | icontains "blue";equals "note: 3";`, checks["row"])
}

func TestAssertionsPassAndFail(t *testing.T) {
	for _, row := range [][3]string{
		{`assert: [{type: not-equals, value: a.b}]`, "a.bc", "a.b"},
		{`assert: [{type: equals, value: {a: 1}}]`, `{ "a": 1 }`, `{"a": 1, "b": 2}`},
		{`assert: [{type: contains, value: "{{ v }}"}]`, "{{ x }}", "x"},
		{`assert: [{type: contains-all, value: [a, 2]}]`, "a2", "a"},
		{`assert: [{type: not-contains-all, value: "a, b"}]`, "a", "ab"},
		{`assert: [{type: not-icontains-any, value: [a, b]}]`, "c", "B"},
		{`assert: [{type: starts-with, value: "[a]"}]`, "[a] b", "a [a]"},
		{`assert: [{type: is-json}]`, "[1]", "see {}"},
		{`assert: [{type: contains-json, value: {required: [a]}}]`, `{"b": 1} or {x {"a": 1}`, `see {"b": {"a": 1}}`},
		{`assert: [{$ref: "#/assertionTemplates/shared"}]`, "12", "1"},
		{`assert: [{type: assert-set, assert: [{type: contains, value: a}, {type: contains, value: b, weight: 0}]}]`, "a", "b"},
		{`assert: [{type: regex, value: "a(?!b)"}]`, "ac", "ab"},
		{`assert: [{type: not-is-json}]`, "a", "1"},
		{`assert: [{type: word-count, value: {max: 2}}]`, "a b", "a b c"},
		{`assert: [{type: levenshtein, value: kitten, threshold: 2}]`, "sittin", "sitting"},
		{`assert: [{type: javascript, value: "JSON.parse(output).a", threshold: 0.5}]`, `{"a": 0.5}`, "no JSON"},
		{`assert: [{type: javascript, value: file://grade.js, config: {n: 2}}]`, "ab", "a"},
		{`assert: [{type: python, value: "int(output) > 1"}]`, "2", "two"},
		{`options: {transform: JSON.parse(output).a}, assert: [{type: equals, value: x}]`, `{"a": "x"}`, "x"},
		{`threshold: 0.6, assert: [{type: contains, value: a, weight: 2}, {type: contains, value: b}]`, "a", "b"},
	} {
		t.Run(row[0], func(t *testing.T) {
			done, loaded, _ := imported(t, files{
				"pf.yaml":  "prompts: [Hi]\nassertionTemplates: {shared: {type: regex, value: '\\d{2}'}}\ntests: [{vars: {v: '{{ x }}'}, " + row[0] + "}]",
				"grade.js": "module.exports = (output, context) => output.length === context.config.n",
			})
			require.Empty(t, done.NotCarried)
			specs, open := loaded.Cases[0].Checks, checktest.Env
			if check.RunsCode(specs) {
				open = checktest.Runnable
			}
			for reply, want := range map[string]bool{row[1]: true, row[2]: false} {
				results, err := check.Run(t.Context(), specs, open(t, run.KindText, files{run.ReplyFile: reply}))
				require.NoError(t, err)
				passed := true
				for _, result := range results {
					passed = passed && result.Passed
				}
				require.Equal(t, want, passed, reply)
			}
		})
	}
}

func TestWhatIsNotCarriedIsListedAtItsLine(t *testing.T) {
	done, loaded, _ := imported(t, files{"pf.yaml": `prompts:
  - "{{q | title}}"
  - file://make.py:prompt
providers:
  - bedrock:some-model
  - {id: "openai:gpt-4o", config: {tools: []}}
extensions: [file://hooks.js]
tests:
  - vars: {q: a}
    threshold: 0.5
    assert:
      - {type: similar, value: b}
      - {type: llm-rubric, value: Kind, threshold: 0.9}
  - {vars: {q: file://gone.txt}}
  - {vars: {q: c}, assert: [{type: moderation}]}
  - {vars: {q: d}, providerOutput: fixed}
  - {vars: {q: e}, options: {suffix: "!"}, assert: [{type: contains, value: e}]}
`})
	var places []string
	for _, r := range done.NotCarried {
		places = append(places, fmt.Sprint(r.Line))
	}
	require.Equal(t, "2 3 5 6 7 10 12 13 14 15 15 16 17", strings.Join(places, " "), done.NotCarried)
	require.Len(t, loaded.Cases, 2)
	for _, c := range loaded.Cases {
		require.Contains(t, c.Tags, promptfoo.Incomplete)
	}
}

func TestProvidersKeepTheirParametersAndNoSecret(t *testing.T) {
	done, _, settings := imported(t, files{"bot.py": "", "pf.yaml": `
prompts: [Hi]
providers:
  - {id: "openai:gpt-4o", config: {apiKey: hush, max_tokens: 9, seed: 1}}
  - {id: "openai:chat:m", label: Local, config: {apiBaseUrl: "http://127.0.0.1:1/v1", apiKeyEnvar: K, temperature: 0.5}}
  - id: http
    config: {url: "http://127.0.0.1:1", headers: {Authorization: hush, X: "{{env.X}}"}, body: {q: "{{prompt}}", s: "{{session}}"}, transformResponse: "json.a[0]?.b"}
  - python:bot.py
defaultTest: {options: {provider: "anthropic:messages:c"}, assert: [{type: llm-rubric, value: Kind}]}`})
	require.Empty(t, done.NotCarried)
	require.Subset(t, done.Written, []string{"variants/oneshot/baseline.md", "variants/target/baseline.md"})
	require.YAMLEq(t, `
judge: c-judge
providers:
  openai: {api: openai-chat}
  openai-2: {api: openai-chat, base_url: "http://127.0.0.1:1/v1", api_key_env: K}
models:
  - {name: gpt-4o, model: openai/gpt-4o, temperature: 0, max_output_tokens: 9, allow_cut_replies: true, extra_body: {seed: 1}}
  - {name: local, model: openai-2/m, temperature: 0.5}
  - {name: c-judge, model: anthropic/c}
targets:
  service:
    http: {url: "http://127.0.0.1:1", method: POST, headers: {Authorization: "${TARGET_AUTHORIZATION}", X: "${X}"}, body: {q: "{{prompt}}", s: "{{vars.session}}"}}
    reply: a.0.b
  bot: {command: [python3, cases/promptfoo/_targets/provider.py, bot.py], env: {PROVIDER_CONFIG: "{}"}}
suites:
  promptfoo: {tags: [promptfoo], variants: [baseline], models: [gpt-4o, local], targets: [service, bot]}`, settings)
}

func TestNothingThatExistsChanges(t *testing.T) {
	dir, own := t.TempDir(), files{
		"pf.yaml":       "prompts: [Hi]\ntests: [{description: mine, assert: [{type: contains, value: a}]}]",
		"ai-evals.yaml": "concurrency: 2\n", "cases/mine.yaml": "{id: mine, user_prompt: Hello, artifact_checks: [{contains: b}]}",
	}
	done, err := importInto(t, dir, own, "first")
	require.NoError(t, err)
	require.Equal(t, []string{"cases/first/_settings/ai-evals.yaml", "cases/first/cases.yaml", "variants/oneshot/first-1.md"}, done.Written)
	_, err = importInto(t, dir, nil, "first")
	require.ErrorContains(t, err, "choose another --name")
	_, err = importInto(t, dir, nil, "second")
	require.NoError(t, err)
	loaded, err := suite.Load(dir)
	require.NoError(t, err)
	require.Len(t, loaded.Cases, 3)
	for name, content := range own {
		kept, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		require.Equal(t, content, string(kept))
	}
}

func TestABadConfigurationWritesNothing(t *testing.T) {
	for text, want := range (files{
		"prompts: [Hi]\ntests: [":                "pf.yaml:",
		"judge: a/b":                             "expected promptfoo's configuration",
		"prompts: [file://gone.txt]":             "pf.yaml:1: a prompt: gone.txt",
		"prompts: ['{% if a %} b']":              "pf.yaml:1: a prompt: not a valid template",
		"prompts: [Hi]\ntests: file://self.yaml": "self.yaml names itself",
	}) {
		dir := t.TempDir()
		_, err := importInto(t, dir, files{"pf.yaml": text, "self.yaml": "[file://self.yaml]"}, "promptfoo")
		require.ErrorContains(t, err, want)
		require.NoDirExists(t, filepath.Join(dir, "cases"))
	}
}
