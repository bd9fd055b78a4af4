package check_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"aievals/internal/eval/check/checktest"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

func checkReply(t *testing.T, text, reply string) run.Check {
	t.Helper()
	return runChecks(t, text, run.KindText, filetree.Tree{run.ReplyFile: []byte(reply)})[0]
}

func TestTheLastNumber(t *testing.T) {
	for want, replies := range map[string][]string{
		"36": {
			"36", "There are 36.", "3 dozen is **36**!", "`36`", "_36_", `$\boxed{36}$`, `\[ x = \mathbf{36} \text{ cm}^{2} \]`, "<h1>36</h1>", "36.00", "036", "+36",
			"$36", "36%", "36km", "36K", "36\n\nNo CO2 was made.", "36 m²", "36 m^2", "36 m<sup>2</sup>", "36 m s⁻¹", "36 kg of CO2", "36 g of H₂O", "36, says GPT-4", "36 = x_1", `36^\circ`, "USD36", "Rs.36",
			`\boxed{35}, no: \boxed{\frac{72}{2}}. Check: 36/3 = 12`, `\boxed{B} is 36`, "- 36", "30-36", "30–36", "40 - 36", "40 minus 36", "the answer—36", "so...36", "It is so.36", "1,2,36", "３６", "٣٦", "答案是36。", "3\u200b6", "&#51;6&#46;",
			"36 eggs.[1]", "36[^2]", "36 eggs¹", "[36]", "36 ([source](https://a.example/2))", `{"answer": 36}`, "#### 36", "6²", "72/2", "the 36th", "<<6*6=36>>36", "12*3=36", "2 x 36",
		},
		"-5":         {"-5", "−5", "–5", "x=-5", "x = - 5", "-$5", "$-5", "**-5**", "-**5**", `\boxed{-5}`, `-\$5`, "(-5)", "It is minus 5.", "negative 5", "&minus;5", "是-5", "-5°C", "-5.0"},
		"1234567":    {"1,234,567", "1 234 567", "1\u202f234\u202f567", "1.234.567", "1'234'567", "1’234’567", "1_234_567", "12,34,567", `1{,}234{,}567`, `1\,234\,567`, `1,\!234,\!567`, "1&nbsp;234&nbsp;567"},
		"1234.5":     {"1,234.50", "1.234,5", "1 234,50 €", "1234,5", "1.2345e3", "1.2345 × 10³", `1.2345 \times 10^{3}`, "Day 1 1,234.5"},
		"0.5":        {".5", "$.50", "0,5", "0,500", "1/2", "½", `\frac{1}{2}`, `\dfrac12`, "5e-1", "2^-1"},
		"-1.5":       {"-1 1/2", "-1½", `-1\frac{1}{2}`, `-\frac{3}{2}`, `\frac{-3}{2}`},
		"1500000":    {"1.5 million", "$1.5 Million.", `1.5 \text{ million}`, `\boxed{1.5} million in 2020`, "1,500k", "$1.5M"},
		"'$1,200'":   {"1200"},
		"1/3":        {"2/6"},
		"100":        {"In 2020 100 came", "1, 100"},
		"1.234":      {"1.234"},
		"2025":       {"12.03.2025", "3/12/2025"},
		"0":          {"-0", "0.0"},
		"1234567891": {"1,234,567,891"},
	} {
		for _, reply := range replies {
			result := checkReply(t, "number: "+want, reply)
			assert.True(t, result.Passed, "%s: %s", reply, result.Detail)
		}
	}
	for _, reply := range []string{
		"There are 360.", "136", "3.6", "36.5", "0.36", ".36", "-36", "−36", "1,036", "36,000", "36 000", "1/36", "36/5", "36 million", "36e2", "2^36", "36²", "√36", `\sqrt{36}`, `36\pi`,
		"36, or rather 37", "thirty-six", "", "A36", "36/0", "0^-1", "1e999999999999999999999", "9^999999999", strings.Repeat("36", 5000),
	} {
		assert.False(t, checkReply(t, "number: 36", reply).Passed, reply)
	}
	require.False(t, checkReply(t, "number: 9007199254740993", "9007199254740992").Passed)
	require.Equal(t, `the reply has "360" as its last number, not 36`, checkReply(t, "number: 36", "There are **360**.").Detail)
}

func TestAMarkThatCouldBeEitherIsReadAsTheReplyWritesNumbers(t *testing.T) {
	// Each passes as 1200, as 1.2, or as both.
	for reply, want := range map[string][2]bool{
		"1.200": {false, true}, "1,200": {true, false}, "The answer is 1.200.": {false, true}, "At (3,4) it is 0.5, so 1.200": {false, true},
		"Es sind 1.200 Äpfel.": {true, false}, "La respuesta es **1.200**.": {true, false}, "Ответ: 1.200": {true, false}, "1.200 €": {true, false},
		"Das sind 0,5 mal 2,4, also 1,200.": {false, true}, "Die Antwort ist 1,200.": {true, true}, "Das ist 0.5 mal 2.4, also 1.200": {true, true},
		"It is 2,50 each, so 1.200": {true, true},
	} {
		assert.Equal(t, want, [2]bool{checkReply(t, "number: 1200", reply).Passed, checkReply(t, "number: 1.2", reply).Passed}, reply)
	}
	assert.True(t, checkReply(t, "number: 3.142", "Pi ist etwa 3.142").Passed)
}

func TestTolerance(t *testing.T) {
	for reply, passes := range map[string]bool{"1.1": true, "0.9": true, "1.1001": false, "-1": false} {
		result := checkReply(t, "{number: 1, tolerance: 0.1}", reply)
		require.Equal(t, passes, result.Passed, reply)
		require.Equal(t, "number 1 ± 0.1", result.Name)
	}
}

func TestHowANumberIsSpelledChangesNoHash(t *testing.T) {
	for _, text := range []string{"number: 1200.5", "number: 1,200.50", "number: 1.200,5 €", "{number: '1200.5', tolerance: 0}"} {
		specs, err := checktest.Parse(text, run.KindText)
		require.NoError(t, err)
		stored, err := json.Marshal(specs)
		require.NoError(t, err)
		require.JSONEq(t, `[{"kind": "number", "with": {"value": "2401/2"}}]`, string(stored))
	}
}

func TestBadNumberChecks(t *testing.T) {
	for _, text := range []string{
		"number:", "number: many", "number: 3 or 4", "number: 3-4", "number: '>5'", "number: (5)", "number: 3:30", "number: 1.2.3", "number: [1, 2]", "number: .nan", "number: 1e99999", "number: 3/12/2025",
		"{number: 1, tolerance: -1}", "{number: 1, tolerance: 5%}", "{number: 1, tolerance: some}", "{contains: a, tolerance: 1}",
	} {
		_, err := checktest.Parse(text, run.KindText)
		require.Error(t, err, text)
	}
}
