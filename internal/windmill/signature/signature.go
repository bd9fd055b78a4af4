// Package signature reads a script as Windmill does before it calls it: whether it parses, which parameters its entry
// point takes, and what it imports. Python is not here, because only python3 itself parses Python exactly.
package signature

import (
	"errors"
	"fmt"
	"unicode"

	"aievals/internal/project/input/document"
)

// The functions that Windmill calls.
const (
	Main         = "main"
	Preprocessor = "preprocessor"
)

// Script is what the source says of itself.
type Script struct {
	// HasEntry: the entry point exists and can be called from outside.
	HasEntry bool
	// Params holds the parameters that Windmill binds, in order.
	Params []Param
	// Unbound counts parameters without a default that the entry point takes and Windmill never fills. It reads
	// them only from `function main(…)`, so `export const main = (a) => …` runs with no arguments.
	Unbound int
	// Imports lists, once each, what is loaded at run time, as the source spells it.
	Imports []Import
	// Uses lists what TypeScript code takes from the modules that it imports.
	Uses []Use
}

// Param is one parameter of an entry point.
type Param struct {
	// Name is the argument's key. TypeScript's destructured parameters are anon1, anon2 and so on.
	Name       string
	HasDefault bool
	// Date: a TypeScript Date. Windmill passes new Date(value) for a truthy value, else undefined.
	Date bool
	// Type is the parameter's type as written. In TypeScript it ends at the first comma, so only a plain name is whole.
	Type string
}

// Import is a module that the source loads.
type Import struct {
	Path string
	Line int
}

// Use is one mention of something imported, such as wmill.getVariable("f/a/b") or backend.save.
type Use struct {
	Module string
	// Members leads from the module to the thing used: [getVariable], or [backend save]. A default import counts as
	// the module itself.
	Members []string
	// Arguments has one entry for each argument of a call. It is empty where that is not a literal string.
	Arguments []string
	// Guarded: the use is inside a try block that has a catch, or is followed by .catch(…).
	Guarded bool
	Line    int
}

// ErrNoParser marks a language that this package does not read.
var ErrNoParser = errors.New("no parser for this language")

// Parse reads source, in a language by Windmill's name for it, and looks for the function entry. Its error is a
// *document.SyntaxError or ErrNoParser. For bash, whose parameters do not depend on its syntax, the Script is there even then.
func Parse(language, source, entry string) (*Script, error) {
	switch language {
	case "bun", "deno", "bunnative", "nativets":
		return parseTypeScript(source, entry)
	case "bash":
		return parseBash(source, entry)
	case "go":
		return parseGo(source, entry)
	default:
		return nil, fmt.Errorf("%s: %w", language, ErrNoParser)
	}
}

// The parsers recurse, and a Go stack that overflows ends the process, whatever recovers. Nesting needs no brackets,
// as in a long run of "!", but each level takes a token. esbuild spends up to 6 KiB of stack on one, of the 512 MiB
// that Go allows. maxDepth only makes the plain case cheap.
const (
	maxTokens = 50_000
	maxDepth  = 1000
)

// CheckSize returns a *document.SyntaxError for text that is too long or too deeply nested to hand to a recursive parser.
// It does not bound time: esbuild backtracks exponentially over some chains of conditionals and arrows.
func CheckSize(source string) error {
	tokens, depth, line, inWord := 0, 0, 1, false
	for _, r := range source {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_'
		if !unicode.IsSpace(r) && (!isWord || !inWord) {
			tokens++
		}
		inWord = isWord
		switch r {
		case '\n':
			line++
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > maxDepth {
			return &document.SyntaxError{Line: line, Message: fmt.Sprintf("nested more than %d deep", maxDepth)}
		}
		if tokens > maxTokens {
			return &document.SyntaxError{Line: line, Message: fmt.Sprintf("longer than %d words and signs", maxTokens)}
		}
	}
	return nil
}
