package run_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// fill draws every field, so that one added later is held to this test too.
func fill(t *rapid.T, value reflect.Value, depth int) {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"<a&b>", "\xff\xfe", "\u2028\x00\x7f\b\f", `"\`, "\xed\xa0\x80"}))
	switch value.Interface().(type) {
	case filetree.Tree:
		value.Set(reflect.ValueOf(filetree.Tree{"a/b.ts": []byte(text.Draw(t, "file")), "c": {}}))
		return
	case json.RawMessage:
		value.SetBytes([]byte(`{"a":[1.50,"<"]}`))
		return
	}
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Field(i).CanSet() && rapid.IntRange(0, 4).Draw(t, "set") > 0 {
				fill(t, value.Field(i), depth)
			}
		}
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem(), depth)
	case reflect.Slice:
		length := rapid.IntRange(0, max(0, 2-depth)).Draw(t, "length")
		value.Set(reflect.MakeSlice(value.Type(), length, length))
		for i := range length {
			fill(t, value.Index(i), depth+1)
		}
	case reflect.Map:
		value.Set(reflect.MakeMap(value.Type()))
		for _, key := range []string{"z", "a"} {
			element := reflect.New(value.Type().Elem()).Elem()
			fill(t, element, depth+1)
			value.SetMapIndex(reflect.ValueOf(key).Convert(value.Type().Key()), element)
		}
	case reflect.String:
		value.SetString(text.Draw(t, "text"))
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int, reflect.Int64:
		value.SetInt(rapid.Int64().Draw(t, "int"))
	case reflect.Float64:
		value.SetFloat(rapid.Float64().Draw(t, "float"))
	}
}

func TestLinesMeanWhatEncodingJSONMakesOfThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var event run.Event
		fill(t, reflect.ValueOf(&event).Elem(), 0)
		event.Format = run.Format
		standard, err := json.Marshal(event)
		require.NoError(t, err)
		var want, written, read run.Event
		require.NoError(t, json.Unmarshal(standard, &want))

		line, err := run.AppendJSON(nil, &event)
		require.NoError(t, err)
		require.False(t, bytes.ContainsRune(line, '\n'))
		require.NoError(t, json.Unmarshal(line, &written))
		require.NoError(t, run.Decode("an event", line, &read))
		require.Equal(t, written, read)
		again, err := json.Marshal(written)
		require.NoError(t, err)
		wanted, err := json.Marshal(want)
		require.NoError(t, err)
		require.Equal(t, string(wanted), string(again))
	})
}

func TestARelayedEventIsTheEventWithItsGenerationAsOneLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var event, want run.Event
		fill(t, reflect.ValueOf(&event).Elem(), 0)
		event.Format = run.Format
		line, err := run.AppendJSON(nil, &event)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(line, &want))
		var indented bytes.Buffer
		require.NoError(t, json.Indent(&indented, line, "", " "))

		for _, data := range [][]byte{line, indented.Bytes()} {
			var relayed run.Relayed
			require.NoError(t, run.Decode("an event", data, &relayed))
			require.Nil(t, relayed.Event.Generation)
			if g := relayed.Generation; g != nil {
				require.NotContains(t, string(g.JSON), "\n")
				require.NoError(t, json.Unmarshal(g.JSON, &relayed.Event.Generation))
				require.Equal(t, []string{want.Generation.ID, want.Generation.AttemptID}, []string{g.ID, g.AttemptID})
			}
			wanted, err := json.Marshal(want)
			require.NoError(t, err)
			got, err := json.Marshal(relayed.Event)
			require.NoError(t, err)
			require.Equal(t, string(wanted), string(got))
		}
	})
}
