package kinds

import (
	"encoding/json"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

// asidesOf returns a test for code that may look like a whole answer, and is shown beside one: the old version
// unchanged, or an example that calls the answer.
func asidesOf(c eval.Brief) func(code string) bool {
	old, _ := windmill.Find(c.Initial, c.Artifact)
	if c.Artifact.Kind != run.KindFlow {
		before := bare(string(c.Initial[old]))
		return func(code string) bool { return bare(code) == before || callsScript(c, code) }
	}
	var before any
	if flow, _ := windmill.LoadFlow(c.Initial, old); flow != nil && flow.Document != nil {
		before = unordered(flow.Document)
	}
	return func(code string) bool {
		root, err := document.Parse([]byte(code))
		return err == nil && (reflect.DeepEqual(unordered(root), before) ||
			strings.Contains(string(root.Get("value").JSON()), `"path":"`+c.Artifact.Path+`"`))
	}
}

// unordered is a flow in a form that compares equal whatever the order of its keys.
func unordered(flow *document.Value) (value any) {
	_ = json.Unmarshal(flow.JSON(), &value) // It was written as JSON just now.
	return value
}

// A model heads the old version with a comment such as "Before", and may space it otherwise.
var commentOrSpace = regexp.MustCompile(`(?m)^[ \t]*(?://|#|--).*|\n|[ \t]+`)

func bare(code string) string {
	return commentOrSpace.ReplaceAllString(code, "")
}

var (
	importLine = regexp.MustCompile(`(?m)^[ \t]*(?:(?:import|export)\b([^"';]*)\bfrom\s*["']([^"']+?)(?:\.[jt]s)?["']|from +([\w.]+) +import\b(.*)|import +([\w.]+))`)
	mainWord   = regexp.MustCompile(`\bmain\b`)
)

// callsScript reports whether code names the case's script, or takes a main from a file that the case does not have.
func callsScript(c eval.Brief, code string) bool {
	own := c.Artifact.Path
	for _, match := range importLine.FindAllStringSubmatch(code, -1) {
		names, module := match[1]+match[4], match[2]+strings.ReplaceAll(match[3]+match[5], ".", "/")
		name := path.Base(module)
		known := slices.ContainsFunc(filetree.Overlay(c.Initial, c.Workspace).Paths(), func(file string) bool {
			return strings.HasPrefix(path.Base(file), name+".") && name != path.Base(own)
		})
		if strings.TrimPrefix(module, "/") == own || module == "./"+path.Base(own) || module+"/"+firstWord(names) == own ||
			mainWord.MatchString(names) && !known {
			return true
		}
	}
	return strings.Contains(code, `("`+own+`"`) || strings.Contains(code, `('`+own+`'`)
}

func firstWord(text string) string {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return word
}
