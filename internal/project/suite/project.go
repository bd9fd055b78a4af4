package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/project/config"
	"aievals/internal/project/input"
)

// The folders of a project.
const (
	CasesDir    = "cases"
	VariantsDir = "variants"
)

// Project is all cases and variants of a project.
type Project struct {
	// Cases are in order of id.
	Cases []*eval.Case
	// Variants are in order of surface and name, with each surface's baseline first. Every surface has one.
	Variants []eval.Variant
	// Unread lists the files that seem to hold cases, but have a name that is not read. They may be notes, so they are no mistake.
	Unread []string
}

// Load reads the project in dir. Its error joins every mistake, each an *input.Error.
func Load(dir string) (*Project, error) {
	// Only the file says how CSV headers are read: a variable must not change a case's hash.
	settings, err := config.Load(dir, nil, eval.SurfaceNames())
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, &input.Error{File: dir, Message: input.Cause(err)}
	}
	defer root.Close()
	return LoadFS(root.FS(), settings.CSVColumns)
}

// LoadFS is Load for a file system that itself keeps links from leading out. csvColumns is that of the settings.
func LoadFS(fsys fs.FS, csvColumns map[string]string) (*Project, error) {
	l := &loader{
		disk: &disk{fsys: fsys, folders: map[string]folder{}, workspacesChecked: map[string]bool{}},
		columns: input.Columns{
			Known:    slices.Concat(columnKeys, check.Columns(), []string{check.OptionTolerance}),
			Required: []string{"id", "user_prompt"},
			Renamed:  csvColumns,
		},
		places: map[string]string{},
	}
	l.refuseMisspeltFolders()
	l.walk(CasesDir)
	variants, err := l.readVariants()
	if err := errors.Join(append(l.errs, err)...); err != nil {
		return nil, err
	}
	slices.SortFunc(l.cases, eval.ByID)
	return &Project{Cases: l.cases, Variants: variants, Unread: slices.DeleteFunc(l.unread, l.isFixture)}, nil
}

type loader struct {
	*disk
	columns input.Columns
	cases   []*eval.Case
	// places maps each id to where it was first seen.
	places    map[string]string
	errs      []error
	filesRead int
	unread    []string
}

var (
	tableExtensions    = []string{".csv", ".tsv"}
	caseFileExtensions = append([]string{".yaml", ".yml", ".json", ".jsonl"}, tableExtensions...)
	workbookExtensions = []string{".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
)

func hasExtension(entry dirEntry, extensions []string) bool {
	return !entry.isDir && slices.Contains(extensions, strings.ToLower(path.Ext(entry.path)))
}

func (l *loader) walk(dir string) {
	for above := dir; above != "."; {
		if above = path.Dir(above); l.same(dir, above) {
			l.errs = append(l.errs, &input.Error{File: dir, Message: "a link leads back to " + above})
			return
		}
	}
	entries, err := l.list(dir)
	own := slices.DeleteFunc(slices.Clone(entries), func(entry dirEntry) bool {
		return dir == CasesDir || !slices.Contains([]string{"case.yaml", "case.yml"}, strings.ToLower(path.Base(entry.path)))
	})
	if len(own) > 1 {
		l.errs = append(l.errs, &input.Error{File: own[1].path, Message: "the folder already has a case.yaml: keep one"})
	}
	if len(own) > 0 {
		// All else in the folder is the case's fixtures.
		l.readFile(own[0].path, true)
		return
	}
	l.errs = append(l.errs, err)
	for _, entry := range entries {
		switch {
		case entry.isDir && !strings.HasPrefix(path.Base(entry.path), "_"):
			before := l.filesRead
			if l.walk(entry.path); l.filesRead == before && holdsAnswers(entry, entries) {
				l.errs = append(l.errs, &input.Error{File: entry.path, Message: "answers are read only beside a file named case.yaml: " +
					"give the case that name, in a folder of its own, or start this folder's name with _"})
			}
		case hasExtension(entry, caseFileExtensions):
			l.readFile(entry.path, false)
		case hasExtension(entry, workbookExtensions) && !slices.ContainsFunc(entries, func(e dirEntry) bool { return hasExtension(e, tableExtensions) }):
			// With no export beside it, its questions would be left out without a word.
			l.errs = append(l.errs, &input.Error{File: entry.path, Message: `a workbook is not read: save its sheet beside it as "CSV UTF-8"`})
		case hasExtension(entry, unreadExtensions) && l.seemsToHoldCases(entry.path):
			l.unread = append(l.unread, entry.path)
		}
	}
}

// holdsAnswers is true of a folder that has the name and place of a case's answers.
func holdsAnswers(dir dirEntry, beside []dirEntry) bool {
	return slices.Contains(answerDirs, path.Base(dir.path)) &&
		slices.ContainsFunc(beside, func(entry dirEntry) bool { return hasExtension(entry, caseFileExtensions) })
}

func (l *loader) readFile(name string, ownsFolder bool) {
	l.filesRead++
	text, err := input.ReadText(l.fsys, name)
	if err != nil {
		l.errs = append(l.errs, err)
		return
	}
	var file *input.File
	extension := strings.ToLower(path.Ext(name))
	isTable := slices.Contains(tableExtensions, extension)
	switch {
	case isTable:
		file = input.CSV(name, text, l.columns)
	case extension == ".json", extension == ".jsonl":
		file = input.JSON(name, text)
	default:
		file = input.YAML(name, text)
	}
	var values []input.Value
	for _, document := range file.Documents {
		values = append(values, document.List()...)
	}
	if ownsFolder && len(values) != 1 && file.Mistakes() == 0 {
		l.errs = append(l.errs, &input.Error{File: name, Line: 1, Message: fmt.Sprintf(
			"expected one case, found %d: a list of cases goes in a file with another name", len(values))})
		return
	}
	files := fixtures{l.disk, path.Dir(name)}
	for _, v := range values {
		c := l.add(v.Root(), files, isTable)
		if ownsFolder && file.Mistakes() == 0 {
			l.errs = append(l.errs, files.readAnswers(c))
		}
	}
	l.errs = append(l.errs, file.Err())
}

func (l *loader) add(v input.Value, files fixtures, isRow bool) *eval.Case {
	if !v.IsMap() || !isRow && !slices.ContainsFunc(v.Keys(), func(key string) bool { return slices.Contains(caseKeys(), strings.ToLower(key)) }) {
		v.Failf("expected a case, with the keys id and user_prompt; other files go beside a case.yaml or in a folder that starts with _")
		return nil
	}
	c := readCase(v, files, isRow)
	id := v.Get("id")
	if first, twice := l.places[c.ID]; twice {
		id.Failf("%s is already the id of the case at %s", input.Quote(c.ID), first)
	} else if c.ID != "" {
		l.places[c.ID] = id.Place()
	}
	l.cases = append(l.cases, c)
	return c
}
