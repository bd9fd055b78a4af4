package suite

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aievals/internal/eval"
	"aievals/internal/eval/template"
	"aievals/internal/project/input"
)

// dataKeys make a case a template, and are not filled themselves.
var dataKeys = []string{"dataset", "columns", "sheet", "vars"}

const (
	// fileVariable holds the name of a row's file, for a data set that has a file for each subject or language.
	fileVariable = "dataset_name"
	// maxBadRows keeps a mistake that every row repeats from costing the time of a whole read.
	maxBadRows = 10
)

// casesIn lists a document's cases, each with the defaults laid under it.
func casesIn(document input.Value) []input.Value {
	if !document.Get("cases").Present() && !document.Get("defaults").Present() {
		return document.List()
	}
	defaults := document.Map("defaults", "cases").Get("defaults").Map(caseKeys()...)
	cases := document.Get("cases").Required("a list of cases").List()
	for i, v := range cases {
		shared := defaults
		if v.Get("user_prompt").Present() || v.Get("messages").Present() {
			shared = shared.Without("user_prompt", "messages")
		}
		cases[i] = v.Over(shared, []string{"artifact_checks", "judge_rubric", "tags"}, []string{"vars", "limits"})
	}
	return cases
}

// addTemplate adds the case that its `vars` make, or one for each row of its `dataset`.
func (l *loader) addTemplate(f *caseFile, v input.Value) {
	before := v.File().Mistakes()
	v.Map(caseKeys()...).Get("vars").Keys()
	vars, _ := v.Get("vars").JSON().(map[string]any)
	f.noteNestedVars(v.Get("vars"), vars)
	body, prefix := v.Without(dataKeys...), f.stem()
	if !v.Get("dataset").Present() {
		for _, key := range []string{"columns", "sheet"} {
			if v.Get(key).Present() {
				v.Get(key).Failf("only a case with a dataset can have this")
			}
		}
		if filled := body.Filled(v.File(), filler(vars)); v.File().Mistakes() == before {
			f.addFilled(filled, vars, rowID(prefix, vars))
		}
		return
	}
	if id := v.Get("id"); id.Given() && !template.Is(id.Word()) {
		body, prefix = body.Without("id"), readID(id)
	}
	dataset := input.Dataset{
		Columns: readColumns(v.Get("columns")), Sheet: v.Get("sheet").Word(),
		Wanted: slices.DeleteFunc(namesIn(body), func(name string) bool { _, given := vars[name]; return given }),
	}
	total := 0
	for _, name := range l.dataFiles(f, v.Get("dataset")) {
		if v.File().Mistakes() > before || len(f.errs) > 0 {
			return
		}
		rows, err := dataset.Read(l.fsys, name)
		if total += len(rows); err != nil {
			f.errs = append(f.errs, err)
			return
		} else if total > input.MaxRows {
			v.Get("dataset").Failf("together the files have %v", input.ErrTooManyRows)
			return
		}
		if _, own := rows[0].Values[fileVariable]; !own && slices.Contains(dataset.Wanted, fileVariable) {
			stem, _, _ := strings.Cut(path.Base(name), ".")
			for _, row := range rows {
				row.Values[fileVariable] = stem
			}
		}
		f.addRows(body, prefix, name, rows, vars)
	}
}

// addRows gives a row the shared variables that it lacks. It reports each mistake once, at the first row that has it.
func (f *caseFile) addRows(body input.Value, prefix, name string, rows []input.Row, shared map[string]any) {
	seen, bad, asked := map[string]bool{}, 0, namesIn(body.Get("user_prompt"))
	for _, row := range rows {
		id := rowID(prefix, row.Values)
		for key, value := range shared {
			if own, ok := row.Values[key]; !ok || own == "" {
				row.Values[key] = value
			}
		}
		file := &input.File{Name: f.name, Semicolons: row.Semicolons}
		if filled := body.Filled(file, filler(row.Values)); file.Mistakes() == 0 {
			added := f.addFilled(filled, row.Values, id)
			added.Source, added.idFile, added.idLine = fmt.Sprintf("%s:%d", name, row.Line), name, row.Line
			f.noteBlankPrompt(added, asked)
		}
		if file.Mistakes() == 0 {
			continue
		}
		for mistake := range strings.SplitSeq(file.Err().Error(), "\n") {
			if !seen[mistake] {
				seen[mistake] = true
				f.errs = append(f.errs, &input.Error{File: name, Line: row.Line, Message: mistake})
			}
		}
		if bad++; bad == maxBadRows {
			return
		}
	}
}

func (f *caseFile) addFilled(v input.Value, vars map[string]any, id string) *added {
	c := f.add(v, id)
	if len(vars) > 0 {
		c.Vars = vars
	}
	f.noteCheckInValue(v.Get("artifact_checks"))
	return c
}

func filler(vars eval.Vars) input.Filler {
	return input.Filler{Is: template.Is, Fill: func(source string) (any, bool, error) { return template.Value(source, vars) }}
}

// namesIn lists the variables that a case's templates read, and notes those templates that no row could fill.
func namesIn(body input.Value) (names []string) {
	for v, text := range body.Texts() {
		if !template.Is(text) {
			continue
		}
		if parsed, err := template.Parse(text); err != nil {
			v.Failf("%v", err)
		} else {
			names = append(names, parsed.Names...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func readColumns(v input.Value) []string {
	columns := v.Words()
	if len(slices.Compact(slices.Sorted(slices.Values(columns)))) < len(columns) {
		v.Failf("a name appears twice")
	}
	return columns
}

// dataFiles lists the files that a `dataset` names, by path or glob, and keeps them from being read as cases.
func (l *loader) dataFiles(f *caseFile, v input.Value) (names []string) {
	items := v.Required("a file of rows, such as _data/tickets.csv").List()
	if v.IsList() && len(items) == 0 {
		v.Failf("an empty list has no rows")
	}
	for _, item := range items {
		pattern, ok := f.resolve(item)
		if !ok {
			continue
		}
		found := []string{pattern}
		if !l.exists(pattern) {
			found, _ = doublestar.Glob(l.fsys, pattern, doublestar.WithFilesOnly()) // A bad pattern matches nothing.
		}
		if found = slices.DeleteFunc(found, func(name string) bool { return isLitter(name) || name == f.name }); len(found) == 0 {
			item.Failf("there is no data set %s; a path is relative to this file", pattern)
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	for _, name := range names {
		l.datasets[name], _ = fs.Stat(l.fsys, name) // Reading it reports the cause.
	}
	return names
}

// isDataset compares files by identity too, since a link or another letter case may give one a second name.
func (l *loader) isDataset(name string) bool {
	if _, named := l.datasets[name]; named || len(l.datasets) == 0 {
		return named
	}
	info, _ := fs.Stat(l.fsys, name)
	return slices.ContainsFunc(slices.Collect(maps.Values(l.datasets)), func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}
