package check

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/tidwall/gjson"

	"aievals/internal/eval/check/pattern"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
)

// Extract picks the part of a reply that text checks read. One of its fields is set.
type Extract struct {
	// JSON is a path in gjson's syntax.
	JSON  string `json:"json,omitempty"`
	Regex string `json:"regex,omitempty"`
}

// ExtractSchema is how an Extract is written.
var ExtractSchema = schema.Record(schema.Node{
	"json":  schema.Scalar.Doc("A path such as order.items.0.sku."),
	"regex": schema.Scalar.Doc("An RE2 pattern. The first group of its last match is read."),
}).With("minProperties", 1).With("maxProperties", 1).Doc("The part of the reply that text checks read.")

// bracketed is JSONPath's way to write an index or a key.
var bracketed = regexp.MustCompile(`\[(?:(\d+)|'(\w+)'|"(\w+)")\]`)

// ReadExtract gives nil if the value is not given.
func ReadExtract(v input.Value) *Extract {
	if !v.Given() {
		return nil
	}
	if !v.IsMap() || len(v.Map("json", "regex").Keys()) != 1 {
		v.Expected("{json: PATH} or {regex: PATTERN}")
		return nil
	}
	if written := v.Get("regex"); written.Present() {
		if source := NormalText(written.Literal()); patterns.Contains(source) {
			return &Extract{Regex: source}
		}
		e := &Extract{Regex: readPattern(written).String()}
		_, _ = e.compile() // This only saves the next row the work.
		return e
	}
	return &Extract{JSON: JSONPath(v.Get("json").Required("a path such as order.total").Word())}
}

// JSONPath gives in gjson's syntax a path that may be written as $.items[0].sku.
func JSONPath(written string) string {
	return strings.TrimPrefix(strings.TrimPrefix(bracketed.ReplaceAllString(written, ".$1$2$3"), "$."), ".")
}

// patterns holds each pattern as written, and with . matching a line break too. All rows of a data set share one.
var patterns, _ = lru.New[string, [2]*regexp.Regexp](256)

func (e *Extract) compile() (both [2]*regexp.Regexp, err error) {
	both, ok := patterns.Get(e.Regex)
	if ok {
		return both, nil
	}
	for i, flags := range []string{"", "s"} {
		if both[i], err = pattern.Regexp(e.Regex, flags); err != nil {
			return both, err
		}
	}
	patterns.Add(e.Regex, both)
	return both, nil
}

// From returns the part, or else what is wrong with the text. A blank part is none: it would pass every not_ check.
func (e *Extract) From(text string) (part, fault string) {
	switch {
	case e == nil:
		return text, ""
	case e.Regex != "":
		part, fault = e.match(strings.TrimSpace(text)), "has nothing that /"+e.Regex+"/ extracts"
	default:
		part, fault = e.field(text), "has no JSON with a value at "+e.JSON
	}
	if part = strings.TrimSpace(NormalText(part)); part == "" {
		return "", fault + ": it is " + input.Quote(text)
	}
	return part, ""
}

// match takes the last one, since a model may quote the form of its answer, or correct itself, before it gives it.
func (e *Extract) match(text string) string {
	both, err := e.compile()
	if err != nil {
		return ""
	}
	var last []int
	for _, compiled := range both {
		for _, found := range slices.Backward(compiled.FindAllStringSubmatchIndex(text, -1)) {
			if found[0] < found[1] {
				if last == nil || found[0] >= last[1] {
					last = found
				}
				break
			}
		}
	}
	for group := min(2, len(last)-2); group >= 0 && group < len(last); group += 2 {
		if last[group] >= 0 {
			return text[last[group]:last[group+1]]
		}
	}
	return ""
}

// field reads the last JSON value in the text that has the path, so a code fence or a sentence around it does no harm.
func (e *Extract) field(text string) (part string) {
	for start := strings.IndexAny(text, "{["); start >= 0; start = strings.IndexAny(text, "{[") {
		var value json.RawMessage
		if err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&value); err != nil {
			// What lies inside broken JSON is no answer, so the search goes on from where it broke.
			syntax, ok := errors.AsType[*json.SyntaxError](err)
			if !ok {
				break
			}
			text = text[start+max(1, int(syntax.Offset)-1):]
			continue
		}
		text = text[start+len(value):]
		switch found := gjson.GetBytes(value, e.JSON); {
		case found.Type == gjson.String:
			part = found.Str
		case found.Type != gjson.Null && (found.Raw != "[]" || !strings.Contains(e.JSON, "#")):
			part = found.Raw
		}
	}
	return part
}
