package program_test

import (
	"fmt"
	"io"

	"aievals/internal/analysis/report"
)

var toyFormat = &report.Format{
	Name: "badge", Doc: "The passes, in one line.", Extension: ".badge",
	Write: func(r *report.Report, w io.Writer) error {
		_, err := fmt.Fprintf(w, "%d of %d\n", r.Attempts.Pass, r.Attempts.Planned)
		return err
	},
}
