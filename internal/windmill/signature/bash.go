package signature

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aievals/internal/project/input/document"
)

const maxBashParams = 19

// Windmill finds parameters by the look of a line, so one inside a function or a here-document counts too.
var bashParamLine = regexp.MustCompile(`^(?P<name>\w+)="\$(?P<value>\d+|\{\d+(?::-.*)?\})"[ \t]*(?:#.*)?$`)

func parseBash(source, entry string) (*Script, error) {
	script := &Script{HasEntry: entry == Main, Params: bashParams(source)}
	if err := CheckSize(source); err != nil {
		return script, err
	}
	_, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(source), "")
	if err == nil {
		return script, nil
	}
	if parse, ok := errors.AsType[syntax.ParseError](err); ok {
		return script, &document.SyntaxError{Line: int(parse.Pos.Line()), Message: parse.Text}
	}
	if dialect, ok := errors.AsType[syntax.LangError](err); ok {
		return script, &document.SyntaxError{Line: int(dialect.Pos.Line()), Message: "bash has no " + dialect.Feature}
	}
	return script, &document.SyntaxError{Message: err.Error()}
}

func bashParams(source string) []Param {
	byPosition := map[int]Param{}
	for line := range strings.Lines(source) {
		match := bashParamLine.FindStringSubmatch(strings.TrimRight(line, "\r\n"))
		if match == nil {
			continue
		}
		digits, _, hasDefault := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(match[2], "{"), "}"), ":-")
		if position, err := strconv.Atoi(digits); err == nil {
			byPosition[position] = Param{Name: match[1], HasDefault: hasDefault}
		}
	}
	var params []Param
	for position := 1; position <= maxBashParams; position++ {
		param, ok := byPosition[position]
		if !ok {
			break
		}
		params = append(params, param)
	}
	return params
}
