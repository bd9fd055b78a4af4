package promptfoo

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/template"
	"aievals/internal/project/input"
)

// test is one of promptfoo's with one combination of its variables, and so one case.
type test struct {
	at value
	// layers holds the test, any scenario's entry and defaultTest. The first that has a key decides.
	layers []value
	vars   object
}

func (t *test) get(path ...string) value {
	for _, v := range t.layers {
		for _, key := range path {
			v = v.get(key)
		}
		if v.given() {
			return v
		}
	}
	return t.at.at(nil)
}

func (c *converter) readTests(root value) {
	defaults, scenarios := c.follow(root.get("defaultTest")), c.listed(root.get("scenarios"))
	listed := c.listed(root.get("tests"))
	if len(root.get("tests").list())+len(scenarios) == 0 {
		listed = []value{root.from(object{})}
	}
	for _, v := range listed {
		c.addTest(v, defaults)
	}
	for _, scenario := range scenarios {
		for _, shared := range c.listed(scenario.get("config")) {
			for _, v := range c.listed(scenario.get("tests").or(scenario.from(object{}))) {
				c.addTest(v, shared, defaults)
			}
		}
	}
}

// listed gives a list's entries, with those of the files that it names in their place.
func (c *converter) listed(list value) (all []value) {
	for _, v := range list.list() {
		reference := v.get("path").or(v).text()
		if code, _ := splitCode(reference); code != "" || strings.Contains(strings.TrimPrefix(reference, fileScheme), "://") {
			c.lose(v, "the entries of %s are made by code or fetched: save them as a file", reference)
		} else if reference == "" {
			all = append(all, v)
		} else {
			for _, path := range c.glob(reference) {
				found, err := c.readEntries(path)
				if err != nil {
					c.lose(v, "%v", err)
				}
				all = append(all, found...)
			}
		}
	}
	return all
}

func (c *converter) readEntries(path string) (all []value, err error) {
	if isData(path) {
		data, err := c.readData(path)
		if slices.Contains(c.reading, path) {
			return nil, fmt.Errorf("%s names itself", c.shown(path))
		}
		c.reading = append(c.reading, path)
		defer func() { c.reading = c.reading[:len(c.reading)-1] }()
		return c.listed(data), err
	}
	rows, err := input.Dataset{}.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	for _, row := range rows {
		v := value{file: c.shown(path), line: row.Line}
		if !hasExtension(path, ".jsonl") {
			row.Values = c.testOfRow(v, row.Values)
		}
		all = append(all, v.from(row.Values))
	}
	return all, c.placed(path, err)
}

func (c *converter) testOfRow(v value, row object) object {
	vars, options, metadata, asserts := object{}, object{}, object{}, []any{}
	t := object{"vars": vars, "options": options, "metadata": metadata}
	for _, column := range slices.Sorted(maps.Keys(row)) {
		switch cell := fmt.Sprint(row[column]); {
		case !strings.HasPrefix(column, "__"):
			vars[column] = cell
		case strings.TrimSpace(cell) == "":
		case strings.HasPrefix(column, "__expected"):
			asserts = append(asserts, assertionOfCell(strings.TrimSpace(cell)))
		case column == "__prefix" || column == "__suffix":
			options[column[2:]] = cell
		case strings.HasPrefix(column, "__metadata:"):
			metadata[strings.TrimPrefix(column, "__metadata:")] = cell
		case strings.HasPrefix(column, "__config:"):
			c.lose(v, "the column %s: write the threshold in the cell, as in latency(500)", column)
		case column == "__threshold":
			t["threshold"] = json.Number(cell)
		default:
			t[column[2:]] = cell
		}
	}
	t["assert"] = asserts
	return t
}

var (
	cellForm = regexp.MustCompile(`(?s)^((?:not-)?([a-z0-9-]+?))(?:\((\d+(?:\.\d+)?)\))?(?::(.*))?$`)
	// otherTypes are told from an expected text only so that they are listed.
	otherTypes = regexp.MustCompile(`^(answer-relevance|bleu|classifier|(contains|is)-(html|sql|xml)|context-\w+|conversation-relevance|finish-reason|gleu|guardrails|` +
		`is-valid-[\w-]+|meteor|moderation|perplexity(-score)?|rouge-\w|ruby|search-rubric|select-best|similar|skill-used|tool-call-f1|trace-[\w-]+|webhook)$`)
	cellNames = map[string]string{"fn": "javascript", "eval": "javascript", "grade": "llm-rubric"}
)

func assertionOfCell(cell string) object {
	if code, _ := splitCode(cell); code != "" && strings.HasPrefix(cell, fileScheme) {
		return object{"type": map[bool]string{true: "python", false: "javascript"}[hasExtension(code, ".py")], "value": cell}
	}
	found := cellForm.FindStringSubmatch(cell)
	switch {
	case found != nil && cellNames[found[1]] != "" && found[4] != "":
		found[1] = cellNames[found[1]]
	case found == nil || !slices.Contains(carriedTypes, found[2]) && !otherTypes.MatchString(found[2]):
		return object{"type": "equals", "value": cell}
	}
	assertion := object{"type": found[1]}
	if text := strings.TrimSpace(found[4]); text != "" {
		assertion["value"] = text
	}
	if found[3] != "" {
		assertion["threshold"] = json.Number(found[3])
	} else if found[2] == "cost" || found[2] == "latency" || found[2] == "levenshtein" {
		assertion["threshold"] = json.Number("0.75")
	}
	return assertion
}

var testKeys = strings.Fields("vars assert options threshold description metadata provider providers prompts providerOutput assertScoringFunction")

func (c *converter) addTest(layers ...value) {
	first := layers[0]
	if first.file != c.config && len(first.keys()) > 0 && !slices.ContainsFunc(first.keys(), func(key string) bool { return slices.Contains(testKeys, key) }) {
		c.note(first.at(first.root), "an entry has no vars, so its keys are taken for variables")
		layers[0] = first.from(object{"vars": first.plain()})
	}
	t := &test{at: first, layers: layers}
	for _, key := range []string{"provider", "providers", "prompts", "providerOutput"} {
		if v := t.get(key); v.given() && (key != "provider" || len(c.providerIDs) != 1 || v.text() != c.providerIDs[0]) {
			c.lose(v, "a test with its own %s is left out, since every case runs on every arm", key)
			return
		}
	}
	sets, err := c.combinations(t)
	if err != nil {
		c.lose(first, "a test is left out: %v", err)
	}
	for _, vars := range sets {
		c.tests = append(c.tests, &test{first, layers, vars})
	}
}

// combinations gives a set of variables for each choice from the lists of texts.
func (c *converter) combinations(t *test) ([]object, error) {
	var names []string
	given := map[string]value{}
	for _, layer := range slices.Backward(t.layers) {
		files := []value{layer.get("vars")}
		if !files[0].isMap() {
			files = c.listed(files[0])
		}
		for _, vars := range files {
			for _, name := range vars.keys() {
				if _, twice := given[name]; !twice {
					names = append(names, name)
				}
				given[name] = vars.get(name)
			}
		}
	}
	sets := []object{{}}
	for _, name := range names {
		choices, err := c.choices(given[name], t.get("options", "disableVarExpansion").plain() != true)
		if err != nil {
			return nil, fmt.Errorf("the variable %s: %w", name, err)
		} else if len(sets)*len(choices)+len(c.tests) > input.MaxRows {
			return nil, fmt.Errorf("its lists make more than %d cases", input.MaxRows)
		}
		var next []object
		for _, set := range sets {
			for _, choice := range choices {
				next = append(next, maps.Clone(set))
				next[len(next)-1][name] = choice
			}
		}
		sets = next
	}
	for _, vars := range sets {
		// A variable may use others, which may use others in turn.
		for _, name := range slices.Repeat(names, 5) {
			if text, _ := vars[name].(string); template.Is(text) && !isUnclosed(text) && len(missing(text, vars)) == 0 {
				var err error
				if vars[name], err = c.render(given[name], text, vars); err != nil {
					return nil, fmt.Errorf("the variable %s: %w", name, err)
				}
			} else if strings.Contains(text, "env.") && slices.Contains(missing(text, vars), "env") {
				return nil, fmt.Errorf("the variable %s reads the environment", name)
			}
		}
	}
	return sets, nil
}

func (c *converter) choices(v value, expands bool) (all []any, err error) {
	items := []any{v.plain()}
	if list, _ := items[0].([]any); expands && len(list) > 0 {
		if _, isText := list[0].(string); isText {
			items = list
		}
	}
	for _, item := range items {
		text, isText := item.(string)
		switch {
		case !isText && strings.Contains(toJSON(item), `"`+fileScheme), strings.HasPrefix(text, "package:"):
			return nil, errors.New("a file inside a list or mapping, or a package, is not read")
		case !isText:
			all = append(all, item)
		case !strings.HasPrefix(text, fileScheme):
			all = append(all, strings.TrimSuffix(text, "\n"))
		default:
			for _, path := range c.glob(text) {
				content, err := c.content(path)
				if err != nil {
					return nil, err
				}
				all = append(all, content)
			}
		}
	}
	return all, nil
}

// content is a file as a variable holds it.
func (c *converter) content(path string) (string, error) {
	switch code, _ := splitCode(path); {
	case code != "" && !hasExtension(code, ".go", ".sh", ".rb"):
		return "", fmt.Errorf("promptfoo runs %s for it: save what that gives as a file", c.shown(code))
	case hasExtension(path, ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"):
		return "", fmt.Errorf("%s is not text; an image goes in a case's messages", c.shown(path))
	case hasExtension(path, ".yaml", ".yml"):
		data, err := c.readData(path)
		return ordered(data, 0), err
	}
	text, err := c.readText(path)
	return strings.TrimSpace(text), err
}
