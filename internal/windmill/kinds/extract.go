package kinds

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/reply"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// extract makes the artifact from an answer: the case's starting files, with the code in its place. An answer with no
// code block is a *run.Fault.
func extract(c eval.Brief, answer string) (filetree.Tree, error) {
	labels, rank := flowLabels, rankFlow
	if c.Artifact.Kind != run.KindFlow {
		d := dialectOf(c.Artifact.Language)
		labels, rank = d.labels, d.rank
	}
	blocks := reply.Blocks(answer)
	if len(blocks) == 0 {
		// Prose also puts a word or two between fences.
		blocks = slices.DeleteFunc(reply.OneLineBlocks(answer, labels), func(b reply.Block) bool { return rank(b) < rankLabelled })
	}
	if len(blocks) == 0 {
		return nil, run.Faultf(run.ClassNoArtifact, "the reply has no fenced code block")
	}
	if c.Artifact.Kind == run.KindFlow {
		return PlaceFlow(c, best(c, blocks, rank)), nil
	}
	return PlaceScript(c, best(c, blocks, rank))
}

// How likely a block is to be the answer, as opposed to an install command, a usage example or sample output. The gap
// below each rank is for a block that looks the part but is an aside.
const (
	rankOther = 2 * iota
	rankUnlabelled
	rankLabelled
	rankWhole
)

// best picks from the top rank. Of whole answers it takes the last, since a model that gives two is correcting itself.
// Of the rest it takes the longest. The choice never depends on the case's checks.
func best(c eval.Brief, blocks []reply.Block, rank func(reply.Block) int) string {
	if len(blocks) == 1 {
		return blocks[0].Code
	}
	isAside := asidesOf(c)
	chosen, top := "", rankOther-2
	for _, b := range blocks {
		r := rank(b)
		if isAside(b.Code) {
			r--
		}
		if r > top || r == top && (r == rankWhole || len(b.Code) > len(chosen)) {
			chosen, top = b.Code, r
		}
	}
	return chosen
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

func (d dialect) rank(b reply.Block) int {
	switch {
	case b.Label == "diff", b.Label == "patch":
		return rankOther
	case d.entry != nil && d.entry.MatchString(b.Code) && !isSignature(b):
		return rankWhole
	case slices.Contains(d.labels, b.Label):
		return rankLabelled
	case b.Label == "":
		return rankUnlabelled
	default:
		return rankOther
	}
}

const dots = `\s*(?://|#|/\*)? *(?:\.\.\.|…) *(?:\*/)?\s*`

// signatureEnd matches code that ends where a body would start, or with a main that has no body, or dots for one.
var signatureEnd = regexp.MustCompile(`(?m)^[ \t]*(?:` + strings.Join([]string{
	`(?:[^#/\s].*)?[{:]`,
	`(?:export\s+(?:async\s+)?function|func)\s+main\s*\([^()]*\)(?:[^{}]|interface\{\})*(?:\{` + dots + `\})?`,
	`(?:async\s+)?def\s+main\s*\([^()]*\)[^:]*(?::` + dots + `)?`,
}, "|") + `)\s*\z`)

// isSignature is true of a block that only shows how main is called, as when a model goes over its answer afterwards.
// One that was cut off just there is still the answer: passing over it could score an earlier draft in its place.
func isSignature(b reply.Block) bool {
	return b.Closed && signatureEnd.MatchString(b.Code)
}

var (
	flowLabels = []string{"json", "jsonc", "json5", "yaml", "yml", "openflow"}
	modulesKey = regexp.MustCompile(`\bmodules["']?\s*:`)
)

func rankFlow(b reply.Block) int {
	root, err := document.Parse([]byte(b.Code))
	_, hasModules := root.Get("value").Lookup("modules")
	// A step that is quoted by itself has a value with modules too, if it is a loop.
	_, isStep := root.Get("value").Lookup("type")
	labelled := slices.Contains(flowLabels, b.Label)
	switch {
	// A broken flow is still the answer: passing over it could score an earlier draft in its place.
	case hasModules && !isStep, err != nil && (labelled || b.Label == "") && modulesKey.MatchString(b.Code):
		return rankWhole
	case labelled:
		return rankLabelled
	case b.Label == "":
		return rankUnlabelled
	default:
		return rankOther
	}
}

// write is the reverse of extract: what a model would say to give this artifact.
func write(c eval.Brief, answer filetree.Tree) string {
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

func fenced(label, code string) string {
	marker := "```"
	for strings.Contains(code, marker) {
		marker += "`"
	}
	return marker + label + "\n" + strings.TrimRight(code, "\n") + "\n" + marker + "\n"
}
