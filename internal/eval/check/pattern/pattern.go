// Package pattern reads the regular expressions of checks as their writers mean them. The syntax is RE2's, but RE2
// knows words and spaces in ASCII alone, and takes some habits from other languages for patterns that can never match.
package pattern

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// Pattern is stored as it was written, so a case's hash does not depend on how it is read.
type Pattern struct {
	source  string
	program *syntax.Prog
	// needsText is for a pattern such as \d* or "yes|", which would match every text if a match of nothing counted.
	needsText bool
	// loose: the pattern ignores letter case, so its quotes, hyphens and spaces match their typographic forms too.
	loose bool
}

// Parse reads a pattern.
func Parse(source string) (*Pattern, error) {
	p := new(Pattern)
	return p, p.UnmarshalText([]byte(source))
}

func (p *Pattern) String() string { return p.source }

// MarshalText implements encoding.TextMarshaler.
func (p *Pattern) MarshalText() ([]byte, error) { return []byte(p.source), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) error {
	p.source = string(text)
	// The pattern is parsed as written first, so that an error quotes what its writer can recognise.
	if _, err := syntax.Parse(p.source, syntax.Perl); err != nil {
		return err
	}
	bare := unwrap(p.source)
	p.loose = ignoresCase.MatchString(bare)
	tree, err := syntax.Parse(tokens.ReplaceAllStringFunc(bare, rewrite), syntax.Perl)
	if err != nil {
		return err
	}
	tree = tree.Simplify()
	freeSigns(tree)
	p.needsText = matchesNothing(tree, syntax.EmptyBeginText|syntax.EmptyBeginLine) || matchesNothing(tree, syntax.EmptyEndText|syntax.EmptyEndLine)
	p.program, err = syntax.Compile(tree)
	return err
}

var (
	// slashes leaves out flags in an order that spells the end of a path, as in /static/img.
	slashes     = regexp.MustCompile(`(?s)^/(.+)/(g?i?m?s?u?|ig|igm|gmi|mg|mi|si|sm|ui)$`)
	path        = regexp.MustCompile(`^(api|v\d+|bin|dev|etc|home|lib|opt|proc|src|tmp|usr|var)$|[^\\]/`)
	ignoresCase = regexp.MustCompile(`^\^?\(\?[ms]*i`)
	rawString   = regexp.MustCompile(`^r(?:'([^']+)'|"([^"]+)")$`)
)

// unwrap takes a pattern out of JavaScript's /…/i or Python's r'…'.
func unwrap(source string) string {
	inner := rawString.ReplaceAllString(source, "$1$2")
	if found := slashes.FindStringSubmatch(source); found != nil && (found[2] != "" || !path.MatchString(found[1])) {
		inner = "(?" + strings.NewReplacer("g", "", "u", "").Replace(found[2]) + ":" + found[1] + ")"
	}
	if _, err := syntax.Parse(inner, syntax.Perl); err != nil {
		return source
	}
	return inner
}

var (
	// tokens finds quoted text, escapes, counts that RE2 would take for text, and classes.
	tokens     = regexp.MustCompile(`(?s)\\Q.*?(\\E|$)|\\.|\{(\d*, +|,)\d+\}|\[\^?\]?(\[:\^?\w+:\]|\\.|[^\]])*\]`)
	escape     = regexp.MustCompile(`(?s)\\.`)
	posixClass = regexp.MustCompile(`^\[:(alnum|alpha|blank|digit|lower|punct|space|upper|word|xdigit):\]$`)
	// Each set ends in a class, so that a hyphen after it makes no range.
	sets = map[string]string{`\w`: `_\pL\pM\pN`, `\s`: `\v\x85\s\pZ`}
)

func rewrite(token string) string {
	set, isSet := sets[strings.ToLower(token)]
	switch {
	case isSet && token == strings.ToLower(token):
		return "[" + set + "]"
	case isSet:
		return "[^" + set + "]"
	case token[0] == '{':
		return strings.NewReplacer("{,", "{0,", " ", "").Replace(token)
	case posixClass.MatchString(token):
		return "[" + token + "]"
	case token[0] == '[':
		return escape.ReplaceAllStringFunc(token, inClass)
	}
	return token
}

func inClass(escape string) string {
	if set, ok := sets[escape]; ok {
		return set
	}
	set, ok := sets[strings.ToLower(escape)]
	if !ok {
		return escape
	}
	// Classes do not nest, so the opposite of a set is spelled out.
	opposite, _ := syntax.Parse("[^"+set+"]", syntax.Perl)
	var spelled strings.Builder
	for pair := range slices.Chunk(opposite.Rune, 2) {
		fmt.Fprintf(&spelled, `\x{%x}-\x{%x}`, pair[0], pair[1])
	}
	return spelled.String()
}

// freeSigns makes text of a $ or ^ that stands where no text can end or start, as in "costs $5" and "x^2".
func freeSigns(re *syntax.Regexp) {
	solid := func(sub *syntax.Regexp) bool { return !matchesNothing(sub, ^syntax.EmptyOp(0)) }
	for i, sub := range re.Sub {
		switch freeSigns(sub); {
		case re.Op != syntax.OpConcat:
		case sub.Op == syntax.OpEndText && slices.ContainsFunc(re.Sub[i+1:], solid):
			re.Sub[i] = &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{'$'}}
		case sub.Op == syntax.OpBeginText && slices.ContainsFunc(re.Sub[:i], solid):
			re.Sub[i] = &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{'^'}}
		}
	}
}

var assertions = map[syntax.Op]syntax.EmptyOp{
	syntax.OpBeginLine: syntax.EmptyBeginLine, syntax.OpEndLine: syntax.EmptyEndLine,
	syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
	syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
}

// matchesNothing reports whether a simplified expression can match no text at all, at a place of this kind.
func matchesNothing(re *syntax.Regexp, at syntax.EmptyOp) bool {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpAlternate:
		return slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return matchesNothing(sub, at) })
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !matchesNothing(sub, at) })
	}
	return assertions[re.Op]&at != 0
}

var (
	ranges     = regexp.MustCompile(`^\[(\d-\d|\p{Ll}-\p{Ll}|\p{Lu}-\p{Lu}|\\[dws]|[^\pL\d]|[^\P{Latin}a-zA-Z])+\]$`)
	oneRange   = regexp.MustCompile(`[\pL\d]-[\pL\d]`)
	plainClass = regexp.MustCompile(`^\[([^\pL\d\\,]+|(?i:aeiouy?|aeiouaeiou|abcd?e?f?|xyz)|0123456789|[^\P{Latin}a-zA-Z]{2,}|(\p{Ll}\p{Lu})+)\]$`)
)

// IsClass tells [0-9], [äöü], [yY] and [.!?], which YAML takes for lists, from lists of patterns such as [sorry] and [e-mail].
func IsClass(bracketed string) bool {
	if _, err := syntax.Parse(bracketed, syntax.Perl); err != nil {
		return false
	}
	return plainClass.MatchString(bracketed) || ranges.MatchString(bracketed) && oneRange.MatchString(bracketed)
}
