package signature_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill/signature"
)

type (
	param = signature.Param
	use   = signature.Use
)

func parse(t *testing.T, language, source string) *signature.Script {
	t.Helper()
	script, err := signature.Parse(language, source, signature.Main)
	require.NoError(t, err)
	return script
}

func TestTypeScriptEntryPoints(t *testing.T) {
	for source, want := range map[string]signature.Script{
		"export async function main(a: RT.Db, b = 2) {}":            {HasEntry: true, Params: []param{{Name: "a", Type: "RT.Db"}, {Name: "b", HasDefault: true}}},
		"function main(a) {}\nexport { main }":                      {HasEntry: true, Params: []param{{Name: "a"}}},
		"export async function* main<T>(a: Map<T, [T, T]>) {}":      {HasEntry: true, Params: []param{{Name: "a", Type: "Map<T"}}},
		"export function main(a: 1): 1; export function main(b) {}": {HasEntry: true, Params: []param{{Name: "b"}}},
		"export function main({x}: P, y, {z} = {}) {}":              {HasEntry: true, Params: []param{{Name: "anon1"}, {Name: "y"}, {Name: "anon2", HasDefault: true}}},
		"export const main = async (a: number, b = 1) => a":         {HasEntry: true, Unbound: 1},
		"export const main = function () {}":                        {HasEntry: true},
		"function run(a) {}\nexport { run as main }":                {HasEntry: true, Unbound: 1},
		"await 1; export const main = wrap(() => 1)":                {HasEntry: true},
		"function main(a) {}":                                       {Params: []param{{Name: "a"}}},
		"export default function main(a) {}":                        {},
		"export const main = 3":                                     {},
		"const s = `\nexport function main(a) {}`":                  {},
		"// export function main() {}":                              {},
		"":                                                          {},
	} {
		require.Equal(t, want, *parse(t, "bun", source), source)
	}
}

func TestTypeScriptParametersKeepTheirNamesAndDates(t *testing.T) {
	script := parse(t, "deno", "const é = '😀', items = 1, items2 = 2;\r\ntype When = Date;\r\n"+`/* 😀 */ export function main(items: string, größe: Date,
		b?: Date /* , */, c: Date | undefined = new Date(), d: Date[], e: { at: Date }, f: When, g: string | Date, items2 = (x: Date) => 1,
		h: // the last
		  Date) { var h; return items }`)
	for i := range script.Params {
		script.Params[i].Type = ""
	}
	require.Equal(t, []param{
		{Name: "items"}, {Name: "größe", Date: true}, {Name: "b", Date: true}, {Name: "c", Date: true, HasDefault: true}, {Name: "d"},
		{Name: "e"}, {Name: "f", Date: true}, {Name: "g"}, {Name: "items2", HasDefault: true}, {Name: "h", Date: true},
	}, script.Params)
}

func TestTypeScriptImportsAndUses(t *testing.T) {
	script := parse(t, "bun", `import * as wmill from "windmill-client"
import { getResource as get } from "windmill-client"
import type { T } from "only-types"
import { unused } from "dropped"
export { x } from "./other"
export async function main(path: string) {
  await wmill.getVariable("f/a/b")
  try { await get('f/a/c') } catch { await import("late") }
  wmill["getVariable"](path).catch(() => require("node:fs"))
  return (wmill) => wmill.getVariable("shadowed")
}`)
	require.Equal(t, []signature.Import{{Path: "windmill-client", Line: 1}, {Path: "./other", Line: 5}, {Path: "late", Line: 8}, {Path: "node:fs", Line: 9}}, script.Imports)
	require.Equal(t, []use{
		{Module: "windmill-client", Members: []string{"getVariable"}, Arguments: []string{"f/a/b"}, Line: 7},
		{Module: "windmill-client", Members: []string{"getResource"}, Arguments: []string{"f/a/c"}, Guarded: true, Line: 8},
		{Module: "windmill-client", Members: []string{"getVariable"}, Arguments: []string{""}, Guarded: true, Line: 9},
	}, script.Uses)
}

func TestBashParameters(t *testing.T) {
	script := parse(t, "bash", "a=\"$1\"\r\nb=\"${2:-x y}\" # why\nc=\"${3}\"\n d=\"$4\"\ne=$4\nf=\"$5\"\n")
	require.Equal(t, []param{{Name: "a"}, {Name: "b", HasDefault: true}, {Name: "c"}}, script.Params)
	require.True(t, script.HasEntry)
}

func TestGo(t *testing.T) {
	script := parse(t, "go", "package inner; import \"fmt\"\nfunc main(a, b int, c map[string][]any) (any, error) { return fmt.Sprint(a), nil }")
	require.Equal(t, signature.Script{
		HasEntry: true, Imports: []signature.Import{{Path: "fmt", Line: 1}},
		Params: []param{{Name: "a", Type: "int"}, {Name: "b", Type: "int"}, {Name: "c", Type: "map[string][]any"}},
	}, *script)
	require.False(t, parse(t, "go", "package inner\ntype T int\nfunc (T) main() {}").HasEntry)
}

func TestSyntaxErrorsNameTheLine(t *testing.T) {
	for _, bad := range []struct{ language, source, want string }{
		{"bun", "export function main() {\n  return (1\n}", `line 3: Expected ")"`},
		{"bun", "\nexport function main(...all) {}", "line 2: Windmill takes no rest"},
		{"bash", "echo\nif true; then\n", "line 2: "},
		{"go", "package inner\nfunc main() {\n x := \n}", "line 4: "},
		{"go", "package main\nfunc main() {}", "line 1: the package must be inner"},
	} {
		_, err := signature.Parse(bad.language, bad.source, signature.Main)
		require.ErrorAs(t, err, new(*document.SyntaxError))
		require.ErrorContains(t, err, bad.want)
	}
	_, err := signature.Parse("python3", "", signature.Main)
	require.ErrorIs(t, err, signature.ErrNoParser)
}

func TestASourcePastItsLimitsSaysWhich(t *testing.T) {
	for language, start := range map[string]string{"bun": "var x = [", "go": "package inner\nvar x = [...]int{"} {
		_, err := signature.Parse(language, start+strings.Repeat("1,", 25_000), signature.Main)
		require.ErrorContains(t, err, "longer than 50000 words and signs", language)
		_, err = signature.Parse(language, start+strings.Repeat("(", 1000), signature.Main)
		require.ErrorContains(t, err, "nested more than 1000 deep", language)
	}
}

func TestDeepNestingIsAnErrorAndNoCrash(t *testing.T) {
	for _, language := range []string{"bun", "bash", "go"} {
		for _, unit := range []string{"(", "~", "$(", "a=>", `[")",`, "if(a)"} {
			_, err := signature.Parse(language, "var x = "+strings.Repeat(unit, 1<<20)+"1", signature.Main)
			require.ErrorAs(t, err, new(*document.SyntaxError), "%s %s", language, unit)
		}
	}
	_, err := signature.Parse("bun", "var x = "+strings.Repeat("~", 49_990)+"y", signature.Main)
	require.ErrorContains(t, err, "too many nested expressions", "the deepest source that reaches esbuild")
}
