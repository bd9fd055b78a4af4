package cli

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals/internal/analysis/report"
	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/model/provider"
	"aievals/internal/project/config"
)

//go:generate go test . -run TestTheReferenceIsCurrent -rewrite-reference

var rewriteReference = flag.Bool("rewrite-reference", false, "write the manual's generated pages")

func TestTheReferenceIsCurrent(t *testing.T) {
	for name, write := range map[string]func(*page){"commands": commandsPage, "settings": settingsPage, "checks": checksPage} {
		p, file := &page{}, "../../docs/reference/"+name+".md"
		p.text("<!-- Generated from the code by `go generate ./internal/cli`. Do not edit. -->")
		write(p)
		want := strings.TrimSuffix(p.String(), "\n")
		if *rewriteReference {
			require.NoError(t, os.WriteFile(file, []byte(want), 0o644))
		}
		got, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, want, string(got), "run: go generate ./internal/cli")
	}
}

// page is Markdown.
type page struct{ strings.Builder }

func (p *page) text(format string, args ...any) { fmt.Fprintf(p, format+"\n\n", args...) }

// table takes its columns as "a | b".
func (p *page) table(columns string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(p, "| %s |\n%s|\n", columns, strings.Repeat("|---", len(rows[0])))
	for _, row := range rows {
		for _, cell := range row {
			p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
		}
		p.WriteString("|\n")
	}
	p.WriteString("\n")
}

func rowsOf[T any](items []T, row func(T) []string) (rows [][]string) {
	for _, item := range items {
		rows = append(rows, row(item))
	}
	return rows
}

// code leaves out empty words.
func code[T ~string](words ...T) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, check.When(word != "", "`"+string(word)+"`"))
	}
	return strings.Join(slices.DeleteFunc(quoted, func(word string) bool { return word == "" }), ", ")
}

func commandsPage(p *page) {
	root := newProgram(newRootCommand, &session{})
	p.text("# Commands")
	p.text("A flag that is not typed takes the value of its variable: `AI_EVALS_NO_JUDGE` for `--no-judge`. Every command takes:")
	flagTable(p, root.PersistentFlags(), func(*pflag.Flag) bool { return true })
	for _, group := range root.Groups() {
		var links []string
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				links = append(links, fmt.Sprintf("[%s](#ai-evals-%[1]s)", cmd.Name()))
			}
		}
		fmt.Fprintf(p, "- **%s** %s\n", group.Title, strings.Join(links, ", "))
	}
	p.text("- **A fleet's roles:** [producer](#producer), [worker](#worker), [aggregator](#aggregator)")
	for _, cmd := range append(root.Commands(), newProgram(newProducerCommand, &session{}), newProgram(newWorkerCommand, &session{}), newProgram(newAggregatorCommand, &session{})) {
		describeCommand(p, cmd, "##")
	}
	p.text("## Connection flags\n\nEvery command that has `--nats` takes these too.")
	flagTable(p, newProgram(newWorkerCommand, &session{}).Flags(), isConnectionFlag)
}

func isConnectionFlag(f *pflag.Flag) bool {
	return strings.HasPrefix(f.Name, "nats-") || strings.HasPrefix(f.Name, "redis")
}

func describeCommand(p *page, cmd *cobra.Command, heading string) {
	p.text("%s %s", heading, cmd.CommandPath())
	long, children := cmd.Long, cmd.Commands()
	if cmd.Name() == "completion" || cmd.Name() == "help" {
		long, children = "", nil // These are cobra's own words.
	}
	if !strings.HasPrefix(long, cmd.Short) {
		long = strings.TrimSpace(cmd.Short + ".\n\n" + long)
	}
	p.text("%s\n\n%s", code(strings.TrimSuffix(cmd.UseLine(), " [flags]")), long)
	p.text("```sh%s\n```", strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
	flagTable(p, cmd.LocalFlags(), func(f *pflag.Flag) bool {
		return !isConnectionFlag(f) && cmd.Root().PersistentFlags().Lookup(f.Name) == nil
	})
	for _, child := range children {
		describeCommand(p, child, "###")
	}
}

func flagTable(p *page, flags *pflag.FlagSet, wanted func(*pflag.Flag) bool) {
	var rows [][]string
	flags.VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, f.DefValue) {
			usage += " (default " + strings.Trim(f.DefValue, "[]") + ")"
		}
		if wanted(f) && !f.Hidden {
			rows = append(rows, []string{code(check.When(f.Shorthand != "", "-"+f.Shorthand), strings.TrimSpace("--"+f.Name+" "+value)), usage})
		}
	})
	p.table("flag | meaning", rows)
}

func settingsPage(p *page) {
	p.text("# Settings\n\nSettings are in `%s`, in the project's folder. The file and each of its keys are optional. An unknown key is an\n"+
		"error, and so is a near miss of the name, such as `ai-evals.yml` or `AI_evals.YAML`.", config.FileName)
	p.text("## Single values\n\nEach has a variable, named by its path: `%s` for `limits.turns`. A flag overrides the variable, which overrides the file.", config.Variable("limits.turns"))
	p.table("key | meaning | value | default | flag", rowsOf(config.Singles, func(s config.Single) []string {
		return []string{code(s.Key), s.Doc, cmp.Or(code(s.Choices...), s.Range), cmp.Or(code(s.Default), "none"), code(check.When(s.Flag != "", "--"+s.FlagName()))}
	}))
	for _, mapping := range config.Mappings {
		p.text("## %s\n\n%s\n\n```yaml\n%s\n```", code(mapping.Key), mapping.Doc, strings.ReplaceAll(mapping.Key+":\n"+mapping.Example, "\n", "\n  "))
		p.table("key | meaning | default", rowsOf(mapping.Keys, func(key struct{ Name, Doc, Default string }) []string {
			return []string{code(key.Name), key.Doc, key.Default}
		}))
	}
	builtin := config.BuiltinProviders()
	p.text("## Built-in providers")
	p.table("name | `api` | `base_url` | `api_key_env`", rowsOf(slices.Sorted(maps.Keys(builtin)), func(name string) []string {
		return []string{code(name), code(builtin[name].API), code(builtin[name].BaseURL), code(builtin[name].APIKeyEnv)}
	}))
	p.text("## APIs")
	var apis [][]string
	for _, name := range provider.Names() {
		apis = append(apis, []string{code(name), provider.Lookup(name).Doc, code(provider.Lookup(name).Path)})
	}
	p.table("`api` | is | path", apis)
}

func checksPage(p *page) {
	p.text("# Checks, surfaces, kinds and formats\n\n## Checks\n\nEach entry of a case's `artifact_checks` has one of these keys, and any of its options beside it.")
	options := map[string]check.Option{}
	p.table("check | passes when | value | options | notes", rowsOf(check.Defs(), func(def check.Def) []string {
		var names []string
		for _, option := range def.Options {
			names, options[option.Name] = append(names, option.Name), option
		}
		notes := check.When(def.Each, "; a list is a check for each item") + check.When(def.Column, "; may be a spreadsheet's column") + check.When(def.RunsCode, "; needs the sandbox")
		return []string{code(def.Name), def.Doc, shapeOf(def.Schema), code(names...), strings.TrimPrefix(notes, "; ")}
	}))
	p.text("## Options")
	p.table("option | meaning | value", rowsOf(slices.Sorted(maps.Keys(options)), func(name string) []string {
		return []string{code(name), options[name].Doc, shapeOf(options[name].Schema)}
	}))
	p.text("## Surfaces")
	p.table("surface | is | makes | notes", rowsOf(eval.Surfaces(), func(s *eval.Surface) []string {
		var kinds []string
		for _, kind := range eval.Kinds() {
			kinds = append(kinds, check.When(s.CanMake(kind), string(kind.Name)))
		}
		notes := check.When(s.Tools, "; the tool checks apply") + check.When(s.Agents != nil, "; takes `--agent`") + check.When(s.NoModel, "; needs no `--model`")
		return []string{code(s.Name), s.Doc, code(kinds...), strings.TrimPrefix(notes, "; ")}
	}))
	p.text("## Kinds of artifact")
	p.table("kind | is | languages", rowsOf(eval.Kinds(), func(k *eval.Kind) []string { return []string{code(k.Name), k.Doc, code(k.Languages...)} }))
	p.text("## Engines")
	p.table("engine | is", rowsOf(eval.Engines(), func(e *eval.Engine) []string { return []string{code(e.Name), e.Doc} }))
	p.text("## Report formats")
	p.table("format | is | extension | for `compare` and `gate`", rowsOf(report.Formats(), func(f *report.Format) []string {
		return []string{code(f.Name), f.Doc, code(f.Extension), check.When(f.WriteComparison != nil, "yes")}
	}))
}

// shapeOf says in a few words what a schema takes.
func shapeOf(node schema.Node) string {
	if choices, ok := node["anyOf"].([]schema.Node); ok {
		var shapes []string
		for _, choice := range choices {
			shapes = append(shapes, shapeOf(choice))
		}
		return strings.Join(shapes, ", or ")
	}
	if keys, ok := node["properties"].(schema.Node); ok {
		return "a mapping of " + code(slices.Sorted(maps.Keys(keys))...)
	}
	if words := node["enum"]; words != nil {
		return "one of " + code(strings.Fields(strings.Trim(fmt.Sprint(words), "[]"))...)
	}
	if node["allOf"] != nil {
		return "a mapping"
	}
	shapes := map[string]string{"<nil>": "any value", "array": "a list", "object": "a mapping", "boolean": "true or false", "integer": "a whole number", "number": "a number"}
	return cmp.Or(shapes[fmt.Sprint(node["type"])], "text")
}
