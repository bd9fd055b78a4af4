package report_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"aievals/internal/analysis/report"
	"aievals/internal/analysis/summary"
)

// reportSaying has text wherever a model, a provider or a case could have put it.
func reportSaying(text string, arms ...string) *report.Report {
	s, attempts := foldRun(arms...)
	s.RunID, s.Warnings = text, slices.Repeat([]summary.Warning{{Text: text}}, len(arms))
	for i := range s.Arms {
		arm := &s.Arms[i]
		arm.Name, arm.Variant = text+arm.Name+text, text+arm.Variant
		arm.ByTag, arm.Labels = []summary.Group{{Name: text + "tag" + text}}, []summary.Label{{Name: text + "label" + text}}
		for j := range arm.Cases {
			c := &arm.Cases[j]
			c.ID, c.Category = text+c.ID, text+c.ID
		}
	}
	for i := range attempts {
		a := &attempts[i]
		a.Name, a.CaseID, a.Error = text+a.Name+text, text+a.CaseID, text
		for j := range a.Checks {
			a.Checks[j].Name, a.Checks[j].Detail = text, text
		}
	}
	return report.New(s, nil, problems(attempts))
}

// markup lists a page's elements with the names of their attributes, and returns its text apart.
func markup(t *testing.T, page string) (elements []string, text string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(page))
	require.NoError(t, err)
	for node := range root.Descendants() {
		switch {
		case node.Type == html.TextNode:
			text += node.Data
		// Names are set in these or not, according to their characters.
		case node.Data != "code" && node.Data != "span":
			elements = append(elements, node.Data)
			for _, attribute := range node.Attr {
				elements = append(elements, attribute.Key+"=")
			}
		}
	}
	return elements, text
}

func markdownAsHTML(t *testing.T, source string) string {
	t.Helper()
	var page strings.Builder
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	require.NoError(t, renderer.Convert([]byte(source), &page))
	return page.String()
}

func TestModelTextStaysText(t *testing.T) {
	arms := []string{"one a/m1 pc ue", "two a/m2 cc pp"}
	plain := rendered(t, reportSaying("plain", arms...))
	for _, text := range []string{
		`<script>alert(1)</script>`, `"><img src=x onerror=alert(1)>`, `</td></table></details><!--`, `]]><x y="&amp;`,
		"a | b\n\n# title\n- [ ] ```", `[a](http://127.0.0.1/) ![b](c) **d** _e_ ~~f~~ www.example.com`, "`a` \\", `{{.RunID}} %s`,
		"\x1b[2J\x1b]0;title\a\r\x00\u009b31m\u202e", "\xff\ufffe",
		`=1+1`, `+1`, `-1`, `@SUM(A1)`, "\t=1", "\r=1", " =1", "a;=1", `a;"=1`, "a\n=1", `",=1`,
	} {
		t.Run(fmt.Sprintf("%q", text), func(t *testing.T) {
			pages := rendered(t, reportSaying(text, arms...))
			for format, page := range pages {
				require.True(t, utf8.ValidString(page), format)
				require.False(t, strings.ContainsFunc(page, func(r rune) bool {
					return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
				}), format)
			}
			require.Equal(t, strings.Count(plain["table"], "\n"), strings.Count(pages["table"], "\n"))

			printable := !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' || r == '@' })
			for _, pair := range [][2]string{{plain["html"], pages["html"]}, {markdownAsHTML(t, plain["markdown"]), markdownAsHTML(t, pages["markdown"])}} {
				want, _ := markup(t, pair[0])
				got, shown := markup(t, pair[1])
				require.Equal(t, want, got)
				require.True(t, !printable || strings.Contains(shown, strings.TrimSpace(text)), shown)
			}

			var junit struct {
				Failures []string `xml:"testsuite>testcase>failure"`
			}
			require.NoError(t, xml.Unmarshal([]byte(pages["junit"]), &junit))
			require.Len(t, junit.Failures, 2)
			require.True(t, !printable || strings.Contains(junit.Failures[0], text))

			var decoded report.Report
			require.NoError(t, json.Unmarshal([]byte(pages["json"]), &decoded))
			require.Equal(t, strings.ToValidUTF8(text, "\ufffd"), decoded.RunID)

			require.Equal(t, 5, strings.Count(pages["csv"], "\n"))
			for _, row := range csvRows(t, pages["csv"]) {
				for _, cell := range row {
					require.NotRegexp(t, `(^|;)[\s"]*[-+=@]`, cell)
				}
			}
		})
	}
}

func TestThePageNeedsNothingElse(t *testing.T) {
	elements, text := markup(t, rendered(t, reportOf("one a/m1 pc ue", "two a/m2 cc pp"))["html"])
	require.Subset(t, elements, []string{"svg", "circle", "rect"})
	for _, outside := range []string{"script", "link", "src=", "href="} {
		require.NotContains(t, elements, outside)
	}
	require.NotRegexp(t, `url\(|@import|ZgotmplZ`, text)
}

func TestMarkdownFitsACommentWhateverTheRun(t *testing.T) {
	arms := []string{"scripted builtin/faulty" + strings.Repeat(" ee", 40)}
	for i := range 40 {
		arms = append(arms, fmt.Sprintf("v%d a/m%[1]d%s", i, strings.Repeat(" pc ue", 20)))
	}
	for _, text := range []string{"a", strings.Repeat("@", 400)} {
		var page strings.Builder
		markdown := report.Markdown
		require.NoError(t, markdown.Write(reportSaying(text, arms...), &page))
		require.Less(t, page.Len(), 60_000)
		require.Contains(t, page.String(), "scripted, not a model")
		require.Contains(t, page.String(), "more; the HTML and JSON reports have the rest")
	}
}
