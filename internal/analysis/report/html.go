package report

import (
	"cmp"
	_ "embed" // for the page and its styles
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"aievals/internal/analysis/summary"
	"aievals/internal/terminal"
)

// A page must open quickly whatever the run's size. JSON and CSV have everything.
const (
	htmlFailures    = 200
	htmlOpen        = 10
	htmlClusterRows = 12
	htmlGridCells   = 6000
	htmlTextWidth   = 2000
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyles string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		// Escaping leaves control characters, and those of direction would reorder the text around them.
		"text":    func(text string) string { return terminal.Line(text, htmlTextWidth) },
		"parts":   func(name string) []string { return strings.SplitAfter(terminal.Line(name, htmlTextWidth), ":") },
		"percent": func(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) },
	}).Parse(pageSource))
})

type htmlPage struct {
	*Report
	Styles           template.CSS
	Origin           [][2]string
	Tiles            [][2]string
	Alerts, Warnings []string
	ArmTables        []table
	// Failures holds the worst few, and then the rest, which start folded.
	Failures      [2]table
	Errors, Flaky table
	ClusterTables []table
	Grid          Grid
}

func (r *Report) writeHTML(out io.Writer) error {
	c := r.Attempts
	page := htmlPage{
		Report: r, Styles: template.CSS(pageStyles), Origin: r.origin(), Alerts: r.alerts(), Warnings: r.otherWarnings(),
		Tiles: [][2]string{
			{"attempts", fmt.Sprint(c.Planned)}, {"passed", fmt.Sprint(c.Pass)}, {"failed", fmt.Sprint(c.Fail)},
			{"unscored", fmt.Sprint(c.Unscored())}, {"total cost", terminal.USD(r.TotalCostUSD)},
		},
		ArmTables: append(r.armTables(), r.breakdownTables()...), Errors: r.errorsTable().first(htmlFailures), Flaky: r.flakyTable().first(htmlFailures), Grid: r.Grid(),
	}
	if g, most := &page.Grid, max(1, htmlGridCells/max(1, len(r.Arms))); len(g.Rows) > most {
		g.Rows, g.More = g.Rows[:most], len(g.Rows)-most
	}
	worst := r.failuresTable().first(htmlFailures)
	rest := worst
	worst.Rows, rest.Rows = worst.Rows[:min(htmlOpen, len(worst.Rows))], worst.Rows[min(htmlOpen, len(worst.Rows)):]
	worst.More, rest.Note = 0, ""
	page.Failures = [2]table{worst, rest}
	for _, t := range r.clusterTables() {
		page.ClusterTables = append(page.ClusterTables, t.first(htmlClusterRows))
	}
	return pageTemplate().Execute(out, page)
}

// Grid shows every case against every arm, with the arms in the leaderboard's order and the hardest cases first.
type Grid struct {
	Arms []summary.Arm
	Rows []*GridRow
	More int
}

// GridRow is one case.
type GridRow struct {
	ID       string
	Critical bool
	// Cells has a zero value where an arm does not run the case.
	Cells []GridCell
	Total summary.Counts
}

// GridCell is one case on one arm. Its class is good, bad, mixed or none.
type GridCell struct {
	Class, Text, Title string
}

// Grid lays out all the cases.
func (r *Report) Grid() Grid {
	var g Grid
	rows := map[string]*GridRow{}
	for column, s := range r.Leaderboard {
		g.Arms = append(g.Arms, *s.arm)
		for _, c := range s.arm.Cases {
			if rows[c.ID] == nil {
				rows[c.ID] = &GridRow{ID: c.ID, Critical: c.Critical, Cells: make([]GridCell, len(r.Arms))}
				g.Rows = append(g.Rows, rows[c.ID])
			}
			row := rows[c.ID]
			row.Total, row.Cells[column] = row.Total.Plus(c.Counts), GridCellOf(c)
		}
	}
	slices.SortStableFunc(g.Rows, func(a, b *GridRow) int {
		return cmp.Or(cmp.Compare(b.Total.Fail*a.Total.Planned, a.Total.Fail*b.Total.Planned), cmp.Compare(b.Total.Unscored(), a.Total.Unscored()))
	})
	return g
}

// GridCellOf words the counts of a case.
func GridCellOf(c summary.Case) GridCell {
	cell := GridCell{Class: "mixed", Text: fmt.Sprintf("%d/%d", c.Pass, c.Scored())}
	switch {
	case c.Scored() == 0:
		cell = GridCell{Class: "none", Text: "no score"}
	case c.Fail == 0:
		cell.Class = "good"
	case c.Pass == 0:
		cell.Class = "bad"
	}
	if c.Scored() > 0 && c.Unscored() > 0 {
		cell.Text += fmt.Sprintf(" +%d?", c.Unscored())
	}
	if c.CommonestFailure != nil {
		cell.Title = c.CommonestFailure.String()
	}
	return cell
}
