package oneshot

import (
	"regexp"
	"slices"
	"strings"
)

// block is a fenced code block.
type block struct {
	// label is the first word after the opening fence, in lower case.
	label string
	code  string
	// closed is false of a block that runs to the end of the text.
	closed bool
	// leftOpen is true of a block that has no proper end, and so may have swallowed the start of another.
	leftOpen bool
}

type fence struct {
	indent, marker, label string
}

var (
	fenceLine = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})[ \t]*([\\w+#-]*)[^`]*$")
	// Not Markdown, but models write "Here it is: ```ts".
	fenceAfterProse = regexp.MustCompile("^()(?:[^`]|`[^`]+`)*[\\pP>] *(`{3,})([\\w+#-]+)[ \t]*$")
	// Without a label, only a colon tells this from the end of a block.
	bareFenceAfterProse = regexp.MustCompile("^()(?:[^`]|`[^`]+`)*[:：] *(`{3,})()[ \t]*$")
	// After a mere word, the fence may also be spoken of.
	fenceAfterWord = regexp.MustCompile("^()[^`]*[\\pL\\pN] *(`{3,})([\\w+#-]+)[ \t]*$")
)

func matchFence(line string, forms ...*regexp.Regexp) (fence, bool) {
	// The patterns would be slow to find nothing.
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return fence{}, false
	}
	for _, form := range forms {
		if match := form.FindStringSubmatch(line); match != nil {
			return fence{match[1], match[2], strings.ToLower(match[3])}, true
		}
	}
	return fence{}, false
}

// opening finds the fence with which the first line opens a block.
func opening(lines []string) (fence, bool) {
	if open, ok := matchFence(lines[0], fenceLine, fenceAfterProse, bareFenceAfterProse); ok {
		return open, true
	}
	open, ok := matchFence(lines[0], fenceAfterWord)
	if !ok {
		return fence{}, false
	}
	// It was spoken of if another block opens before it is closed.
	for _, line := range lines[1:] {
		if next, ok := matchFence(line, fenceLine, fenceAfterProse, bareFenceAfterProse, fenceAfterWord); ok {
			return open, next.label == "" && strings.HasPrefix(strings.TrimSpace(line), open.marker)
		}
	}
	return fence{}, false
}

// maxBlocks keeps a reply made of nothing but fences from taking quadratic time.
const maxBlocks = 200

// blocksOf lists the blocks that hold something. One that is never closed runs to the end of the text.
func blocksOf(text string) []block {
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\n")
	var blocks []block
	for i, seen := 0, 0; i < len(lines) && seen < maxBlocks; i++ {
		open, ok := opening(lines[i:])
		if !ok {
			continue
		}
		seen++
		body, length, proper := open.body(lines[i+1:])
		i += length
		if code := open.code(body); strings.TrimSpace(code) != "" {
			blocks = append(blocks, block{open.label, code, i < len(lines), !proper})
		}
	}
	return blocks
}

// body returns a block's code, and how many lines it takes with its closing fence. Code may itself hold Markdown, which
// models rarely put in a longer fence: so a labelled fence inside the block takes the next bare one, provided that this
// leaves one to close with.
func (open fence) body(lines []string) (code []string, length int, proper bool) {
	first, depth := len(lines), 0
	for i, line := range lines {
		inner, ok := matchFence(line, fenceLine)
		switch {
		case !ok || !strings.HasPrefix(inner.marker, open.marker) || len(inner.indent) >= len(open.indent)+4:
		case inner.label != "":
			depth++
		case strings.TrimSpace(line) != inner.marker:
		case depth == 0:
			return lines[:i], i + 1, true
		default:
			first, depth = min(first, i), depth-1
		}
	}
	// With no proper end, a fence will do that is stuck to the last line of code, or to the text that follows.
	for i, line := range lines[:first] {
		if rest, ok := strings.CutPrefix(line, open.indent+open.marker); ok {
			// From a label on, such a fence would end the inner block, and not this one.
			if labelStart.MatchString(rest) && strings.TrimSpace(strings.Join(lines[i+1:], "")) != "" {
				break
			}
			return lines[:i], i + 1, false
		}
		if strings.HasSuffix(line, open.marker) && strings.Count(line, open.marker) == 1 {
			return lines[:i+1], i + 1, false
		}
	}
	return lines[:first], first + 1, false
}

var labelStart = regexp.MustCompile(`^\w`)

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

// codeBlocks is blocksOf, but looks inside Markdown blocks, in which a whole answer is sometimes wrapped. A fence inside
// a block that was left open may be part of its code or the start of the next block, so both readings are listed.
func codeBlocks(text string) []block {
	var blocks []block
	for _, b := range blocksOf(text) {
		if b.label == "markdown" || b.label == "md" {
			blocks = append(blocks, blocksOf(b.code)...)
			continue
		}
		blocks = append(blocks, b)
		if next, ok := b.swallowed(); ok {
			blocks = append(blocks, next)
		}
	}
	return blocks
}

// swallowed is the rest of a block that was left open after the last fence in it, if that fence opens a block.
func (b block) swallowed() (block, bool) {
	if !b.leftOpen {
		return block{}, false
	}
	lines := strings.Split(b.code, "\n")
	for i, line := range slices.Backward(lines) {
		if open, ok := matchFence(line, fenceLine, fenceAfterProse); ok {
			next := block{label: open.label, code: open.code(lines[i+1:]), closed: b.closed}
			return next, open.label != "" && strings.TrimSpace(next.code) != ""
		}
	}
	return block{}, false
}

var oneLineBlock = regexp.MustCompile("```+ *((\\w*).*?)```+")

// oneLineBlocks lists code that has both its fences on its own line. There, only a known label can be told from code.
func oneLineBlocks(text string, labels []string) []block {
	var blocks []block
	for _, match := range oneLineBlock.FindAllStringSubmatch(text, maxBlocks) {
		b := block{code: match[1], closed: true}
		if label := strings.ToLower(match[2]); slices.Contains(labels, label) {
			b.label, b.code = label, b.code[len(label):]
		}
		if b.code = strings.TrimSpace(b.code) + "\n"; b.code != "\n" {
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
