package input

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// maxTitleLines is how far down the header is looked for.
const maxTitleLines = 50

// Columns describes a table.
type Columns struct {
	// Known lists the legal columns. The header is the first row that has all those of Required.
	Known, Required []string
	// Renamed maps other headers to known columns, or to "" for a column to leave out.
	Renamed map[string]string
}

// CSV parses a table whose cells are parted by commas, semicolons or tabs. Each row becomes a mapping from column to
// cell, without the empty cells. Titles above the header and empty rows are passed over.
func CSV(name, text string, columns Columns) *File {
	file := &File{Name: name}
	if strings.TrimSpace(text) == "" {
		return file
	}
	table := findTable(text, columns)
	if table == nil {
		file.failf(1, "", "found no header row: expected the columns %s, parted by commas, semicolons or tabs (csv_columns in ai-evals.yaml can rename others)",
			strings.Join(columns.Required, " and "))
		return file
	}
	if missing := table.lacks(columns.Required); len(missing) > 0 {
		file.failf(table.linesAbove+1, "", "the header has no column %s: add it, or name the one that holds it under csv_columns in ai-evals.yaml",
			strings.Join(missing, " or "))
		return file
	}
	table.file = file
	table.checkHeader(columns)
	if file.Mistakes() == 0 {
		table.readRows()
	}
	if file.Mistakes() > 0 {
		file.Documents = nil
	}
	return file
}

type table struct {
	file *File
	// reader stands after the header, which is on line linesAbove + 1.
	reader     *csv.Reader
	linesAbove int
	// headers holds the header's cells, and keys the column that each stands for.
	headers, keys []string
}

func (t *table) lacks(keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(t.keys, key) })
}

// findTable falls back on the first row that has some of the required columns.
func findTable(text string, columns Columns) (nearest *table) {
	renamed := map[string]string{}
	for header, key := range columns.Renamed {
		renamed[columnKey(header)] = key
	}
	for linesAbove := 0; text != "" && linesAbove < maxTitleLines; linesAbove++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, separator := range ",;\t" {
			if !strings.ContainsRune(line, separator) {
				continue
			}
			t := &table{reader: csv.NewReader(strings.NewReader(text)), linesAbove: linesAbove}
			t.reader.Comma, t.reader.FieldsPerRecord = separator, -1
			// With tabs, trimming would swallow empty cells.
			t.reader.TrimLeadingSpace = separator != '\t'
			var err error
			if t.headers, err = t.reader.Read(); err != nil {
				continue
			}
			for _, header := range t.headers {
				key, ok := renamed[columnKey(header)]
				if !ok {
					key = columnKey(header)
				}
				t.keys = append(t.keys, key)
			}
			if missing := len(t.lacks(columns.Required)); missing == 0 {
				return t
			} else if nearest == nil && missing < len(columns.Required) {
				nearest = t
			}
		}
		text = rest
	}
	return nearest
}

// columnKey makes "User Prompt" and "user-prompt" the same as user_prompt.
func columnKey(header string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(header), func(r rune) bool {
		return unicode.IsSpace(r) || r == '-' || r == '_'
	}), "_")
}

func (t *table) checkHeader(columns Columns) {
	for i, key := range t.keys {
		header := strings.TrimSpace(t.headers[i])
		switch {
		case key == "":
		case !slices.Contains(columns.Known, key):
			t.file.failf(t.linesAbove+1, header, "unknown column (csv_columns in ai-evals.yaml can rename or ignore it); %s", Suggest(key, columns.Known))
		case slices.Index(t.keys, key) < i:
			t.file.failf(t.linesAbove+1, header, "the column %s appears twice: use one, with one value per line of a cell", key)
		}
	}
}

func (t *table) readRows() {
	for {
		cells, err := t.reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			t.file.failf(t.linesAbove+syntax.StartLine, "", `not valid CSV: %v; a cell that holds " goes in quotes, with each " doubled`, syntax.Err)
			return
		}
		if row := t.row(cells); len(row.entries) > 0 {
			t.file.add(row)
		}
	}
}

func (t *table) row(cells []string) *node {
	first, _ := t.reader.FieldPos(0)
	row := &node{kind: kindMap, line: t.linesAbove + first}
	for i, cell := range cells {
		line, _ := t.reader.FieldPos(i)
		line += t.linesAbove
		switch cell = strings.TrimSpace(cell); {
		case cell == "":
		case i >= len(t.keys) || strings.TrimSpace(t.headers[i]) == "":
			t.file.failf(line, "", "%s is in column %d, which has no header; a cell that holds %q goes in quotes", Quote(cell), i+1, t.reader.Comma)
		case t.keys[i] != "":
			row.entries = append(row.entries, entry{t.keys[i], line, &node{kind: kindCell, line: line, text: cell}})
		}
	}
	return row
}
