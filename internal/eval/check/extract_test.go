package check_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check"
	"aievals/internal/eval/check/checktest"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

func readExtract(text string) (*check.Extract, error) {
	file := input.YAML("case.yaml", text)
	return check.ReadExtract(file.Only()), file.Err()
}

func TestExtract(t *testing.T) {
	const tags = `regex: '<a>(.*?)</a>'`
	for _, c := range [][3]string{
		{"json: label", `{"label": "bill\u0069ng", "why": "bug"}`, "billing"},
		{"json: label", "I [think] so {really}:\n```json\n{\"label\": \"bug\"}\n```\nSee [1].", "bug"},
		{"json: label", `Like {"label": "x"}, so: {"label": "bug"}`, "bug"},
		{"json: $.items[1]['n']", `{"items": [{}, {"n": 12345678901234567890}]}`, "12345678901234567890"},
		{"json: items.#.n", `{"items": [{"n": 1}, {"n": false}]}`, "[1,false]"},
		{"json: items", `{"items": []}`, "[]"},
		{"json: items.#.n", `{"items": [{"m": 1}]}`, ""},
		{"json: label", `{"label": null}`, ""},
		{"json: label", `{"label": " "}`, ""},
		{"json: label", `{"inner": {"label": "bug"}, oops}`, ""},
		{"json: label", `{"label": "bug"`, ""},
		{"json: label", "label: bug", ""},
		{tags, "In <a>tags</a>: <a> B </a>", "B"},
		{tags, "In <a></a>:\n<a>\nB\n</a>", "B"},
		{tags, "<a></a>", ""},
		{tags, "B", ""},
		{`regex: 'Answer: (.*)'`, "Answer: B\nBecause.", "B"},
		{`regex: 'Label: (\w+)'`, "Label: Rückgabe.", "Rückgabe"},
		{`regex: '\((.)\)|is (.)'`, "It is C", "C"},
		{`regex: '\d*'`, "From 1 to 22 or so", "22"},
	} {
		extract, err := readExtract(c[0])
		require.NoError(t, err)
		part, fault := extract.From(c[1])
		require.Equal(t, c[2], part, c)
		require.Equal(t, part == "", fault != "", c)
	}
	for _, mistake := range []string{"label", "{}", "{json: a, regex: b}", "{jsn: a}", "{json: }", "{regex: '('}"} {
		_, err := readExtract(mistake)
		require.Error(t, err, mistake)
	}
}

func TestNoCheckPassesOnNothingExtracted(t *testing.T) {
	const checks = `[{equals: bug}, {not_contains: billing}, {not_regex: billing}, {contains: billing, in: reply.md}]`
	for reply, want := range map[string]string{`{"label": "bug", "not": "billing"}`: "++++", `{"label": "billing"}`: "---+", "A bug.": "----"} {
		env := checktest.Env(t, run.KindText, map[string]string{run.ReplyFile: reply})
		env.Extract = &check.Extract{JSON: "label"}
		require.Equal(t, want, checktest.Outcomes(t, env, checks), reply)
	}
}
