package input

import (
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// workbook reads cells as they are shown, and so as an export to CSV has them.
func (r *rowReader) workbook(data []byte) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: MaxDataBytes, UnzipXMLSizeLimit: MaxDataBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		r.file.failf(0, "", "cannot be read as a workbook of at most %d MiB unpacked: %v", MaxDataBytes>>20, err)
		return
	}
	defer book.Close()
	sheet, header := r.findSheet(book)
	if r.file.Mistakes() > 0 || sheet == "" {
		return
	}
	r.eachRow(book, sheet, func(line int, cells []string) bool {
		if line >= header {
			// A sheet does not store the empty cells that end a row.
			r.cells(line, append(cells, make([]string, max(0, max(len(r.header), len(r.Columns))-len(cells)))...))
		}
		return r.goesOn()
	})
}

// findSheet names the one sheet that fits best, and the row of its header. Taking the first of two would leave rows out in silence.
func (r *rowReader) findSheet(book *excelize.File) (sheet string, header int) {
	names := book.GetSheetList()
	if r.Sheet != "" && !slices.Contains(names, r.Sheet) {
		r.file.failf(0, "", "there is no sheet %s; %s", Quote(r.Sheet), Suggest(r.Sheet, names))
	}
	var best []string
	bestFit := 1
	for _, name := range names {
		if visible, _ := book.GetSheetVisible(name); name != r.Sheet && (r.Sheet != "" || !visible) {
			continue
		}
		sheetFit, at := 0, 0
		r.eachRow(book, name, func(line int, cells []string) bool {
			if fit := r.fit(cells); fit > sheetFit {
				sheetFit, at = fit, line
			}
			return line < maxTitleLines && (r.Columns == nil || sheetFit == 0)
		})
		if sheetFit > bestFit {
			best, bestFit = nil, sheetFit
		}
		if sheetFit == bestFit {
			best, sheet, header = append(best, name), name, at
		}
	}
	if len(best) > 1 {
		r.file.failf(0, "", "the sheets %s could each hold the rows: name one under sheet", strings.Join(best, ", "))
	}
	return sheet, header
}

func (r *rowReader) eachRow(book *excelize.File, sheet string, take func(line int, cells []string) bool) {
	rows, err := book.Rows(sheet)
	for line := 1; err == nil && rows.Next(); line++ {
		var cells []string
		if cells, err = rows.Columns(); err != nil {
			break
		}
		for i, cell := range cells {
			cells[i] = lineEnds.Replace(cell)
		}
		if !take(line, cells) {
			break
		}
	}
	if err == nil {
		err = rows.Error()
	}
	if err != nil {
		r.file.failf(0, "", "the sheet %s cannot be read: %v", Quote(sheet), err)
	}
}
