package cli

import (
	"strconv"

	"aievals/internal/sweep/producer"
)

// budgetValue is --budget in USD. Zero is not set, and so cannot be given.
type budgetValue float64

func (b *budgetValue) Set(text string) error {
	usd, err := producer.ParseBudget(text)
	*b = budgetValue(usd)
	return err
}

func (b *budgetValue) String() string { return strconv.FormatFloat(float64(*b), 'f', -1, 64) }

func (*budgetValue) Type() string { return "USD" }
