package report

import (
	"strings"

	"aievals/internal/terminal"
)

// markdownEscaper covers GitHub's additions too: tables, strike-through, maths, bare links and mentions. A backslash
// does not stop a mention, so a word joiner follows the "@".
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`, `#`, `\#`,
	`<`, `&lt;`, `>`, `&gt;`, `&`, `&amp;`, `://`, `\://`, `www.`, `www\.`, `@`, `@&#8288;`)

// escapeMarkdown makes any text one line of plain text, fit for a table cell or the rest of a line. It is cut at width
// characters.
func escapeMarkdown(text string, width int) string {
	return markdownEscaper.Replace(terminal.Line(text, width))
}
