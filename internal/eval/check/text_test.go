package check_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func runChecks(t *testing.T, text string, kind run.Kind, files filetree.Tree) []run.Check {
	t.Helper()
	parsed, err := checktest.Parse(text, kind)
	require.NoError(t, err)
	return runStored(t, parsed, kind, &run.Generation{Files: files})
}

// runStored takes the checks through JSON first, as a worker gets them.
func runStored(t *testing.T, parsed []check.Spec, kind run.Kind, generation *run.Generation) []run.Check {
	t.Helper()
	packed, err := json.Marshal(parsed)
	require.NoError(t, err)
	var specs []check.Spec
	require.NoError(t, json.Unmarshal(packed, &specs))
	results, err := check.Run(t.Context(), specs, &check.Env{
		Artifact: run.Artifact{Kind: kind}, Generation: generation, Main: run.ReplyFile, Initial: checktest.StartingFiles,
	})
	require.NoError(t, err)
	return results
}

func TestTextChecks(t *testing.T) {
	const schema = "json_schema: {type: object, required: [n], properties: {n: {const: 9007199254740993}, to: {format: email}}}"
	for _, test := range []struct{ check, passes, fails, detail string }{
		{"equals: 007", " 007\n", "7", `the reply is "7", not "007"`},
		{"equals: 1.10", "1.10", "1.1", `the reply is "1.1", not "1.10"`},
		{"equals: no", "no", "No", `the reply is "No", not "no"`},
		{`equals: "a\nb"`, "a\r\nb\r\n", "a\nc", `the reply has "c" on line 2, not "b"`},
		{`contains: "caf\u00e9"`, "un cafe\u0301", "un cafe", `the reply does not contain "café": it is "un cafe"`},
		{"not_contains: x", "X", "a\nx", `the reply contains "x" on line 2`},
		{"icontains: STRASSE", "die Straße", "Weg", "does not contain"},
		{"not_icontains: sorry", "fine", "SORRY", "contains"},
		{`not_regex: '\n\n'`, "one\ntwo\n", "one\n\ntwo", "matches on line 1"},
		{"regex: ^yes$", "yes\n", "yes\nor no", "has no match"},
		{`not_regex: '\d+'`, "none", "\n\ncall 911", `the reply matches on line 3: "911"`},
		{schema, `{"n": 9007199254740993}`, `{"n": 9007199254740992}`, "does not fit the schema: at '/n'"},
		{schema, `{"n": 9007199254740993, "to": "a@b.example"}`, `{"n": 9007199254740993, "to": "b"}`, "at '/to'"},
		{"json_schema: {name: order, strict: true, schema: {required: [n]}}", `{"n": 1}`, "{}", "missing property"},
		{"json_schema: {type: string, nullable: true, x-note: a}", "null", "1", "want null or string"},
		{"json_schema: {properties: {requiredd: {enum: [{any: 1}]}}}", "{}", `{"requiredd": 1}`, "does not fit"},
		{"json_schema: {items: {minimum: 1}}", "[1e308]", "[1e999999999]", "too many digits"},
		{`json_schema: '{"type": "array"}'`, "[]\n", "[] and so on", "is not JSON"},
	} {
		good := runChecks(t, test.check, run.KindText, filetree.Tree{run.ReplyFile: []byte(test.passes)})[0]
		require.True(t, good.Passed, "%s: %s", test.check, good.Detail)
		bad := runChecks(t, test.check, run.KindText, filetree.Tree{run.ReplyFile: []byte(test.fails)})[0]
		require.False(t, bad.Passed, test.check)
		require.Contains(t, bad.Detail, test.detail)
		require.Equal(t, good.Name, bad.Name)
	}
}

func TestChecksOnFiles(t *testing.T) {
	files := filetree.Tree{"keep/a.txt": []byte("a\r\n"), "keep/c.txt": nil, "src/x.ts": []byte("one"), "src/y.ts": []byte("two")}
	for text, detail := range map[string]string{
		"{contains: two, in: '**/*.ts'}":     "",
		"{not_contains: two, in: '**/*.ts'}": `src/y.ts contains "two" on line 1`,
		"{equals: one, in: 'src/*'}":         `src/y.ts is "two", not "one"`,
		"{not_contains: two, in: '*.py'}":    "no file matches *.py; the artifact has keep/a.txt, keep/c.txt, src/x.ts, src/y.ts",
		"{not_regex: two, in: 'x.ts'}":       "no file matches x.ts; the artifact has keep/a.txt, keep/c.txt, src/x.ts, src/y.ts",
		"not_contains: two":                  "the artifact has no main file to read",
		"file_exists: ./src/x.ts":            "",
		"file_exists: src/z.ts":              "no file matches src/z.ts; the artifact has keep/a.txt, keep/c.txt, src/x.ts, src/y.ts",
		"file_absent: '**/*.py'":             "",
		"file_absent: src":                   "the artifact has src/x.ts, src/y.ts",
		"unchanged: keep/a.txt":              "",
		"unchanged: keep":                    "keep/b.txt was deleted; keep/c.txt was added",
	} {
		result := runChecks(t, text, run.KindScript, files)[0]
		require.Equal(t, detail, result.Detail, text)
		require.Equal(t, detail == "", result.Passed, text)
	}
	edited := runChecks(t, "unchanged: keep/a.txt", run.KindScript, filetree.Tree{"keep/a.txt": []byte("A\n")})[0]
	require.Equal(t, "keep/a.txt was edited", edited.Detail)

	for _, text := range []string{"a", "a\n\n"} {
		results := runChecks(t, "[unchanged: keep/a.txt, changed: keep/a.txt]", run.KindScript, filetree.Tree{"keep/a.txt": []byte(text)})
		require.Equal(t, []bool{true, false}, []bool{results[0].Passed, results[1].Passed}, "%q", text)
	}
}

func TestEveryResultHasItsOwnName(t *testing.T) {
	specs, err := checktest.Parse("[{contains: [a, b]}, {contains: a}]", run.KindText)
	require.NoError(t, err)
	require.Equal(t, []run.Check{
		{Name: `contains "a"`, Layer: run.LayerTask, NotReached: true},
		{Name: `contains "b"`, Layer: run.LayerTask, NotReached: true},
		{Name: `contains "a" #2`, Layer: run.LayerTask, NotReached: true},
	}, check.NotReached(specs))
}

func TestBadTextAndFileChecks(t *testing.T) {
	for text, want := range map[string]string{
		"- contans: x":                `case.yaml:1: [0].contans: unknown key; did you mean "contains"?`,
		"- hello":                     "expected a check such as",
		"- in: '*.ts'":                "names no check",
		"- contains:":                 "expected text, found nothing",
		"- contains: ''":              "every text contains an empty one",
		"- contains: []":              "an empty list checks nothing",
		"- equals: [a, b]":            "expected text",
		"- regex: '(?=a)'":            "RE2",
		`- not_regex: "\n\n"`:         "ends in a line break",
		`- not_regex: "\bx"`:          "backspace",
		"- {contains: x, in: '[a'}":   "[0].in: expected a path or glob",
		"- file_absent: ../x":         "expected a path or glob inside the artifact",
		"- file_absent: /x":           "expected a path or glob inside the artifact",
		"- {file_exists: x, in: y}":   "[0].in: unknown key",
		"- unchanged: gone.txt":       "matches no file of initial_state",
		"- json_schema: {type: text}": "not a usable JSON Schema",

		`- not_regex: '\\d+'`:                                      "write one",
		`- not_regex: '\\bx\\b'`:                                   "write one",
		"- json_schema: {requiredd: [a]}":                          `did you mean "required"`,
		"- json_schema: {name: string, age: number}":               "goes under properties",
		"- json_schema: {anyOf: [{properties: {a: {min: 1}}}]}":    `"min" would check nothing`,
		"- json_schema: {name: a, schema: {items: {format: url}}}": `did you mean "uri"`,
	} {
		_, err := checktest.Parse(text, run.KindScript)
		require.ErrorContains(t, err, want, text)
	}
	_, err := checktest.Parse("file_absent: x", run.KindText)
	require.ErrorContains(t, err, "a text answer has no files")
}

func TestSchemaLoadsNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the schema was fetched") }))
	defer server.Close()
	onDisk := filepath.Join(t.TempDir(), "schema.json")
	require.NoError(t, os.WriteFile(onDisk, []byte("{}"), 0o644))
	for _, ref := range []string{server.URL, "file://" + onDisk, "other.json"} {
		_, err := checktest.Parse("json_schema: {$ref: '"+ref+"'}", run.KindText)
		require.ErrorContains(t, err, "nothing outside the schema is loaded")
	}
	_, err := checktest.Parse("json_schema: {$schema: 'http://json-schema.org/draft-07/schema#', $ref: '#/definitions/a', definitions: {a: {type: string}}}", run.KindText)
	require.NoError(t, err)
}

func TestChanges(t *testing.T) {
	env := checktest.Env(t, run.KindFiles, map[string]string{"same": "a\r\n", "dir/edited": "new", "added": ""})
	env.Initial = checktest.Tree(map[string]string{"same": "a\n", "dir/edited": "old", "gone": ""})
	require.Equal(t, "-+++-", checktest.Outcomes(t, env, `changed: [same, dir, added, gone, other]`))
	require.Equal(t, "+--", checktest.Outcomes(t, env, `[{changed_only: [dir, added, gone]}, {changed_only: [dir, added]}, {changed_only: []}]`))

	text := checktest.Env(t, run.KindText, map[string]string{run.ReplyFile: "words"})
	require.Equal(t, "+-", checktest.Outcomes(t, text, `[{changed_only: []}, {changed: '**'}]`))
}

func TestEvidenceOfALongText(t *testing.T) {
	t.Parallel()
	env := checktest.Env(t, run.KindText, map[string]string{run.ReplyFile: "x" + strings.Repeat("é", 5000)})
	evidence := checktest.RequireResults(t, env, nil, `- equals: "no"`, `the reply is "xé`)[0].Evidence
	require.Equal(t, "no", *evidence.Expected)
	require.Less(t, len(*evidence.Actual), 2100)
	require.True(t, utf8.ValidString(*evidence.Actual) && strings.HasSuffix(*evidence.Actual, "é…"))
}

func TestNothingIsRuledOutOfAContextThatLostASecret(t *testing.T) {
	for text, scored := range map[string]bool{"not_contains: s3cret": false, "not_regex: s3cret": false, "contains: key": true, "not_contains: key": true} {
		file := input.YAML("case.yaml", "[{"+text+", in: context}]")
		specs := check.Parse(file.Only(), check.Case{Artifact: run.Artifact{Kind: run.KindText}, OnTarget: func(bool) bool { return true }})
		require.NoError(t, file.Err())
		g := &run.Generation{Files: filetree.Tree{run.ContextFile: []byte("key " + run.Redacted)}}
		_, err := check.Run(t.Context(), specs, &check.Env{Artifact: run.Artifact{Kind: run.KindText}, Generation: g})
		if scored {
			require.NoError(t, err, text)
		} else {
			require.Equal(t, run.ClassTarget, run.FaultOf(err).Class, text)
		}
	}
}
