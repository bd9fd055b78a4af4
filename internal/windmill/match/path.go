package match

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Path picks places in a value by keys and indexes. * is any one of those, and ** any number.
type Path []string

// Everywhere picks every place.
var Everywhere = Path{"**"}

var pathStep = regexp.MustCompile(`^(?:\.([^.\[\]]+)|\[(\d+|\*)\]|\["([^"]*)"\])`)

// ParsePath reads items[0].id, items.*.id, **.id or ["a.b"]. $ is the whole value, and may start a path.
func ParsePath(text string) (Path, error) {
	rest := text
	switch {
	case text == "$" || strings.HasPrefix(text, "$.") || strings.HasPrefix(text, "$["):
		rest = text[1:]
	case !strings.HasPrefix(text, "["):
		rest = "." + text
	}
	path := Path{}
	for rest != "" {
		step := pathStep.FindStringSubmatch(rest)
		if step == nil {
			return nil, errors.New("write a path as id, items[0].id, items[*].id or **.id")
		}
		path, rest = append(path, step[1]+step[2]+step[3]), rest[len(step[0]):]
	}
	return path, nil
}

// PicksRoot reports whether the path names the whole value.
func (p Path) PicksRoot() bool {
	return p.picks(nil)
}

func (p Path) picks(at place) bool {
	switch {
	case len(p) == 0:
		return len(at) == 0
	case p[0] == "**":
		return p[1:].picks(at) || len(at) > 0 && p.picks(at[1:])
	default:
		return len(at) > 0 && (p[0] == "*" || p[0] == fmt.Sprint(at[0])) && p[1:].picks(at[1:])
	}
}

// place is where a comparison stands: string keys and int indexes.
type place []any

func (at place) then(step any) place {
	return append(slices.Clip(at), step)
}

func (at place) in(paths []Path) bool {
	return slices.ContainsFunc(paths, func(path Path) bool { return path.picks(at) })
}

// plainKey has no bound on its length, which would take milliseconds to compile at every start.
var plainKey = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

func (at place) String() string {
	var text strings.Builder
	for _, step := range at {
		if key, ok := step.(string); ok && plainKey.MatchString(key) && utf8.RuneCountInString(key) <= 61 {
			text.WriteString("." + key)
		} else {
			text.WriteString("[" + show(step) + "]")
		}
	}
	return text.String()
}
