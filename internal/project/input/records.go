package input

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
)

// records reads a table's rows. encoding/csv will not do: it refuses Who wrote "Emma"? or, if told to be lazy, lets a
// stray quote swallow the rows after it. Cells parted by tabs are quoted by some programs and not by others.
type records struct {
	rest      string
	line      int
	separator byte
}

// record is a row's cells, with the line on which each starts.
type record struct {
	cells []string
	lines []int
}

var errQuotes = errors.New(`a cell that starts with " or has the separator in it goes in quotes, with each " inside it doubled`)

// next reads one row. With asTyped, a quote never reaches past the end of its cell.
func (r *records) next(asTyped bool) (row record, err error) {
	ends, unpaired := string([]byte{r.separator, '\n'}), 0
	for more := true; more; {
		row.lines = append(row.lines, r.line)
		r.rest = strings.TrimLeftFunc(r.rest, func(c rune) bool { return r.separator != '\t' && c != '\n' && unicode.IsSpace(c) })
		cell, length := quotedCell(r.rest, ends)
		if length == 0 || asTyped && strings.ContainsAny(cell, ends) {
			if length = strings.IndexAny(r.rest, ends); length < 0 {
				length = len(r.rest)
			}
			cell = strings.TrimSpace(r.rest[:length])
			// Two cells with half a pair of quotes each are one that was cut, as in: Say "yes, please".
			if unpaired += strings.Count(cell, `"`) % 2; r.separator != '\t' && (unpaired > 1 || strings.HasPrefix(cell, `"`)) {
				return row, errQuotes
			}
		}
		row.cells = append(row.cells, cell)
		more = length < len(r.rest) && r.rest[length] == r.separator
		length = min(length+1, len(r.rest))
		r.line += strings.Count(r.rest[:length], "\n")
		r.rest = r.rest[length:]
	}
	return row, nil
}

// quotedCell reads a cell that is quoted as CSV has it. The length is 0 if text does not start with one.
func quotedCell(text, ends string) (cell string, length int) {
	if !strings.HasPrefix(text, `"`) {
		return "", 0
	}
	for end := 1; ; end++ {
		quote := strings.IndexByte(text[end:], '"')
		if quote < 0 {
			return "", 0
		}
		if end += quote + 1; strings.HasPrefix(text[end:], `"`) {
			continue
		}
		after := strings.TrimLeft(text[end:], " ")
		if after != "" && !strings.Contains(ends, after[:1]) {
			return "", 0
		}
		return strings.ReplaceAll(text[1:end-1], `""`, `"`), len(text) - len(after)
	}
}

// nextRow reads a row under a header of this width. Between tabs, a cell that starts with a quote and a later one that
// ends with one look like a single cell. They are taken apart if each of their lines is a row by itself.
func (r *records) nextRow(width int, isRow func(cells []string) bool) (record, error) {
	start := *r
	quoted, err := r.next(false)
	if r.separator != '\t' || !slices.ContainsFunc(quoted.cells, func(cell string) bool { return strings.ContainsAny(cell, "\t\n") }) {
		return quoted, err
	}
	for typed := start; len(typed.rest) > len(r.rest); {
		row, _ := typed.next(true)
		// A program that quotes cells fills each row to the header's width. A person may leave out the last cells.
		fits := len(row.cells) == width || len(row.cells) < width && len(quoted.cells) != width
		if strings.TrimSpace(cmp.Or(row.cells...)) != "" && (!fits || !isRow(row.cells)) {
			return quoted, nil
		}
	}
	*r = start
	return r.next(true)
}
