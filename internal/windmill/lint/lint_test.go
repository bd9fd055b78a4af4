package lint

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
)

type files map[string]string

func (f files) tree() filetree.Tree {
	tree := filetree.Tree{}
	for name, content := range f {
		tree[name] = []byte(content)
	}
	return tree
}

var shop = files{
	"f/shop/tax.ts":              "export function main(db: object, net: number) { return net }",
	"f/shop/tax.script.yaml":     "schema: {properties: {db: {type: object, format: resource-postgresql}}}",
	"f/shop/notify.py":           "def main(chat: slack): pass",
	"f/shop/lib/__init__.py":     "rate = 1",
	"f/shop/ship.flow/flow.yaml": "value: {modules: []}",
	"f/shop/db.resource.yaml":    "{resource_type: postgresql, value: {}}",
	"f/shop/chat.resource.yaml":  "{resource_type: slack, value: {}}",
	"f/shop/token.variable.yaml": "value: secret",
}

func request(kind run.Kind, artifact files) Request {
	return Request{
		Artifact: run.Artifact{Kind: kind, Path: "f/a/x"}, Files: artifact.tree(), Workspace: shop.tree(),
		Offer: run.Offer{Languages: []string{"bun", "deno", "python3", "bash", "go"}, NPM: []string{"@acme/dates@1.0.0"}},
	}
}

func lintRequest(t *testing.T, r Request) *Report {
	t.Helper()
	report, err := (&Linter{Sandbox: ready.Sandbox(t), Toolchain: ready.Toolchain(t)}).Lint(t.Context(), r)
	require.NoError(t, err)
	return report
}

// requireFindings wants exactly these findings, each given by its start: "STAGE FILE:LINE: MESSAGE".
func requireFindings(t *testing.T, report *Report, want ...string) {
	t.Helper()
	var got []string
	for i, finding := range report.Findings {
		got = append(got, fmt.Sprintf("%s %s", finding.Stage, finding.Error()))
		if i < len(want) && strings.HasPrefix(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	require.Equal(t, want, got)
}

func TestScripts(t *testing.T) {
	for name, c := range map[string]struct {
		extension, source string
		findings, uses    []string
	}{
		"good TypeScript": {extension: "ts", source: `import * as wmill from "windmill-client@1"
			import { main as tax } from "../shop/tax.ts"
			import fs from "fs/promises"; import { parse } from "@acme/dates/iso"; import type { T } from "types-only"
			const DB = "f/shop/db"
			export async function main() {
				await wmill.setVariable("f/a/new", await wmill.getVariable("$var:f/shop/token"))
				try { await wmill.getVariable("f/a/maybe") } catch {}
				return [tax, fs, parse, wmill.getVariable("f/a/new"), wmill.getResource("f/a/maybe", true), wmill.getResource(DB)]
			}`, uses: []string{"f/shop/db", "f/shop/tax", "f/shop/token"}},
		"broken TypeScript": {extension: "ts", source: "export function main() {\n return (\n}", findings: []string{"parse f/a/x.ts:3: Unexpected"}},
		"no export":         {extension: "ts", source: "function main() {}", findings: []string{"parse f/a/x.ts: it exports no function main"}},
		"arrow":             {extension: "ts", source: "export const main = (a: number) => a", findings: []string{"parse f/a/x.ts: Windmill passes arguments only"}},
		"ungrounded TypeScript": {extension: "deno.ts", source: "import _ from 'npm:lodash@4'\nimport y from '/f/a/y.ts'\nimport { runFlow, getResource } from 'npm:windmill-client'\n" +
			"export function main() { runFlow('f/shop/tax')\ngetResource('f/shop/token'); return [_, y] }", findings: []string{
			"grounding f/a/x.deno.ts:1: the package lodash is not on offer", "grounding f/a/x.deno.ts:2: the script f/a/y does not exist",
			"grounding f/a/x.deno.ts:4: the flow f/shop/tax does not exist, but a script", "grounding f/a/x.deno.ts:5: the resource f/shop/token does not exist, but a variable",
		}},
		"good Python": {extension: "py", source: `import json, os.path, typing
from wmill import Windmill, get_resource as get
from f.shop.notify import main as notify
from ..shop.lib import rate
try:
    import ujson
except ImportError:
    import simplejson
if typing.TYPE_CHECKING:
    import pandas
async def main(a, *, b=1):
    client = Windmill()
    return client.get_variable(path="f/shop/token"), get("f/a/maybe", none_if_undefined=True), "é"
`, uses: []string{"f/shop/lib/__init__", "f/shop/notify", "f/shop/token"}},
		"broken Python":        {extension: "py", source: "def main():\n    pass\nreturn 1", findings: []string{"parse f/a/x.py:3: 'return' outside function (Python 3."}},
		"nested Python":        {extension: "py", source: "x = " + strings.Repeat("-", 200_000) + "1", findings: []string{"parse f/a/x.py"}},
		"Python with a NUL":    {extension: "py", source: "\x00", findings: []string{"parse f/a/x.py"}},
		"Python is never run":  {extension: "py", source: "raise SystemExit\nclass A:\n    def main(self): pass", findings: []string{"parse f/a/x.py: it defines no function main"}},
		"good bash":            {extension: "sh", source: "a=\"$1\"\necho \"$a\""},
		"bash has a last word": {extension: "sh", source: "echo $((echo a) | cat)"},
		"broken bash":          {extension: "sh", source: "echo\nif true; then", findings: []string{"parse f/a/x.sh:2: "}},
		"another language":     {extension: "php", source: "<?php", findings: []string{"parse f/a/x.php: the language php is not on offer"}},
		"ungrounded Python": {extension: "py", source: "import wmill\nfrom f.shop.gone import x\ndef main():\n    import httpx\n    wmill.get_variable('f/a/gone')", findings: []string{
			"grounding f/a/x.py:2: the script f/shop/gone does not", "grounding f/a/x.py:4: the package httpx is not", "grounding f/a/x.py:5: the variable f/a/gone does not",
		}},
		"good Go":              {extension: "go", source: "package inner\nimport \"time\"\ntype Span = time.Duration\nfunc main(a, b Span) (int, error) { return int(a + b), nil }"},
		"Go, a package's type": {extension: "go", source: "package inner\nimport \"time\"\nfunc main(at time.Time) (any, error) { return at, nil }", findings: []string{"parse f/a/x.go: Windmill cannot fill a parameter of this type"}},
		"Go, a typed map":      {extension: "go", source: "package inner\nfunc main(m map[string]int) (any, error) { return m, nil }", findings: []string{"parse f/a/x.go: Windmill cannot fill a parameter of this type"}},
		"Go, a taken name":     {extension: "go", source: "package inner\ntype Req int\nfunc main() (any, error) { return 1, nil }", findings: []string{"parse f/a/x.go: Windmill declares Req"}},
		"Go, a first comment":  {extension: "go", source: "// One.\npackage inner\nfunc main() (any, error) { return 1, nil }", findings: []string{"parse f/a/x.go:1: Windmill allows nothing above"}},
		"Go, unused":           {extension: "go", source: "package inner\nimport \"time\"\nfunc main() (int, error) { return 1, nil }", findings: []string{`parse f/a/x.go:2: "time" imported and not used`}},
		"Go, one result":       {extension: "go", source: "package inner\nfunc main() int { return 1 }", findings: []string{"parse f/a/x.go: main must take named parameters, and return a value and an error"}},
		"Go, a module":         {extension: "go", source: "package inner; import _ \"rsc.io/quote\"\nfunc main() (any, error) { return 1, nil }", findings: []string{"grounding f/a/x.go:1: the package rsc.io/quote is not"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if language := map[string]string{"py": "python3", "go": "go", "sh": "bash"}[c.extension]; language != "" {
				ready.Languages(t, language)
			}
			report := lintRequest(t, request(run.KindScript, files{"f/a/x." + c.extension: c.source, "f/a/scratch.ts": "not ( code"}))
			requireFindings(t, report, c.findings...)
			require.Equal(t, c.uses, report.Uses)
		})
	}
}

func TestAScriptMustBeInTheLanguageAskedFor(t *testing.T) {
	r := request(run.KindScript, files{"f/a/x.sh": "echo"})
	r.Artifact.Language = "bun"
	requireFindings(t, lintRequest(t, r), "parse f/a/x.sh: it is in bash, and the case asks for bun")
}

func TestImportedFilesAreReadToo(t *testing.T) {
	requireFindings(t, lintRequest(t, request(run.KindScript, files{
		"f/a/x.ts":           "import './part'\nimport './lib'\nexport function main() {}",
		"f/a/x__mod/part.ts": "import 'left-pad'",
		"f/a/lib.ts":         "import './x.ts'\nimport './gone'",
	})), "grounding f/a/x__mod/part.ts:1: the package left-pad", "grounding f/a/lib.ts:2: the script f/a/gone does not exist")
}

func TestLooseFilesAreReadIfChanged(t *testing.T) {
	r := request(run.KindFiles, files{"f/a/old.sh": "if", "f/a/new.sh": "fi", "f/a/lib.ts": "export const a = 1", "notes.sh": "if"})
	r.Initial = files{"f/a/old.sh": "if"}.tree()
	requireFindings(t, lintRequest(t, r), "parse f/a/new.sh:1: ")
}

func TestSourceThatStallsTheParserIsAFinding(t *testing.T) {
	defer func(limit time.Duration) { parseEffort = limit }(parseEffort)
	parseEffort = 300 * time.Millisecond
	report := lintRequest(t, request(run.KindScript, files{"f/a/x.ts": "x = " + strings.Repeat("a?(b):c=>", 60) + "c"}))
	requireFindings(t, report, "parse f/a/x.ts: it cannot be parsed: the parser reached the time limit")
}

func TestACancelIsNoFinding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := (&Linter{Sandbox: ready.Sandbox(t)}).Lint(ctx, request(run.KindScript, files{"f/a/x.ts": "export function main() {}"}))
	require.ErrorIs(t, err, context.Canceled)
}
