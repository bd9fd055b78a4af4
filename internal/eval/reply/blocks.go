package reply

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"aievals/internal/project/input"
)

// Block is a fenced code block.
type Block struct {
	// Label is the first word after the opening fence, in lower case.
	Label string
	Code  string
	// Closed is false of a block that no fence ends.
	Closed bool
}

// maxBlocks and maxDepth keep a reply made of nothing but fences or quotes from taking quadratic time.
const maxBlocks, maxDepth = 200, 16

// Blocks lists the blocks that hold something, those in quotes and lists too. It looks inside Markdown blocks, in which
// a whole answer is sometimes wrapped.
func Blocks(answer string) []Block {
	var blocks []Block
	for _, b := range blocksOf(answer) {
		if b.Label == "markdown" || b.Label == "md" {
			blocks = append(blocks, blocksOf(b.Code)...)
		} else {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func hasFence(s string) bool {
	return strings.Contains(s, "```") || strings.Contains(s, "~~~")
}

func blocksOf(answer string) []Block {
	if !hasFence(answer) {
		return nil
	}
	source := input.UTF8([]byte(strings.ReplaceAll(answer, "\r\n", "\n")))
	containers := []parser.BlockParser{parser.NewBlockquoteParser(), parser.NewListParser(), parser.NewListItemParser()}
	fences := parse(source, containers)
	// By Markdown's rules, code that lacks its list item's indent or its quote's mark ends the block. Then it is read
	// again without lists, and at last without quotes.
	for _, kept := range []int{1, 0} {
		if fences.endedEarly {
			fences = parse(source, containers[:kept:kept])
		}
	}
	return slices.DeleteFunc(fences.blocks, func(b Block) bool { return strings.TrimSpace(b.Code) == "" })
}

// parse knows neither HTML nor indented code, which would hide fences.
func parse(source []byte, containers []parser.BlockParser) *fenceParser {
	fences := &fenceParser{BlockParser: parser.NewFencedCodeBlockParser()}
	var parsers []util.PrioritizedValue
	for i, p := range append(containers, fences, parser.NewParagraphParser()) {
		parsers = append(parsers, util.Prioritized(shallow{p}, i))
	}
	parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(text.NewReader(source))
	return fences
}

type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A list must be given its item.
	if len(pc.OpenedBlocks()) > maxDepth && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// fenceParser is goldmark's, made to bear with what models do: a fence that shares its line with prose or code, and
// Markdown inside code that has no longer fence around it.
type fenceParser struct {
	parser.BlockParser
	blocks     []Block
	endedEarly bool

	// These describe the open block. end is the offset of the line that closes it.
	marker, label string
	end, indent   int
	nested, ended bool
}

var (
	opening = regexp.MustCompile("^(?:[ \t]*(`{3,}|~{3,})[ \t]*([\\w+#-]*)[^`]*|((?:[^`]|`[^`]+`)*[^` ]) *(`{3,})([\\w+#-]*)\\s*)$")
	word    = regexp.MustCompile(`[\pL\pN]$`)
	label   = regexp.MustCompile(`^[ \t]*\w[\w+#-]*\s*$|^\w`)
)

func (*fenceParser) Trigger() []byte             { return nil }
func (*fenceParser) CanAcceptIndentedLine() bool { return true }

func (f *fenceParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !hasFence(string(line)) || len(f.blocks) >= maxBlocks {
		return nil, parser.NoChildren
	}
	match := opening.FindStringSubmatch(string(line))
	if match == nil {
		return nil, parser.NoChildren
	}
	prose, marker, name := match[3], match[1]+match[4], strings.ToLower(match[2]+match[5])
	// Without a label, only a colon tells a fence after prose from the end of a block.
	if prose != "" && name == "" && !strings.HasSuffix(prose, ":") && !strings.HasSuffix(prose, "：") {
		return nil, parser.NoChildren
	}
	end, nested, balanced := findEnd(reader.Source(), segment.Stop, marker, reader.LineOffset()+pc.BlockIndent())
	// After a mere word, a fence that another follows before its end was only spoken of.
	if word.MatchString(prose) && (nested || end == len(reader.Source())) {
		f.blocks = append(f.blocks, Block{}) // It counts towards maxBlocks.
		return nil, parser.NoChildren
	}
	if prose != "" {
		reader.Advance(strings.LastIndex(string(line), marker))
		pc.SetBlockOffset(0)
	}
	f.marker, f.label, f.end, f.indent, f.nested, f.ended = marker, name, end, pc.BlockOffset(), nested && !balanced, false
	return f.BlockParser.Open(parent, reader, pc)
}

// findEnd returns the offset of the line that closes a block whose code starts at from. A labelled fence inside the
// block takes the next bare one, provided that this leaves one to close with. Failing that, the first fence closes it,
// even if it is stuck to code or prose.
func findEnd(source []byte, from int, marker string, column int) (end int, nested, balanced bool) {
	end, depth := len(source), 0
	for line := range strings.Lines(string(source[from:])) {
		at := from
		from += len(line)
		code := strings.TrimLeft(line, " \t>")
		rest, starts := strings.CutPrefix(code, marker)
		rest = strings.TrimSpace(strings.TrimLeft(rest, marker[:1]))
		margin := line[:len(line)-len(code)]
		switch starts = starts && len(margin) < column+4 && (column > 0 || !strings.Contains(margin, ">")); {
		case starts && rest == "" && depth == 0:
			return at, nested, true
		case starts && rest == "":
			end, depth = min(end, at), depth-1
		case starts && label.MatchString(strings.TrimLeft(code, marker[:1])) && from < len(source):
			nested, depth = nested || at < end, depth+1
		case !nested && (starts || strings.HasSuffix(strings.TrimSpace(line), marker) && strings.Count(line, marker) == 1):
			end = min(end, at)
		}
	}
	return end, nested, false
}

func (f *fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, segment := reader.PeekLine()
	count := node.Lines().Len()
	state := f.BlockParser.Continue(node, reader, pc)
	if f.ended = segment.Stop > f.end; f.ended {
		// Only the code that stands before the closing fence is kept.
		node.Lines().SetSliced(0, count)
		if code, _, _ := strings.Cut(string(line), f.marker); strings.TrimSpace(code) != "" {
			node.Lines().Append(text.NewSegment(segment.Start, segment.Start+len(code)-segment.Padding))
		}
		return parser.Close
	}
	if state&parser.Continue == 0 {
		node.Lines().Append(text.NewSegment(segment.Start+min(f.indent, util.FirstNonSpacePosition(line)), segment.Stop))
	}
	return parser.Continue | parser.NoChildren
}

func (f *fenceParser) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	f.BlockParser.Close(node, reader, pc)
	code := strings.TrimRight(string(node.Lines().Value(reader.Source())), "\n") + "\n"
	f.blocks = append(f.blocks, Block{f.label, code, f.ended})
	f.endedEarly = f.endedEarly || !f.ended && f.end < len(reader.Source())
	// A fence in a block that was left open may be part of its code or the start of the next, so both readings are listed.
	if last := strings.LastIndex(code, f.marker); f.nested && last >= 0 {
		name, rest, _ := strings.Cut(code[last+len(f.marker):], "\n")
		if label.MatchString(name) {
			f.blocks = append(f.blocks, Block{strings.ToLower(strings.TrimSpace(name)), rest, f.ended})
		}
	}
}

var oneLineBlock = regexp.MustCompile("```+ *((\\w*).*?)```+")

// OneLineBlocks lists code that has both its fences on its own line. There, only a known label can be told from code.
func OneLineBlocks(answer string, labels []string) []Block {
	var blocks []Block
	for _, match := range oneLineBlock.FindAllStringSubmatch(answer, maxBlocks) {
		b := Block{Code: match[1], Closed: true}
		if name := strings.ToLower(match[2]); slices.Contains(labels, name) {
			b.Label, b.Code = name, b.Code[len(name):]
		}
		if b.Code = strings.TrimSpace(b.Code) + "\n"; b.Code != "\n" {
			blocks = append(blocks, b)
		}
	}
	return blocks
}
