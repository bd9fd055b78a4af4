package template

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2/builtins"
	"github.com/nikolalohinski/gonja/v2/exec"
)

// filters are Jinja's, with ours laid over those that the library gets wrong. The names that start with a space are the
// steps that tighten puts in.
var filters = func() *exec.FilterSet {
	ours := map[string]func(call) any{
		" name": call.name, " item": call.item, " operate": call.operate, " each": call.each, " range": call.numbers, " print": call.print,
		" sound":       func(c call) any { return sound(c.in) },
		" not":         func(c call) any { return !sound(c.in).IsTrue() },
		"int":          func(c call) any { return c.convert("int") },
		"float":        func(c call) any { return c.convert("float") },
		"random":       func(call) any { failf("a case must be the same each time, so there is no filter random"); return nil },
		"regex_escape": func(c call) any { return regexp.QuoteMeta(c.text(c.in)) },
		"list":         call.each, "items": call.items, "reverse": call.reverse, "format": call.format, "tojson": call.toJSON, "dump": call.toJSON,
	}
	for _, name := range strings.Fields("batch count first join last length map max min reject rejectattr select selectattr slice sort sum unique") {
		ours[name] = func(c call) any { return c.overItems(name) }
	}
	all := map[string]exec.FilterFunction{}
	set := exec.NewFilterSet(all).Update(builtins.Filters)
	for name, apply := range ours {
		all[name] = func(e *exec.Evaluator, in *exec.Value, args *exec.VarArgs) *exec.Value {
			f, _ := e.Environment.Context.Get(fillingKey)
			return exec.ToValue(apply(call{f.(*filling), args, e, in}))
		}
	}
	return set
}()

// overItems applies one of the library's filters to what surely is a list, with a text's letters as its items.
func (c call) overItems(filter string) any {
	items := c.list()
	if attribute := c.KwArgs["attribute"]; attribute != nil && c.KwArgs["default"] == nil {
		for i := range items.Len() {
			item := items.Index(i)
			for key := range strings.SplitSeq(attribute.String(), ".") {
				item = exec.ToValue(call{c.filling, &exec.VarArgs{Args: arguments{asKey(key), exec.AsValue(false)}}, c.evaluator, item}.item())
			}
		}
	}
	if items.Len() == 0 && slices.Contains([]string{"first", "last", "max", "min"}, filter) {
		return exec.AsValue(errors.New("the list is empty"))
	}
	builtin, _ := builtins.Filters.Get(filter)
	return builtin(c.evaluator, items, c.VarArgs)
}

func asKey(key string) *exec.Value {
	if index, err := strconv.Atoi(key); err == nil {
		return exec.AsValue(index)
	}
	return exec.AsValue(key)
}

func (c call) reverse() any {
	items := c.list()
	reversed := make([]any, items.Len())
	for i := range reversed {
		reversed[i] = items.Index(len(reversed) - 1 - i).Interface()
	}
	if c.in.IsString() {
		return fmt.Sprint(reversed...)
	}
	return reversed
}

// operand lets %s take a number and %f a whole one, as in Python.
type operand struct {
	*exec.Value
	text string
}

func (o operand) Format(to fmt.State, verb rune) {
	var value any = o.text
	switch {
	case verb == 's':
	case !o.IsNumber():
	case strings.ContainsRune("eEfgG", verb):
		value = o.Float()
	default:
		value = o.Integer()
	}
	fmt.Fprintf(to, fmt.FormatString(to, verb), value)
}

func (c call) format() any {
	operands := make([]any, len(c.Args))
	for i, arg := range c.Args {
		operands[i] = operand{arg, c.text(arg)}
	}
	text := fmt.Sprintf(c.in.String(), operands...)
	if strings.Contains(text, "%!") {
		failf("| format: the values do not fit %s", c.show(c.in))
	}
	return text
}

func (c call) items() any {
	pairs := []any{}
	for _, key := range c.keys() {
		value, _ := c.in.GetItem(key.String())
		pairs = append(pairs, []any{key.Interface(), value.Interface()})
	}
	return pairs
}

// convert refuses what is no number. Jinja makes it 0, which a check would then expect.
func (c call) convert(filter string) any {
	if len(c.Args) == 0 && c.KwArgs["default"] == nil {
		c.KwArgs["default"] = lack
	}
	builtin, _ := builtins.Filters.Get(filter)
	result := builtin(c.evaluator, c.in, c.VarArgs)
	if result.IsError() {
		failf("| %s: %s is not a number", filter, c.show(c.in))
	}
	return result
}

// toJSON escapes nothing for HTML, as Jinja's does.
func (c call) toJSON() any {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	indent := c.GetKeywordArgument("indent", 0)
	if len(c.Args) > 0 {
		indent = c.Args[0]
	}
	encoder.SetIndent("", strings.Repeat(" ", min(indent.Integer(), 16)))
	if err := encoder.Encode(c.plain(c.in)); err != nil {
		failf("%v", err)
	}
	return strings.TrimSuffix(encoded.String(), "\n")
}
