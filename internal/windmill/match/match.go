// Package match compares a JSON result with what a case expects, and says where they differ.
package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
)

// Options loosen a comparison, which is otherwise exact but for the order of keys and the spelling of numbers.
type Options struct {
	// Tolerance is how far a number may be from the one expected.
	Tolerance json.Number `json:"tolerance,omitempty"`
	// AnyOrder names the lists whose order does not matter.
	AnyOrder []Path `json:"any_order,omitempty"`
	// Subset lets objects have more keys. Lists keep their length, or a filter that filters nothing would pass.
	Subset bool `json:"subset,omitempty"`
	// ExtraItems lets lists have more items.
	ExtraItems bool `json:"extra_items,omitempty"`
	// Ignore names what is not compared, and need not be there.
	Ignore []Path `json:"ignore,omitempty"`
}

const (
	maxDifferences = 10
	maxShownRunes  = 200
)

// Diff returns one line for each place where got differs from want, or "" if they match. root names the whole.
func Diff(root string, want, got json.RawMessage, options Options) string {
	wanted, err := decode(want)
	if err != nil {
		return fmt.Sprintf("%s: the expected value is not JSON: %v", root, err)
	}
	actual, err := decode(got)
	if err != nil {
		return fmt.Sprintf("%s: expected %s, got %s, which is not JSON", root, show(wanted), Shorten(string(got)))
	}
	found := options.compare(nil, wanted, actual)
	var lines []string
	for _, d := range found[:min(len(found), maxDifferences)] {
		lines = append(lines, root+d.at.String()+": "+d.say())
	}
	if more := len(found) - maxDifferences; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// difference is worded only when shown: pairing off two lists finds many that never are.
type difference struct {
	at     place
	format string
	values []any
}

func differs(at place, format string, values ...any) []difference {
	return []difference{{at, format, values}}
}

func (d difference) say() string {
	shown := make([]any, len(d.values))
	for i, value := range d.values {
		shown[i] = show(value)
	}
	return fmt.Sprintf(d.format, shown...)
}

func (o Options) compare(at place, want, got any) []difference {
	if at.in(o.Ignore) {
		return nil
	}
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			return o.compareObjects(at, want, got)
		}
	case []any:
		if got, ok := got.([]any); ok {
			return o.compareLists(at, want, got)
		}
	case json.Number:
		if got, ok := got.(json.Number); ok && within(want, got, o.Tolerance) {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return differs(at, "expected %s, got %s", want, got)
}

func (o Options) compareObjects(at place, want, got map[string]any) []difference {
	var found []difference
	for _, key := range slices.Sorted(maps.Keys(want)) {
		if value, ok := got[key]; ok {
			found = append(found, o.compare(at.then(key), want[key], value)...)
		} else if !at.then(key).in(o.Ignore) {
			found = append(found, differs(at.then(key), "missing, expected %s", want[key])...)
		}
	}
	if o.Subset {
		return found
	}
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, ok := want[key]; !ok && !at.then(key).in(o.Ignore) {
			found = append(found, differs(at.then(key), "not expected, got %s", got[key])...)
		}
	}
	return found
}

func (o Options) compareLists(at place, want, got []any) []difference {
	fits := func(w, g int) bool { return len(o.compare(at.then(w), want[w], got[g])) == 0 }
	var partner []int
	switch {
	case at.in(o.AnyOrder):
		partner = Pair(len(want), len(got), fits)
	case o.ExtraItems:
		partner = pairInOrder(len(want), len(got), fits)
	default:
		return o.compareByIndex(at, want, got)
	}
	var found []difference
	for w, g := range partner {
		if g < 0 {
			found = append(found, differs(at, "lacks the item %s", want[w])...)
		}
	}
	if o.ExtraItems {
		return found
	}
	for g := range got {
		if !slices.Contains(partner, g) {
			found = append(found, differs(at.then(g), "not expected, got %s", got[g])...)
		}
	}
	return found
}

func (o Options) compareByIndex(at place, want, got []any) []difference {
	var found []difference
	for i := range max(len(want), len(got)) {
		switch {
		case at.then(i).in(o.Ignore):
		case i >= len(got):
			found = append(found, differs(at.then(i), "missing, expected %s", want[i])...)
		case i >= len(want):
			found = append(found, differs(at.then(i), "not expected, got %s", got[i])...)
		default:
			found = append(found, o.compare(at.then(i), want[i], got[i])...)
		}
	}
	return found
}

func decode(data json.RawMessage) (any, error) {
	// A Decoder alone would stop after the first value, and accept whatever follows.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	return value, err
}

func show(value any) string {
	return Shorten(string(document.Encode(value)))
}

// Shorten cuts text to a length that suits one line of a report.
func Shorten(text string) string {
	runes := 0
	for offset := range text {
		if runes++; runes > maxShownRunes {
			return text[:offset] + "…"
		}
	}
	return text
}
