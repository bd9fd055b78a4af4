package studio

import (
	"cmp"
	"net/http"
	"slices"

	"aievals/internal/analysis/report"
	"aievals/internal/analysis/results"
	"aievals/internal/analysis/summary"
	"aievals/internal/run"
)

const (
	causesPerPage = 10
	rowsPerCause  = 5
)

// cause is the attempts that failed in one way, or that one class of error left unscored.
type cause struct {
	Name     string
	Unscored bool
	// Attempts are out of Whole: the scored ones for a failure, and the planned ones for an error.
	Attempts, Whole, Cases int
	Rows                   []failureRow
}

// Key is the value of the parameter `cause`.
func (c *cause) Key() string {
	if c.Unscored {
		return "error:" + c.Name
	}
	return c.Name
}

// failureRow is some attempts of one case and arm that ended alike. AttemptID and Detail are those of the first.
type failureRow struct {
	CaseID, Arm       string
	Critical          bool
	Count             int
	Counts            summary.Counts
	AttemptID, Detail string
}

func commonestFailure(c report.CaseResult) failureRow {
	row := failureRow{CaseID: c.ID, Arm: c.Arm, Critical: c.Critical, Count: c.Fail, Counts: c.Counts, Detail: string(c.Detail)}
	if failure := c.CommonestFailure; failure != nil {
		row.AttemptID, row.Detail = failure.AttemptID, cmp.Or(row.Detail, failure.String())
	}
	return row
}

// causesOf fills the report's clusters with their members, worst first, and puts the errors after them.
func causesOf(r *report.Report, problems []results.Problem) []*cause {
	var causes []*cause
	byKind := map[string]*cause{}
	for _, cluster := range r.Clusters.Check {
		byKind[cluster.Name] = &cause{Name: cluster.Name, Attempts: cluster.Failed, Whole: cluster.Scored, Cases: cluster.Cases}
		causes = append(causes, byKind[cluster.Name])
	}
	add := func(kind string, row failureRow) {
		if c := byKind[kind]; c != nil {
			c.Rows = append(c.Rows, row)
		}
	}
	failed := map[[2]string][]*results.Problem{}
	for i := range problems {
		if p := &problems[i]; p.Outcome == run.OutcomeFail {
			failed[[2]string{p.Name, p.CaseID}] = append(failed[[2]string{p.Name, p.CaseID}], p)
		}
	}
	for _, c := range r.Failures {
		row := commonestFailure(c)
		if commonest := c.CommonestFailure; !r.Detailed && commonest != nil {
			row.Count = commonest.Count
			add(report.FailureKind(string(commonest.Check), commonest.Class), row)
		}
		for _, p := range failed[[2]string{c.Arm, c.ID}] {
			check, _ := p.FirstFailure()
			row.Count, row.AttemptID, row.Detail = p.Count, p.ID, report.Cause(p.Attempt)
			add(report.FailureKind(check.Name, p.Class), row)
		}
	}
	return append(causes, errorsOf(r, problems)...)
}

func errorsOf(r *report.Report, problems []results.Problem) (causes []*cause) {
	seen := map[[2]string]bool{}
	for i := range problems {
		p := &problems[i]
		if p.Outcome != run.OutcomeError {
			continue
		}
		place := slices.IndexFunc(causes, func(c *cause) bool { return c.Name == string(p.Class) })
		if place < 0 {
			place, causes = len(causes), append(causes, &cause{Name: string(p.Class), Unscored: true, Whole: r.Attempts.Planned})
		}
		c := causes[place]
		c.Attempts += p.Count
		if key := [2]string{c.Name, p.CaseID}; !seen[key] {
			seen[key] = true
			c.Cases++
		}
		c.Rows = append(c.Rows, failureRow{CaseID: p.CaseID, Arm: p.Name, Count: p.Count, AttemptID: p.ID, Detail: report.Cause(p.Attempt)})
	}
	slices.SortStableFunc(causes, func(a, b *cause) int { return cmp.Compare(b.Attempts, a.Attempts) })
	return causes
}

// failureList is rows with the run that they link into.
type failureList struct {
	Run  *storedRun
	Rows []failureRow
}

// List is for templates, which can pass on one value only.
func (p *runPage) List(rows []failureRow) failureList {
	return failureList{p.Run, rows}
}

func (s *Studio) failures(r *http.Request, page *runPage) (*view, error) {
	type group struct {
		*cause
		Shown []failureRow
		// MoreURL leads to all of its rows.
		MoreURL string
	}
	d, chosen := page.digest, r.FormValue("cause")
	body := struct {
		*runPage
		Filters  []choice
		Groups   []group
		Clusters []armTable
		Pager    pager
	}{runPage: page, Filters: []choice{filterChoice(r, "cause", "", "all", nil)}}
	for _, c := range d.causes {
		body.Filters = append(body.Filters, filterChoice(r, "cause", c.Key(), c.Key(), &c.Attempts))
		if c.Key() == chosen {
			g := group{cause: c}
			g.Shown, body.Pager = pageOf(r, c.Rows, pageRows)
			body.Groups = append(body.Groups, g)
		}
	}
	if chosen == "" {
		var causes []*cause
		causes, body.Pager = pageOf(r, d.causes, causesPerPage)
		for _, c := range causes {
			g := group{cause: c, Shown: firstOf(c.Rows, rowsPerCause)}
			if len(c.Rows) > rowsPerCause {
				g.MoreURL = link(runURL(page.Run.ID, "failures"), "cause", c.Key())
			}
			body.Groups = append(body.Groups, g)
		}
		// The first table is the one by check, which the groups show in full.
		for _, table := range d.parts.Clusters[min(1, len(d.parts.Clusters)):] {
			table.Rows, table.More = firstOf(table.Rows, causesPerPage), max(0, len(table.Rows)-causesPerPage)
			body.Clusters = append(body.Clusters, armTable{table, page.Run})
		}
	}
	return &view{Template: "failures", Title: "Failures of " + page.Run.ID, Body: body, Command: s.command("report", page.Run.ID)}, nil
}
