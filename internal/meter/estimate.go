package meter

import (
	"cmp"

	"aievals/internal/run"
)

const (
	// bytesPerToken is about right for English and code. Other scripts take more tokens, which usage then corrects.
	bytesPerToken = 4
	// usualOutput stands in for a model's max_output_tokens where that is not set.
	usualOutput = 2000
)

// estimate is what a request of so many bytes is taken to use until the provider says.
func estimate(model run.Model, size int) run.Usage {
	return run.Usage{Input: int64(size / bytesPerToken), Output: int64(cmp.Or(model.MaxOutputTokens, usualOutput))}
}

// costOf is zero for a model without a price, which no run with a budget has.
func costOf(model run.Model, usage run.Usage) float64 {
	if cost := model.Price.Cost(&usage); cost != nil {
		return *cost
	}
	return 0
}
