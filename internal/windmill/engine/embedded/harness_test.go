package embedded_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/embedded"
	"aievals/internal/windmill/engine/server/servertest"
)

func newEngine(t *testing.T) *embedded.Engine {
	return &embedded.Engine{Sandbox: ready.Sandbox(t), Toolchain: ready.Toolchain(t)}
}

func tree(files map[string]string) filetree.Tree {
	made := filetree.Tree{}
	for name, content := range files {
		made[name] = []byte(content)
	}
	return made
}

var workspace = tree(map[string]string{
	// A flow without steps returns its arguments, and so shows a step's inputs without a script's process.
	"f/t/args.flow/flow.yaml": "value: {modules: []}",
	"f/t/v.variable.yaml":     `value: "42"`,
	"f/t/db.resource.yaml":    "{resource_type: db, value: {host: h, port: $var:f/t/v}}",
})

// These write steps in YAML's flow style. options are the fields beside id and value.

func step(id, value string, options ...string) string {
	return fmt.Sprintf("{id: %s, value: {%s}, %s}", id, value, strings.Join(options, ", "))
}

func js(expr string) string {
	return "{type: javascript, expr: " + strconv.Quote(expr) + "}"
}

func list(steps ...string) string {
	return "[" + strings.Join(steps, ", ") + "]"
}

func same(id string, options ...string) string {
	return step(id, "type: identity", options...)
}

func gives(id, value string, options ...string) string {
	return same(id, append(options, "mock: {enabled: true, return_value: "+value+"}")...)
}

// eval gives {"v": EXPR}.
func eval(id, expr string, options ...string) string {
	return step(id, "type: flow, path: f/t/args, input_transforms: {v: "+js(expr)+"}", options...)
}

// fails is a script step that fails before its process would start.
func fails(id string, options ...string) string {
	return step(id, "type: rawscript, language: bash, content: x, input_transforms: {v: {type: static, value: $var:f/t/gone}}", options...)
}

// failsOn is eval of the iteration's value, but fails on one.
func failsOn(id string, value int) string {
	return eval(id, fmt.Sprintf("flow_input.iter.value === %d ? null.x : flow_input.iter.value", value))
}

func code(id, language, content, expr string, options ...string) string {
	return step(id, fmt.Sprintf("type: rawscript, language: %s, content: %q, input_transforms: {v: %s}", language, content, js(expr)), options...)
}

// echo is a real script that gives EXPR.
func echo(id, expr string, options ...string) string {
	return code(id, "bash", "v=\"$1\"\necho \"$v\" > result.json", "JSON.stringify("+expr+" ?? null)", options...)
}

func loop(id, items, settings, body string, options ...string) string {
	return step(id, "type: forloopflow, iterator: {type: static, value: "+items+"}, modules: "+body+", "+settings, options...)
}

func while(id, settings, body string, options ...string) string {
	return step(id, "type: whileloopflow, modules: "+body+", "+settings, options...)
}

func branchOne(id, body string, options ...string) string {
	return step(id, "type: branchone, branches: [], default: "+body, options...)
}

func branchAll(id, settings, branches string, options ...string) string {
	return step(id, "type: branchall, branches: "+branches+", "+settings, options...)
}

func stopIf(expr string, more ...string) string {
	return fmt.Sprintf("stop_after_if: {expr: %q, skip_if_stopped: false, %s}", expr, strings.Join(more, ", "))
}

func stopAfterAll(expr string, more ...string) string {
	return strings.Replace(stopIf(expr, more...), "stop_after_if", "stop_after_all_iters_if", 1)
}

const skipStop = `stop_after_if: {expr: "true", skip_if_stopped: true}`

// scenario is a flow and how it must end. It is deployed unless it says preview.
type scenario struct {
	steps []string
	// flow holds the fields beside modules.
	flow      string
	args      string
	preview   bool
	approvals []engine.Approval
	// files are added to the workspace.
	files map[string]string

	// want is the result, in which each wrapper is shortened to "!NAME".
	want            string
	failed, skipped bool
	// says is part of Result.Error, and ran the ids of Result.Steps.
	says, ran string
	waited    float64
	// differs says how a real server ends it otherwise. Every other scenario also runs on one, if the settings name it.
	differs string
}

func (s scenario) request() engine.Request {
	return engine.Request{
		Files:     filetree.Tree{"f/t/main__flow/flow.yaml": fmt.Appendf(nil, "value: {modules: %s, %s}", list(s.steps...), s.flow)},
		Workspace: filetree.Overlay(workspace, tree(s.files)),
		Artifact:  run.Artifact{Kind: run.KindFlow, Path: "f/t/main"},
		Args:      json.RawMessage(cmp.Or(s.args, "{}")),
		Preview:   s.preview, Approvals: s.approvals,
		Offer:     run.Offer{Languages: []string{"bun", "python3", "bash"}},
		TimeLimit: 10 * time.Minute,
	}
}

func runScenarios(t *testing.T, scenarios map[string]scenario) {
	t.Parallel()
	for name, s := range scenarios {
		if servertest.IsLive() && s.differs == "" {
			t.Run("live/"+name, func(t *testing.T) {
				t.Parallel()
				result, err := servertest.Live(t).Run(t.Context(), s.request())
				require.NoError(t, err)
				s.checkEnding(t, result)
			})
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(fmt.Sprint(s.steps, s.flow, s.files), "export ") || strings.Contains(fmt.Sprint(s.steps), "hub/9") {
				ready.Languages(t, "bun")
			}
			result, err := newEngine(t).Run(t.Context(), s.request())
			require.NoError(t, err)
			s.checkEnding(t, result)
			require.Equal(t, s.failed, result.Error != "")
			require.Contains(t, result.Error, s.says)
			require.Empty(t, result.Cap)
			require.InDelta(t, s.waited, result.WaitedSeconds, 1e-9)
			if s.ran != "" {
				var ids []string
				for _, step := range result.Steps {
					ids = append(ids, step.ID)
				}
				require.Equal(t, s.ran, strings.Join(ids, " "))
			}
		})
	}
}

func (s scenario) checkEnding(t *testing.T, result *engine.Result) {
	var value any
	require.NoError(t, json.Unmarshal(result.Value, &value))
	short, err := json.Marshal(shortenWrappers(value))
	require.NoError(t, err)
	require.JSONEq(t, s.want, string(short), "%s\n%s", result.Value, result.Error)
	require.Equal(t, !s.failed, result.Success, "%s\n%s", result.Value, result.Error)
	require.Equal(t, s.skipped, result.Skipped)
}

func shortenWrappers(value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = shortenWrappers(value[i])
		}
	case map[string]any:
		if inner, ok := value["error"].(map[string]any); ok && len(value) == 1 && inner["result"] == nil {
			return fmt.Sprint("!", inner["name"])
		}
		for key := range value {
			value[key] = shortenWrappers(value[key])
		}
	}
	return value
}
