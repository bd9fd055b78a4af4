package kinds_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/eval/oneshot"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func TestTextPromptIsUntouched(t *testing.T) {
	c := &eval.Case{UserPrompt: "  Hello.\n\n", Artifact: run.Artifact{Kind: run.KindText}}
	require.Equal(t, c.UserPrompt, oneshot.UserMessage(c.Brief(), run.Offer{Languages: []string{"bun"}}))
}

func TestFlowPrompt(t *testing.T) {
	c := *flowCase
	c.UserPrompt = "Add a step."
	c.Initial = filetree.Tree{
		"f/a/b.flow/flow.yaml": []byte("value: {modules: [{id: a, value: {type: rawscript, language: bun, content: '!inline a.ts'}}]}"),
		"f/a/b.flow/a.ts":      []byte("// starting code\n"),
	}
	c.Workspace = filetree.Tree{
		"f/shop/price.ts":            []byte("export function main(sku: string, count = 1) { return 'HIDDEN' }"),
		"f/shop/price.script.yaml":   []byte("summary: Look up a price"),
		"f/shop/stock.py":            []byte("def main(day: str,\n    at: tuple = (1, 2)) -> str:\n    return 'HIDDEN'\n"),
		"f/shop/token.variable.yaml": []byte("value: HIDDEN\nis_secret: true"),
		"f/shop/db.resource.yaml":    []byte("resource_type: postgresql\nvalue: {password: HIDDEN}"),
	}
	c.Reference, c.Rubric = filetree.Tree{"x": []byte("HIDDEN")}, []string{"HIDDEN"}

	message := oneshot.UserMessage(c.Brief(), run.Offer{Languages: []string{"bun", "bash"}, NPM: []string{"zod@3.23.8"}})
	for _, want := range []string{
		"Add a step.\n", "// starting code", "script `f/shop/price`\n  Look up a price", "(sku, count?)", "(day: str, at: tuple = (1, 2))", "variable `f/shop/token`",
		"resource `f/shop/db` of type `postgresql`", "hub script `hub/", "Languages: bun, bash.", "zod@3.23.8", "flow `f/a/b`",
	} {
		require.Contains(t, message, want)
	}
	require.NotContains(t, message, "HIDDEN")
	require.NotContains(t, message, "!inline")
}
