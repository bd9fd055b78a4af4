package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aievals/internal/analysis/summary"
	"aievals/internal/terminal"
)

const (
	// breakdownRows is enough for four arms on fifty categories.
	breakdownRows = 200
	// matrixLabels is the most labels that get a column each.
	matrixLabels = 10
	labelWidth   = 24
)

// onArm is a row of one arm's.
type onArm[Row any] struct {
	arm string
	row *Row
}

// rowsOfArms keeps the arms in the leaderboard's order.
func rowsOfArms[Row any](r *Report, rowsOf func(*summary.Arm) []Row) (all []onArm[Row]) {
	for _, s := range r.Leaderboard {
		rows := rowsOf(s.arm)
		for i := range rows {
			all = append(all, onArm[Row]{s.Arm, &rows[i]})
		}
	}
	return all
}

// breakdownTables give each arm's results by label, category and tag.
func (r *Report) breakdownTables() []table {
	return withoutEmpty(r.labelsTable().first(breakdownRows),
		r.groupsTable("category", func(arm *summary.Arm) []summary.Group { return arm.ByCategory }).first(breakdownRows),
		r.groupsTable("tag", func(arm *summary.Arm) []summary.Group { return arm.ByTag }).first(breakdownRows))
}

// groupsTable leaves out a group of all the cases, which the leaderboard shows.
func (r *Report) groupsTable(by string, groupsOf func(*summary.Arm) []summary.Group) table {
	type row = onArm[summary.Group]
	rows := rowsOfArms(r, groupsOf)
	if !slices.ContainsFunc(rows, func(g row) bool { return g.row.Cases < len(r.Arm(g.arm).Cases) }) {
		return table{}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a.row.Name, b.row.Name) })
	return tableOf("Pass rate by "+by, rows,
		textColumn(by, kindName, func(g row) string { return g.row.Name }),
		textColumn("arm", kindName, func(g row) string { return g.arm }),
		countColumn("cases", func(g row) int { return g.row.Cases }),
		textColumn("pass rate", kindFigure, func(g row) string { return terminal.Percent(g.row.PassRate) }),
		column[row]{"95% interval", kindFigure, func(g row) cell {
			return cell{Text: intervalText(g.row.PassRateCI95), Point: g.row.PassRate, Interval: g.row.PassRateCI95}
		}},
		textColumn("unscored", kindFigure, func(g row) string { return UnscoredText(g.row.Attempts) }))
}

func (r *Report) labelsTable() table {
	type row = onArm[summary.Label]
	rows := rowsOfArms(r, func(arm *summary.Arm) []summary.Label { return arm.Labels })
	if len(rows) == 0 {
		return table{}
	}
	columns := []column[row]{
		textColumn("arm", kindName, func(l row) string { return l.arm }),
		textColumn("expected", kindName, func(l row) string { return l.row.Name }),
	}
	if labels := r.Arm(rows[0].arm).Labels; len(labels) <= matrixLabels {
		for _, given := range labels {
			columns = append(columns, countColumn("as "+terminal.Line(given.Name, labelWidth), func(l row) int { return l.row.Answered[given.Name] }))
		}
	} else {
		columns = append(columns, countColumn("right", func(l row) int { return l.row.Answered[l.row.Name] }),
			textColumn("taken for", kindText, func(l row) string { return confusions(l.row) }))
	}
	t := tableOf("Labels", rows, append(columns,
		countColumn("no label", func(l row) int { return l.row.NoLabel }),
		countColumn("unscored", func(l row) int { return l.row.Unscored }),
		rateColumn("precision", func(l row) *float64 { return l.row.Precision }),
		rateColumn("recall", func(l row) *float64 { return l.row.Recall }))...)
	t.Note = "Counts are attempts. A reply that is no label lowers recall; an unscored attempt is in neither figure."
	return t
}

// confusions lists the wrong labels that were given, the commonest first.
func confusions(l *summary.Label) string {
	wrong := slices.DeleteFunc(slices.Sorted(maps.Keys(l.Answered)), func(name string) bool { return name == l.Name })
	slices.SortStableFunc(wrong, func(a, b string) int { return cmp.Compare(l.Answered[b], l.Answered[a]) })
	for i, name := range wrong {
		wrong[i] = fmt.Sprintf("%s (%d)", name, l.Answered[name])
	}
	return terminal.JoinSome(wrong, ", ", 3)
}
