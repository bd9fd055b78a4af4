package suite

import (
	"path"
	"strconv"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// CheckNewName refuses a name that a surface's next variant cannot have. Its error is an *input.Error.
func (p *Project) CheckNewName(surface run.Surface, name string) error {
	if !variantName.MatchString(name) || strings.EqualFold(name, "README") || strings.EqualFold(name, "README.md") {
		return input.Errorf("%s cannot name a variant: use letters, digits and . _ + -, and not README", input.Quote(name))
	}
	for _, v := range p.Variants {
		// Some file systems ignore case.
		if v.Surface == surface && strings.EqualFold(v.Name, name) {
			return input.Errorf("%s already has a variant named %s, so nothing was written", surface, v.Name)
		}
	}
	return nil
}

// Layout returns the variant's file or folder, and the files that Load reads back as the variant. Paths are relative to
// the project.
func Layout(v eval.Variant) (source string, files filetree.Tree) {
	source = path.Join(VariantDir(v.Surface), v.Name)
	if v.Form() == eval.FolderOverProduction {
		return source, v.Files.Under(source)
	}
	text := v.Text + "\n"
	front := ""
	if v.Mode != "" {
		front = "mode: " + v.Mode + "\n"
	}
	if v.User != "" {
		front += "user: " + strconv.Quote(v.User) + "\n"
	}
	if front != "" || frontMatterStart.MatchString(text) {
		text = "---\n" + front + "---\n" + text
	}
	return source + ".md", filetree.Tree{source + ".md": []byte(text)}
}
