package config

import (
	"regexp"
	"slices"

	"aievals/internal/project/input"
)

// Packages lists what generated code may import beside Windmill's own clients.
type Packages struct {
	// NPM holds name@version, and PyPI name==version.
	NPM, PyPI []string
}

// Only exact versions: with a range, the same artifact could score differently from one day to the next.
var (
	npmPin  = regexp.MustCompile(`^(@[a-z0-9][\w.-]*/)?[A-Za-z0-9][\w.-]*@\d+\.\d+\.\d+([-+][\w.+-]+)?$`)
	pypiPin = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(\[[\w,.-]+\])?==\d[\w.!+]*$`)
)

func (s *Settings) readOffer(languages, packages input.Value) {
	for _, item := range languages.List() {
		language := input.OneOf(item.Required("a language"), "bun", "python3", "bash", "deno", "go")
		if !slices.Contains(s.Languages, language) {
			s.Languages = append(s.Languages, language)
		}
	}
	if languages.Given() && s.Languages == nil {
		languages.Failf("expected at least one language; leave the key out for the default")
	}
	packageKeys.check(packages)
	s.Packages.NPM = readPins(packages.Get("npm"), npmPin, "name@version with an exact version, such as zod@3.23.8")
	s.Packages.PyPI = readPins(packages.Get("pypi"), pypiPin, "name==version with an exact version, such as requests==2.32.3")
}

func readPins(list input.Value, form *regexp.Regexp, what string) []string {
	var pins []string
	for _, item := range list.List() {
		// Not quoted back: a URL in its place may hold a token.
		if !form.MatchString(item.Word()) {
			item.Failf("expected %s", what)
		}
		pins = append(pins, item.Word())
	}
	return pins
}
