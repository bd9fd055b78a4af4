// Package grader holds the checks that call a function of the user's, in Python or JavaScript, with promptfoo's signatures.
package grader

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"path"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// The names of the checks.
const (
	python     = "python"
	javascript = "javascript"
)

var options = []check.Option{
	{Name: "threshold", Doc: "For a grader: the least score that passes.", Schema: schema.Node{"type": "number"}},
	{Name: "config", Doc: "For a grader: what it gets as context.config.", Schema: schema.Mapping},
	{Name: "files", Doc: "For a grader: other files that it opens.", Schema: schema.Scalars},
	{Name: "crash_fails", Doc: "For a grader: an exception or an unusable result is the reply's fault, and fails it.", Schema: schema.Boolean},
	{Name: "seconds", Doc: "For a grader: its time limit.", Schema: schema.Amount},
}

// Checks holds `python` and `javascript`.
var Checks = []check.Def{
	check.Define(read, check.Def{
		Name: python, Doc: "A grader in Python passes the text: a file, FILE:FUNCTION or inline code.",
		Schema: schema.Scalar, Column: true, RunsCode: true, Options: options,
	}),
	check.Define(read, check.Def{
		Name: javascript, Doc: "A grader in JavaScript passes the text: a file, FILE:FUNCTION or inline code.",
		Schema: schema.Scalar, Column: true, RunsCode: true, Options: options,
	}),
}

// program is the user's code: either Code, or a function of the file Main among Files.
type program struct {
	Code     string        `json:"code,omitempty"`
	Main     string        `json:"main,omitempty"`
	Function string        `json:"function,omitempty"`
	Files    filetree.Tree `json:"files,omitempty"`
}

type grader struct {
	Language string `json:"language"`
	program
	Threshold  *float64        `json:"threshold,omitempty"`
	Config     json.RawMessage `json:"config,omitempty"`
	Seconds    float64         `json:"seconds,omitempty"`
	CrashFails bool            `json:"crash_fails,omitempty"`
}

// fileName tells a file from inline code, and captures its path, its extension and any function.
var fileName = regexp.MustCompile(`^(?:file://)?([^\n()'"=<>]+\.(py|[cm]?[jt]s))(?::([\pL_$][\pL\pN_$.]*))?$`)

func read(s check.Source) *grader {
	g := &grader{Language: s.Kind, Seconds: check.ReadSeconds(s.Entry), CrashFails: s.Entry.Get("crash_fails").Bool()}
	if v := s.Entry.Get("threshold"); v.Given() {
		g.Threshold = new(v.Float(-math.MaxFloat32, math.MaxFloat32))
	}
	if v := s.Entry.Get("config"); v.Given() {
		g.Config = v.RawJSON()
	}
	written := s.Value.Required("a file, or inline code").Literal()
	switch named := fileName.FindStringSubmatch(strings.TrimSpace(written)); {
	case strings.TrimSpace(written) == "":
		s.Value.Expected("a file, or inline code")
	case named == nil && !strings.HasPrefix(written, "file://"):
		g.Code = strings.TrimRight(written, " \t\n")
	case named == nil || (named[2] == "py") != (s.Kind == python):
		s.Value.Expected(map[string]string{python: "a .py file", javascript: "a .js, .cjs, .mjs or .ts file"}[s.Kind])
	default:
		g.Main, g.Function = path.Clean(strings.ReplaceAll(named[1], `\`, "/")), named[3]
	}
	g.gather(s)
	return g
}

func (g *grader) Plan() []run.Check {
	name := input.Quote(g.Code)
	if g.Main != "" {
		name = strings.TrimSuffix(path.Base(g.Main)+":"+g.Function, ":")
	}
	return []run.Check{{Name: g.Language + " " + name}}
}

func (g *grader) Run(ctx context.Context, env *check.Env) ([]check.Verdict, error) {
	whole := textOf(env)
	output, fault := env.Extract.From(whole)
	if fault != "" {
		return check.Failf("the reply %s", fault), nil
	}
	switch got, err := g.ask(ctx, env, output, g.contextOf(env, whole)); {
	case err != nil:
		return nil, err
	case got.Error != "":
		return g.crash(got.Called, check.Shortened(got.Error))
	default:
		return g.verdict(gjson.ParseBytes(got.Result))
	}
}

// textOf is what text checks read, or the model's last words if the artifact has no main file.
func textOf(env *check.Env) string {
	content, ok := env.Generation.Files[env.Main]
	switch {
	case !ok:
		return env.Generation.Reply
	case env.Artifact.Kind == run.KindText:
		// The line break that ends a reference's file would fail output === "yes".
		return strings.TrimRight(string(content), "\r\n")
	case env.View != nil:
		return env.View.Text(env.Generation.Files, env.Main, false)
	}
	return string(content)
}

// contextOf is a grader's second argument.
func (g *grader) contextOf(env *check.Env, whole string) map[string]any {
	made, prompt, vars := env.Generation, env.Prompt, env.Vars
	if vars == nil {
		vars = map[string]any{}
	}
	messages, calls := []any{}, []map[string]any{}
	for _, message := range made.Transcript {
		messages = append(messages, map[string]any{"role": message.Role, "content": message.Text})
		if message.Role == run.RoleUser {
			prompt = message.Text
		}
		if message.Given {
			continue
		}
		for _, call := range message.ToolCalls {
			var arguments any = call.Arguments
			if json.Valid([]byte(call.Arguments)) {
				arguments = json.RawMessage(call.Arguments)
			}
			calls = append(calls, map[string]any{"name": call.Name, "arguments": arguments})
		}
	}
	files := map[string]string{}
	for name, content := range made.Files {
		if env.Artifact.Kind != run.KindText && filetree.IsText(content) {
			files[name] = string(content)
		}
	}
	var retrieved any
	if content, ok := made.Files[run.ContextFile]; ok && env.Artifact.Kind == run.KindText {
		retrieved = string(content)
	}
	return map[string]any{
		"vars": vars, "prompt": prompt, "config": json.RawMessage(cmp.Or(string(g.Config), "{}")), "test": map[string]any{"vars": vars},
		"providerResponse": map[string]any{"output": whole}, "messages": messages, "tool_calls": calls, "context": retrieved, "files": files,
	}
}

// verdict reads what the grader returned.
func (g *grader) verdict(result gjson.Result) ([]check.Verdict, error) {
	// A Python grader may return its result as text, such as "True" or what json.dumps gives.
	if text := result.Str; g.Language == python && result.Type == gjson.String {
		if !strings.HasPrefix(text, "{") {
			text = strings.ToLower(text)
		}
		if gjson.Valid(text) {
			result = gjson.Parse(text)
		}
	}
	passed, score := result, result
	if result.IsObject() {
		if passed, score = result.Get("pass"), result.Get("score"); !passed.Exists() {
			passed = result.Get("pass_")
		}
	}
	reason := check.Shortened(result.Get("reason").String())
	switch isScore := score.Type == gjson.Number; {
	case !passed.IsBool() && result.Type != gjson.Number:
		return g.crash(true, "returned "+check.Clipped(result.Raw, 200)+": expected true, false, a finite number or {pass, score, reason}")
	case passed.Type == gjson.False:
		return check.Failf("%s", cmp.Or(reason, "the grader returned false")), nil
	case g.Threshold != nil && result.IsObject() && !isScore:
		return g.crash(false, "has a threshold, and returned no score: "+check.Clipped(result.Raw, 200))
	case g.Threshold != nil && isScore && score.Num < *g.Threshold:
		return check.Failf("the score %v is under the threshold %v%s", score.Num, *g.Threshold, check.When(reason != "", ": "+reason)), nil
	case g.Threshold == nil && result.Type == gjson.Number && score.Num <= 0:
		return check.Failf("the grader returned %v", score.Num), nil
	}
	return []check.Verdict{{Passed: true, Detail: reason}}, nil
}

// crash leaves the attempt unscored, unless the reply may be the cause and the case says that it is.
func (g *grader) crash(mayBeTheReply bool, cause string) ([]check.Verdict, error) {
	if mayBeTheReply && g.CrashFails {
		return check.Failf("the grader %s", cause), nil
	}
	return nil, run.Faultf(run.ClassGrader, "%s %s", g.Plan()[0].Name, cause)
}
