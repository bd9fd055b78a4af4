package pattern

import "regexp"

// Regexp reads a pattern as Parse does, for a caller that needs its groups. flags are RE2's.
func Regexp(source, flags string) (*regexp.Regexp, error) {
	return regexp.Compile("(?" + flags + ":" + tokens.ReplaceAllStringFunc(unwrap(source), rewrite) + ")")
}
