package match

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
)

// maxDigits bounds a number's length and exponent, since 1e999999999 would fill memory as a fraction.
const maxDigits = 5000

// within compares exact decimals, so 2^53 + 1 is not 2^53, and 1.1 is within 0.1 of 1.
func within(want, got, tolerance json.Number) bool {
	if want == got {
		return true
	}
	a, b := fraction(want), fraction(got)
	if a == nil || b == nil {
		return false
	}
	allowed := fraction(tolerance)
	if allowed == nil {
		allowed = new(big.Rat)
	}
	return a.Abs(a.Sub(a, b)).Cmp(allowed) <= 0
}

func fraction(number json.Number) *big.Rat {
	if len(number) > maxDigits {
		return nil
	}
	if _, exponent, ok := strings.Cut(strings.ToLower(string(number)), "e"); ok {
		if power, err := strconv.Atoi(exponent); err != nil || power > maxDigits || power < -maxDigits {
			return nil
		}
	}
	value, _ := new(big.Rat).SetString(string(number))
	return value
}
