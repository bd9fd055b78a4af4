package lint

import (
	"context"

	"aievals/internal/windmill/signature"
)

// Signature is signature.Parse for an untrusted source, and reads Python too.
func (l *Linter) Signature(ctx context.Context, language, content, entry string) (*signature.Script, error) {
	switch language {
	case "bun", "deno", "python3", "go", "bash":
	default:
		return nil, signature.ErrNoParser
	}
	p := &pass{Linter: l, ctx: ctx, parser: parserChild.Open(l.Sandbox, parseEffort)}
	return p.parse(code{language: language, content: content, entry: entry})
}
