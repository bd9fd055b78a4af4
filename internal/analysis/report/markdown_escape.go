package report

import (
	"regexp"
	"strings"

	"aievals/internal/terminal"
)

// markdownEscaper covers GitHub's additions too: tables, strike-through, maths, bare links and mentions. A backslash
// does not stop a mention, so a word joiner follows the "@".
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`, `#`, `\#`,
	`<`, `&lt;`, `>`, `&gt;`, `&`, `&amp;`, `://`, `\://`, `www.`, `www\.`, `@`, `@&#8288;`)

// plainName matches the names that are safe in a code span.
var plainName = regexp.MustCompile(`^[\w./:+-]{1,120}$`)

// emojiCode matches what GitHub may turn into a picture, such as the variant of `oneshot:new:local/m1`.
var emojiCode = regexp.MustCompile(`:[\w+-]+:`)

// escapeMarkdown makes any text one line of plain text, fit for a table cell or the rest of a line. It is cut at width
// characters.
func escapeMarkdown(text string, width int) string {
	words := strings.Split(terminal.Line(text, width), " ")
	for i, word := range words {
		words[i] = escapeMarkdownWord(word)
	}
	return strings.Join(words, " ")
}

// escapeMarkdownWord prefers a code span to word joiners, which would travel with a name that is copied.
func escapeMarkdownWord(word string) string {
	switch name := strings.TrimSuffix(word, ":"); {
	case !emojiCode.MatchString(word):
		return markdownEscaper.Replace(word)
	case plainName.MatchString(name) && emojiCode.MatchString(name):
		return "`" + name + "`" + word[len(name):]
	default:
		return strings.ReplaceAll(markdownEscaper.Replace(word), ":", ":&#8288;")
	}
}
