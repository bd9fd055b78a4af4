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

	"aievals/internal/summary"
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
	Grid          grid
}

func (r *Report) writeHTML(out io.Writer) error {
	c := r.Attempts
	page := htmlPage{
		Report: r, Styles: template.CSS(pageStyles), Origin: r.origin(), Alerts: r.alerts(), Warnings: r.otherWarnings(),
		Tiles: [][2]string{
			{"attempts", fmt.Sprint(c.Planned)}, {"passed", fmt.Sprint(c.Pass)}, {"failed", fmt.Sprint(c.Fail)},
			{"unscored", fmt.Sprint(c.Unscored())}, {"total cost", terminal.USD(r.TotalCostUSD)},
		},
		ArmTables: r.armTables(), Errors: r.errorsTable().first(htmlFailures), Flaky: r.flakyTable().first(htmlFailures), Grid: r.grid(),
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

// grid shows every case against every arm, with the arms in the leaderboard's order and the hardest cases first.
type grid struct {
	Arms []summary.Arm
	Rows []*gridRow
	More int
}

type gridRow struct {
	ID       string
	Critical bool
	// Cells has a zero value where an arm does not run the case.
	Cells []gridCell
	total summary.Counts
}

type gridCell struct {
	Class, Text, Title string
}

func (r *Report) grid() grid {
	var g grid
	rows := map[string]*gridRow{}
	for column, s := range r.Leaderboard {
		g.Arms = append(g.Arms, *s.arm)
		for _, c := range s.arm.Cases {
			if rows[c.ID] == nil {
				rows[c.ID] = &gridRow{ID: c.ID, Critical: c.Critical, Cells: make([]gridCell, len(r.Arms))}
				g.Rows = append(g.Rows, rows[c.ID])
			}
			row := rows[c.ID]
			row.total, row.Cells[column] = row.total.Plus(c.Counts), gridCellOf(c)
		}
	}
	slices.SortStableFunc(g.Rows, func(a, b *gridRow) int {
		return cmp.Or(cmp.Compare(b.total.Fail*a.total.Planned, a.total.Fail*b.total.Planned), cmp.Compare(b.total.Unscored(), a.total.Unscored()))
	})
	if most := max(1, htmlGridCells/max(1, len(r.Arms))); len(g.Rows) > most {
		g.Rows, g.More = g.Rows[:most], len(g.Rows)-most
	}
	return g
}

func gridCellOf(c summary.Case) gridCell {
	cell := gridCell{Class: "mixed", Text: fmt.Sprintf("%d/%d", c.Pass, c.Scored())}
	switch {
	case c.Scored() == 0:
		cell = gridCell{Class: "none", Text: "no score"}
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
