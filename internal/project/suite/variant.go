package suite

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval"
	"aievals/internal/eval/template"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// VariantDir is the folder, relative to the project, that holds a surface's variants.
func VariantDir(surface run.Surface) string {
	return path.Join(VariantsDir, strings.ReplaceAll(string(surface), "-", "/"))
}

// Variant finds a surface's variant.
func (p *Project) Variant(surface run.Surface, name string) (eval.Variant, bool) {
	v, ok := eval.FindVariant(p.Variants, surface, name)
	if !ok && name == run.Baseline {
		return eval.Variant{Surface: surface, Name: name}, true
	}
	return v, ok
}

func (d *disk) readVariants() ([]eval.Variant, error) {
	var variants []eval.Variant
	errs := d.refuseStrays()
	for _, surface := range eval.SurfaceNames() {
		entries, err := d.list(VariantDir(surface))
		errs = append(errs, err)
		for _, entry := range slices.DeleteFunc(entries, isAside) {
			v, err := d.readVariant(surface, entry)
			if first, twice := eval.FindVariant(variants, surface, v.Name); twice && err == nil {
				err = &input.Error{File: entry.path, Message: "it has the same name as " + first.Source}
			}
			variants, errs = append(variants, v), append(errs, err)
		}
		if _, ok := eval.FindVariant(variants, surface, run.Baseline); !ok && !surface.IsUsersOwn() {
			variants = append(variants, eval.Variant{Surface: surface, Name: run.Baseline})
		}
	}
	slices.SortFunc(variants, eval.BySurfaceAndName)
	return variants, errors.Join(errs...)
}

// isAside is true of notes, which are no variants and no mistake.
func isAside(entry dirEntry) bool {
	name := path.Base(entry.path)
	return strings.HasPrefix(name, "_") || strings.EqualFold(name, "README.md")
}

// variantName leaves out the characters that part the names of arms, selectors and lists.
var variantName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._+-]*$`)

func (d *disk) readVariant(surface run.Surface, entry dirEntry) (eval.Variant, error) {
	v := eval.Variant{Surface: surface, Name: norm.NFC.String(path.Base(entry.path)), Source: entry.path}
	refuse := func(message string) (eval.Variant, error) {
		return v, &input.Error{File: entry.path, Message: message}
	}
	if v.Form() != eval.FolderOverProduction {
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
	case v.Name == run.Baseline && v.Form() != eval.Prompt:
		return refuse("on " + string(surface) + " the baseline is production, untouched: give this variant another name")
	}
	if v.Form() == eval.FolderOverProduction {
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
	err = readPrompt(&v, text)
	return v, err
}

var (
	frontMatterStart = regexp.MustCompile(`\A\s*---[ \t]*\n`)
	frontMatterEnd   = regexp.MustCompile(`(?m)^---[ \t]*$`)
)

func readPrompt(v *eval.Variant, text string) error {
	header := ""
	if start := frontMatterStart.FindString(text); start != "" {
		end := frontMatterEnd.FindStringIndex(text[len(start):])
		if end == nil {
			return &input.Error{File: v.Source, Line: strings.Count(start, "\n"), Message: "the front matter that starts here has no closing ---"}
		}
		header, text = text[:len(start)+end[0]], text[len(start)+end[1]:]
	}
	file := input.YAML(v.Source, header)
	front := file.Only().Map("mode", "description", "user")
	if user := front.Get("user"); user.Present() {
		v.User = user.Required("a template for the user's message").Literal()
		if _, err := template.Parse(v.User); err != nil {
			user.Failf("%v", err)
		}
	}
	mode := front.Get("mode")
	if v.Form() != eval.Prompt {
		v.Mode = cmp.Or(input.OneOf(mode, eval.ModeAppend, eval.ModeReplace), eval.ModeAppend)
	} else if input.OneOf(mode, eval.ModeAppend, eval.ModeReplace) == eval.ModeAppend {
		mode.Failf("%s has no production prompt to append to: the text is the whole system message", v.Surface)
	}
	v.Text = strings.TrimSpace(text)
	return file.Err()
}

// refuseStrays matters because a prompt that is not found leaves its surface running without it.
func (d *disk) refuseStrays() (errs []error) {
	allowed := map[string][]string{}
	for _, surface := range eval.SurfaceNames() {
		for dir := VariantDir(surface); dir != VariantsDir; dir = path.Dir(dir) {
			if names := allowed[path.Dir(dir)]; !slices.Contains(names, path.Base(dir)) {
				allowed[path.Dir(dir)] = append(names, path.Base(dir))
			}
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(allowed)) {
		entries, err := d.list(dir)
		errs = append(errs, err)
		for _, entry := range slices.DeleteFunc(entries, isAside) {
			if name := path.Base(entry.path); !entry.isDir || !slices.Contains(allowed[dir], name) {
				errs = append(errs, &input.Error{File: entry.path, Message: "a variant goes in its surface's folder; " + input.Suggest(name, allowed[dir])})
			}
		}
	}
	return errs
}
