package oneshot

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/filetree"
	"aievals/internal/run"
	"aievals/internal/suite"
	"aievals/internal/surface"
	"aievals/internal/windmill"
	"aievals/internal/windmill/document"
)

// Extract makes the artifact from a reply: the case's starting files, with the answer in its place. A reply with no
// code block is a *run.Fault.
func Extract(c *suite.Case, reply string) (filetree.Tree, error) {
	answer := withoutReasoning(reply)
	if c.Artifact.Kind == run.KindText {
		return filetree.Tree{run.ReplyFile: []byte(answer)}, nil
	}
	blocks := codeBlocks(answer)
	if len(blocks) == 0 {
		return nil, run.Faultf(run.ClassNoArtifact, "the reply has no fenced code block")
	}
	if c.Artifact.Kind == run.KindFlow {
		return surface.PlaceFlow(c, best(blocks, rankFlow)), nil
	}
	return surface.PlaceScript(c, best(blocks, func(b block) int { return rankScript(b, c.Artifact.Language) }))
}

// How likely a block is to be the answer, as opposed to an install command, a usage example or sample output.
const (
	rankOther = iota
	rankUnlabelled
	rankLabelled
	rankWhole
)

// best picks from the top rank. Of whole answers it takes the last, since a model that gives two is correcting itself
// or quoting the original first. Of the rest it takes the longest. The choice never depends on the case's checks.
func best(blocks []block, rank func(block) int) string {
	chosen, top := blocks[0], rank(blocks[0])
	for _, b := range blocks[1:] {
		if r := rank(b); r > top || r == top && (r == rankWhole || len(b.code) > len(chosen.code)) {
			chosen, top = b, r
		}
	}
	return chosen.code
}

// dialect says how a language's blocks are labelled, the usual label first, and how its entry point looks.
type dialect struct {
	labels []string
	entry  *regexp.Regexp
}

var typeScript = dialect{
	[]string{"typescript", "ts", "javascript", "js", "tsx", "bun", "deno"},
	regexp.MustCompile(`(?m)^\s*export\s+((default\s+)?(async\s+)?function\s*\*?\s*main\b|const\s+main\b|\{[^}]*\bmain\b)`),
}

var dialects = map[string]dialect{
	"bun": typeScript, "deno": typeScript, "nativets": typeScript, "bunnative": typeScript,
	"python3": {[]string{"python", "py", "python3"}, regexp.MustCompile(`(?m)^(async\s+)?def\s+main\b`)},
	"bash":    {[]string{"bash", "sh", "shell"}, regexp.MustCompile(`(?m)^\w+="\$\{?1\b`)},
	"go":      {[]string{"go", "golang"}, regexp.MustCompile(`(?m)^func\s+main\b`)},
}

func dialectOf(language string) dialect {
	if d, ok := dialects[language]; ok {
		return d
	}
	return dialect{labels: []string{language, "sql"}}
}

func rankScript(b block, language string) int {
	switch d := dialectOf(language); {
	case b.label == "diff", b.label == "patch":
		return rankOther
	case d.entry != nil && d.entry.MatchString(b.code) && !isSignature(b):
		return rankWhole
	case slices.Contains(d.labels, b.label):
		return rankLabelled
	case b.label == "":
		return rankUnlabelled
	default:
		return rankOther
	}
}

// isSignature is true of a block that stops where a body would start, as when a model goes over its answer afterwards.
// One that was cut off just there is still the answer: passing over it could score an earlier draft in its place.
func isSignature(b block) bool {
	code := strings.TrimSpace(b.code)
	return b.closed && (strings.HasSuffix(code, "{") || strings.HasSuffix(code, ":"))
}

var modulesKey = regexp.MustCompile(`\bmodules["']?\s*:`)

func rankFlow(b block) int {
	root, err := document.Parse([]byte(b.code))
	_, hasModules := root.Get("value").Lookup("modules")
	// A step that is quoted by itself has a value with modules too, if it is a loop.
	_, isStep := root.Get("value").Lookup("type")
	labelled := slices.Contains([]string{"json", "jsonc", "json5", "yaml", "yml", "openflow"}, b.label)
	switch {
	// A broken flow is still the answer: passing over it could score an earlier draft in its place.
	case hasModules && !isStep, err != nil && (labelled || b.label == "") && modulesKey.MatchString(b.code):
		return rankWhole
	case labelled:
		return rankLabelled
	case b.label == "":
		return rankUnlabelled
	default:
		return rankOther
	}
}

// Reply is the reverse of Extract: what a model would say to give this artifact.
func Reply(c *suite.Case, answer filetree.Tree) string {
	if c.Artifact.Kind == run.KindText {
		return string(answer[run.ReplyFile])
	}
	file, err := windmill.Find(answer, c.Artifact)
	if err != nil {
		return "I have no answer to this."
	}
	return show(answer, file)
}

// show fences a file. A flow comes with its steps' code inside it, which is the form that the answer must have.
func show(files filetree.Tree, file string) string {
	layout := windmill.LayoutOf(files)
	if item, ok := layout.Identify(file); ok && item.Kind == run.KindFlow {
		if flow, _ := windmill.LoadFlow(files, file); flow.Document != nil {
			return fenced("yaml", string(flow.Document.YAML()))
		}
	}
	label := strings.TrimPrefix(path.Ext(file), ".")
	if _, language, ok := layout.Language(file); ok {
		label = dialectOf(language).labels[0]
	}
	return fenced(label, string(files[file]))
}
