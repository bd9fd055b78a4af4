package embedded_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const threw = `"!ExecutionErr"`

func TestExpressionRoutes(t *testing.T) {
	scenarios := map[string]scenario{}
	for expr, want := range map[string]string{
		`results.a.list[1]`:               `6`,
		`results.a.list.0`:                `5`,
		`results.rows[9].x.y`:             `null`,
		`results.a.gone.length`:           ``,
		"1 +\nresults.a.n\n+ 100":         `9`,
		"  results.a.x.y\n":               `null`,
		`results?.a.n + 1`:                `10`,
		`results.my-step`:                 `"last"`,
		`results['a']`:                    `{"n":9,"list":[5,6]}`,
		`results[flow_input.name].n`:      `null`,
		`"see results.a"`:                 `"see (await results.a)"`,
		`({results: {x: 1}}).results.x`:   ``,
		`1 + 1;`:                          `null`,
		`"a;b"`:                           `"a;b"`,
		`await variable("f/t/v")`:         `null`,
		`const n = results.a.n; return n`: `9`,
		`(await Promise.all([1].map(async x => x + results.a.n)))`: `[10]`,
		`({u: undefined, d: new Date(0), n: NaN})`:                 `{"d":"1970-01-01T00:00:00.000Z","n":null}`,
		`{a: 1}`:                  `{"a":1}`,
		`1n`:                      ``,
		`variable("f/t/v")`:       `"42"`,
		`resource("f/t/db").port`: `"42"`,
		`variable("f/t/gone")`:    ``,
		`resource("f/t/gone")`:    ``,
		`flow_input.db.host`:      `null`,
		`flow_input.2fa`:          `true`,
		`flow_env.ANY ?? "none"`:  `"none"`,
		`[params, resume, resumes, approvers, typeof result]`: `[{},null,[],[],"undefined"]`,
		`error.name`:                                         `"UnknownError"`,
		`const error = 1; return error`:                      `1`,
		`new Promise(() => {})`:                              ``,
		`throw Object.create(null)`:                          ``,
		`(function f() { return f() })()`:                    ``,
		`"x".repeat(2 ** 52)`:                                ``,
		`[1, flow_input.gone?.concat(...[2]), 3]`:            `[1,null,3]`,
		`[typeof require, typeof fetch, typeof Intl].join()`: `"undefined,undefined,undefined"`,
		`eval("1\n//# sourceMappingURL=file:///no/such")`:    `1`,
		// These were checked against quickjs-ng.
		`(1234.5).toLocaleString("en-US")`:                 `"1234.5"`,
		`["a".localeCompare("B"), "a".localeCompare("d")]`: `[1,-1]`,
		`new Date(13 * 3600e3).toLocaleString("de")`:       `"01/01/1970, 01:00:00 PM"`,
		`"" + new Date(0) + new Date(NaN)`:                 `"Thu Jan 01 1970 00:00:00 GMT+0000Invalid Date"`,
	} {
		s := scenario{
			steps: []string{gives("a", "{n: 9, list: [5, 6]}"), gives("my-step", "last"), eval("z", expr)},
			args:  `{"name": "a", "db": "$res:f/t/db", "2fa": true}`, want: `{"v":` + want + `}`,
		}
		if want == "" {
			s.want, s.failed, s.says = threw, true, "step z: ExecutionErr: Error during isolated evaluation of expression"
		}
		if expr == `new Promise(() => {})` {
			s.differs = "the flow hangs until the server's monitor cancels it"
		}
		scenarios[expr] = s
	}
	runScenarios(t, scenarios)
}

func TestStoredValuesKeepTheirDigits(t *testing.T) {
	t.Parallel()
	const exact, rounded = `{"a":1.0,"z":9007199254740993}`, `{"a":1,"z":9007199254740992}`
	for expr, want := range map[string]string{
		"previous_result": exact, "flow_input.k": exact, "flow_env.K": exact, "results.a": exact, "(flow_input.k)": rounded,
	} {
		s := scenario{steps: []string{gives("a", exact), eval("b", expr)}, args: `{"k":` + exact + `}`, flow: "flow_env: {K: " + exact + "}"}
		result, err := newEngine(t).Run(t.Context(), s.request())
		require.NoError(t, err)
		require.Equal(t, `{"v":`+want+`}`, string(result.Value), expr)
	}
}

func TestNamesInEachPlace(t *testing.T) {
	a := gives("a", "[7]")
	runScenarios(t, map[string]scenario{
		"iterator": {
			steps: []string{a, step("l", "type: forloopflow, iterator: "+js("[...result, ...results.a, resumes]")+", modules: "+list(eval("b", "flow_input.iter.value")))},
			want:  `[{"v":7},{"v":7},{"v":[]}]`,
		},
		"skip_if":       {steps: []string{a, fails("b", `skip_if: {expr: "result[0] === 7 && previous_result[0] === results.a[0]"}`)}, want: `[7]`},
		"stop_after_if": {steps: []string{a, gives("b", "1", stopIf("previous_result === 1 && results.b === 1 && results.a[0] === 7 && typeof resume === 'undefined'")), fails("c")}, want: `1`},
		"all_iters":     {steps: []string{while("l", "", list(gives("b", "1")), stopIf("all_iters.length === 3"))}, want: `[1,1,1]`},
		"retry_if": {
			steps: []string{fails("b", `retry: {constant: {attempts: 1}, retry_if: {expr: "typeof results === 'undefined' && error.step_id === result.error.step_id"}}`)},
			want:  threw, failed: true, ran: "b b",
		},
		"sleep":                 {steps: []string{gives("a", "1.5", "sleep: "+js("result * 2")), same("b")}, want: `1.5`, waited: 3},
		"sleep has no results":  {steps: []string{gives("a", "1", "sleep: "+js("results.a")), same("b")}, want: `"!InternalError"`, failed: true, says: "results is not defined"},
		"parallelism":           {steps: []string{gives("a", "2"), loop("l", "[1, 2, 3]", "parallel: true, parallelism: "+js("(result + results.a) / 2"), list(gives("b", "0", "sleep: {type: static, value: 10}")))}, want: `[0,0,0]`, waited: 20},
		"skip_expr":             {steps: []string{a}, flow: `skip_expr: "result === '{}' && WM_SCHEDULED_FOR && typeof results === 'undefined'"`, want: `"stopped early"`, skipped: true},
		"failure module inputs": {steps: []string{a, fails("b")}, flow: "failure_module: " + eval("failure", "[results.a, typeof result, typeof started_at, flow_job_id.length, previous_result.error.step_id]"), want: `{"v":[[7],"undefined","string",36,"b"]}`, failed: true},
		"a predicate is no bare path": {
			steps: []string{a, step("b", `type: branchone, default: [], branches: [{expr: results.a.x.y, modules: []}]`)}, want: `"!Anyhow"`, failed: true,
		},
		"a predicate has no semicolon": {steps: []string{a, same("b", `skip_if: {expr: "true;"}`)}, want: `"!InternalError"`, failed: true, says: "SyntaxError"},
		"error of one failed slot":     {steps: []string{loop("l", "[1, 2]", "", list(failsOn("b", 2))), eval("c", "error.name")}, want: `{"v":"ExecutionErr"}`},
		"error of several":             {steps: []string{loop("l", "[1, 2]", "", list(fails("b"))), eval("c", "error.name")}, want: `{"v":"MultipleErrors"}`},
		"no expression sees another's changes": {
			steps: []string{eval("a", "globalThis.leak = flow_input.x = 1"), eval("b", "[typeof leak, flow_input]")}, want: `{"v":["undefined",{}]}`,
		},
	})
}

func TestWhatOnlyWindmillsJavaScriptHasIsNotScored(t *testing.T) {
	t.Parallel()
	for _, expr := range []string{`performance.now()`, `Array.fromAsync([1])`, `new RegExp("a", "d")`, `/a/d.exec("a")`} {
		_, err := newEngine(t).Run(t.Context(), scenario{steps: []string{eval("a", expr)}}.request())
		require.ErrorContains(t, err, "the embedded executor lacks", expr)
	}
}
