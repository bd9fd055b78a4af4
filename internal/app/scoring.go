package app

import (
	"context"

	"aievals/internal/run"
	"aievals/internal/score"
	"aievals/internal/suite"
)

// Offer is what generated code may use under the project's settings.
func (p *Project) Offer() run.Offer {
	offer := run.Offer{Languages: p.Settings.Languages, NPM: p.Settings.Packages.NPM, PyPI: p.Settings.Packages.PyPI}
	if offer.Languages == nil {
		offer.Languages = []string{"bun", "python3", "bash"}
	}
	return offer
}

// Scorer applies layers 1 and 2. It is called before any model call, with the cases to come, which a fleet's worker
// does not know.
func (p *Project) Scorer(context.Context, []*suite.Case, run.Offer) (*score.Scorer, error) {
	return &score.Scorer{}, nil
}
