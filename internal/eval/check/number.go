package check

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// OptionTolerance stands beside number, in a table as a column of its own.
const OptionTolerance = "tolerance"

// Number holds the check on a number.
var Number = []Def{
	Define(readNumber, Def{
		Name: "number", Doc: "The last number in the text is this, however it is grouped, signed or marked up.",
		Schema: schema.Scalar, Column: true, Options: []Option{in, {Name: OptionTolerance, Doc: "For number: how far off it may be.", Schema: schema.Amount}},
	}),
}

// number compares the last number in a text. Its values are exact, so 36 and 36.0 give a case the same hash.
type number struct {
	target
	Value     *big.Rat `json:"value"`
	Tolerance *big.Rat `json:"tolerance,omitempty"`
}

// eitherWay matches digits whose one mark may group thousands or start the decimals.
var eitherWay = regexp.MustCompile(`^[^\d.,]*([1-9]\d{0,2})([.,])(\d{3})\D*$`)

func readNumber(s Source) *number {
	c := &number{target: readTarget(s), Value: onlyNumber(s.Value.Literal())}
	if c.Value == nil {
		s.Value.Expected("one number in digits, such as 36, -0.5 or 1,200")
	} else if parts := eitherWay.FindStringSubmatch(s.Value.Literal()); parts != nil && s.Value.File().Semicolons {
		s.Value.Failf("in a table with semicolons, %[1]s%[2]s%[3]s could be either of two numbers: write %[1]s%[3]s or %[1]s%[2]s%[3]s0", parts[1], parts[2], parts[3])
	}
	if v := s.Entry.Get(OptionTolerance); v.Given() {
		switch tolerance := onlyNumber(v.Literal()); {
		case tolerance == nil, tolerance.Sign() < 0, strings.Contains(v.Literal(), "%"):
			v.Expected("how far off the number may be, such as 0.01, and no percentage")
		case tolerance.Sign() > 0:
			c.Tolerance = tolerance
		}
	}
	return c
}

func (c *number) wanted() string {
	if c.Tolerance == nil {
		return formatNumber(c.Value)
	}
	return formatNumber(c.Value) + " ± " + formatNumber(c.Tolerance)
}

func (c *number) Plan() []run.Check {
	return c.plan("number " + c.wanted())
}

func (c *number) Run(_ context.Context, env *Env) ([]Verdict, error) {
	return c.examine(env, true, func(text string) string {
		// The whole reply shows how it writes numbers, though only a part of it may be checked.
		values, written := readings(boxed(text), cmp.Or(env.Generation.Reply, text), env.Prompt)
		if written == "" {
			return "has no number in digits" + excerpt(env, text)
		}
		return When(!slices.ContainsFunc(values, c.accepts), fmt.Sprintf("has %s as its last number, not %s", input.Quote(written), c.wanted()))
	}), nil
}

func (c *number) accepts(got *big.Rat) bool {
	if got == nil {
		return false
	}
	off := new(big.Rat).Sub(got, c.Value)
	return off.Sign() == 0 || c.Tolerance != nil && off.Abs(off).Cmp(c.Tolerance) <= 0
}

var box = regexp.MustCompile(`\\boxed\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}`)

// boxed ends a text at its last \boxed{…} that holds a number. A model marks its answer so, and may go on to check it.
func boxed(text string) string {
	for _, at := range slices.Backward(box.FindAllStringIndex(text, -1)) {
		if strings.ContainsFunc(text[at[0]:at[1]], unicode.IsDigit) {
			// A word such as "million" may follow.
			rest := text[at[1]:] + "0"
			return text[:at[1]+strings.IndexFunc(rest, unicode.IsNumber)]
		}
	}
	return text
}

// formatNumber writes a decimal where one is exact, and otherwise a fraction.
func formatNumber(value *big.Rat) string {
	if digits, exact := value.FloatPrec(); exact {
		return value.FloatString(digits)
	}
	return value.RatString()
}
