package cli

import (
	"errors"
	"strconv"

	"github.com/spf13/pflag"
)

// percent is a flag's value from 0 to 100.
type percent float64

func percentVar(flags *pflag.FlagSet, value *float64, name string, initial float64, usage string) {
	*value = initial
	flags.Var((*percent)(value), name, usage)
}

func (p *percent) Set(text string) error {
	value, err := strconv.ParseFloat(text, 64)
	// Written so that NaN fails too.
	if err != nil || !(value >= 0 && value <= 100) {
		return errors.New("expected a percentage from 0 to 100")
	}
	*p = percent(value)
	return nil
}

func (p *percent) String() string { return strconv.FormatFloat(float64(*p), 'g', -1, 64) }

func (p *percent) Type() string { return "percent" }
