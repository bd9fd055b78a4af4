package check

import (
	"cmp"
	"html"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// markup is rewritten in this order. A * stands for whatever may come between a sign and its digits, as Markdown's does.
var markup = []struct {
	find *regexp.Regexp
	with string
}{
	{regexp.MustCompile(`[⁺⁻⁰¹²³⁴-⁹]+|<sup>`), "^$0"},
	{regexp.MustCompile(`<sup>|\\!`), ""},
	{regexp.MustCompile(`</?[a-zA-Z][\w:-]*(\s+[\w-]+=("[^"]*"|'[^']*'|[^\s<>]+))*\s*/?>|\x1b\[[\d;]*m`), "*"},
	// The digits of an address or a footnote are no answer, and a long dash is no sign.
	{regexp.MustCompile(`https?://[^\s)]+|\[\^\d+\]|【[^】]*†[^】]*】|—|--+`), ";"},
	{regexp.MustCompile(`([\pL\d.])(\[\d+\])+`), "$1"},
	{regexp.MustCompile(`\{([,.])\}`), "$1"},
	{regexp.MustCompile(`([={] ?[-−]) `), "$1"},
	{regexp.MustCompile(`\\[,;: ]|\\thinspace ?`), " "},
	{regexp.MustCompile(`(\d) ?(\\[dt]?frac)`), "$1 $2"},
	{regexp.MustCompile(`\\[dt]?frac(?:\{([^{}]*)\}\{([^{}]*)\}|(\d)(\d))`), "$1$3/$2$4"},
	{regexp.MustCompile(`\\(times|cdot)`), "×"},
	{regexp.MustCompile(`\\sqrt|\bsqrt\(`), "√"},
	{regexp.MustCompile(`\\pi\b`), "π"},
	{regexp.MustCompile(`([\^_])[{(]([-+−]?\d+)[})]`), "$1$2"},
	{regexp.MustCompile(`\\[a-zA-Z]*|[{}]`), "*"},
}

// plainNumbers leaves each number of a text in ASCII digits, ungrouped, and with a point before its decimals.
func plainNumbers(text string, way convention) string {
	text = html.UnescapeString(text)
	for _, rule := range markup {
		text = rule.find.ReplaceAllString(text, rule.with)
	}
	return digitRun.ReplaceAllStringFunc(strings.Map(asciiDigit, keyboardForm(text)), way.ungroup)
}

func asciiDigit(r rune) rune {
	switch {
	case r == '٫':
		return '.'
	case r == '٬':
		return ','
	case r == '⁄':
		return '/'
	case !unicode.IsDigit(r):
		return r
	}
	// Unicode lays out each script's digits from 0 to 9.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

var (
	digitRun     = regexp.MustCompile(`\d+([.,'_ ]\d+)*`)
	decimalPoint = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}((,\d{3})+|([ '_]\d{3})+)|[1-9]\d?(,\d\d)+,\d{3})(\.\d+)?$`)
	decimalComma = regexp.MustCompile(`^(\d+|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?$`)
	fromPoint    = strings.NewReplacer(",", "", " ", "", "'", "", "_", "")
	fromComma    = strings.NewReplacer(".", "", " ", "", "'", "", ",", ".")
)

// ungroup reads what could be either, as 1,234 and 1.234 could, by the convention. What is neither is several numbers.
func (way convention) ungroup(run string) string {
	switch {
	case decimalPoint.MatchString(run) && (way == withPoint || !eitherWay.MatchString(run)):
		return fromPoint.Replace(run)
	case decimalComma.MatchString(run):
		return fromComma.Replace(run)
	}
	for _, separator := range []string{" ", ",", "'", "_", "."} {
		if parts := strings.Split(run, separator); len(parts) > 1 {
			for i, part := range parts {
				parts[i] = way.ungroup(part)
			}
			return strings.Join(parts, " ")
		}
	}
	return run
}

var (
	numeral = regexp.MustCompile(`(?P<sign>-|(?i:\b(?:minus|negative) ))?` +
		"[*_`]*(?P<money>(?:[A-Z]{0,2}\\p{Sc}|\\b(?:USD|EUR|GBP|CHF|INR|JPY|Rs\\.?)) ?[*_`]*)?(?P<inner>-)?(?P<root>√\\**)?" +
		`(?:(?P<whole>\d+) (?P<above>\d+)/(?P<below>\d+)|(?P<digits>\d*\.?\d+)(?: ?/ ?(?P<over>\d*\.?\d+))?)` +
		`(?:(?:[eE]| ?[x×*·] ?10\^)(?P<tens>[-+]?\d+)|\^(?P<power>[-+]?\d+))?` +
		`(?P<pi> ?π)?(?:[ *]*(?P<scale>(?i:thousand|million|billion|trillion))\b|(?P<short>[kKMB]|bn)\b)?`)
	// inName ends the text before digits that belong to a name or a unit: CO2, x_1, GPT-4, m^2, s^-1.
	inName = regexp.MustCompile(`(\^|[a-zA-Z]_?)$`)
	// operand ends the text before a minus that subtracts or joins, and is no sign.
	operand = regexp.MustCompile(`[\p{Latin}\d)%]$`)
	scales  = map[string]int64{"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
)

// lastNumber finds the last number of a text. written is empty if there is none. The value is nil if it has no exact
// one, as √2 and 1/0 have not, or is too vast to work out.
func lastNumber(text string, way convention) (value *big.Rat, written string) {
	for _, line := range slices.Backward(strings.Split(text, "\n")) {
		if strings.ContainsFunc(line, unicode.IsNumber) {
			if value, written = lastInLine(plainNumbers(line, way)); written != "" {
				break
			}
		}
	}
	return value, written
}

func lastInLine(text string) (value *big.Rat, written string) {
	for _, at := range slices.Backward(numeral.FindAllStringSubmatchIndex(text, -1)) {
		part := func(name string) string { return string(numeral.ExpandString(nil, "$"+name, text, at)) }
		written, before := text[at[0]:at[1]], text[max(0, at[0]-4):at[0]]
		sign := cmp.Or(part("sign"), part("inner"))
		switch digitFirst := strings.IndexAny(strings.TrimPrefix(written, "_"), "0123456789") == 0; {
		case strings.HasSuffix(before, "^"), digitFirst && inName.MatchString(before):
			continue
		case written[0] == '-' && operand.MatchString(before):
			if last := before[len(before)-1]; 'A' <= last && last <= 'Z' {
				continue
			}
			sign, written = "", written[1:]
		case len(sign) > 1 && strings.IndexAny(before[max(0, len(before)-2):], "0123456789") == 0:
			sign, written = "", written[len(sign):]
		case written[0] == '.' && (operand.MatchString(before) || strings.HasSuffix(before, ".")):
			// The point ends a sentence.
			return lastInLine(written[1:])
		}
		if value = valueOf(part); value != nil && sign != "" {
			value.Neg(value)
		}
		return value, strings.Trim(written, "*_`")
	}
	return nil, ""
}

func valueOf(part func(name string) string) *big.Rat {
	// Exact arithmetic on 1e999999999 would fill the memory.
	const most = 1000
	power, _ := strconv.Atoi(cmp.Or(part("power"), "1"))
	tens, _ := strconv.Atoi(part("tens"))
	if len(part("0")) > most || max(power, tens) > most || min(power, tens) < -most || part("root")+part("pi") != "" {
		return nil
	}
	exact := func(digits string) *big.Rat {
		value, _ := new(big.Rat).SetString(digits)
		return value
	}
	value, divisor := exact(part("digits")+part("above")), exact(cmp.Or(part("over"), part("below"), "1"))
	if power < 0 {
		value, divisor, power = divisor, value, -power
	}
	if divisor.Sign() == 0 {
		return nil
	}
	value.Add(value.Quo(value, divisor), exact(cmp.Or(part("whole"), "0")))
	raise := func(n *big.Int) *big.Int { return new(big.Int).Exp(n, big.NewInt(int64(power)), nil) }
	value.SetFrac(raise(value.Num()), raise(value.Denom()))
	value.Mul(value, exact("1e"+strconv.Itoa(tens)))
	// Without a currency, K, M and B are units.
	scale := part("scale") + part("short")
	if part("money") != "" || len(scale) > 1 {
		scale = strings.ToLower(scale)
	}
	return value.Mul(value, big.NewRat(cmp.Or(scales[scale], 1), 1))
}

// onlyNumber reads a text that is one number, with at most signs such as $ or % around it. Otherwise it gives nil.
func onlyNumber(text string) *big.Rat {
	plain := plainNumbers(text, withPoint)
	found := numeral.FindString(plain)
	if strings.ContainsFunc(strings.Replace(plain, found, "", 1), func(r rune) bool { return !strings.ContainsRune(" +%°.*\n", r) && !unicode.Is(unicode.Sc, r) }) {
		return nil
	}
	value, _ := lastNumber(text, withPoint)
	return value
}
