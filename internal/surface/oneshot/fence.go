package oneshot

import (
	"regexp"
	"strings"
)

var (
	reasoningStart = regexp.MustCompile(`\A\s*<(think|thinking|reasoning)>`)
	// Some chat templates open the reasoning themselves, so that the reply holds only its end.
	loneReasoningEnd = regexp.MustCompile(`(?m)^</think>[ \t]*$`)
)

// withoutReasoning drops a reasoning preamble. One that never ends leaves no answer.
func withoutReasoning(reply string) string {
	if start := reasoningStart.FindStringSubmatch(reply); start != nil {
		_, answer, _ := strings.Cut(reply, "</"+start[1]+">")
		return strings.TrimLeft(answer, " \t\r\n")
	}
	// The pattern would be slow to find nothing.
	if !strings.Contains(reply, "</think>") {
		return reply
	}
	if end := loneReasoningEnd.FindStringIndex(reply); end != nil {
		if before := reply[:end[0]]; !strings.Contains(before, "<think>") && !endsInBlock(before) {
			return strings.TrimLeft(reply[end[1]:], " \t\r\n")
		}
	}
	return reply
}

// endsInBlock reports whether a line that followed text would be code.
func endsInBlock(text string) bool {
	const probe = "\x00probe\n"
	blocks := blocksOf(text + probe)
	return len(blocks) > 0 && strings.HasSuffix(blocks[len(blocks)-1].code, probe)
}

// block is a fenced code block.
type block struct {
	// label is the first word after the opening fence, in lower case.
	label string
	code  string
}

type fence struct {
	indent, marker, label string
}

var (
	fenceLine = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})[ \t]*([\\w+#-]*)[^`]*$")
	// Not Markdown, but models write "Here it is: ```ts".
	fenceAfterProse = regexp.MustCompile("^()[^`]*[:.] ?(`{3,})([\\w+#-]+)[ \t]*$")
)

func matchFence(form *regexp.Regexp, line string) (fence, bool) {
	match := form.FindStringSubmatch(line)
	if match == nil {
		return fence{}, false
	}
	return fence{match[1], match[2], strings.ToLower(match[3])}, true
}

// maxBlocks keeps a reply made of nothing but fences from taking quadratic time.
const maxBlocks = 200

// blocksOf lists the blocks that hold something. One that is never closed runs to the end of the text.
func blocksOf(text string) []block {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	var blocks []block
	for i, seen := 0, 0; i < len(lines) && seen < maxBlocks; i++ {
		open, ok := matchFence(fenceLine, lines[i])
		if !ok {
			open, ok = matchFence(fenceAfterProse, lines[i])
		}
		if !ok {
			continue
		}
		seen++
		body := lines[i+1:]
		body = body[:open.length(body)]
		i += len(body) + 1
		if code := open.code(body); strings.TrimSpace(code) != "" {
			blocks = append(blocks, block{open.label, code})
		}
	}
	return blocks
}

// length counts the lines before the closing fence. Code may itself hold Markdown, which models rarely put in a longer
// fence: so a labelled fence inside the block takes the next bare one, provided that this leaves one to close with.
func (open fence) length(lines []string) int {
	first, depth := len(lines), 0
	for i, line := range lines {
		inner, ok := matchFence(fenceLine, line)
		switch {
		case !ok || !strings.HasPrefix(inner.marker, open.marker) || len(inner.indent) >= len(open.indent)+4:
		case inner.label != "":
			depth++
		case strings.TrimSpace(line) != inner.marker:
		case depth == 0:
			return i
		default:
			first, depth = min(first, i), depth-1
		}
	}
	return first
}

// code joins a block's lines, less the indent that a list item gives them.
func (open fence) code(lines []string) string {
	var code strings.Builder
	for _, line := range lines {
		code.WriteString(strings.TrimPrefix(line, open.indent) + "\n")
	}
	text := strings.TrimRight(code.String(), "\n")
	// A closing fence that is stuck to the last line of code was not seen as one.
	return strings.TrimSuffix(text, open.marker) + "\n"
}

// codeBlocks is blocksOf, but looks inside Markdown blocks, in which a whole answer is sometimes wrapped.
func codeBlocks(text string) []block {
	var blocks []block
	for _, b := range blocksOf(text) {
		if b.label == "markdown" || b.label == "md" {
			blocks = append(blocks, blocksOf(b.code)...)
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// fenced is the reverse of blocksOf for one block.
func fenced(label, code string) string {
	marker := "```"
	for strings.Contains(code, marker) {
		marker += "`"
	}
	return marker + label + "\n" + strings.TrimRight(code, "\n") + "\n" + marker + "\n"
}
