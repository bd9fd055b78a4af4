package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"aievals/internal/compare"
	"aievals/internal/terminal"
)

// A comparison must stay readable, and fit a pull request's comment. Its JSON has the whole lists.
const (
	comparisonMostCases       = 30
	comparisonMostRegressions = 10
	comparisonWidth           = 2000
)

// ComparisonText writes a comparison or a gate's decision for a terminal. The decision comes last, where a log ends.
func ComparisonText(out io.Writer, r *compare.Result) error {
	var page strings.Builder
	line := func(prefix, text string) { page.WriteString(prefix + terminal.Line(text, comparisonWidth) + "\n") }
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		line("", comparisonTitle(c))
		for _, fact := range comparisonFacts(r, c) {
			line(fmt.Sprintf("  %-18s", fact[0]), fact[1])
		}
		for _, warning := range c.Warnings {
			line("  warning: ", warning)
		}
		if header, rows := worstRegressions(c); len(rows) > 0 {
			var table strings.Builder
			if err := terminal.Table(&table, header, rows); err != nil {
				return err
			}
			page.WriteString("\n" + terminal.Indent(table.String(), "  ") + "\n")
		}
		page.WriteString("\n")
	}
	for _, note := range changedCaseNotes(r) {
		line("", note)
	}
	if headline := comparisonHeadline(r); headline != "" {
		line("", headline)
	}
	for _, reason := range r.Reasons {
		line("  ", reason)
	}
	_, err := io.WriteString(out, strings.TrimRight(page.String(), "\n")+"\n")
	return err
}

// ComparisonMarkdown writes the same for a CI job's summary, with the decision first.
func ComparisonMarkdown(out io.Writer, r *compare.Result) error {
	var blocks []string
	list := func(prefix string, texts []string) {
		var block strings.Builder
		for _, text := range texts {
			block.WriteString(prefix + escapeMarkdown(text, comparisonWidth) + "\n")
		}
		if len(texts) > 0 {
			blocks = append(blocks, block.String())
		}
	}
	table := func(header []string, rows [][]string) {
		var block strings.Builder
		for _, row := range slices.Concat([][]string{header, slices.Repeat([]string{"---"}, len(header))}, rows) {
			for _, cell := range row {
				block.WriteString("| " + escapeMarkdown(cell, comparisonWidth) + " ")
			}
			block.WriteString("|\n")
		}
		if len(rows) > 0 {
			blocks = append(blocks, block.String())
		}
	}

	if headline := comparisonHeadline(r); headline != "" {
		list("## ", []string{headline})
	}
	list("- ", slices.Concat(r.Reasons, changedCaseNotes(r)))
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		list("### ", []string{comparisonTitle(c)})
		table([]string{"figure", "value"}, comparisonFacts(r, c))
		list("- **Warning:** ", c.Warnings)
		table(worstRegressions(c))
	}
	_, err := io.WriteString(out, strings.Join(blocks, "\n"))
	return err
}
