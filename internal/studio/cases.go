package studio

import (
	"net/http"
	"slices"

	"aievals/internal/analysis/report"
)

const showFlaky = "flaky"

// gridFilters are the values of `show`, with their labels.
var gridFilters = [][2]string{{"", "all"}, {"failing", "with a failure"}, {showFlaky, "flaky"}, {"unscored", "with unscored attempts"}, {"critical", "critical"}}

func filterGrid(grid report.Grid) map[string][]*report.GridRow {
	return map[string][]*report.GridRow{
		"":        grid.Rows,
		"failing": keep(grid.Rows, func(row *report.GridRow) bool { return row.Total.Fail > 0 }),
		// A case that one arm always passes and another always fails is not flaky.
		showFlaky: keep(grid.Rows, func(row *report.GridRow) bool {
			return slices.ContainsFunc(row.Cells, func(cell report.GridCell) bool { return cell.Class == "mixed" })
		}),
		"unscored": keep(grid.Rows, func(row *report.GridRow) bool { return row.Total.Unscored() > 0 }),
		"critical": keep(grid.Rows, func(row *report.GridRow) bool { return row.Critical }),
	}
}

func (s *Studio) cases(r *http.Request, page *runPage) (*view, error) {
	d := page.digest
	body := struct {
		*runPage
		Search, Show string
		Filters      []choice
		Grid         report.Grid
		Pager        pager
	}{runPage: page, Search: r.FormValue("q"), Show: r.FormValue("show"), Grid: d.grid}
	for _, filter := range gridFilters {
		if count := len(d.gridRows[filter[0]]); count > 0 || filter[0] == body.Show {
			body.Filters = append(body.Filters, filterChoice(r, "show", filter[0], filter[1], &count))
		}
	}
	rows := d.gridRows[body.Show]
	if body.Search != "" {
		rows = keep(rows, func(row *report.GridRow) bool { return mentions(row.ID, body.Search) })
	}
	body.Grid.Rows, body.Pager = pageOf(r, rows, pageRows)
	return &view{Template: "cases", Title: "Cases of " + page.Run.ID, Body: body, Command: s.command("report", page.Run.ID, "--format", "csv")}, nil
}
