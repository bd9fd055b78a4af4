package windmill

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"aievals/internal/project/input/document"
)

const (
	resourcePrefix     = "$res:"
	variablePrefix     = "$var:"
	jsonVariablePrefix = "$jsonvar:"
	encryptedPrefix    = "$encrypted:"
)

// Windmill's limits on the search for references.
const (
	maxArrayDepth    = 2
	maxArrayItems    = 1000
	maxResourceDepth = 50
)

// Resources that name each other several times over can stand for more than fits in memory.
const (
	maxResolvedBytes = 32 << 20
	minBytesPerRead  = 256
)

// Store holds the current variables and resources. A Workspace is one.
type Store interface {
	Variable(path string) (string, bool)
	// Resource returns the value as it is stored, with its references.
	Resource(path string) (json.RawMessage, bool)
}

// Reference is a string that stands for a resource or a variable.
type Reference struct {
	// Kind is EntryResource or EntryVariable.
	Kind EntryKind
	Path string
}

// ParseReference reads a whole string of the form $res:PATH, $var:PATH or $jsonvar:PATH.
func ParseReference(text string) (Reference, bool) {
	if path, ok := strings.CutPrefix(text, resourcePrefix); ok {
		return Reference{EntryResource, path}, true
	}
	for _, prefix := range []string{variablePrefix, jsonVariablePrefix} {
		if path, ok := strings.CutPrefix(text, prefix); ok {
			return Reference{EntryVariable, path}, true
		}
	}
	return Reference{}, false
}

// References lists the references that Windmill would find in one argument's value.
func References(value *document.Value) []Reference {
	var found []Reference
	_, _ = mapStrings(value, 0, func(text *document.Value) (*document.Value, error) {
		if reference, ok := ParseReference(text.Text()); ok {
			found = append(found, reference)
		}
		return text, nil
	})
	return found
}

// ResolveArgs replaces the references in each argument of an object, as happens when a script starts.
// The error of a missing target wraps ErrNotFound.
func ResolveArgs(store Store, args *document.Value) (*document.Value, error) {
	r := resolver{store, maxResolvedBytes}
	fields := make([]document.Field, len(args.Fields()))
	for i, field := range args.Stored().Fields() {
		value, err := r.value(field.Value, 0)
		if err != nil {
			return nil, fmt.Errorf("%w for `%s`", err, field.Key)
		}
		fields[i] = document.Field{Key: field.Key, Value: value}
	}
	return document.NewObject(fields...), nil
}

// ResolveResource returns a resource's value with its references replaced.
func ResolveResource(store Store, path string) (*document.Value, error) {
	r := resolver{store, maxResolvedBytes}
	return r.resource(path, 0)
}

type resolver struct {
	store Store
	room  int
}

func (r *resolver) value(value *document.Value, resourceDepth int) (*document.Value, error) {
	return mapStrings(value, 0, func(text *document.Value) (*document.Value, error) {
		reference, ok := ParseReference(text.Text())
		switch {
		case strings.HasPrefix(text.Text(), encryptedPrefix):
			return nil, errors.New("an $encrypted: value cannot be read without its server's key")
		case !ok:
			return text, nil
		case reference.Kind == EntryResource:
			return r.resource(reference.Path, resourceDepth)
		default:
			return r.variable(reference.Path, strings.HasPrefix(text.Text(), jsonVariablePrefix))
		}
	})
}

func (r *resolver) variable(path string, isJSON bool) (*document.Value, error) {
	text, ok := r.store.Variable(path)
	if !ok {
		return nil, fmt.Errorf("variable %s %w", path, ErrNotFound)
	}
	if err := r.spend(len(text)); err != nil || !isJSON {
		return document.NewString(text), err
	}
	value, err := document.ParseJSON([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("variable %s: %w", path, err)
	}
	return value, nil
}

func (r *resolver) resource(path string, depth int) (*document.Value, error) {
	if depth >= maxResourceDepth {
		return nil, fmt.Errorf("resource %s: references are nested more than %d deep", path, maxResourceDepth)
	}
	data, ok := r.store.Resource(path)
	if !ok {
		return nil, fmt.Errorf("resource %s %w", path, ErrNotFound)
	}
	if err := r.spend(len(data)); err != nil {
		return nil, err
	}
	value, err := document.ParseJSON(data)
	if err != nil {
		return nil, fmt.Errorf("resource %s: %w", path, err)
	}
	return r.value(value.Stored(), depth+1)
}

func (r *resolver) spend(bytes int) error {
	if r.room -= max(bytes, minBytesPerRead); r.room < 0 {
		return fmt.Errorf("the references stand for more than %d MiB", maxResolvedBytes>>20)
	}
	return nil
}

// mapStrings changes the strings that Windmill searches: at any depth of objects, but only in shallow, short arrays.
func mapStrings(value *document.Value, depth int, change func(*document.Value) (*document.Value, error)) (_ *document.Value, err error) {
	switch {
	case value.Kind() == document.String:
		return change(value)
	case value.Kind() == document.Object:
		fields := make([]document.Field, len(value.Fields()))
		for i, field := range value.Fields() {
			fields[i].Key = field.Key
			if fields[i].Value, err = mapStrings(field.Value, depth+1, change); err != nil {
				return nil, err
			}
		}
		return document.NewObject(fields...), nil
	case value.Kind() == document.Array && depth <= maxArrayDepth && len(value.Items()) <= maxArrayItems:
		items := make([]*document.Value, len(value.Items()))
		for i, item := range value.Items() {
			if items[i], err = mapStrings(item, depth+1, change); err != nil {
				return nil, err
			}
		}
		return document.NewArray(items...), nil
	default:
		return value, nil
	}
}
