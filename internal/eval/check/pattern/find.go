package pattern

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// thread is a match under way: the instruction that it has reached, and where in the text it started.
type thread struct {
	at    uint32
	start int
}

// Find gives the start and end of the first match, or nil. It runs the program that regexp/syntax compiled, in linear
// time as regexp would, because regexp has no way to be told what a word is: there \bcafé\b never matches "un café".
func (p *Pattern) Find(text string) (match []int) {
	var waiting, ready []thread
	// reached holds, for each instruction, one more than the last offset at which a thread came to it.
	reached := make([]int, len(p.program.Inst))
	var follow func(t thread, offset int, place syntax.EmptyOp)
	follow = func(t thread, offset int, place syntax.EmptyOp) {
		if reached[t.at] > offset {
			return
		}
		reached[t.at] = offset + 1
		switch inst := &p.program.Inst[t.at]; inst.Op {
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			follow(thread{inst.Out, t.start}, offset, place)
			follow(thread{inst.Arg, t.start}, offset, place)
		case syntax.InstNop, syntax.InstCapture, syntax.InstEmptyWidth:
			if inst.Op != syntax.InstEmptyWidth || syntax.EmptyOp(inst.Arg)&^place == 0 {
				follow(thread{inst.Out, t.start}, offset, place)
			}
		default:
			ready = append(ready, t)
		}
	}
	prefix, _ := p.program.Prefix()
	for offset, before := 0, rune(-1); ; {
		// With no thread under way, a match can only begin at the text that the pattern begins with.
		if len(waiting) == 0 && !p.loose {
			skipped := strings.Index(text[offset:], prefix)
			if skipped < 0 {
				return nil
			}
			offset += skipped
		}
		next, width := utf8.DecodeRuneInString(text[offset:])
		if width == 0 {
			next = -1
		}
		if match == nil {
			waiting = append(waiting, thread{uint32(p.program.Start), offset})
		}
		place := placeBetween(before, next)
		for _, t := range waiting {
			follow(t, offset, place)
		}
		waiting = waiting[:0]
		for _, t := range ready {
			if inst := &p.program.Inst[t.at]; inst.Op != syntax.InstMatch {
				if inst.MatchRune(next) || p.loose && inst.Op == syntax.InstRune1 && inst.Rune[0] == Keyboard(next) {
					waiting = append(waiting, thread{inst.Out, t.start})
				}
			} else if t.start < offset || !p.needsText {
				// The threads after this one are the pattern's later choices.
				match = []int{t.start, offset}
				break
			}
		}
		if width == 0 || match != nil && len(waiting) == 0 {
			return match
		}
		offset, before, ready = offset+width, next, ready[:0]
	}
}

func placeBetween(before, after rune) syntax.EmptyOp {
	place := syntax.EmptyOpContext(before, after) &^ (syntax.EmptyWordBoundary | syntax.EmptyNoWordBoundary)
	if inWord(before) != inWord(after) || runsOn(before) || runsOn(after) {
		return place | syntax.EmptyWordBoundary
	}
	return place | syntax.EmptyNoWordBoundary
}

func inWord(r rune) bool {
	return syntax.IsWordChar(r) || r > unicode.MaxASCII && unicode.In(r, unicode.L, unicode.M, unicode.Nd) && !unicode.Is(unicode.Variation_Selector, r)
}

// runsOn is true of the scripts that put no space after a word, so that one may end anywhere.
func runsOn(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}
