package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals/internal/testenv/ready"
)

const readme = "../../README.md"

// readmeStandIns are the only changes made to the README's commands.
var readmeStandIns = map[string]string{
	// The test binary is on the PATH under the program's name.
	"go run ./cmd/ai-evals":     "ai-evals",
	"go install ./cmd/ai-evals": "true",
	// It would run this test again.
	"scripts/test": "true",
	"openai/MODEL": "builtin/reference",
}

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// TestTheReadmesCommandsRun runs its sh blocks as one script, in a copy of the repository's project. Each command must
// exit 0, or as a comment "# exits N" after it says.
func TestTheReadmesCommandsRun(t *testing.T) {
	t.Parallel()
	ready.Sandbox(t)
	ready.Languages(t, "bun", "python3", "bash")
	r := &rig{t: t, dir: t.TempDir()}
	r.write("ai-evals.yaml", readPage(t, "../../ai-evals.yaml"))
	for _, folder := range []string{"cases", "variants"} {
		require.NoError(t, os.CopyFS(filepath.Join(r.dir, folder), os.DirFS("../../"+folder)))
	}

	var blocks []string
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```").FindAllStringSubmatch(readPage(t, readme), -1) {
		blocks = append(blocks, block[1])
	}
	script := strings.Join(blocks, "")
	for written, standIn := range readmeStandIns {
		require.Contains(t, script, written)
		script = strings.ReplaceAll(script, written, standIn)
	}
	failing := regexp.MustCompile(`(?m)^(.*) # exits (\d+).*$`)
	require.Regexp(t, failing, script)
	r.write("readme.sh", failing.ReplaceAllString(script, `status=0; $1 || status=$$?; test $$status = $2`))

	r.start("bash -eux readme.sh").exits(0)
	require.FileExists(t, filepath.Join(r.dir, "my-evals", "report.html"))
}

var (
	fencedCode = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	linkTarget = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// GitHub drops these from a heading to make its anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := []string{"../../CHANGELOG.md"}
	for _, pattern := range []string{"../../docs/*.md", "../../docs/*/*.md"} {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found)
		pages = append(pages, found...)
	}
	for _, page := range pages {
		assert.Contains(t, readPage(t, readme), "("+strings.TrimPrefix(page, "../../"), "the README does not list it")
	}
	for _, page := range append(pages, readme) {
		prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(readPage(t, page), ""), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchorsOf(readPage(t, target)), anchor, "%s links to %s", page, link[1])
			}
		}
	}
}

func anchorsOf(page string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}
