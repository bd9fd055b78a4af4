package windmillcases

import (
	"cmp"
	"path"
	"strings"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/signature"
)

func (d *draft) script() {
	d.surface = run.SurfaceFrontendScript
	d.source.Get("initial").Required("the script to start from")
	initial, expected := d.file("initial").knows("path", "lang", "args", "code"), d.file("expected").knows("path", "lang", "args", "code")
	if initial.Value == nil {
		return
	}
	written := initial.Get("path").Text()
	stem, _, known := windmill.Layout{}.Language(written)
	if !known {
		stem = strings.TrimSuffix(written, path.Ext(written))
	}
	d.artifact = run.Artifact{Kind: run.KindScript, Path: initial.itemPath(stem), Language: cmp.Or(initial.Get("lang").Text(), "bun")}
	file := initial.scriptFile(stem, d.artifact.Language)
	d.initial = filetree.Tree{file: []byte(initial.Get("code").Text())}
	d.check("initial", "changed", literal(file))
	d.preview(d.source.section("runtime").section("backendPreview"), initial.Get("args"))

	switch code := expected.Get("code").Text(); {
	case expected.Value == nil:
	case expected.Get("path").Text() != written || expected.Get("lang").Text() != initial.Get("lang").Text():
		d.omit("expected", "its path or language differs from the starting script's, and the chat can change neither")
	case !d.needsMore() && isWholeScript(d.artifact.Language, code):
		d.reference = filetree.Tree{file: []byte(code)}
	}
}

// isWholeScript is false where it cannot tell, as of Python: a reference that is wrong does more harm than none.
func isWholeScript(language, code string) bool {
	parsed, err := signature.Parse(language, code, signature.Main)
	return err == nil && parsed.HasEntry
}
