package input

import (
	"regexp"
	"strings"
)

// comment is what YAML took for one, after a value without quotes.
type comment struct {
	text string
	// apart: more than one space sets it off, as no # in a sentence is.
	apart bool
}

var (
	hashWord   = regexp.MustCompile(`^#[\pL\pN]`)
	hashNumber = regexp.MustCompile(`^#\pN`)
	// unfinished matches text that cannot end where it does.
	unfinished = regexp.MustCompile(`(?i)(\s(the|an|(?-i:a)|of|with|without|by|to|from|for|and|or|as|at|after|before|is|are|does|what|which|your|my|our|their|its|each|every|per|using)|(^|\s)(press|dial))$`)
	// goesOn matches a comment that reads as the rest of a sentence.
	goesOn = regexp.MustCompile(`^#($|\S| +(\pN|(of|and|or|to|for|in|on|at|as|is|are|was|has|do|does|mean|means|with|before|after|then|sign|symbol|key|character|button)s?\b|\p{Ll}.*[.?!]$))`)
	// remark matches what people write about a case.
	remark = regexp.MustCompile(`(?i)^# +(for now|for (the )?(smoke|test|debug|regression)|as (in|of|per)\b|on purpose|was\b|to (be|do|test|check|see)\b|(check|test|expect|cover|need)s?\b|(should|must|see|note|todo|fixme|added|copied|from|keep|this)\b)`)
	// open matches text that stops with no full stop or the like.
	open = regexp.MustCompile(`[\pL\pN,]$`)
)

// cuts reports whether the comment is likelier the rest of the text before it. isProse says that even one word may be
// the start of a sentence: after a name or an expected word, as in "api: anthropic # for now", a comment is likelier.
func (c comment) cuts(text string, isProse bool) bool {
	several := strings.Contains(text, " ")
	switch {
	case c.text == "":
		return false
	case hashNumber.MatchString(c.text), several && hashWord.MatchString(c.text):
		return true
	case c.apart:
		return false
	case several || isProse && strings.ToLower(text) != text:
		return unfinished.MatchString(text) || open.MatchString(text) && goesOn.MatchString(c.text) && !remark.MatchString(c.text)
	}
	return unfinished.MatchString(text)
}

// refuseCutOff notices "Where is order #12?" and "What is the # of legs?", which would silently lose their ends.
func (v Value) refuseCutOff(isProse bool) {
	if v.Present() && v.node.comment.cuts(v.node.Text, isProse) {
		v.failCutOff()
	}
}

// refuseCutOffValue also notices "color: #fff".
func (v Value) refuseCutOffValue() {
	if v.refuseCutOff(false); v.Present() && hashWord.MatchString(v.node.comment.text) {
		v.failCutOff()
	}
}

func (v Value) failCutOff() {
	v.Failf("YAML takes %s for a comment: put the text in quotes or, if it is one, two spaces before the # and one after", Quote(v.node.comment.text))
}

// closeComments lists what follows a # that has just one space before it. The library does not say where a comment stood.
func closeComments(text string) map[string]bool {
	found := map[string]bool{}
	for line := range strings.Lines(text) {
		if before, after, ok := strings.Cut(line, " #"); ok && strings.TrimSpace(before[max(0, len(before)-1):]) != "" {
			found[strings.TrimSpace("#"+after)] = true
		}
	}
	return found
}
