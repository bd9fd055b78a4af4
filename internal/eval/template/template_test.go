package template

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func sample(t *testing.T) (vars map[string]any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(`{
		"name": "Émile <b> & 'co'", "answer": "2 + 2\n#### 1,234", "Best Answer": "No", "again": "{{ name }}", "cell": "3.5", "n": 2, "empty": "",
		"price": 19.90, "big": 12345678901234567890, "choices": ["a", "b", "c"], "one": ["x"], "none_": null, "yes": true,
		"order": {"id": 7, "b": "<i>", "B": 1.10, "a": [1]}, "größe": "M", "self": "me"}`))
	decoder.UseNumber()
	if err := decoder.Decode(&vars); err != nil {
		t.Fatal(err)
	}
	return vars
}

func TestText(t *testing.T) {
	vars := sample(t)
	for source, want := range map[string]string{
		`{{ "a,b,c".split(',', 1) }} {{ "a,b,c".rsplit(',', 1) }} {{ " a  b c".split(None, 1) }}`:      "['a', 'b,c'] ['a,b', 'c'] ['a', 'b c']",
		`{{ name.strip('É')[0] }} {{ name.find('m') }} {{ name.count('o') }} {{ choices.index('c') }}`: "m 1 1 2",
		`{{ ['b', 'c', 'a'] | reverse | join }} {{ name[:2] | reverse }} {{ name[:2] | join('-') }}`:   "acb mÉ É-m",
		`{{ '%s %.1f' | format(n, price) }} {{ '{:.1f}'.format(price) }} {{ one[0].upper() == 'X' }}`:  "2 19.9 19.9 True",
		"{{ name }}\n":                                                                               "Émile <b> & 'co'\n",
		"{{ again }} {{ größe }} {{ self }}":                                                         "{{ name }} M me",
		`{{ row["Best Answer"] | lower }}`:                                                           "no",
		`{{ answer.split('#### ')[1] }}`:                                                             "1,234",
		`{{ answer.split('\n')[0].upper().replace(' ', '') }}`:                                       "2+2",
		`{{ cell.split('####')[-1] }} {{ one[-1] }} {{ name[0] }} {{ name[:2] }}`:                    "3.5 x É Ém",
		`{{ price }} {{ big }} {{ order.B }} {{ price * n }} {{ "$" ~ price }}`:                      "19.90 12345678901234567890 1.10 39.8 $19.90",
		`{{ cell | float - 1 }} {{ -7 // 2 }} {{ -7 % 3 }} {{ n ** 3 }} {{ 1 / n }}`:                 "2.5 -4 2 8 0.5",
		`{{ 'ABCD'[n] }} {{ choices[n] }} {{ choices | join(', ') }} {{ choices }}`:                  "C c a, b, c ['a', 'b', 'c']",
		`{% for c in choices %}{{ loop.index }}{{ c }}{{ ',' if not loop.last }}{% endfor %}`:        "1a,2b,3c",
		`{% for c in choices %}{{ loop.cycle('x', 'y') }}{% endfor %}`:                               "xyx",
		`{% for k, v in order.items() %}{{ k }}{% endfor %} {% for k in order %}{{ k }}{% endfor %}`: "Babid Babid",
		`{% for k, v in order | items %}{{ k }}{% endfor %}`:                                         "Babid",
		`{% for c in name[:2] %}[{{ c }}]{% endfor %}{% for i in range(1, 3) %}{{ i }}{% endfor %}`:  "[É][m]12",
		`{{ tone | default('plain') }} {{ order.x.y | d(0) }} {{ tone is defined }} {{ none_ }}`:     "plain 0 False ",
		`{% if tone is defined and tone %}{{ tone }}{% elif n > 1 %}many{% endif %}`:                 "many",
		`{% set last = choices | last %}{% set n = n + 1 if yes else 0 %}{{ last }}{{ n }}`:          "c3",
		`{{ order | tojson }}`:                                                           `{"B":1.10,"a":[1],"b":"<i>","id":7}`,
		`{{ "1+1" | regex_escape }} {{ "x" | int(5) }}`:                                  `1\+1 5`,
		`{% raw %}{{ name }}{% endraw %} {"a": {"b": 1}}{# note #}`:                      `{{ name }} {"a": {"b": 1}}`,
		`{{ {"0": "no", "2": "yes"}[n] }} {{ 'a' in choices }} {{ 'z' not in choices }}`: "yes True True",
		`{{ "a; b;".split(';') | map('trim') | select | list }}`:                         "['a', 'b']",
	} {
		if got, err := Text(source, vars); got != want || err != nil {
			t.Errorf("%s gave %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	vars := sample(t)
	for source, want := range map[string]string{
		"{{ nmee }}":                                 `unknown name "nmee"; did you mean "name"?`,
		"{{ best_answer }}":                          `did you mean row["Best Answer"]?`,
		`{{ row["Best answr"] }}`:                    `did you mean "Best Answer"?`,
		"{{ [name, nmee] | join }}":                  `unknown name "nmee"`,
		"{% for c in choices if nmee %}{% endfor %}": `unknown name "nmee"`,
		"{{ nmee is string }}":                       `unknown name "nmee"`,
		"{% set x = [nmee] %}":                       `unknown name "nmee"`,
		"{{ name.split('#')[1] }}":                   "has no item 1",
		"{{ [order] | map(attribute='di') | join }}": `unknown name "di"`,
		"{{ [] | first }}":                           "the list is empty",
		"{{ name.Len }}":                             "has no item Len",
		"{{ name.nope() }}":                          "unknown method 'nope'",
		"{{ choices['1'] }}":                         "| int",
		"{{ cell - 1 }}":                             `cannot work out "3.5" - 1`,
		"{{ cell > 10 }}":                            "cannot work out",
		"{{ cell == 3.5 }}":                          "cannot work out",
		"{{ name | int }}":                           "is not a number",
		"{{ 1 % 0 }}":                                "division by zero",
		"{{ name | nope }}":                          "no filter nope",
		"{{ name":                                    "not a valid template",
		"{{ }}":                                      "not a valid template",
		"{% if name %}":                              "not a valid template",
		"{% include '/etc/hostname' %}":              "not a valid template",
		"{% macro m() %}{% endmacro %}":              "not a valid template",
		"{{ lipsum() }}":                             "no function lipsum",
		"{{ choices | random }}":                     "no filter random",
		"{{ [choices] | map('random') | list }}":     "no filter random",
		"{{ 'x' * 99999999999 }}":                    "limit of 32 MiB",
		"{{ range(99999999999) }}":                   "limit of 100000 turns",
		"{% for c in one recursive %}{% endfor %}":   "recursive",
		"{% for a in range(999) %}{% for b in range(999) %}{% break %}{% endfor %}{% endfor %}": "limit of 100000 turns",
	} {
		if got, err := Text(source, vars); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q, %v; want the error %s", source, got, err, want)
		} else {
			t.Log(err)
		}
	}
}

func TestAWholeExpressionKeepsItsType(t *testing.T) {
	vars := sample(t)
	for source, want := range map[string]any{
		"{{ n }}": json.Number("2"), "{{ big }}": vars["big"], "{{ yes }}": true, "{{ none_ }}": nil, "{{ order }}": vars["order"], "{{ cell }}": "3.5",
		"{{ name.split()[:2] }}": []any{"Émile", "<b>"}, "{{ n if not yes else one }}": []any{"x"}, " {{ n }}": " 2", "{{ n }}{{ n }}": "22",
	} {
		if got, _, err := Value(source, vars); !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%s gave %#v, %v; want %#v", source, got, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	parsed, err := Parse(`{% set s = a %}{% for c in b %}{{ c }}{{ loop.index }}{{ s }}{% endfor %}{{ row["D d"].strip() | default(e) }}`)
	if want := []string{"D d", "a", "b", "e"}; err != nil || !reflect.DeepEqual(parsed.Names, want) {
		t.Errorf("got %v, %v; want %v", parsed, err, want)
	}
}

func TestPlaceholder(t *testing.T) {
	for text, want := range map[string]string{
		"Hi {{name}}": "{{name}}", "${{ price }}": "{{ price }}", "{{ a.b | upper }}": "{{ a.b | upper }}",
		`{{"a": 1}}`: "", "style={{color: red}}": "", "${{ secrets.KEY }}": "",
	} {
		if got, _ := Placeholder(text); got != want {
			t.Errorf("%s gave %q, want %q", text, got, want)
		}
	}
}
