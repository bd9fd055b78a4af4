package suite

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// How a frontend variant's text meets the production prompt.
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
	// Mode is ModeAppend or ModeReplace on the frontend surfaces, and empty for their baselines and elsewhere.
	Mode string `json:"mode,omitempty"`
	// Files is a cli variant's folder.
	Files filetree.Tree `json:"files,omitempty"`
	// Source is the file or folder, or empty for a baseline that has none. It is neither hashed nor packed.
	Source string `json:"-"`
}

// Hash identifies the content, whatever its name.
func (v Variant) Hash() string {
	return hashOf(Variant{Text: norm.NFC.String(v.Text), Mode: v.Mode, Files: hashedForm(v.Files)})
}

func (v Variant) isNamed(name string) bool {
	return v.Name == norm.NFC.String(name)
}

// VariantDir is the folder, relative to the project, that holds a surface's variants.
func VariantDir(surface run.Surface) string {
	return path.Join(VariantsDir, strings.ReplaceAll(string(surface), "-", "/"))
}

// Variant finds a surface's variant.
func (p *Project) Variant(surface run.Surface, name string) (Variant, bool) {
	return findVariant(p.Variants, surface, name)
}

func findVariant(variants []Variant, surface run.Surface, name string) (Variant, bool) {
	for _, v := range variants {
		if v.Surface == surface && v.isNamed(name) {
			return v, true
		}
	}
	return Variant{}, false
}

func bySurfaceAndName(a, b Variant) int {
	sortName := func(v Variant) string {
		if v.Name == run.Baseline {
			return ""
		}
		return v.Name
	}
	surfaces := run.Surfaces()
	return cmp.Or(slices.Index(surfaces, a.Surface)-slices.Index(surfaces, b.Surface), strings.Compare(sortName(a), sortName(b)))
}

func (d *disk) readVariants() ([]Variant, error) {
	var variants []Variant
	errs := []error{d.refuseStrays(VariantsDir, "oneshot", "frontend", "cli"), d.refuseStrays(VariantsDir+"/frontend", "script", "flow", "app")}
	for _, surface := range run.Surfaces() {
		entries, err := d.list(VariantDir(surface))
		errs = append(errs, err)
		for _, entry := range slices.DeleteFunc(entries, isAside) {
			v, err := d.readVariant(surface, entry)
			if first, twice := findVariant(variants, surface, v.Name); twice && err == nil {
				err = &input.Error{File: entry.path, Message: "it has the same name as " + first.Source}
			}
			variants, errs = append(variants, v), append(errs, err)
		}
		if _, ok := findVariant(variants, surface, run.Baseline); !ok {
			variants = append(variants, Variant{Surface: surface, Name: run.Baseline})
		}
	}
	slices.SortFunc(variants, bySurfaceAndName)
	return variants, errors.Join(errs...)
}

// isAside is true of notes, which are no variants and no mistake.
func isAside(entry dirEntry) bool {
	name := path.Base(entry.path)
	return strings.HasPrefix(name, "_") || strings.EqualFold(name, "README.md")
}

// refuseStrays matters because a prompt that is not found leaves its surface running without it.
func (d *disk) refuseStrays(dir string, folders ...string) error {
	entries, err := d.list(dir)
	errs := []error{err}
	for _, entry := range slices.DeleteFunc(entries, isAside) {
		if name := path.Base(entry.path); !entry.isDir || !slices.Contains(folders, name) {
			errs = append(errs, &input.Error{File: entry.path, Message: "a variant goes in its surface's folder; " + input.Suggest(name, folders)})
		}
	}
	return errors.Join(errs...)
}

// variantName leaves out the characters that part the names of arms, selectors and lists.
var variantName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._+-]*$`)

func (d *disk) readVariant(surface run.Surface, entry dirEntry) (Variant, error) {
	v := Variant{Surface: surface, Name: norm.NFC.String(path.Base(entry.path)), Source: entry.path}
	refuse := func(message string) (Variant, error) {
		return v, &input.Error{File: entry.path, Message: message}
	}
	if surface != run.SurfaceCLI {
		extension := path.Ext(v.Name)
		if entry.isDir || !strings.EqualFold(extension, ".md") {
			return refuse("expected a file NAME.md")
		}
		v.Name = strings.TrimSuffix(v.Name, extension)
	}
	switch {
	case !variantName.MatchString(v.Name):
		return refuse("expected a name of letters, digits and . _ + -")
	case v.Name != run.Baseline && strings.EqualFold(v.Name, run.Baseline):
		return refuse("write baseline in lower case")
	case v.Name == run.Baseline && surface != run.SurfaceOneshot:
		return refuse("on " + string(surface) + " the baseline is production, untouched: give this variant another name")
	}
	if surface == run.SurfaceCLI {
		var err error
		if v.Files, err = d.tree(entry.path); err != nil {
			return refuse(input.Cause(err))
		}
		return v, nil
	}
	text, err := input.ReadText(d.fsys, entry.path)
	if err != nil {
		return v, err
	}
	err = v.readPrompt(text)
	return v, err
}

var (
	frontMatterStart = regexp.MustCompile(`\A\s*---[ \t]*\n`)
	frontMatterEnd   = regexp.MustCompile(`(?m)^---[ \t]*$`)
)

func (v *Variant) readPrompt(text string) error {
	header := ""
	if start := frontMatterStart.FindString(text); start != "" {
		end := frontMatterEnd.FindStringIndex(text[len(start):])
		if end == nil {
			return &input.Error{File: v.Source, Line: strings.Count(start, "\n"), Message: "the front matter that starts here has no closing ---"}
		}
		header, text = text[:len(start)+end[0]], text[len(start)+end[1]:]
	}
	file := input.YAML(v.Source, header)
	mode := file.Only().Map("mode", "description").Get("mode")
	if v.Surface != run.SurfaceOneshot {
		v.Mode = cmp.Or(input.OneOf(mode, ModeAppend, ModeReplace), ModeAppend)
	} else if input.OneOf(mode, ModeAppend, ModeReplace) == ModeAppend {
		mode.Failf("oneshot has no production prompt to append to: the text is the whole system message")
	}
	v.Text = strings.TrimSpace(text)
	return file.Err()
}
