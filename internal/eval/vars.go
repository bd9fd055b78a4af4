package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"golang.org/x/text/unicode/norm"

	"aievals/internal/eval/template"
	"aievals/internal/project/input"
)

// Vars are the variables of a templated case: its `vars`, and its row of a data set. The values are JSON's, with
// json.Number for a number.
type Vars map[string]any

// UnmarshalJSON keeps every digit, so that a worker has the values and the hash that the project has.
func (v *Vars) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode((*map[string]any)(v))
}

// hashed is blind to how accents are encoded.
func (v Vars) hashed() Vars {
	if len(v) == 0 {
		return nil
	}
	return normalized(map[string]any(v)).(map[string]any)
}

func normalized(value any) any {
	switch value := value.(type) {
	case string:
		return norm.NFC.String(value)
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = normalized(item)
		}
		return list
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, item := range value {
			object[norm.NFC.String(key)] = normalized(item)
		}
		return object
	}
	return value
}

// Fill gives a task its variant, filled with the case's variables, and the user's message as the variant words it. On a
// case without variables the variant's text is no template.
func (t *Task) Fill(v Variant) (err error) {
	t.Variant = v
	if v.User == "" && (len(t.Case.Vars) == 0 || !template.Is(v.Text)) {
		return nil
	}
	vars := Vars{"prompt": t.Case.UserPrompt, "user_prompt": t.Case.UserPrompt}
	maps.Copy(vars, t.Case.Vars)
	if len(t.Case.Vars) > 0 {
		if t.Variant.Text, err = template.Text(v.Text, vars); err != nil {
			return err
		}
	}
	if v.User != "" {
		if t.Case.UserPrompt, err = template.Text(v.User, vars); err != nil {
			return fmt.Errorf("user: %w", err)
		} else if strings.TrimSpace(t.Case.UserPrompt) == "" {
			return errors.New("user: the message is empty")
		}
	}
	return nil
}

// CheckVariants fills each variant with each case that it will meet, so that none fails once calls are paid for.
func (b *Bundle) CheckVariants() (notes []string, err error) {
	for _, v := range b.Variants {
		if !template.Is(v.Text) && v.User == "" {
			continue
		}
		unfilled, _ := template.Placeholder(v.Text)
		for _, c := range b.Cases {
			if !SurfaceOf(v.Surface).Runs(c) {
				continue
			}
			if err := (&Task{Case: c.Brief()}).Fill(v); err != nil {
				return nil, &input.Error{File: v.Source, Message: fmt.Sprintf("with the case %s (%s): %v", c.ID, c.Source, err)}
			}
			if unfilled != "" && len(c.Vars) == 0 {
				notes, unfilled = append(notes, fmt.Sprintf("%s: %s is sent unfilled with a case that has no vars or dataset, such as %s", v.Source, unfilled, c.ID)), ""
			}
		}
	}
	return notes, nil
}
