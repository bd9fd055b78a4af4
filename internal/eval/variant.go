package eval

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// VariantForm is how a surface's variants are written.
type VariantForm int

// The forms.
const (
	// Prompt is a file NAME.md with the whole prompt. The baseline may have one too.
	Prompt VariantForm = iota
	// PromptOverProduction is a file NAME.md that adds to a production prompt, or replaces it.
	PromptOverProduction
	// FolderOverProduction is a folder NAME that is laid over production's files.
	FolderOverProduction
)

// How a variant's text meets the production prompt.
const (
	ModeAppend  = "append"
	ModeReplace = "replace"
)

// Variant is a prompt or skill bundle under test. A baseline with no text and no files changes nothing.
type Variant struct {
	Surface run.Surface `json:"surface"`
	Name    string      `json:"name"`
	// Text is the prompt, without front matter or the space around it.
	Text string `json:"text,omitempty"`
	// User, if set, is a template for the user's message, in place of the case's.
	User string `json:"user,omitempty"`
	// Mode is ModeAppend or ModeReplace for a PromptOverProduction that is not the baseline.
	Mode string `json:"mode,omitempty"`
	// Files is a FolderOverProduction.
	Files filetree.Tree `json:"files,omitempty"`
	// Source is the file or folder, or empty for a baseline that has none. It is neither hashed nor packed.
	Source string `json:"-"`
}

// Hash identifies the content, whatever its name.
func (v Variant) Hash() string {
	return hashOf(Variant{Text: norm.NFC.String(v.Text), User: hashedText(v.User), Mode: v.Mode, Files: hashedForm(v.Files)})
}

// Form is that of the variant's surface.
func (v Variant) Form() VariantForm {
	return SurfaceOf(v.Surface).Variants
}

// IsNamed is blind to how accents are encoded.
func (v Variant) IsNamed(name string) bool {
	return v.Name == norm.NFC.String(name)
}

// FindVariant finds a surface's variant.
func FindVariant(variants []Variant, surface run.Surface, name string) (Variant, bool) {
	for _, v := range variants {
		if v.Surface == surface && v.IsNamed(name) {
			return v, true
		}
	}
	return Variant{}, false
}

// BySurfaceAndName orders variants, with each surface's baseline first.
func BySurfaceAndName(a, b Variant) int {
	sortName := func(v Variant) string {
		if v.Name == run.Baseline {
			return ""
		}
		return v.Name
	}
	order := SurfaceNames()
	return cmp.Or(slices.Index(order, a.Surface)-slices.Index(order, b.Surface), strings.Compare(sortName(a), sortName(b)))
}
