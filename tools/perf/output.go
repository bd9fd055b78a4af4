package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
)

// In a Markdown file, the tables lie between these two lines.
const (
	tablesStart = "<!-- tables of tools/perf -->\n"
	tablesEnd   = "<!-- end of the tables -->\n"
)

func (o outcome) putText(stdout io.Writer) error {
	text := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	o.print(text, func(table [][]string) {
		for _, cells := range table {
			fmt.Fprintln(text, strings.Join(cells, "\t"))
		}
	})
	return text.Flush()
}

// store writes each file that was asked for, even if the other cannot be written.
func (b *bench) store(all outcome) (failures error) {
	if b.json != "" {
		data, err := json.MarshalIndent(all, "", "  ")
		failures = errors.Join(err, os.WriteFile(b.json, append(data, '\n'), 0o644))
	}
	if b.markdown != "" {
		failures = errors.Join(failures, all.putMarkdown(b.markdown))
	}
	return failures
}

// putMarkdown replaces the file's tables, or adds them at its end.
func (o outcome) putMarkdown(path string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before, rest, _ := strings.Cut(string(old), tablesStart)
	_, after, _ := strings.Cut(rest, tablesEnd)
	var page strings.Builder
	o.print(&page, func(table [][]string) {
		for i, cells := range table {
			fmt.Fprintf(&page, "| %s |\n", strings.Join(cells, " | "))
			if i == 0 {
				fmt.Fprintf(&page, "%s|\n", strings.Repeat("|---", len(cells)))
			}
		}
	})
	return os.WriteFile(path, []byte(before+tablesStart+page.String()+tablesEnd+after), 0o644)
}

func (o outcome) print(out io.Writer, printTable func([][]string)) {
	fmt.Fprintf(out, "%s.\n", o.Machine)
	if o.Shrink > 1 {
		fmt.Fprintf(out, "The work was divided by %d, so no target is judged.\n", o.Shrink)
	}
	for _, r := range o.Rows {
		fmt.Fprintf(out, "\n**%s** (`%s`, %.0f s to measure)\n\n", r.Title, r.Name, r.Seconds)
		table := [][]string{{"work", "contender", "wall s", "CPU s", "CPU ms per attempt", "peak MiB", "wall ratio", "CPU ratio", "memory ratio"}}
		for _, m := range r.Measurements {
			table = append(table, []string{
				m.Work, m.Contender, figure(m.WallSeconds), figure(m.CPUSeconds), figure(ratio(1000*m.CPUSeconds, float64(m.Attempts))),
				figure(m.PeakMiB), figure(m.WallRatio), figure(m.CPURatio), figure(m.PeakRatio),
			})
		}
		printTable(table)
		if len(r.Targets) > 0 {
			table = [][]string{{"target", "contender", "measured", "limit", "verdict"}}
			for _, t := range r.Targets {
				table = append(table, []string{t.What, t.Contender, figure(t.Value), fmt.Sprint(t.Bound, " ", t.Limit), o.verdict(t)})
			}
			fmt.Fprintln(out)
			printTable(table)
		}
		if r.Error != "" {
			firstLine, _, _ := strings.Cut(r.Error, "\n")
			fmt.Fprintf(out, "\nNot finished: %s\n", firstLine)
		}
	}
}

func (o outcome) verdict(t target) string {
	word := map[bool]string{true: "met", false: "MISSED"}[t.Met]
	switch {
	case o.Shrink > 1:
		return "not judged"
	case t.Contender == redis:
		return "(" + strings.ToLower(word) + ")"
	default:
		return word
	}
}

// figure shows three significant digits, and nothing for what was not measured.
func figure(value float64) string {
	if value == 0 {
		return "-"
	}
	return strconv.FormatFloat(value, 'f', max(0, 2-int(math.Floor(math.Log10(math.Abs(value))))), 64)
}
