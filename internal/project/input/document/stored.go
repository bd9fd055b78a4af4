package document

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Stored is the value as PostgreSQL's jsonb gives it back, which is how Windmill passes most values on: shorter keys
// come first, and a number has no exponent.
func (v *Value) Stored() *Value {
	if v == nil || v.stored {
		return v
	}
	var stored *Value
	switch v.kind {
	case Number:
		return withoutExponent(v)
	case Array:
		stored = v.MapItems((*Value).Stored)
	case Object:
		fields := slices.SortedFunc(slices.Values(v.fields), func(a, b Field) int {
			return cmp.Or(cmp.Compare(len(a.Key), len(b.Key)), strings.Compare(a.Key, b.Key))
		})
		for i := range fields {
			fields[i].Value = fields[i].Value.Stored()
		}
		stored = NewObject(fields...)
	default:
		return v
	}
	stored.stored = true
	return stored
}

// exponentMax is beyond any float's. A larger one is left as it is, since its digits could fill the memory.
const exponentMax = 400

func withoutExponent(number *Value) *Value {
	at := strings.IndexAny(number.text, "eE")
	if at < 0 {
		return number
	}
	exponent, err := strconv.Atoi(number.text[at+1:])
	if err != nil || exponent > exponentMax || exponent < -exponentMax || at > exponentMax {
		return number
	}
	exact, ok := new(big.Rat).SetString(number.text)
	if !ok {
		return number
	}
	_, fraction, _ := strings.Cut(number.text[:at], ".")
	return scalar(Number, exact.FloatString(max(len(fraction)-exponent, 0)))
}
