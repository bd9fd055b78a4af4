package promptfoo

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

var carriedTypes = strings.Fields(`equals contains icontains contains-all contains-any icontains-all icontains-any starts-with regex is-json contains-json
	word-count levenshtein javascript python cost latency is-refusal llm-rubric factuality model-graded-factuality model-graded-closedqa g-eval`)

// assertion is one of promptfoo's, with its value filled in.
type assertion struct {
	at   value
	kind string
	not  bool
	// value is absent, a text, or JSON's other values. A grader's file is still its reference.
	value any
	// transforms are JavaScript, and are applied to the reply in order.
	transforms []string
}

func (a assertion) text() string {
	if text, ok := a.value.(string); ok || a.value == nil {
		return text
	}
	return toJSON(a.value)
}

// texts is the value as a list, which may be written with commas.
func (a assertion) texts() (all []string) {
	items, isList := a.value.([]any)
	if !isList {
		reader := csv.NewReader(strings.NewReader(a.text()))
		reader.TrimLeadingSpace, reader.LazyQuotes = true, true
		cells, _ := reader.Read()
		for _, cell := range cells {
			if cell = strings.TrimSpace(cell); cell != "" {
				all = append(all, cell)
			}
		}
	}
	for _, item := range items {
		all = append(all, assertion{value: item}.text())
	}
	return all
}

// carry gives a case the checks and the rubric that stand for a list of assertions.
func (c *converter) carry(t *test, into *evalCase, list []value, threshold value) {
	if threshold.given() {
		if weighed, err := c.weigh(t, list, threshold); err == nil {
			into.Checks = append(into.Checks, weighed)
			return
		}
		c.lose(threshold, "a threshold over assertions other than those on text: each of them must now pass, whatever its score")
	}
	for _, v := range list {
		if v.get("type").text() == "assert-set" {
			c.carry(t, into, c.assertions(v), v.get("threshold"))
		} else if v.get("weight").text() == "0" {
			c.note(v, "an assertion of weight 0 cannot fail, and is left out")
		} else if err := c.carryOne(t, into, v); err != nil {
			c.lose(v, "the assertion %s: %v", cmp.Or(v.get("type").text(), v.get("$ref").text()), err)
		}
	}
}

func (c *converter) assertions(holder value) (all []value) {
	for _, v := range holder.get("assert").list() {
		all = append(all, c.follow(v).list()...)
	}
	return all
}

func (c *converter) readAssertion(t *test, v value) (a assertion, err error) {
	a.at = v
	if a.kind, a.not = strings.CutPrefix(v.get("type").text(), "not-"); !slices.Contains(carriedTypes, a.kind) {
		return a, errors.New("no check does that")
	}
	for _, transform := range []value{c.transform, t.get("options", "transform").or(t.get("options", "postprocess")), v.get("transform")} {
		if code := strings.TrimSpace(transform.text()); strings.HasPrefix(code, fileScheme) {
			return a, errors.New("its transform is in a file")
		} else if code != "" {
			a.transforms = append(a.transforms, code)
		}
	}
	fill := func(item any) any {
		text, isText := item.(string)
		var fault error
		switch code, _ := splitCode(text); {
		case !isText:
		case !strings.HasPrefix(text, fileScheme):
			item, fault = c.render(v, text, t.vars)
		case code != "" && a.kind != "javascript" && a.kind != "python":
			fault = errors.New("its value is made by code")
		case code != "":
		case isData(text):
			var data value
			data, fault = c.readData(c.path(text))
			item = data.plain()
		default:
			item, fault = c.content(c.path(text))
		}
		err = errors.Join(err, fault)
		return item
	}
	a.value = fill(v.get("value").plain())
	if items, ok := a.value.([]any); ok {
		for i := range items {
			items[i] = fill(items[i])
		}
	}
	return a, err
}

// carryOne prefers a check that needs no code, and otherwise writes the assertion in JavaScript.
func (c *converter) carryOne(t *test, into *evalCase, v value) error {
	a, err := c.readAssertion(t, v)
	if err != nil {
		return err
	}
	// Checks and the judge pass over the space around a reply anyway.
	isPlain := !slices.ContainsFunc(a.transforms, func(code string) bool { return code != "output.trim()" })
	if rubric := rubricOf(a); rubric != nil {
		c.useJudge(v.get("provider").or(t.get("options", "provider")), v)
		c.loseKeys(v, "the judge has its own prompt and pass mark, so not this ", "threshold", "rubricPrompt")
		if prompt := t.get("options", "rubricPrompt"); prompt.given() {
			c.lose(prompt, "the judge has its own prompt, so not this rubricPrompt")
		}
		if !isPlain {
			c.lose(v, "the judge reads the whole reply, without the transform")
		}
		into.Rubric = append(into.Rubric, rubric...)
		return nil
	}
	native, err := nativeOf(a)
	if native != nil && (isPlain || a.kind == "cost" || a.kind == "latency") {
		if err = refusal(native); err == nil {
			into.Checks = append(into.Checks, native)
			return nil
		}
	}
	grader, fault := c.grader(a)
	if fault != nil {
		return cmp.Or(err, fault)
	}
	into.Checks = append(into.Checks, grader)
	return nil
}

func rubricOf(a assertion) (items []string) {
	switch a.kind {
	case "llm-rubric", "model-graded-closedqa":
		items = []string{a.text()}
	case "g-eval":
		if items = []string{a.text()}; a.at.get("value").isList() {
			items = a.texts()
		}
	case "factuality", "model-graded-factuality":
		items = []string{"The reply may say more or less than this answer, and disagrees with none of its facts: " + a.text()}
	}
	if len(items) == 0 || strings.TrimSpace(a.text()) == "" {
		return nil
	} else if a.not {
		return []string{"The reply does not meet this: " + strings.Join(items, "; ")}
	}
	return items
}

// nativeOf gives nil for an assertion that takes code.
func nativeOf(a assertion) (object, error) {
	not := map[bool]string{true: "not_"}[a.not]
	_, isText := a.value.(string)
	_, isNumber := a.value.(json.Number)
	switch name, mode, _ := strings.Cut(a.kind, "-"); {
	case a.kind == "contains-json" || a.kind == "is-json":
		schema := a.value
		if isText {
			root, err := parse(a.text(), false)
			if err != nil {
				return nil, err
			}
			schema = a.at.at(root).plain()
		}
		if _, ok := schema.(object); !ok {
			schema = object{}
		}
		if a.not {
			return nil, nil
		}
		return object{map[string]string{"is": "json_schema", "contains": "contains_json"}[name]: schema}, nil
	case name == "contains" || name == "icontains":
		texts := []string{a.text()}
		if mode != "" {
			texts = a.texts()
		}
		if len(texts) == 1 {
			return object{not + name: texts[0]}, nil
		} else if (mode == "all") != a.not {
			return object{not + name: texts}, nil
		}
		var alternatives []any
		for _, text := range texts {
			alternatives = append(alternatives, object{not + name: text})
		}
		return object{"any_of": alternatives}, nil
	case a.kind == "equals" && !isText && !isNumber && a.at.get("value").given() && strings.ContainsAny(a.text()[:1], "[{"):
		if a.not {
			return nil, nil
		}
		return object{"json_schema": object{"const": a.value}}, nil
	case a.kind == "equals" && a.not:
		return object{"not_regex": `\A` + regexp.QuoteMeta(strings.TrimSpace(a.text())) + `\z`}, nil
	case a.kind == "equals":
		return object{"equals": a.text()}, nil
	case a.kind == "starts-with" && strings.TrimSpace(a.text()) == a.text():
		return object{not + "regex": "^" + regexp.QuoteMeta(a.text())}, nil
	case a.kind == "regex":
		return object{not + "regex": a.text()}, nil
	case a.kind == "is-refusal":
		return object{"refuses": !a.not}, nil
	case a.kind == "latency" && !a.not:
		return object{"max_latency_ms": a.at.get("threshold").plain()}, nil
	case a.kind == "cost" && !a.not:
		return object{"max_cost_usd": a.at.get("threshold").plain()}, nil
	}
	return nil, nil
}

// refusal says why a case with this check would not load.
func refusal(entry object) error {
	file := input.YAML("", string(toYAML([]any{entry})))
	check.Parse(file.Only(), check.Case{Artifact: run.Artifact{Kind: run.KindText}, Surfaces: []run.Surface{run.SurfaceOneshot}})
	if mistake, ok := errors.AsType[*input.Error](file.Err()); ok {
		return errors.New(mistake.Message)
	}
	return nil
}

// weigh makes one check of assertions whose weighted mean must reach a threshold.
func (c *converter) weigh(t *test, list []value, threshold value) (object, error) {
	var terms, weights []string
	for _, v := range list {
		a, err := c.readAssertion(t, v)
		if err != nil {
			return nil, err
		}
		predicate, err := predicateOf(a)
		weight := cmp.Or(v.get("weight").text(), "1")
		if err != nil || !numeral.MatchString(weight) || !numeral.MatchString(threshold.text()) {
			return nil, errors.ErrUnsupported
		}
		terms, weights = append(terms, fmt.Sprintf("%s * (%s)", weight, transformed(predicate, a.transforms))), append(weights, weight)
	}
	if len(terms) == 0 {
		return nil, errors.ErrUnsupported
	}
	return script(fmt.Sprintf("(%s) / (%s) >= %s", strings.Join(terms, " + "), strings.Join(weights, " + "), threshold.text())), nil
}
