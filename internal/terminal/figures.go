package terminal

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Unknown stands for a figure that is undefined or unknown, which must never look like zero.
const Unknown = "n/a"

// Percent shows a fraction. Only an exact 0 or 1 reads as 0% or 100%.
func Percent(fraction *float64) string {
	switch {
	case fraction == nil:
		return Unknown
	case *fraction > 0 && *fraction < 0.005:
		return "<1%"
	case *fraction < 1 && *fraction >= 0.995:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", math.Round(*fraction*100))
	}
}

// USD shows money to the cent, or with three significant digits below a dollar.
func USD(amount *float64) string {
	switch {
	case amount == nil:
		return Unknown
	case *amount == 0:
		return "$0"
	default:
		decimals := max(2, 2-int(math.Floor(math.Log10(math.Abs(*amount)))))
		return "$" + strconv.FormatFloat(*amount, 'f', decimals, 64)
	}
}

// Milliseconds shows a duration.
func Milliseconds(ms *float64) string {
	switch {
	case ms == nil:
		return Unknown
	case *ms < 10:
		return fmt.Sprintf("%.1f ms", *ms)
	case *ms < 1000:
		return fmt.Sprintf("%.0f ms", *ms)
	default:
		return fmt.Sprintf("%.1f s", *ms/1000)
	}
}

// Count shows a number with its noun, as in "1 case" and "2 cases".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// JoinSome joins no more than most items, and counts the rest, as in "a, b and 3 more".
func JoinSome(items []string, separator string, most int) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}
