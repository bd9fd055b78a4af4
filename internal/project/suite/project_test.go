package suite_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// files maps paths to contents. A content of "-> TARGET" makes a link.
type files map[string]string

func (f files) load(t *testing.T) (*suite.Project, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	require.NoError(t, os.Mkdir(dir, 0o755))
	for name, content := range f {
		name = filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			require.NoError(t, os.Symlink(target, name))
		} else {
			require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
	return suite.Load(dir)
}

func (f files) mustLoad(t *testing.T) *suite.Project {
	t.Helper()
	project, err := f.load(t)
	require.NoError(t, err)
	return project
}

const twoCases = `- id: "007"
  critical: true
  tags: [a, b]
  user_prompt: "Say no, twice;\nthen stop."
  artifact_checks: [{contains: "no"}, {contains: "1.10"}, {regex: 'o$'}]
- id: "café"
  user_prompt: Hi
  judge_rubric: [Polite, Short]
`

func TestEveryFormGivesTheSameVersion(t *testing.T) {
	want := eval.Version(files{"cases/all.yaml": twoCases}.mustLoad(t).Cases)
	// Stored runs hold hashes. If this one moves, every user's gate reports its baseline as edited.
	require.Equal(t, "9c8d2dee5f04c1a6", want)

	first := `{"id": "007", "critical": true, "tags": ["b", "a"], "user_prompt": "Say no, twice;\nthen stop.", "artifact_checks": [{"regex": "o$", "contains": ["no", 1.10]}]}`
	second := `{"id": "cafe\u0301", "user_prompt": "Hi", "category": null, "judge_rubric": ["Polite", "Short"]}`
	for name, project := range map[string]files{
		"Windows":    {"cases/deep/er/ALL.YML": "\ufeff" + strings.ReplaceAll(twoCases, "\n", "\r\n")},
		"JSON":       {"cases/all.json": "[" + second + ",\n" + first + "]"},
		"JSON Lines": {"cases/all.jsonl": first + "\n\n" + second + "\n"},
		"folders":    {"cases/x/case.yaml": first, "cases/y/case.yaml": second, "cases/x/notes.yaml": "a: [", "cases/_z/a.json": "{", "cases/.hidden.yaml": "{"},
		"documents": {"cases/all.yaml": "---\nuser_prompt: |-\n  Say no, twice;\n  then stop.\nid: 007\nsurface: oneshot\ncritical: Yes\ntags: b, a\n" +
			"artifact_checks:\n- contains: 1.10\n- contains: no\n- regex: o$\n---\n---\n" + second},
		"CSV": {"cases/all.csv": "Questions\n\nID;Regex;User prompt;Critical;Tags;Contains;Judge rubric\n" +
			"007;o$;\"Say no, twice;\r\nthen stop.\";TRUE;a, b;\"no\n1.10\";\n;;;;;;\ncafé;;Hi ;no;;;\"Polite\nShort\"\n"},
	} {
		require.Equal(t, want, eval.Version(project.mustLoad(t).Cases), name)
	}
}

func TestHowAccentsAreEncodedChangesNoHash(t *testing.T) {
	const table = "id,user_prompt,category,tags,contains,judge_rubric,reference\né,é,é,é,é,é,é\n"
	composed := files{"cases/a.csv": table}.mustLoad(t).Cases[0]
	decomposed := files{"cases/a.csv": strings.ReplaceAll(table, "é", "e\u0301")}.mustLoad(t).Cases[0]
	require.Equal(t, composed.Hash(), decomposed.Hash())
	require.Equal(t, composed.TaskHash(), decomposed.TaskHash())
	require.Equal(t, "e\u0301", decomposed.UserPrompt, "the model gets the prompt untouched")
}

func TestAReferenceIsTheSameInACellAKeyOrAFolder(t *testing.T) {
	const head = "id: a\nuser_prompt: Who?\nartifact_checks: [{equals: '007'}]\n"
	want := files{"cases/a/case.yaml": head, "cases/a/reference/reply.md": "007\n"}.mustLoad(t).Cases[0]
	for _, project := range []files{
		{"cases/a.yaml": head + "reference: 007\n"},
		{"cases/a.tsv": "id\tuser_prompt\tequals\treference\na\tWho?\t007\t007\n", "cases/a.xlsx": "PK"},
	} {
		got := project.mustLoad(t).Cases[0]
		require.Equal(t, want.Reference, got.Reference)
		require.Equal(t, want.Hash(), got.Hash())
	}
	for want, project := range map[string]files{
		"cases/a/reference: the case also has the key reference": {"cases/a/case.yaml": head + "reference: x\n", "cases/a/reference/reply.md": "x"},
		"cases/a.yaml:4: reference: only a text answer":          {"cases/a.yaml": head + "reference: x\nartifact: {kind: flow, path: f/a/b}\n"},
		`cases/a.csv:2: the case "a" checks nothing`:             {"cases/a.csv": "id,user_prompt,reference\na,Who?,007\n"},
	} {
		_, err := project.load(t)
		require.ErrorContains(t, err, want)
	}
}

func TestASpreadsheetThatCannotBeReadSaysHowToSaveIt(t *testing.T) {
	_, err := files{"cases/all.yaml": twoCases, "cases/More.XLSX": "PK"}.load(t)
	require.EqualError(t, err, `cases/More.XLSX: a workbook is not read: save its sheet beside it as "CSV UTF-8", or name an .xlsx file as a case's dataset`)
	_, err = files{"cases/a.csv": "id,user_prompt,equals\n1,caf\xe9,x\n"}.load(t)
	require.EqualError(t, err, `cases/a.csv:2: not UTF-8 text: save the file as UTF-8 (in Excel, the type "CSV UTF-8")`)
}

func modifyCase() files {
	return files{
		"cases/m/case.yaml": "id: m\nuser_prompt: Fix it.\nartifact: {kind: script, path: f/a/b, language: bun}\ninitial_state: start\n" +
			"workspace_context: ../_shop\nartifact_checks: [{contains: new}, {json_schema: schema.json, in: '*.json'}]\n",
		"cases/m/schema.json":             `{"type": "array"}`,
		"cases/m/start/f/a/b.ts":          "old\n",
		"cases/m/start/data.json":         "[]",
		"cases/m/reference/f/a/b.ts":      "new\n",
		"cases/m/wrong/lazy/f/a/b.ts":     "older\n",
		"cases/_shop/f/s/v.variable.yaml": "value: x\n",
	}
}

func TestAnswersAreLaidOverTheStartingFiles(t *testing.T) {
	c := modifyCase().mustLoad(t).Cases[0]
	require.Equal(t, filetree.Tree{"f/a/b.ts": []byte("new\n"), "data.json": []byte("[]")}, c.Reference)
	require.Equal(t, map[string]filetree.Tree{"lazy": {"f/a/b.ts": []byte("older\n"), "data.json": []byte("[]")}}, c.Wrong)
	require.Equal(t, []string{"f/s/v.variable.yaml"}, c.Workspace.Paths())
	require.Equal(t, "cases/m/case.yaml:1", c.Source)
}

func TestWhatHashesCover(t *testing.T) {
	before := modifyCase().mustLoad(t).Cases[0]
	own := modifyCase()["cases/m/case.yaml"]
	for _, test := range []struct {
		file, content      string
		sameHash, sameTask bool
	}{
		{"cases/m/start/f/a/b.ts", "\ufeffold\r\n", true, true},
		{"cases/m/start/.DS_Store", "x", true, true},
		{"cases/m/schema.json", "{\n  \"type\":\"array\"\n}\n", true, true},
		{"cases/m/wrong/other/f/a/b.ts", "oldest\n", true, true},
		{"cases/m/right/other/f/a/b.ts", "newest\n", true, true},
		{"cases/m/schema.json", `{"type": "object"}`, false, true},
		{"cases/m/case.yaml", own + "tags: x\n", false, true},
		{"cases/m/case.yaml", strings.Replace(own, "contains", "not_contains", 1), false, true},
		{"cases/m/reference/f/a/b.ts", "newer\n", false, true},
		{"cases/m/case.yaml", strings.Replace(own, "Fix", "Mend", 1), false, false},
		{"cases/m/start/f/a/b.ts", "other\n", false, false},
		{"cases/_shop/f/s/v.variable.yaml", "value: y\n", false, false},
	} {
		project := modifyCase()
		project[test.file] = test.content
		after := project.mustLoad(t).Cases[0]
		require.Equal(t, test.sameHash, before.Hash() == after.Hash(), test)
		require.Equal(t, test.sameTask, before.TaskHash() == after.TaskHash(), test)
	}
}

func TestBadProjects(t *testing.T) {
	const (
		head   = "id: a\nuser_prompt: x\n"
		good   = head + "artifact_checks: [{equals: y}]\n"
		onCLI  = good + "surface: cli\n"
		own    = "cases/a/case.yaml"
		script = "artifact: {kind: script, path: f/a/b, language: bun}\n"
	)
	for _, test := range []struct {
		project files
		want    string
	}{
		{files{own: good + "prompt: x"}, `case.yaml:4: prompt: unknown key; did you mean "user_prompt"?`},
		{files{own: good, "cases/b.csv": "id,user_prompt,equals\n\na,x,y"}, `cases/b.csv:3: id: "a" is already the id of the case at cases/a/case.yaml:1`},
		{files{own: head}, `case.yaml:1: artifact_checks: the case "a" checks nothing`},
		{files{"cases/a.csv": "id,user_prompt,equals\na,x,"}, `a.csv:2: the case "a" checks nothing`},
		{files{own: head + script + "initial_state: i", "cases/a/i/f/a/b.ts": "x"}, "checks nothing"},
		{files{own: "id: a\nuser_prompt: ' '\njudge_rubric: x"}, "case.yaml:2: user_prompt: missing"},
		{files{own: good + "difficulty: tough"}, "difficulty: unknown value \"tough\"; expected one of easy, medium, hard"},
		{files{own: good + "artifact: {kind: script, path: f/a/b.ts, language: bun}"}, "artifact.path: expected a Windmill path with no suffix"},
		{files{own: good + "artifact: {kind: script, path: f/a/b, language: python}"}, `did you mean "python3"?`},
		{files{own: good + "artifact: {kind: app, path: f/a/b}"}, "surface: oneshot cannot make an artifact of kind app"},
		{files{own: good + script + "surface: frontend-flow"}, "frontend-flow cannot make an artifact of kind script"},
		{files{own: good + "initial_state: i", "cases/a/i/x": ""}, "the model would never see these files"},
		{files{own: onCLI + "initial_state: gone"}, "case.yaml:5: initial_state: cases/a/gone: no such file"},
		{files{own: onCLI + "initial_state: ../../../out", "../out/x": ""}, `"../../../out" is outside the project`},
		{files{own: onCLI + "initial_state: /out"}, "is outside the project"},
		{files{own: onCLI + "initial_state: i", "cases/a/i": "-> ../../../out", "../out/x": ""}, "a link leads outside the project"},
		{files{own: onCLI + "initial_state: i", "cases/a/i/x": "-> ../../../../out/x", "../out/x": ""}, "initial_state: cases/a/i: x: not a regular file"},
		{files{"cases/a.yaml": "-> ../../out.yaml", "../out.yaml": good}, "cases/a.yaml: a link leads outside the project"},
		{files{"cases/a/loop": "-> .."}, "a link leads back to cases"},
		{files{own: onCLI + "workspace_context: ../_w", "cases/_w/f/s/v.variable.yaml": "a: 1\nb: c: d"}, "case.yaml:5: workspace_context: cases/_w/f/s/v.variable.yaml:2: not valid YAML"},
		{files{own: onCLI + "initial_state: ."}, "the model must not see"},
		{files{own: onCLI + "workspace_context: i", "cases/a/i": "-> reference", "cases/a/reference/reply.md": "y"}, "the model must not see"},
		{files{own: good, "cases/a/reference/answer.txt": "y"}, "cases/a/reference: expected a text answer in the file reply.md"},
		{files{own: good, "cases/a/wrong/reply.md": "y"}, "cases/a/wrong/reply.md: expected a folder"},
		{files{own: good + "---\n" + good}, "expected one case, found 2"},
		{files{own: ""}, "expected one case, found 0"},
		{files{"cases/start/flow.yaml": "summary: x"}, "cases/start/flow.yaml:1: expected a case"},
		{files{"variants/onshot/a.md": ""}, `did you mean "oneshot"?`},
		{files{"variants/oneshot/baseline.txt": ""}, "expected a file NAME.md"},
		{files{"variants/oneshot/a:b.md": ""}, "expected a name of letters"},
		{files{"variants/cli/baseline/AGENTS.md": ""}, "the baseline is production"},
		{files{"variants/frontend/flow/a.md": "---\nmode: replce\n---\nx"}, `a.md:2: mode: unknown value "replce"`},
		{files{"variants/frontend/flow/a.md": "---\nmode: replace\nx"}, "a.md:1: the front matter that starts here has no closing ---"},
	} {
		_, err := test.project.load(t)
		require.ErrorContains(t, err, test.want)
		require.NotContains(t, err.Error(), "\n", "one mistake gives one message")
		_, isInput := errors.AsType[*input.Error](err)
		require.True(t, isInput, test.want)
	}
}

func TestVariants(t *testing.T) {
	project := files{
		"variants/README.md":                 "notes",
		"variants/oneshot/a.md":              "One.\n---\nTwo.\n",
		"variants/oneshot/b.md":              "\ufeff---\r\ndescription: the same\r\n---\r\n\r\nOne.\r\n---\r\nTwo.",
		"variants/frontend/app/a.md":         "More.",
		"variants/frontend/app/b.md":         "---\nmode: replace\n---\nMore.",
		"variants/cli/a/.claude/skills/x.md": "Skill.",
	}.mustLoad(t)
	get := func(surface run.Surface, name string) eval.Variant {
		variant, ok := project.Variant(surface, name)
		require.True(t, ok)
		return variant
	}
	for _, surface := range eval.SurfaceNames() {
		require.Equal(t, eval.Variant{Surface: surface, Name: run.Baseline}, get(surface, run.Baseline))
	}
	require.Equal(t, "One.\n---\nTwo.", get(run.SurfaceOneshot, "b").Text)
	require.Equal(t, get(run.SurfaceOneshot, "a").Hash(), get(run.SurfaceOneshot, "b").Hash())
	require.Equal(t, eval.ModeAppend, get(run.SurfaceFrontendApp, "a").Mode)
	require.NotEqual(t, get(run.SurfaceFrontendApp, "a").Hash(), get(run.SurfaceFrontendApp, "b").Hash())
	require.Equal(t, []string{".claude/skills/x.md"}, get(run.SurfaceCLI, "a").Files.Paths())
}

func TestSelect(t *testing.T) {
	project := files{"cases/all.csv": "id,user_prompt,equals,tags\na1,x,y,p\na2,x,y,q\nb[1],x,y,p\nb1,x,y,"}.mustLoad(t)
	ids := func(selection config.Selection) string {
		cases, err := project.Select(selection)
		if err != nil {
			return err.Error()
		}
		var ids []string
		for _, c := range cases {
			ids = append(ids, c.ID)
		}
		return strings.Join(ids, " ")
	}
	require.Equal(t, "a1 a2 b1 b[1]", ids(config.Selection{}))
	require.Equal(t, "a1 a2 b[1]", ids(config.Selection{Cases: []string{"b[1]", "a*", "a1"}}))
	require.Equal(t, "a1", ids(config.Selection{Cases: []string{"a*"}, Tags: []string{"p"}}))
	require.Contains(t, ids(config.Selection{Cases: []string{"a1", "c*"}}), `no case has the id "c*"`)
	require.Contains(t, ids(config.Selection{Surfaces: []string{"cli"}}), `no case has the surface "cli"`)
	require.Contains(t, ids(config.Selection{Cases: []string{"b1"}, Tags: []string{"p"}}), "no case has all that was selected")
}
