package template

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nikolalohinski/gonja/v2/builtins"
	"github.com/nikolalohinski/gonja/v2/exec"
)

// methods has the library's methods of a text only where they agree with Python's. Its split, replace, count and strip do not.
var methods = func() exec.Methods {
	ofText := map[string]exec.Method[string]{}
	for _, name := range strings.Fields(`capitalize casefold format isalnum isalpha isdigit islower isnumeric isspace isupper join
		lower removeprefix removesuffix splitlines swapcase title upper zfill`) {
		builtin, _ := builtins.Methods.Str.Get(name)
		ofText[name] = func(text string, self *exec.Value, args *exec.VarArgs) (any, error) {
			for i, arg := range args.Args {
				args.Args[i] = exec.AsValue(arg.ToGoSimpleType(false))
			}
			// It gives texts of a type of its own, which equal no other.
			result, err := builtin(text, self, args)
			return exec.AsValue(result).ToGoSimpleType(false), err
		}
	}
	add := func(name string, least, most int, apply func(string, arguments) any) {
		ofText[name] = func(text string, _ *exec.Value, args *exec.VarArgs) (any, error) {
			if len(args.Args) < least || len(args.Args) > most || len(args.KwArgs) > 0 {
				failf("%s takes from %d to %d arguments, without their names", name, least, most)
			}
			return apply(text, args.Args), nil
		}
	}
	add("split", 0, 2, split)
	add("rsplit", 1, 2, rsplit)
	add("replace", 2, 3, func(text string, a arguments) any {
		checkSize(strings.Count(text, a.text(0)) * len(a.text(1)))
		return strings.Replace(text, a.text(0), a.text(1), a.count(2))
	})
	add("strip", 0, 1, func(text string, a arguments) any { return strings.TrimFunc(text, a.strips) })
	add("lstrip", 0, 1, func(text string, a arguments) any { return strings.TrimLeftFunc(text, a.strips) })
	add("rstrip", 0, 1, func(text string, a arguments) any { return strings.TrimRightFunc(text, a.strips) })
	add("startswith", 1, 1, func(text string, a arguments) any { return a.any(text, strings.HasPrefix) })
	add("endswith", 1, 1, func(text string, a arguments) any { return a.any(text, strings.HasSuffix) })
	add("count", 1, 1, func(text string, a arguments) any { return strings.Count(text, a.text(0)) })
	add("find", 1, 1, func(text string, a arguments) any { return letterAt(text, strings.Index(text, a.text(0))) })
	add("rfind", 1, 1, func(text string, a arguments) any { return letterAt(text, strings.LastIndex(text, a.text(0))) })
	add("index", 1, 1, func(text string, a arguments) any { return found(letterAt(text, strings.Index(text, a.text(0))), a[0]) })
	add("partition", 1, 1, func(text string, a arguments) any {
		before, after, _ := strings.Cut(text, a.text(0))
		return []string{before, text[len(before) : len(text)-len(after)], after}
	})
	all := builtins.Methods
	all.Str = exec.NewMethodSet(ofText)
	all.List = exec.NewMethodSet(map[string]exec.Method[[]any]{"index": func(list []any, _ *exec.Value, args *exec.VarArgs) (any, error) {
		return found(slices.IndexFunc(list, func(item any) bool { return args.First().EqualValueTo(exec.AsValue(item)) }), args.First()), nil
	}})
	return all
}()

type arguments []*exec.Value

func (a arguments) has(i int) bool { return i < len(a) && !a[i].IsNil() }

func (a arguments) text(i int) string {
	if !a[i].IsString() {
		failf("expected text as an argument, found %s", a[i])
	}
	return a[i].String()
}

// count is -1 for no limit.
func (a arguments) count(i int) int {
	if !a.has(i) {
		return -1
	}
	return max(a[i].Integer(), -1)
}

func (a arguments) strips(r rune) bool {
	return a.has(0) && strings.ContainsRune(a.text(0), r) || !a.has(0) && unicode.IsSpace(r)
}

func (a arguments) any(text string, test func(text, part string) bool) bool {
	if parts, ok := a[0].ToGoSimpleType(false).([]any); ok {
		return slices.ContainsFunc(parts, func(part any) bool { return test(text, exec.AsValue(part).String()) })
	}
	return test(text, a.text(0))
}

func split(text string, a arguments) any {
	limit := a.count(1)
	switch {
	case a.has(0) && limit < 0:
		return strings.Split(text, a.text(0))
	case a.has(0):
		return strings.SplitN(text, a.text(0), limit+1)
	}
	words := strings.Fields(text)
	if limit < 0 || limit >= len(words) {
		return words
	}
	for _, word := range words[:limit] {
		_, text, _ = strings.Cut(text, word)
	}
	return append(words[:limit], strings.TrimLeftFunc(text, unicode.IsSpace))
}

func rsplit(text string, a arguments) any {
	parts := strings.Split(text, a.text(0))
	if kept := len(parts) - a.count(1); kept > 0 && kept <= len(parts) {
		return append([]string{strings.Join(parts[:kept], a.text(0))}, parts[kept:]...)
	}
	return parts
}

func letterAt(text string, offset int) int {
	if offset < 0 {
		return -1
	}
	return utf8.RuneCountInString(text[:offset])
}

func found(index int, wanted *exec.Value) int {
	if index < 0 {
		failf("index: %q is not there", wanted)
	}
	return index
}
