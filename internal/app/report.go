package app

import (
	"aievals/internal/compare"
	"aievals/internal/report"
	"aievals/internal/run"
	"aievals/internal/summary"
)

// Report gathers what there is to say of RUN or RUN@WORD.
func (p *Project) Report(name string) (*report.Report, error) {
	runName, selector, err := p.cutSelector(name)
	if err != nil {
		return nil, err
	}
	if runName == newestSnapshot {
		selection, err := p.FindArms(name)
		if err != nil {
			return nil, err
		}
		return report.New(selection.Run, selection.Arms, nil), nil
	}
	numbers, stored, err := p.FindSummary(runName)
	if err != nil {
		return nil, err
	}
	var attempts []run.Attempt
	if stored != nil {
		if attempts, err = stored.Attempts(); err != nil {
			return nil, err
		}
		// More may have arrived since the summary was counted, and the two must agree.
		if numbers.State == run.StateRunning {
			numbers = summary.Fold(stored.Manifest, run.StateRunning, attempts)
		}
	}
	selection, err := compare.Select(numbers, selector)
	if err != nil {
		return nil, err
	}
	return report.New(numbers, selection.Arms, attempts), nil
}
