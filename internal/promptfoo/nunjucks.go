package promptfoo

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/template"
)

var (
	// unclosed makes promptfoo take a whole text as it is.
	unclosed = regexp.MustCompile(`(?m)\{%[^%]*$|\{\{[^}]*$|\{#[^#]*$`)
	tag      = regexp.MustCompile(`(?s)\{%-?\s*raw\s*-?%\}.*?endraw\s*-?%\}|\{\{.*?\}\}|\{%.*?%\}`)
	rawTag   = regexp.MustCompile(`^\{%-?\s*raw\b`)
	quoted   = regexp.MustCompile(`"[^"]*"|'[^']*'`)
	filter   = regexp.MustCompile(`\|\s*(\w+)`)
	// printed is a variable, or a part of one, that is printed as it is.
	printed = regexp.MustCompile(`^\{\{\s*([\pL_][\pL\pN_]*(?:\.\w+)*)\s*\}\}$`)
	length  = regexp.MustCompile(`\b([\w.]+)\.length\b`)
	// sameFilters give the same in both languages.
	sameFilters = strings.Fields("default dump first join last length lower replace safe trim upper")
)

// literal keeps a text from being read as a template.
func literal(text string) string {
	switch {
	case !template.Is(text):
		return text
	case strings.Contains(text, "endraw"):
		return strings.ReplaceAll(text, "{", `{{ "{" }}`)
	}
	return "{% raw %}" + text + "{% endraw %}"
}

// jinja rewrites a Nunjucks template so that it gives the same with each set of variables, and lists where it may not.
func (c *converter) jinja(v value, source string, sets ...object) string {
	return tag.ReplaceAllStringFunc(source, func(found string) string {
		if rawTag.MatchString(found) {
			return found
		}
		code := quoted.ReplaceAllString(found, "")
		for _, name := range filter.FindAllStringSubmatch(code, -1) {
			if !slices.Contains(sameFilters, name[1]) {
				c.lose(v, "the filter %s may give another text in Jinja than in Nunjucks", name[1])
			}
		}
		if path := printed.FindStringSubmatch(found); path != nil && !strings.HasSuffix(path[1], ".length") {
			return c.printAsJavaScript(v, path[1], found, sets)
		}
		for _, vars := range sets {
			for name, held := range vars {
				if text := toJSON(held); (text == "[]" || text == "{}") && regexp.MustCompile(`\b(if|elif|and|or|not)\s+`+regexp.QuoteMeta(name)+`\s*(-?%|and|or|else)`).MatchString(code) {
					c.lose(v, "in %s, an empty %s is true in Nunjucks and false in Jinja", found, name)
				}
			}
		}
		return strings.NewReplacer("elseif ", "elif ", " === ", " == ", " !== ", " != ").Replace(length.ReplaceAllString(found, "($1 | length)"))
	})
}

// printAsJavaScript matters because Jinja prints True and ['a', 'b'] where Nunjucks prints true and a,b.
func (c *converter) printAsJavaScript(v value, path, written string, sets []object) string {
	var filters []string
	for _, vars := range sets {
		var held any = vars
		for key := range strings.SplitSeq(path, ".") {
			fields, _ := held.(object)
			held = fields[key]
		}
		switch held := held.(type) {
		case bool:
			filters = append(filters, "tojson")
		case []any:
			if filters = append(filters, `join(",")`); slices.ContainsFunc(held, isNested) {
				filters = append(filters, "")
			}
		case object:
			filters = append(filters, "tojson")
			c.lose(v, "%s is a mapping, which promptfoo prints as [object Object]; it is now sent as JSON", written)
		case nil:
		default:
			filters = append(filters, "")
		}
	}
	switch filters = slices.Compact(filters); {
	case len(filters) > 1:
		c.lose(v, "%s is a list or a truth value in some tests, which Jinja prints in another way than Nunjucks", written)
	case len(filters) == 1 && filters[0] != "":
		return fmt.Sprintf("{{ %s | %s }}", path, filters[0])
	}
	return written
}

func isNested(item any) bool {
	return strings.ContainsAny(toJSON(item)[:1], "[{tf")
}

// missing lists the variables that a template reads, that are not there, and for which it has no default. Nunjucks prints nothing for them.
func missing(source string, vars object) (names []string) {
	parsed, err := template.Parse(source)
	if err != nil {
		return nil
	}
	for _, name := range parsed.Names {
		_, has := vars[name]
		if !has && !regexp.MustCompile(regexp.QuoteMeta(name)+`\s*\|\s*default\b|`+regexp.QuoteMeta(name)+` is (not |un)?defined`).MatchString(source) {
			names = append(names, name)
		}
	}
	return names
}

// supply gives a test empty values for what a template misses.
func (c *converter) supply(v value, source string, vars object) error {
	for _, name := range missing(source, vars) {
		switch name {
		case "_conversation":
			return errors.New("_conversation makes a test depend on those before it: write them as one case with follow_ups")
		case "env":
			return errors.New("a case cannot read the environment")
		}
		vars[name] = ""
		c.note(v, "some tests have no variable %s, so it is empty there, as in promptfoo", name)
	}
	return nil
}

// render fills a Nunjucks template now.
func (c *converter) render(v value, source string, vars object) (string, error) {
	if !template.Is(source) {
		return source, nil
	}
	source = c.jinja(v, source, vars)
	if err := c.supply(v, source, vars); err != nil {
		return "", err
	}
	return template.Text(source, vars)
}
