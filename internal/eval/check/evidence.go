package check

import (
	"strings"

	"aievals/internal/run"
)

// evidenceBytes is small, since evidence is part of every attempt's record, which travels in an event and is held in memory.
const evidenceBytes = 2000

// Mismatch is the evidence of two values that should have been the same.
func Mismatch(expected, actual string) *run.Evidence {
	return &run.Evidence{Expected: new(Clipped(expected, evidenceBytes)), Actual: new(Clipped(actual, evidenceBytes))}
}

// Clipped cuts a text to about so many bytes.
func Clipped(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
