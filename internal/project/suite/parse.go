package suite

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/check"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

var (
	// columnKeys are the keys that a CSV file can have too.
	columnKeys = []string{"id", "user_prompt", "critical", "known_failure", "tags", "category", "difficulty", "judge_rubric", "reference"}
	caseKeys   = slices.Concat(columnKeys, []string{"surface", "artifact", "initial_state", "workspace_context", "chat_context", "artifact_checks", "limits"})
)

// kindsOn says what each surface can make. The cli surface can make anything.
var kindsOn = map[run.Surface][]run.Kind{
	run.SurfaceOneshot:        {run.KindText, run.KindScript, run.KindFlow},
	run.SurfaceFrontendScript: {run.KindScript},
	run.SurfaceFrontendFlow:   {run.KindFlow},
	run.SurfaceFrontendApp:    {run.KindApp},
}

// readCase reads one mapping. A row of a table has its text checks as keys of its own.
func readCase(v input.Value, files fixtures, isRow bool) *Case {
	before := v.File().Mistakes()
	if !isRow {
		v.Map(caseKeys...)
	}
	c := &Case{
		ID:         readID(v.Get("id")),
		Surfaces:   config.ReadSurfaces(v.Get("surface")),
		Category:   norm.NFC.String(v.Get("category").Word()),
		Difficulty: input.OneOf(v.Get("difficulty"), "easy", "medium", "hard"),
		Critical:   v.Get("critical").Bool(),
		Tags:       readTags(v.Get("tags")),
		UserPrompt: v.Get("user_prompt").Required("the request, as a user would write it").Text(),
		Artifact:   readArtifact(v.Get("artifact")),
		Initial:    files.visible(v.Get("initial_state")),
		Workspace:  files.workspace(v.Get("workspace_context")),
		Rubric:     v.Get("judge_rubric").Words(),
		Limits:     config.ReadLimits(v.Get("limits")),
		Source:     v.Place(),
	}
	c.KnownFailure = v.Get("known_failure").Bool()
	if len(c.Surfaces) == 0 {
		c.Surfaces = []run.Surface{run.SurfaceOneshot}
	}
	context := check.Case{Artifact: c.Artifact, Surfaces: c.Surfaces, Initial: c.Initial, Workspace: c.Workspace, Fixtures: files}
	if isRow {
		c.Checks = check.ParseKeys(v, check.TextKinds(), context)
	} else {
		c.Checks = check.Parse(v.Get("artifact_checks"), context)
	}
	if v.File().Mistakes() == before {
		c.ChatContext = c.readChatContext(v.Get("chat_context"))
		c.Reference = c.readReply(v.Get("reference"))
		c.checkWhole(v, isRow)
	}
	return c
}

// readReply reads a right answer that is written in the case itself, as one in a list or a table must be.
func (c *Case) readReply(v input.Value) filetree.Tree {
	reply := v.Word()
	if reply == "" {
		return nil
	}
	if c.Artifact.Kind != run.KindText {
		v.Failf("only a text answer can be written here: put a %s in the folder reference/ beside a case.yaml", c.Artifact.Kind)
	}
	// The line break makes it the same file, with the same hash, as an editor would save.
	return filetree.Overlay(c.Initial, filetree.Tree{run.ReplyFile: []byte(norm.NFC.String(reply) + "\n")})
}

// checkWhole applies the rules that span fields.
func (c *Case) checkWhole(v input.Value, isRow bool) {
	for _, surface := range c.Surfaces {
		if kinds, limited := kindsOn[surface]; limited && !slices.Contains(kinds, c.Artifact.Kind) {
			v.Get("surface").Failf("%s cannot make an artifact of kind %s: name a surface that can, such as cli", surface, c.Artifact.Kind)
		}
	}
	if c.Artifact.Kind == run.KindText && slices.Contains(c.Surfaces, run.SurfaceOneshot) {
		for _, key := range []string{"initial_state", "workspace_context"} {
			if v.Get(key).Given() {
				v.Get(key).Failf("on oneshot a text case sends its prompt alone, so the model would never see these files")
			}
		}
	}
	switch {
	case len(c.Checks) > 0 || len(c.Rubric) > 0 || c.createsItem():
	case isRow:
		v.Failf("the case %s checks nothing: fill judge_rubric or one of %s", input.Quote(c.ID), strings.Join(check.TextKinds(), ", "))
	default:
		v.Get("artifact_checks").Failf("the case %s checks nothing: expected artifact_checks or a judge_rubric", input.Quote(c.ID))
	}
}

// createsItem reports whether layer 1 alone has something to say. It has not of an item that is there from the start.
func (c *Case) createsItem() bool {
	if c.Artifact.Kind == run.KindText || c.Artifact.Kind == run.KindFiles {
		return false
	}
	_, err := windmill.Find(c.Initial, c.Artifact)
	return err != nil
}

func readID(v input.Value) string {
	id := norm.NFC.String(v.Required("a name for the case, such as order-total").Word())
	if strings.Contains(id, ",") || strings.ContainsFunc(id, unicode.IsControl) {
		v.Expected("a name on one line and without commas, which --case takes for a list")
	}
	return id
}

func readTags(v input.Value) []string {
	tags := config.ReadNames(v)
	for i, tag := range tags {
		tags[i] = norm.NFC.String(tag)
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

func readArtifact(v input.Value) run.Artifact {
	if !v.Map("kind", "path", "language").IsMap() {
		return run.Artifact{Kind: run.KindText}
	}
	kind, path, language := v.Get("kind").Required("script, flow, app, files or text"), v.Get("path"), v.Get("language")
	artifact := run.Artifact{
		Kind:     input.OneOf(kind, run.KindScript, run.KindFlow, run.KindApp, run.KindFiles, run.KindText),
		Path:     path.Word(),
		Language: input.OneOf(language, windmill.Languages()...),
	}
	switch artifact.Kind {
	case "":
		return artifact
	case run.KindText:
		if path.Given() {
			path.Failf("a text answer has no path")
		}
	case run.KindFiles:
		if path.Given() && filetree.CheckPath(artifact.Path) != nil {
			path.Expected("the relative path of the main file")
		}
	default:
		if !windmill.IsWorkspacePath(artifact.Path) || filetree.CheckPath(artifact.Path) != nil ||
			strings.Count(artifact.Path, "/") < 2 || strings.ContainsAny(artifact.Path[strings.LastIndex(artifact.Path, "/"):], ". ") {
			path.Expected("a Windmill path with no suffix, such as f/evals/order_total")
		}
	}
	if artifact.Kind == run.KindScript {
		language.Required("the script's language, such as bun, python3 or bash")
	} else if language.Given() {
		language.Failf("only a script has a language, and this is of kind %s", artifact.Kind)
	}
	return artifact
}
