// Package promptfoo converts a promptfoo configuration into cases, variants and settings. It runs none of its code.
package promptfoo

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"aievals/internal/project/input"
	"aievals/internal/project/suite"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Incomplete tags a case that has lost a part of what its test checked.
const Incomplete = "incomplete"

// Remark is about one place in promptfoo's files.
type Remark struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

func (r Remark) String() string { return fmt.Sprintf("%s:%d: %s", r.File, r.Line, r.Reason) }

// Imported says what an import did.
type Imported struct {
	Suite    string   `json:"suite"`
	Cases    int      `json:"cases"`
	Variants []string `json:"variants"`
	Models   []string `json:"models"`
	Targets  []string `json:"targets"`
	// Settings is the file that got the settings.
	Settings string   `json:"settings"`
	Written  []string `json:"written"`
	// NotCarried lists what can change a request or a verdict, and Notes what cannot.
	NotCarried []Remark `json:"not_carried"`
	Notes      []Remark `json:"notes"`
}

type settings struct {
	Judge     string               `yaml:"judge,omitempty"`
	Providers map[string]object    `yaml:"providers,omitempty"`
	Models    []object             `yaml:"models,omitempty"`
	Targets   map[string]object    `yaml:"targets,omitempty"`
	Suites    map[string]selection `yaml:"suites"`
}

type selection struct {
	Tags     []string `yaml:"tags,flow"`
	Variants []string `yaml:"variants,flow"`
	Models   []string `yaml:"models,flow,omitempty"`
	Targets  []string `yaml:"targets,flow,omitempty"`
	Repeat   any      `yaml:"repeat,omitempty"`
}

type evalCase struct {
	ID     string   `yaml:"id"`
	Tags   []string `yaml:"tags,flow,omitempty"`
	Vars   any      `yaml:"vars"`
	Checks []any    `yaml:"artifact_checks,omitempty"`
	Rubric []string `yaml:"judge_rubric,omitempty"`
}

type converter struct {
	// project and dir, which is the configuration's, are absolute. config and folder, for the cases, are relative to the project.
	project, dir, config, folder string
	// reading lists the files of tests that are open.
	reading []string

	prompts []*prompt
	tests   []*test
	// requested holds a template for each variable that a service's request reads.
	requested   []value
	providerIDs []string
	providers   map[string]object
	// transform is that of all providers.
	transform   value
	parsesReply bool
	// takesOneText: some provider is a service, or echo.
	takesOneText bool
	// judge is the grader as it was written.
	judge string

	settings settings
	suite    selection
	// borrowed holds the project's files that the new ones name.
	files, borrowed filetree.Tree
	// taken holds the names in use, as "KIND NAME".
	taken map[string]bool

	lost, notes []Remark
}

func (c *converter) lose(v value, format string, args ...any) {
	c.lost = append(c.lost, Remark{cmp.Or(v.file, c.config), max(v.line, 1), fmt.Sprintf(format, args...)})
}

func (c *converter) loseKeys(v value, prefix string, keys ...string) {
	for _, key := range keys {
		if found := v.get(key); found.given() && toJSON(found.plain()) != "{}" && toJSON(found.plain()) != "[]" {
			c.lose(found, "%s%s", prefix, key)
		}
	}
}

func (c *converter) note(v value, format string, args ...any) {
	c.notes = append(c.notes, Remark{cmp.Or(v.file, c.config), max(v.line, 1), fmt.Sprintf(format, args...)})
}

// distinct puts remarks in the order of their places. Each test repeats those about what it shares with others.
func distinct(remarks []Remark) []Remark {
	remarks = append([]Remark{}, remarks...)
	slices.SortFunc(remarks, func(a, b Remark) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(remarks)
}

var notInName = regexp.MustCompile(`[^\pL\pM\pN.]+`)

func slug(text string) string {
	letters := []rune(strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "-"), "-."))
	return strings.Trim(string(letters[:min(len(letters), 60)]), "-.")
}

func (c *converter) unique(kind, name string) string {
	free := name
	for n := 2; c.taken[kind+" "+free]; n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	c.taken[kind+" "+free] = true
	return free
}

// convert fills files, apart from the settings. In an empty project the first prompt becomes the baseline.
func (c *converter) convert(configuration, name string, isEmpty bool) error {
	c.dir, c.config = filepath.Dir(configuration), c.shown(configuration)
	if !isData(configuration) {
		return &input.Error{File: c.config, Message: "expected promptfoo's configuration as YAML or JSON"}
	}
	root, err := c.readData(configuration)
	if err != nil {
		return err
	} else if !root.get("prompts", "tests", "providers", "targets").given() {
		return &input.Error{File: c.config, Message: "expected promptfoo's configuration, with prompts, providers and tests"}
	}
	c.readTop(root)
	c.readProviders(root.get("providers", "targets"))
	c.readPrompts(root.get("prompts"))
	c.readTests(root)
	c.fitPrompts()
	for _, p := range c.prompts {
		if c.takesOneText && (p.system != "" || len(p.between) > 0) {
			c.lose(p.at, "a chat prompt as one text of JSON: a target's prompt is the user's last message, so send system and messages too")
		}
	}

	var cases []evalCase
	for _, t := range c.tests {
		if converted, ok := c.caseOf(t, name); ok {
			cases = append(cases, converted)
		}
	}
	if len(cases) == 0 || len(c.prompts) == 0 {
		errs := []error{input.Errorf("nothing was written, because %s gives no case", c.config)}
		for _, r := range distinct(c.lost) {
			errs = append(errs, &input.Error{File: r.File, Line: r.Line, Message: r.Reason})
		}
		return errors.Join(errs...)
	}
	c.suite.Tags = []string{name}
	first := c.prompts[0]
	defaults := object{"tags": c.suite.Tags, "user_prompt": first.user}
	if len(first.between) > 0 {
		defaults = object{"tags": c.suite.Tags, "messages": append(first.between, message{"user", first.user})}
	}
	c.files[path.Join(c.folder, "cases.yaml")] = append(c.header(), toYAML(struct {
		Defaults object     `yaml:"defaults"`
		Cases    []evalCase `yaml:"cases"`
	}{defaults, cases})...)
	for i, p := range c.prompts {
		front := object{"description": cmp.Or(p.name, fmt.Sprintf("The prompt at %s:%d.", p.at.file, max(p.at.line, 1)))}
		variant := run.Baseline
		if i > 0 || !isEmpty {
			front["user"], variant = p.user, c.unique("variant", cmp.Or(slug(p.name), fmt.Sprintf("%s-%d", name, i+1)))
		}
		c.suite.Variants = append(c.suite.Variants, variant)
		hasTargets := len(c.suite.Targets) > 0
		for surface, runs := range map[run.Surface]bool{run.SurfaceOneshot: !hasTargets || len(c.suite.Models) > 0, run.SurfaceTarget: hasTargets} {
			if runs {
				c.files[path.Join(suite.VariantDir(surface), variant+".md")] = fmt.Appendf(nil, "---\n%s---\n%s\n", toYAML(front), p.system)
			}
		}
	}
	c.settings.Suites = map[string]selection{name: c.suite}
	return nil
}

// header keeps the list of losses with the cases, for those who did not see the import.
func (c *converter) header() (text []byte) {
	for _, r := range distinct(c.lost) {
		text = fmt.Appendf(text, "# Not carried over: %s\n", strings.Join(strings.Fields(r.String()), " "))
	}
	return text
}

func (c *converter) readTop(root value) {
	c.loseKeys(root, "the section ", "redteam", "extensions", "nunjucksFilters", "derivedMetrics", "tracing")
	options := root.get("commandLineOptions")
	c.suite.Repeat = forYAML(options.get("repeat").or(root.get("evaluateOptions").get("repeat")).plain(), false)
	for _, key := range options.keys() {
		if slices.Contains(strings.Fields("grader vars var tests prompts providers assertions promptPrefix promptSuffix"), key) || strings.HasPrefix(key, "filter") {
			c.lose(options.get(key), "the command line option %s", key)
		}
	}
	for _, key := range root.get("env").keys() {
		if v := root.get("env").get(key); secretName.MatchString(key) {
			c.note(v, "a secret is never copied: set %s in the environment", key)
		} else {
			c.lose(v, "the variable %s under env", key)
		}
	}
}

func (c *converter) caseOf(t *test, name string) (converted evalCase, ok bool) {
	before := len(c.lost)
	for _, key := range []string{"prefix", "suffix", "transformVars", "storeOutputAs", "factuality", "response_format", "temperature", "max_tokens", "tools"} {
		if v := t.get("options", key); v.given() {
			c.lose(v, "the option %s", key)
		}
	}
	if v := t.get("assertScoringFunction"); v.given() {
		c.lose(v, "assertScoringFunction: each assertion must now pass")
	}
	var asserts []value
	for i, layer := range slices.Backward(t.layers) {
		if i < len(t.layers)-1 || t.layers[0].get("options").get("disableDefaultAsserts").plain() != true {
			asserts = append(asserts, c.assertions(layer)...)
		}
		for _, key := range layer.get("metadata").keys() {
			if text := slug(t.get("metadata", key).text()); text != "" && !slices.Contains(converted.Tags, slug(key)+":"+text) {
				converted.Tags = append(converted.Tags, slug(key)+":"+text)
			}
		}
	}
	if len(asserts) > 0 {
		c.carry(t, &converted, asserts, t.get("threshold"))
	}
	for _, v := range c.requested {
		if err := c.supply(v, v.text(), t.vars); err != nil {
			c.lose(v, "the request: %v", err)
		}
	}
	switch isBare := len(converted.Checks)+len(converted.Rubric) == 0; {
	case isBare && len(c.lost) > before:
		c.lose(t.at, "a test is left out, since none of its assertions is carried")
		return converted, false
	case isBare:
		c.note(value{}, "some tests assert nothing, so any reply passes them: their cases have the tag unchecked")
		converted.Checks, converted.Tags = []any{object{"regex": `\S`}}, append(converted.Tags, "unchecked")
	case len(c.lost) > before:
		converted.Tags = append(converted.Tags, Incomplete)
	}
	converted.ID = c.unique("case", cmp.Or(slug(t.get("description").or(t.at.get("name")).text()), name))
	converted.Vars, converted.Checks = forYAML(t.vars, false), forYAML(converted.Checks, true).([]any)
	converted.Rubric = forYAML(converted.Rubric, true).([]string)
	return converted, true
}

// number is written without quotes.
type number string

func (n number) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(n)}, nil
}

// exact is written in quotes, since a check drops the line break that ends a block.
type exact string

func (e exact) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Value: string(e), Style: yaml.DoubleQuotedStyle}, nil
}

// forYAML copies JSON's values for writing. With asLiteral, no text is left to be read as a template.
func forYAML(data any, asLiteral bool) any {
	switch data := data.(type) {
	case json.Number:
		return number(data)
	case string:
		if !asLiteral {
			return data
		} else if data = literal(data); strings.HasSuffix(data, "\n") {
			return exact(data)
		}
		return data
	case []string:
		items := slices.Clone(data)
		for i := range items {
			if asLiteral {
				items[i] = literal(items[i])
			}
		}
		return items
	case []any:
		items := slices.Clone(data)
		for i := range items {
			items[i] = forYAML(items[i], asLiteral)
		}
		return items
	case object:
		fields := maps.Clone(data)
		for key := range fields {
			fields[key] = forYAML(fields[key], asLiteral)
		}
		return fields
	}
	return data
}

func toYAML(data any) []byte {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = errors.Join(encoder.Encode(forYAML(data, false)), encoder.Close()) // What is written is loaded first, which shows any fault.
	return text.Bytes()
}
