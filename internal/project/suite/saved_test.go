package suite_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const textCase = "id: a\nuser_prompt: x\nartifact_checks: [{contains: é}]\n"

// everywhere puts one file in each kind of folder that is hashed.
func everywhere(name, content string) files {
	return files{
		"cases/a/case.yaml":         textCase + "surface: cli\nartifact: {kind: files, path: a}\ninitial_state: i\nworkspace_context: w\n",
		"cases/a/i/" + name:         content,
		"cases/a/w/" + name:         content,
		"cases/a/reference/" + name: content,
		"variants/cli/v/" + name:    content,
	}
}

func hashesOf(t *testing.T, f files) []string {
	t.Helper()
	project := f.mustLoad(t)
	variant, ok := project.Variant(run.SurfaceCLI, "v")
	require.True(t, ok)
	return []string{project.Cases[0].Hash(), project.Cases[0].TaskHash(), variant.Hash()}
}

func TestHowAFixtureWasSavedChangesNoHash(t *testing.T) {
	const clean = "é\nb\n"
	want := hashesOf(t, everywhere("é.txt", clean))
	for _, saved := range []string{"é\rb\r", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b", "é\nb", "é\nb\n\n", "e\u0301\nb\n"} {
		require.Equal(t, want, hashesOf(t, everywhere("é.txt", saved)), "%q", saved)
	}
	require.Equal(t, want, hashesOf(t, everywhere("e\u0301.txt", clean)))

	littered := everywhere("é.txt", clean)
	for _, name := range []string{"desktop.ini", "._é.txt", "é.txt~", ".é.txt.swp", "~$a.xlsx", ".~lock.a.csv#"} {
		littered["cases/a/i/"+name], littered["variants/cli/v/"+name], littered["variants/oneshot/"+name] = "x", "x", "x"
	}
	require.Equal(t, want, hashesOf(t, littered))

	for _, edited := range []string{"é\n\nb\n", "é\nb \n", "é\rb\n", ""} {
		for i, hash := range hashesOf(t, everywhere("é.txt", edited)) {
			require.NotEqual(t, want[i], hash, "%q", edited)
		}
	}
}

func TestFixturesKeepTheirContent(t *testing.T) {
	for saved, want := range map[string]string{
		"\xff\xfe\xe9\x00\r\x00\n\x00": "é\n",
		"e\u0301":                      "e\u0301",
		"1%\r2%\r\n":                   "1%\r2%\n",
		"\xff\xfe\x01\xd8\x01\x01":     "\xff\xfe\x01\xd8\x01\x01",
		"\x89PNG\r\n":                  "\x89PNG\r\n",
	} {
		require.Equal(t, want, string(everywhere("f", saved).mustLoad(t).Cases[0].Initial["f"]))
	}
}

func TestAVariantIsBlindToTheEncodingOfAccents(t *testing.T) {
	want, _ := files{"variants/oneshot/é.md": "é"}.mustLoad(t).Variant(run.SurfaceOneshot, "é")
	project := files{"variants/oneshot/e\u0301.md": "e\u0301"}.mustLoad(t)
	for _, name := range []string{"é", "e\u0301"} {
		selected, err := project.SelectVariants(config.Selection{Variants: []string{name}})
		require.NoError(t, err)
		require.Equal(t, want.Hash(), selected[0].Hash())
	}
}

func TestAnswersAreNeverPassedOver(t *testing.T) {
	require.NotNil(t, files{"cases/a/Case.YAML": textCase, "cases/a/reference/reply.md": "é"}.mustLoad(t).Cases[0].Reference)
	require.Len(t, files{"cases/a.yaml": "", "cases/reference/b.yaml": textCase}.mustLoad(t).Cases, 1)

	_, err := files{"cases/a/a.yaml": textCase, "cases/a/reference/reply.md": "é"}.load(t)
	require.ErrorContains(t, err, "cases/a/reference: answers are read only beside a file named case.yaml")
	_, err = files{"cases/a/case.yaml": textCase, "cases/a/wrong/x/reply.md": "\xe9"}.load(t)
	require.ErrorContains(t, err, "cases/a/wrong/x/reply.md:1: not UTF-8")
}

func TestHeadersAreMappedInAnySpelling(t *testing.T) {
	got := files{
		"ai-evals.yaml": `csv_columns: {No.: ID, Question: User Prompt, Réponse: Contains, Notes: Ignore, "": ignore}`,
		"cases/a.csv":   ",no.,QUESTION,Re\u0301ponse,Notes\n0,a,x,é,y\n",
	}.mustLoad(t)
	require.Equal(t, eval.Version(files{"cases/a.yaml": textCase}.mustLoad(t).Cases), eval.Version(got.Cases))

	_, err := files{"ai-evals.yaml": "csv_columns: {Answer: equals, answer: contains}"}.load(t)
	require.ErrorContains(t, err, "ai-evals.yaml:1: csv_columns.answer: this header is already mapped")
}

func TestASharedFolderCountsForEachCase(t *testing.T) {
	c := &eval.Case{Initial: filetree.Tree{"a": make([]byte, 1<<20)}}
	require.NoError(t, eval.CheckSize(slices.Repeat([]*eval.Case{c}, 1024)))
	require.ErrorAs(t, eval.CheckSize(slices.Repeat([]*eval.Case{c}, 1025)), new(*input.Error))
}

func TestTheLineBreakThatEndsAPromptChangesNoHash(t *testing.T) {
	want := files{"cases/a.csv": "id,user_prompt,judge_rubric\na,\"one\ntwo\",kind\n"}.mustLoad(t).Cases[0]
	const block = "id: a\njudge_rubric:\n  - >\n    kind\nuser_prompt: |\n  one\n  two"
	for _, saved := range []string{block, block + "\n", block + "\r\n\r\n"} {
		got := files{"cases/a.yaml": saved}.mustLoad(t).Cases[0]
		require.Equal(t, []string{want.Hash(), want.TaskHash()}, []string{got.Hash(), got.TaskHash()}, "%q", saved)
		require.Equal(t, "one\ntwo\n", got.UserPrompt, "%q", saved)
	}
	require.NotEqual(t, want.Hash(), files{"cases/a.yaml": block + " \n"}.mustLoad(t).Cases[0].Hash())
}

func TestCasesUnderAnotherNameAreNoticed(t *testing.T) {
	project := files{
		"ai-evals.yaml":        "csv_columns: {F: user_prompt}",
		"cases/a.yaml":         textCase + "surface: cli\ninitial_state: start\n",
		"cases/b.ndjson":       `{"id": "b", "user_prompt": "x"}`,
		"cases/c.yaml.txt":     textCase,
		"cases/unicode.txt":    "\xff\xfei\x00d\x00\t\x00F\x00\r\x00\n\x00",
		"cases/windows.TXT":    "id\tUser Prompt\r\n1\tK\xf6ln\r\n",
		"cases/notes.txt":      "Give each case an id and a user_prompt: both are needed.",
		"cases/README.md":      textCase,
		"cases/a.yaml.bak":     textCase,
		"cases/start/case.txt": textCase,
		"cases/_old/b.txt":     textCase,
	}.mustLoad(t)
	require.Len(t, project.Cases, 1)
	require.Equal(t, []string{"cases/b.ndjson", "cases/c.yaml.txt", "cases/unicode.txt", "cases/windows.TXT"}, project.Unread)
}

func TestASpreadsheetInAnotherLanguage(t *testing.T) {
	cases := files{"cases/a.csv": "sep=;\r\nid;user_prompt;critical;equals\r\na;x;WAHR;1,5\r\nb;x;FALSCH;WAHR\r\n"}.mustLoad(t).Cases
	want := files{"cases/a.csv": "id,user_prompt,critical,equals\na,x,true,\"1,5\"\nb,x,,WAHR\n"}.mustLoad(t).Cases
	require.Equal(t, eval.Version(want), eval.Version(cases))
}

func TestNumberIsAColumn(t *testing.T) {
	got := files{"cases/a.csv": "id;user_prompt;Number;Tolerance\na;x;1.200,50 €;0,01\nb;x;36;\n"}.mustLoad(t).Cases
	want := files{"cases/a.yaml": "- {id: a, user_prompt: x, artifact_checks: {number: 1200.5, tolerance: 0.01}}\n- {id: b, user_prompt: x, artifact_checks: {number: 36}}"}.mustLoad(t).Cases
	require.Equal(t, eval.Version(want), eval.Version(got))
}

func TestAFolderInAnotherLetterCaseIsPointedOut(t *testing.T) {
	_, err := suite.LoadFS(fstest.MapFS{"cases/a.yaml": {Data: []byte(textCase)}, "Variants/oneshot/baseline.md": {}}, nil)
	require.EqualError(t, err, "Variants: only the folder variants is read: rename this one")
}
