package input

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxTitleLines is how far down the header is looked for.
const maxTitleLines = 50

// Columns describes a table.
type Columns struct {
	// Known lists the legal columns. The header is the first row that has all those of Required.
	Known, Required []string
	// Filled lists columns that a row is known by, if the header has them.
	Filled []string
	// Renamed maps other headers to known columns, or to "" for a column to leave out. Both are as ColumnKey gives them.
	Renamed map[string]string
}

// CSV parses a table whose cells are parted by commas, semicolons or tabs. Each row becomes a mapping from column to
// cell, without the empty cells. Titles above the header, empty rows and repeats of the header are passed over.
func CSV(name, text string, columns Columns) *File {
	file := &File{Name: name}
	if strings.TrimSpace(text) == "" {
		return file
	}
	table := findTable(text, columns)
	if table == nil {
		file.failf(1, "", "found no header row: expected the column %s and others, parted by commas, semicolons or tabs (csv_columns in ai-evals.yaml can rename others)",
			strings.Join(columns.Required, " and "))
		return file
	}
	table.file, file.Semicolons = file, table.separator == ';'
	table.checkHeader()
	if file.Mistakes() == 0 {
		table.readRows()
	}
	if file.Mistakes() > 0 {
		file.Documents = nil
	}
	return file
}

type table struct {
	Columns
	file *File
	// records stands after the header, which starts on headerLine.
	records
	headerLine int
	// headers holds the header's cells, and keys the column that each stands for.
	headers, keys []string
}

// findTable falls back on the row that looks most like a header, so that its mistakes can be named.
func findTable(text string, columns Columns) (likeliest *table) {
	mostKnown := 0
	for line := 1; text != "" && line <= maxTitleLines; line++ {
		for _, separator := range []byte(",;\t") {
			t := &table{Columns: columns, records: records{text, line, separator}, headerLine: line}
			header, err := t.next(false)
			if t.headers = header.cells; err != nil {
				continue
			}
			// One known cell may be a title, or a piece of a row that is parted by another separator.
			t.keys = columns.keysOf(t.headers)
			known := columns.known(t.keys)
			if known > 1 && len(without(columns.Required, t.keys)) == 0 {
				return t
			}
			if known > mostKnown {
				likeliest, mostKnown = t, known
			}
		}
		_, text, _ = strings.Cut(text, "\n")
	}
	return likeliest
}

func (c Columns) known(keys []string) int {
	return len(c.Known) - len(without(c.Known, keys))
}

// HasHeader reports whether CSV would find the required columns in text.
func (c Columns) HasHeader(text string) bool {
	t := findTable(text, c)
	return t != nil && len(without(c.Required, t.keys)) == 0
}

func (c Columns) keysOf(headers []string) []string {
	keys := make([]string, len(headers))
	for i, header := range headers {
		keys[i] = ColumnKey(header)
		if key, ok := c.Renamed[keys[i]]; ok {
			keys[i] = key
		}
	}
	return keys
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// ColumnKey makes "User Prompt" and "user-prompt" the same as user_prompt. Invisible characters count as spaces.
func ColumnKey(header string) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(strings.ToLower(header)), func(r rune) bool {
		return unicode.IsSpace(r) || r == '-' || r == '_' || unicode.Is(unicode.Cf, r)
	}), "_")
}

func (t *table) checkHeader() {
	line := t.headerLine
	for i, key := range t.keys {
		header := strings.TrimSpace(t.headers[i])
		switch known := slices.Contains(t.Known, key); {
		case key == "":
		case !known && key != ColumnKey(header):
			t.file.failf(line, header, "csv_columns in ai-evals.yaml renames it to %s, which is no column; %s", Quote(key), Suggest(key, t.Known))
		case !known:
			t.file.failf(line, header, "unknown column (csv_columns in ai-evals.yaml can rename or ignore it); %s", Suggest(key, t.Known))
		case slices.Index(t.keys, key) < i:
			t.file.failf(line, header, "the column %s appears twice: use one, with one value per line of a cell", key)
		}
	}
	if lacking := without(t.Required, t.keys); len(lacking) > 0 {
		t.file.failf(line, "", "the header has no column %s: add it, or name the one that holds it under csv_columns in ai-evals.yaml",
			strings.Join(lacking, " or "))
	}
}

func (t *table) readRows() {
	for t.rest != "" {
		read, err := t.nextRow(len(t.keys), t.fillsRequired)
		if err != nil {
			t.file.failf(read.lines[0], "", "not valid CSV: %v", err)
			return
		}
		if t.isHeaderAgain(read) {
			continue
		}
		if row := t.row(read); len(row.Entries) > 0 {
			t.file.add(row)
		}
	}
}

func (t *table) fillsRequired(cells []string) bool {
	return !slices.ContainsFunc(slices.Concat(t.Required, t.Filled), func(key string) bool {
		i := slices.Index(t.keys, key)
		return i >= len(cells) || i >= 0 && strings.TrimSpace(cells[i]) == ""
	})
}

// isHeaderAgain keeps the header of a second table from being scored as a row, and its rows from being read by the first's.
func (t *table) isHeaderAgain(read record) bool {
	keys := t.keysOf(read.cells)
	if len(without(t.Required, keys)) > 0 || t.known(keys) < min(2, len(t.keys)) {
		return false
	}
	if strings.TrimRight(strings.Join(keys, ","), ",") != strings.TrimRight(strings.Join(t.keys, ","), ",") {
		t.file.failf(read.lines[0], "", "another header starts here, with other columns: give each table a file of its own")
	}
	return true
}

func (t *table) row(read record) *Node {
	row := &Node{Kind: KindMap, Line: read.lines[0]}
	_, unnamedIsMapped := t.Renamed[""]
	for i, cell := range read.cells {
		line := read.lines[i]
		switch cell = strings.TrimSpace(cell); {
		case cell == "":
		case i >= len(t.keys) || !unnamedIsMapped && ColumnKey(t.headers[i]) == "":
			t.file.failf(line, "", "%s is in column %d, which has no header; a cell that holds %q goes in quotes", Quote(cell), i+1, t.separator)
		case t.keys[i] != "":
			row.Entries = append(row.Entries, Entry{t.keys[i], line, &Node{Kind: KindCell, Line: line, Text: cell}})
		}
	}
	return row
}
