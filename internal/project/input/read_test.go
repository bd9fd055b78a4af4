package input_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"aievals/internal/project/input"
)

func TestDecodeText(t *testing.T) {
	const clean = "a: é 日本\nb: 2\n"
	encode := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	for _, saved := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r"), encode(unicode.LittleEndian), encode(unicode.BigEndian)} {
		text, err := input.DecodeText("f", []byte(saved))
		require.NoError(t, err)
		require.Equal(t, clean, text)
	}
	for _, saved := range []string{"a\ncaf\xe9\n", "\ufeffa\ncaf\xe9\n", "a\n\x00b"} {
		_, err := input.DecodeText("f", []byte(saved))
		require.EqualError(t, err, "f:2: not UTF-8 text: save the file as UTF-8")
	}
}

func TestReadTextRefusesAHugeFile(t *testing.T) {
	_, err := input.ReadText(fstest.MapFS{"f": {Data: make([]byte, input.MaxFileBytes+1)}}, "f")
	require.EqualError(t, err, "f: larger than the limit of 32 MiB: split it")
}

func TestScalarsKeepTheirSpelling(t *testing.T) {
	for _, spelling := range []string{"007", "1.10", "no", "TRUE", "null", "~", "0x1F", "1e3", "1_000", "2025-03-12", "12:30", ".inf", "-0", "+1", "123456789012345678901234567890", "a#b", "it's"} {
		for _, form := range []string{"v: %s", "v: %s # note\n", "{v: %s}", "v: &a %s\n", "v: !!str %s\n", "v: \"%s\""} {
			file := input.YAML("f", fmt.Sprintf(form, spelling))
			require.Equal(t, spelling, file.Only().Get("v").Literal(), form)
			require.NoError(t, file.Err())
		}
	}
	require.Equal(t, "1.10", input.JSON("f", `{"v": 1.10}`).Only().Get("v").Text())
}

func TestYAMLAsJSON(t *testing.T) {
	for text, want := range map[string]string{
		"[no, True, null, ~, '1', 1.10, 9007199254740993, 2025-01-01, !!str 5]": `["no",true,null,null,"1",1.10,9007199254740993,"2025-01-01","5"]`,
		"b:\na: []\nc: {}":                               `{"a":[],"b":null,"c":{}}`,
		"a: &x {p: 1, q: 2}\nb: {q: 3, <<: *x}":          `{"a":{"p":1,"q":2},"b":{"p":1,"q":3}}`,
		"a: &x {p: 1}\nb: &y {p: 2}\nc:\n  <<: [*x, *y]": `{"a":{"p":1},"b":{"p":2},"c":{"p":1}}`,
		"a: |\n  x\n   y\n\nb: >-\n  x\n  y\n":           `{"a":"x\n y\n","b":"x y"}`,
		"a: |\n  x\n  ---\n  # y\nb: 1":                  `{"a":"x\n---\n# y\n","b":1}`,
		"a: |\n  x  \n  y \nb: 1\n":                      `{"a":"x  \ny \n","b":1}`,
		"a: |-\n  x  \n":                                 `{"a":"x  "}`,
		"a: |\n  x  \n":                                  `{"a":"x  \n"}`,
		"a: x\n  y\n\n  z\nb: 'x\n  y'":                  `{"a":"x y\nz","b":"x y"}`,
		"a: x\ty\nb: \"x\ty\"\nc: 1":                     `{"a":"x\ty","b":"x\ty","c":1}`,
		`a: "\u00e9\n\\d"`:                               `{"a":"é\n\\d"}`,
		"---\na: 1\n...\n":                               `{"a":1}`,
		"a: &x\nb: 1":                                    `{"a":null,"b":1}`,
		"a:\n-\nb: 1":                                    `{"a":[null],"b":1}`,
		"a: [http://x/y, a b]":                           `{"a":["http://x/y","a b"]}`,
		"a: x <<\nb: wait ... what":                      `{"a":"x \u003c\u003c","b":"wait ... what"}`,
	} {
		file := input.YAML("f", text)
		got := file.Only().RawJSON()
		if file.Err() != nil || want != string(got) {
			t.Errorf("%q: got %s, %v; want %s", text, got, file.Err(), want)
		}
	}
}

func TestAmbiguousNumberIsRefused(t *testing.T) {
	file := input.YAML("f", "args:\n  zip: 01234\n")
	file.Only().JSON()
	require.ErrorContains(t, file.Err(), "f:2: args.zip: 01234 may be text or a number")
}

func TestTextIsNotCutAtAHashSign(t *testing.T) {
	for text, cut := range map[string]string{"v: Where is order #12?": "#12?", "v:\n- issue #7\n": "#7", "v: Post it to #general now\n": "#general now"} {
		for _, read := range []func(input.Value){func(v input.Value) { v.Words() }, func(v input.Value) { v.JSON() }} {
			file := input.YAML("f", text)
			read(file.Only().Get("v"))
			require.ErrorContains(t, file.Err(), fmt.Sprintf("YAML takes %q for a comment", cut))
		}
	}
	for text, want := range map[string]string{"v: two words # note": "two words", "v: word #note": "word", "v: 'order #12' #1": "order #12", "v: C# or F#": "C# or F#"} {
		file := input.YAML("f", text)
		require.Equal(t, want, file.Only().Get("v").Text())
		require.NoError(t, file.Err())
	}
}

func TestASentenceIsNotCutAtASpacedHashSign(t *testing.T) {
	read := func(text string) error {
		file := input.YAML("f", "v: "+text+"\nw: 1\n")
		file.Only().Get("v").Text()
		return file.Err()
	}
	for _, text := range []string{
		"What is the # of legs on a cat?", "What does # mean in Python?", "Press # to continue", "Use # for comments", "Order # 12 is late", "Total # of legs",
		"Is apartment # 4 free", "Start each heading with # Title", "End the line with #", "Put the answer after #### like this", "Explain #!/bin/sh",
		"Why do people write # noqa here?", "Count the legs, and\n  give the # of cats",
	} {
		require.ErrorContains(t, read(text), "for a comment: put the text in quotes", text)
	}
	for _, text := range []string{
		"What is 2+2? # of course 4", "Say hi # a smoke test", "Say hi # Checks the greeting.", "Say hi  # for now", "Name the\t# cut on purpose", "Pick option A # TODO",
		"Say hi # for now", "Say hi # checks the greeting.", "Name a city # was: a town", "Say hi # as in the ticket", "Say hi # should be short.",
		"replace # or append", "'What is the # of legs?' # of a cat", "Name a colour. # 3 would do",
	} {
		require.NoError(t, read(text), text)
	}
	for text, cut := range map[string]bool{"Paris # for France.": false, "36 # 6 times 6": false, "no # of course": false, "press # to exit": true, "see item # 5": true} {
		file := input.YAML("f", "v: "+text)
		file.Only().Get("v").Literal()
		require.Equal(t, cut, file.Err() != nil, text)
	}
}

func TestAValueIsNotLostToAComment(t *testing.T) {
	for _, text := range []string{"v: #fff\n", "v: #fff\nw: 1\n", "v: color #fff\n"} {
		for _, read := range []func(input.Value){func(v input.Value) { v.Literal() }, func(v input.Value) { v.JSON() }} {
			file := input.YAML("f", text)
			read(file.Only().Get("v"))
			require.ErrorContains(t, file.Err(), `f:1: v: YAML takes "#fff" for a comment`, text)
		}
	}
	file := input.YAML("f", "a: # none\nb: null #none\nc: 6 #total\nd: #list\n- 1\n")
	require.JSONEq(t, `{"a": null, "b": null, "c": 6, "d": [1]}`, string(file.Only().RawJSON()))
	require.NoError(t, file.Err())
}

func TestABlockDoesNotAddALineBreakToWhatIsExpected(t *testing.T) {
	for text, want := range map[string]string{"|\n a\n b\n": "a\nb", ">\n a\n b\n": "a b", "|-\n a\n": "a", `"a\n"`: "a\n"} {
		require.Equal(t, want, input.YAML("f", "v: "+text).Only().Get("v").Literal(), text)
	}
	require.Equal(t, "a\n", input.YAML("f", "v: |\n a\n").Only().Get("v").Text())
}

func TestNestingCountsThroughAliases(t *testing.T) {
	nest := func(levels int, inner string) string {
		return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
	}
	const form = "- &a %s\n- &b [*a, x]\n- &flat x\n- %s\n- %s\n"
	require.NoError(t, input.YAML("f", fmt.Sprintf(form, nest(50, "x"), nest(48, "*b"), nest(99, "*flat"))).Err())
	require.EqualError(t, input.YAML("f", fmt.Sprintf(form, nest(50, "x"), nest(49, "*b"), "x")).Err(), "f:4: nested more than 100 levels deep")
}

func TestDocuments(t *testing.T) {
	lines := func(file *input.File) (lines []int) {
		require.NoError(t, file.Err())
		for _, document := range file.Documents {
			lines = append(lines, document.Get("a").Line())
		}
		return lines
	}
	require.Equal(t, []int{2, 6, 11}, lines(input.YAML("f", "---\na: 1\n---\n# nothing\n---\na: |\n  x\n\n---\n---\na: 3\n---\n")))
	require.Equal(t, []int{1, 4}, lines(input.JSON("f", "{\"a\": 1}\n\n{\n\"a\": 2}\n")))
}

func TestSyntaxErrors(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for _, test := range []struct {
		file *input.File
		want string
	}{
		{input.YAML("f", "a: 1\n---\nb: 1\nc: d: e\n"), "f:4: not valid YAML"},
		{input.YAML("f", "a: 1\nb: 1\na: 2\n"), `f:3: the key "a" appears twice`},
		{input.YAML("f", "a: 1\nb: \"x\nc: 2\n"), "f:2: not valid YAML: while scanning a quoted scalar that starts here"},
		{input.YAML("f", "# c\na: 1\nb: 2\nc: \"x\" y\n"), "f:4: not valid YAML"},
		{input.YAML("f", "a: é\nb: \x1b\n"), "f:2: not valid YAML"},
		{input.YAML("f", "a: 1\nb: *c\n"), "f:2: not valid YAML: unknown anchor"},
		{input.YAML("f", "- a: 1\n\tb: 2\n"), "f:2: not valid YAML: found a tab character that violates indentation; indent with spaces"},
		{input.YAML("f", "a: &a [*a]\n"), "f:1: "},
		{input.YAML("f", "a: !inline x\n"), "f:1: YAML tags are not supported"},
		{input.YAML("f", "a: ! x\n"), "f:1: YAML tags are not supported"},
		{input.YAML("f", "a: &amp; x\n"), "f:1: YAML takes &amp; for an anchor"},
		{input.YAML("f", "a: &x 1\n---\nb: *x\n"), "with no --- between them"},
		{input.YAML("f", `a: "\ud83d\ude00"`), "f:1: not valid YAML: found invalid Unicode character"},
		{input.YAML("f", "%YAML 2.0\n---\na: 1\n"), "f:1: not valid YAML: found incompatible YAML document; leave out a %YAML line"},
		{input.YAML("f", `é: "\d"`), "put text that holds a backslash in single quotes"},
		{input.YAML("f", "a: Say: hi"), `put text that holds ": " in quotes`},
		{input.YAML("f", "a:\u00a01\nb: 2"), "f:1: not valid YAML: mapping values are not allowed in this context; the line has a no-break space"},
		{input.YAML("f", "a: @b"), "put text that starts with @ in quotes"},
		{input.YAML("f", "a: 1\nb\nc: 1\n"), "f:2: not valid YAML"},
		{input.YAML("f", "a: 1\nb: [x,\n  y\n"), "f:2: not valid YAML"},
		{input.YAML("f", bomb), "f:6: aliases expand to more than the limit"},
		{input.YAML("f", strings.Repeat("[", 50_000)), "f:1: "},
		{input.YAML("f", strings.Repeat("- ", 200)+"x"), "f:1: nested more than 100 levels deep"},
		{input.JSON("f", "{\"a\": 1}\n{\"a\": 1,\n\n oops}"), "f:4: not valid JSON"},
		{input.JSON("f", "{\"a\": 1,\n\"a\": 2}"), `f:2: not valid JSON: the key "a" appears twice`},
		{input.JSON("f", "[\n{\"a\": 1},\n"), "the file ends in the middle of a value"},
		{input.JSON("f", strings.Repeat("[", 50_000)), "f:1: not valid JSON"},
		{input.JSON("f", strings.Repeat("[", 102)+strings.Repeat("]", 102)), "nested more than 100 levels deep"},
	} {
		require.ErrorContains(t, test.file.Err(), test.want)
		require.Empty(t, test.file.Documents)
	}
}

func TestMistakesAreCollectedInOrder(t *testing.T) {
	file := input.YAML("f", "count: 1.5\nsize: lage\nflag: maybe\nnme: x\nlist: [a, {b: c}]\n")
	v := file.Only().Map("name", "count", "size", "flag", "list")
	v.Get("list").Words()
	v.Get("flag").Bool()
	v.Get("count").Int(1, 9)
	input.OneOf(v.Get("size"), "small", "large")
	v.Get("name").Required("a name").Text()
	require.EqualError(t, file.Err(), `f:1: count: expected a whole number from 1 to 9, found "1.5"
f:1: name: missing: expected a name
f:2: size: unknown value "lage"; did you mean "large"?
f:3: flag: expected true or false, found "maybe"
f:4: nme: unknown key; did you mean "name"?
f:5: list[1]: expected text (quote it if it holds ": " or starts with [ or {), found a mapping`)
}

func TestJSONRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.MapOf(rapid.String(), rapid.SliceOf(rapid.String())).Draw(t, "value")
		compact, err := json.Marshal(value)
		require.NoError(t, err)
		indented, err := json.MarshalIndent(value, "", "\t")
		require.NoError(t, err)
		require.Equal(t, string(compact), string(input.JSON("f", string(indented)).Only().RawJSON()))
	})
}

var columns = input.Columns{Known: []string{"id", "user_prompt", "tags"}, Required: []string{"id", "user_prompt"}, Renamed: map[string]string{"question": "user_prompt", "notes": "", "labels": "tag"}}

func TestCSVForms(t *testing.T) {
	for _, text := range []string{
		"id,user_prompt,tags\n007,\"a, b; c\",\"x\ny\"\n",
		"sep=;\nID;User Prompt;TAGS\n007;\"a, b; c\";\"x\n\n y\"",
		"Our \"best\" questions,,\n,,\n\n id , user-prompt , tags ,\n,,,\n 007 , \"a, b; c\",\"x\ny\",\n,,,\n",
		"\"User\nprompt\",id,tags\n\ufeffUser prompt,ID,Tags,\n\"a, b; c\",007,\"x\ny\"\n",
		"tags\tNotes\tQuestion\tid\n\"x\ny\"\t\ta, b; c\t007\n",
	} {
		file := input.CSV("f", text, columns)
		require.NoError(t, file.Err(), text)
		row := file.Only()
		require.Equal(t, "007", row.Get("id").Text())
		require.Equal(t, "a, b; c", row.Get("user_prompt").Text())
		require.Equal(t, []string{"x", "y"}, row.Get("tags").Words())
	}
}

func TestQuotesInCells(t *testing.T) {
	const tabs, commas = "id\tuser_prompt\ttags\n", "id,user_prompt,tags\n"
	for text, want := range map[string][]string{
		tabs + "1\t\"To be\tx\n2\tA nail of 5\"\ty\n":             {`"To be`, `A nail of 5"`},
		tabs + "1\t\"To be\n\n2\tplain\n3\tA nail of 5\"":         {`"To be`, "plain", `A nail of 5"`},
		tabs + "1\ta\t\"x\n2\"\tb\ty\n":                           {"a", "b"},
		tabs + "1\t\"To be\t5\"\n":                                {`"To be`},
		tabs + "1\tWho wrote \"Emma\"?\tx\n2\t\"Emma\" is by?\ty": {`Who wrote "Emma"?`, `"Emma" is by?`},
		tabs + "1\t\"never closed\tx\n2\tb\ty\n":                  {`"never closed`, "b"},
		tabs + "1\t\"Who wrote \"\"Emma\"\"?\"\tx\n":              {`Who wrote "Emma"?`},
		tabs + "1\t\"def f():\n\treturn 1\"\tx\n":                 {"def f():\n\treturn 1"},
		tabs + "1\t\"a\tb\"\t\n2\t\"a\nb\"\tsay \"x\"\n":          {"a\tb", "a\nb"},
		commas + "1,Who wrote \"Emma\"?,\"x, y\"\n2,5\" nail,y\n": {`Who wrote "Emma"?`, `5" nail`},
		commas + "1,\"a,x\n2,b\" ,y\n":                            {"a,x\n2,b"},
	} {
		file := input.CSV("f", text, columns)
		require.NoError(t, file.Err(), text)
		var prompts []string
		for _, row := range file.Documents {
			prompts = append(prompts, row.Get("user_prompt").Text())
		}
		require.Equal(t, want, prompts, text)
	}
}

func TestWhatASpreadsheetWritesIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var saved strings.Builder
		writer := csv.NewWriter(&saved)
		writer.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "separator")
		// Tabs inside a cell indent it. Lines of a cell that are themselves rows of the table could be read either way.
		prompts := rapid.SliceOf(rapid.StringMatching(`[a"]([a",; ]|\n\t?)*[a"]`)).Draw(t, "prompts")
		rows := [][]string{columns.Known}
		for _, prompt := range prompts {
			rows = append(rows, []string{"1", prompt, ""})
		}
		require.NoError(t, writer.WriteAll(rows))
		file := input.CSV("f", saved.String(), columns)
		require.NoError(t, file.Err())
		require.Len(t, file.Documents, len(prompts))
		for i, row := range file.Documents {
			require.Equal(t, prompts[i], row.Get("user_prompt").Text())
		}
	})
}

func TestCSVMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"task,answer\nx,y\n":                         "f:1: found no header row",
		"id,prompt\n1,x\n":                           "f:1: the header has no column user_prompt",
		"title\nuser_prompt;tags\nx;y\n":             "f:2: the header has no column id",
		"title\nid,user_prompt,tag\n1,x,y\n":         `f:2: tag: unknown column (csv_columns in ai-evals.yaml can rename or ignore it); did you mean "tags"?`,
		"id,user_prompt,Labels\n":                    `f:1: Labels: csv_columns in ai-evals.yaml renames it to "tag", which is no column; did you mean "tags"?`,
		"id,user_prompt\n1,x\nuser_prompt,id\ny,2\n": "f:3: another header starts here",
		"id,user_prompt,tags\n1,Say \"a, b\"\n":      "f:2: not valid CSV",
		"id,user_prompt,ID\n":                        "f:1: ID: the column id appears twice",
		"id,user_prompt\n1,\"a\nb\"\n2,x, y\n":       `f:4: "y" is in column 3, which has no header`,
		"id,user_prompt\n1,\"never closed\n2,x\n":    "f:2: not valid CSV",
	} {
		require.ErrorContains(t, input.CSV("f", text, columns).Err(), want)
	}
}

func FuzzParsers(f *testing.F) {
	for _, seed := range []string{"a: &x [1, *x]\n<<: *x", "? [a]\n: b", "--- |\n", "!!str", "&a", "*", `{"a":[1,{"b":null}]}`, "]", "id,user_prompt\n\"1\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, file := range []*input.File{input.YAML("f", text), input.JSON("f", text), input.CSV("f", text, columns)} {
			for _, document := range file.Documents {
				require.True(t, json.Valid(document.RawJSON()))
			}
		}
	})
}

func TestAFileMayStateItsYAMLVersion(t *testing.T) {
	file := input.YAML("f", "%YAML 1.2\n---\na: 1\n")
	require.Equal(t, "1", file.Only().Get("a").Word())
	require.NoError(t, file.Err())
}
