package oneshot

import (
	"regexp"
	"slices"
	"strings"
)

var (
	reasoningStart = regexp.MustCompile(`\A[\s\x{feff}]*(<(?i:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis)`)
	// Some chat templates open the reasoning themselves, so that the reply holds only its end: at the start of a line,
	// stuck to the last word, or after a sentence. After any other space, quote or bracket the tag is being spoken of.
	loneReasoningEnd = regexp.MustCompile("(?:\\A|```|[\\pL\\pN][.!?][\"']? *|[^ \t`'\"“‘(\\[*])(</think>)")
)

// withoutReasoning drops a reasoning preamble. One that never ends leaves no answer.
func withoutReasoning(reply string) string {
	answer := reply
	for start := reasoningStart.FindStringSubmatch(answer); start != nil; start = reasoningStart.FindStringSubmatch(answer) {
		_, answer, _ = strings.Cut(answer, reasoningEnd(start[1]))
		answer = strings.TrimLeft(answer, " \t\r\n")
	}
	// The pattern would be slow to find nothing.
	if len(answer) < len(reply) || !strings.Contains(reply, "</think>") {
		return answer
	}
	if end := loneReasoningEnd.FindStringSubmatchIndex(reply); end != nil {
		if before, after := reply[:end[2]], reply[end[3]:]; !strings.Contains(before, "<think>") && !isCodeBetween(before, after) {
			return strings.TrimLeft(after, " \t\r\n")
		}
	}
	return reply
}

func reasoningEnd(start string) string {
	// A server that does not parse gpt-oss's channels passes their marks on.
	if strings.HasPrefix(start, "<|") {
		return "<|channel|>final<|message|>"
	}
	return start[:1] + "/" + start[1:]
}

// isCodeBetween reports whether a line between two texts would be code.
func isCodeBetween(before, after string) bool {
	const probe = "\x00probe\n"
	return slices.ContainsFunc(blocksOf(before+"\n"+probe+after), func(b block) bool { return strings.Contains(b.code, probe) })
}
