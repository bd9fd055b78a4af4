// Package template fills Jinja templates with a case's variables. What a template gives follows from them alone: it can
// reach no file, no environment, no clock and nothing random, and its loops and its output are bounded.
package template

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/nikolalohinski/gonja/v2/builtins"
	"github.com/nikolalohinski/gonja/v2/config"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/loaders"
	"github.com/nikolalohinski/gonja/v2/nodes"
)

// Limits on filling one template once.
const (
	MaxTurns = 100_000
	MaxBytes = 32 << 20
)

// Row is the name under which a template has all its variables, for those such as "Best Answer".
const Row = "row"

// Template is safe for concurrent use.
type Template struct {
	// Names lists the variables that it reads by name, as far as that can be told without filling it.
	Names []string

	parsed *exec.Template
	// isExpression: it is one {{ … }} with nothing around it.
	isExpression bool
}

// Is reports whether text has any of Jinja's marks.
func Is(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "{#")
}

var placeholder = regexp.MustCompile(`\$?\{\{-?\s*([\pL_][\pL\pN_]*)\s*(?:[.\[|][^{}\n]*)?-?\}\}`)

// Placeholder finds the first {{ name }} in text. It passes over ${{ name }}, which is GitHub's.
func Placeholder(text string) (whole, name string) {
	if Is(text) {
		for _, found := range placeholder.FindAllStringSubmatch(text, -1) {
			if !strings.HasPrefix(found[0], "$") || !strings.Contains(found[0], ".") {
				return strings.TrimPrefix(found[0], "$"), found[1]
			}
		}
	}
	return "", ""
}

var (
	// Each row of a data set asks for the same few templates, and each attempt for its variant's.
	parsedBefore, _ = lru.New[string, *Template](1024)
	settings        = func() *config.Config {
		c := config.New()
		c.StrictUndefined, c.KeepTrailingNewline = true, true
		return c
	}()
	environment = &exec.Environment{
		Context: exec.EmptyContext(), Filters: filters, Tests: builtins.Tests, ControlStructures: statements, Methods: methods,
	}
)

// Parse reads a template.
func Parse(source string) (t *Template, err error) {
	if t, ok := parsedBefore.Get(source); ok {
		return t, nil
	}
	defer func() {
		if catch(recover(), &err); err != nil {
			t, err = nil, fmt.Errorf("not a valid template: %w; put text that is to stay as it is between {%% raw %%} and {%% endraw %%}", err)
		}
	}()
	parsed, err := exec.NewTemplate("/", settings, loaders.MustNewMemoryLoader(map[string]string{"/": source}), environment)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "failed to parse template '"+source+"': "))
	}
	t = &Template{parsed: parsed}
	if all := parsed.Root().Nodes; len(all) == 1 {
		_, t.isExpression = all[0].(*nodes.Output)
	}
	t.Names = tighten(parsed.Root())
	parsedBefore.Add(source, t)
	return t, nil
}

// Text fills a template. Variables hold JSON's values, with json.Number for a number.
func Text(source string, vars map[string]any) (string, error) {
	if !Is(source) {
		return source, nil
	}
	f, err := fill(source, vars)
	return f.out.String(), err
}

// Value is Text, except that a template which is one expression gives that expression's value, as JSON has it.
func Value(source string, vars map[string]any) (value any, isExpression bool, err error) {
	f, err := fill(source, vars)
	if err != nil || !f.template.isExpression || f.printed == nil {
		return f.out.String(), err == nil && f.template.isExpression, err
	}
	return f.plain(f.printed), true, nil
}

// filling is one use of a template.
type filling struct {
	template *Template
	vars     map[string]any
	out      strings.Builder
	turns    int
	printed  *exec.Value
	// spelled keeps the variables' numbers as they were written, so that 1.10 is not sent as 1.1.
	spelled map[*float64]string
}

func (f *filling) Write(text []byte) (int, error) {
	checkSize(f.out.Len() + len(text))
	return f.out.Write(text)
}

// fillingKey is no name that a template could write.
const fillingKey = " filling"

// wrapping is what the library puts before a cause, level by level.
var wrapping = regexp.MustCompile(`(?s)^.*(?:[Uu]nable to (?:render|evaluate|execute)|at line \d+:)[^:]*: `)

func fill(source string, vars map[string]any) (f *filling, err error) {
	f = &filling{vars: vars}
	if f.template, err = Parse(source); err != nil {
		return f, err
	}
	defer func() { catch(recover(), &err) }()
	if err := f.template.parsed.Execute(f, exec.NewContext(map[string]any{fillingKey: f})); err != nil {
		return f, errors.New(wrapping.ReplaceAllString(err.Error(), ""))
	}
	return f, nil
}

// failf ends a parse or a filling. It panics because the library drops an error that it meets in a list, a test or the
// condition of a loop, and goes on with a wrong value.
func failf(format string, args ...any) {
	panic(fmt.Sprintf(format, args...))
}

// catch also takes the library's own panics, such as for a division by zero.
func catch(panicked any, err *error) {
	if panicked != nil {
		*err = fmt.Errorf("%v", panicked)
	}
}

func checkSize(bytes int) {
	if bytes > MaxBytes {
		failf("the template makes more than the limit of %d MiB", MaxBytes>>20)
	}
}
