package windmillcases

import (
	"bytes"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// cli cases name no artifact: they are about all the files in the project, or else about the reply.
func (d *draft) cli() {
	d.surface, d.artifact, d.initial = run.SurfaceCLI, run.Artifact{Kind: run.KindFiles}, d.folder("initial")
	r := d.source.section("cliExpect")
	if r.take("workspaceUnchanged").Bool() {
		d.artifact.Kind = run.KindText
		d.check(r.name("workspaceUnchanged"), "changed_only", []string{})
	} else {
		d.check("initial", "changed", "**")
	}
	if expected := d.folder("expected"); expected != nil {
		d.expectedFiles(expected)
	}

	r.listed("requiredSkills", "skill_used")
	r.listed("requiredSkillsBeforeFirstMutation", "skill_used", "before_first_edit", true)
	r.listed("forbiddenSkills", "skill_not_used")
	r.listed("requiredAssistantMentions", "mentions")
	r.listed("orderedAssistantMentions", "mentions", "in_order", true)
	r.listed("forbiddenAssistantMentions", "not_mentions")
	r.listed("requiredProposedCommands", "mentions", "ignore_negated", true)
	r.listed("orderedProposedCommands", "mentions", "in_order", true, "ignore_negated", true)
	r.listed("forbiddenProposedCommands", "not_mentions", "ignore_negated", true)
	for _, key := range []string{"requiredProposedCommands", "orderedProposedCommands", "forbiddenProposedCommands", "forbiddenExecutedCommands"} {
		for _, text := range r.texts(key) {
			if !strings.HasPrefix(strings.ToLower(strings.TrimPrefix(text, "^")), "wmill") {
				d.omit(r.name(key), "%q is looked for everywhere, where Windmill looks in wmill commands alone", text)
			}
		}
	}
	for _, pattern := range r.texts("forbiddenExecutedCommands") {
		d.check(r.name("forbiddenExecutedCommands"), "command_not_run", "(?i)"+pattern)
	}
}

// expectedFiles demands these files and no others. Each holds lines to look for, which need not make a whole file.
func (d *draft) expectedFiles(expected filetree.Tree) {
	whole := d.artifact.Kind == run.KindFiles
	d.check("expected", "file_exists", literals(expected.Paths()))
	d.check("expected", "changed_only", literals(filetree.Overlay(expected, d.initial).Paths()))
	for _, name := range d.initial.Paths() {
		if _, stays := expected[name]; !stays {
			d.check("expected", "file_absent", literal(name))
			// A reference is laid over the starting files, and cannot delete one.
			whole = false
		}
	}
	reference := filetree.Tree{}
	for _, name := range expected.Paths() {
		var lines []string
		for line := range strings.Lines(string(expected[name])) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
		if len(lines) > 0 {
			d.check("expected", "contains", lines, "in", literal(name))
		}
		if before, existed := d.initial[name]; !existed || !bytes.Equal(before, expected[name]) {
			item, isItem := windmill.Layout{}.Identify(name)
			whole = whole && isItem && item.Kind == run.KindScript && isWholeScript(item.Language, string(expected[name]))
			reference[name] = expected[name]
		}
	}
	if whole {
		d.reference = reference
	}
}
