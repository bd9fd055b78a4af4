package terminal

import (
	"io"
	"strings"

	"github.com/mattn/go-runewidth"
)

const maxCellWidth = 160

// Table writes rows under a header in aligned columns. Each cell goes through Line.
func Table(out io.Writer, header []string, rows [][]string) error {
	lines := make([][]string, 0, len(rows)+1)
	widths := map[int]int{}
	for _, row := range append([][]string{header}, rows...) {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column] = Line(cell, maxCellWidth)
			widths[column] = max(widths[column], runewidth.StringWidth(cells[column]))
		}
		lines = append(lines, cells)
	}
	var table strings.Builder
	for _, cells := range lines {
		for column, cell := range cells {
			cells[column] = runewidth.FillRight(cell, widths[column])
		}
		table.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	_, err := io.WriteString(out, table.String())
	return err
}
