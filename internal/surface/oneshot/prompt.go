package oneshot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"aievals/internal/run"
	"aievals/internal/suite"
	"aievals/internal/windmill"
)

// UserMessage is what the model is sent for a case. It adds facts about the task and the form of the answer, and no
// advice: how to write for Windmill is the variant's business, and what is being measured.
func UserMessage(c *suite.Case, offer run.Offer) string {
	if c.Artifact.Kind == run.KindText {
		return c.UserPrompt
	}
	message := strings.TrimSpace(c.UserPrompt) + "\n"
	for _, section := range []struct{ title, body string }{
		{"Starting files", startingFiles(c)},
		{"Workspace", catalogue(c)},
		{"Languages and packages", onOffer(offer)},
		{"Answer", answerForm(c.Artifact)},
	} {
		if section.body != "" {
			message += "\n## " + section.title + "\n\n" + strings.TrimSpace(section.body) + "\n"
		}
	}
	return message
}

func startingFiles(c *suite.Case) string {
	inlined := map[string]bool{}
	for _, flow := range windmill.NewWorkspace(c.Initial).Flows {
		for _, step := range flow.AllSteps() {
			inlined[step.ContentFile] = true
		}
	}
	var out strings.Builder
	for _, file := range c.Initial.Paths() {
		switch {
		case inlined[file] || path.Ext(file) == ".lock":
		case !utf8.Valid(c.Initial[file]):
			fmt.Fprintf(&out, "`%s` is a binary file.\n\n", file)
		default:
			fmt.Fprintf(&out, "`%s`:\n\n%s\n", file, show(c.Initial, file))
		}
	}
	return out.String()
}

func catalogue(c *suite.Case) string {
	if len(c.Workspace) == 0 {
		return ""
	}
	workspace := windmill.NewWorkspace(c.Workspace)
	entries := workspace.Catalogue()
	if c.Artifact.Kind == run.KindFlow {
		entries = slices.DeleteFunc(entries, func(e windmill.Entry) bool { return e.Kind == windmill.EntryHubScript })
		entries = append(entries, workspace.HubCatalogue()...)
	}
	var out strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&out, "- %s `%s`", entry.Kind, entry.Path)
		if entry.ResourceType != "" {
			fmt.Fprintf(&out, " of type `%s`", entry.ResourceType)
		}
		for _, text := range []string{entry.Summary, entry.Description} {
			if text != "" {
				out.WriteString("\n  " + strings.Join(strings.Fields(text), " "))
			}
		}
		var schema bytes.Buffer
		if json.Compact(&schema, entry.Schema) == nil {
			out.WriteString("\n  Schema: " + schema.String())
		}
		out.WriteString("\n")
	}
	return out.String()
}

func onOffer(offer run.Offer) string {
	var lines []string
	if len(offer.Languages) > 0 {
		lines = append(lines, "Languages: "+strings.Join(offer.Languages, ", ")+".")
	}
	lines = append(lines,
		"npm packages: "+strings.Join(append([]string{"windmill-client"}, offer.NPM...), ", ")+".",
		"Python packages: "+strings.Join(append([]string{"wmill"}, offer.PyPI...), ", ")+".",
		"Apart from each language's standard library, nothing else can be imported.")
	return strings.Join(lines, "\n")
}

func answerForm(artifact run.Artifact) string {
	if artifact.Kind == run.KindFlow {
		return fmt.Sprintf("Give the whole Windmill flow `%s` in one fenced code block, as OpenFlow in JSON or YAML, "+
			"with the code of each step inside it.", artifact.Path)
	}
	return fmt.Sprintf("Give the whole Windmill script `%s`, in the language %s, in one fenced code block.", artifact.Path, artifact.Language)
}
