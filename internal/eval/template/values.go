package template

import (
	"encoding/json"
	"strconv"

	"github.com/nikolalohinski/gonja/v2/exec"

	"aievals/internal/project/input"
)

func (f *filling) text(v *exec.Value) string {
	if number, ok := v.Interface().(*float64); ok {
		return f.spelled[number]
	}
	return v.String()
}

func (f *filling) show(v *exec.Value) string {
	if v.IsString() || v.IsNil() {
		return input.Quote(v.String())
	}
	return f.text(v)
}

// native copies a variable into the library's types, so a template cannot change it either.
func (f *filling) native(value any) any {
	switch value := value.(type) {
	case json.Number:
		if whole, err := strconv.Atoi(string(value)); err == nil {
			return whole
		}
		number, _ := value.Float64()
		if f.spelled == nil {
			f.spelled = map[*float64]string{}
		}
		f.spelled[&number] = string(value)
		return &number
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = f.native(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[key] = f.native(item)
		}
		return object
	}
	return value
}

// plain is the reverse of native.
func (f *filling) plain(v *exec.Value) any {
	switch {
	case v.IsNil():
		return nil
	case v.IsBool():
		return v.Bool()
	case v.IsNumber():
		return json.Number(f.text(v))
	case v.IsList():
		list := make([]any, v.Len())
		for i := range list {
			list[i] = f.plain(v.Index(i))
		}
		return list
	case v.IsDict():
		object := map[string]any{}
		for _, key := range v.Keys() {
			item, _ := v.GetItem(key.String())
			object[key.String()] = f.plain(item)
		}
		return object
	}
	return v.String()
}
