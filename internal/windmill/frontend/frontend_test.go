package frontend

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/testenv"
	"aievals/internal/testenv/ready"
	"aievals/internal/windmill/engine"
)

func TestVariants(t *testing.T) {
	testenv.EachWindmillSource(t, func(t *testing.T, checkout string) {
		python := run.Artifact{Kind: run.KindScript, Path: "f/t/job", Language: "python3"}
		createsTables := tree("f/t/job.raw_app/raw_app.yaml", "data: {datatable: main}")
		for _, c := range []eval.Case{{Artifact: python}, {Artifact: flowArtifact}, {Artifact: appArtifact, Initial: createsTables}} {
			r := newRig(t, checkout, c)
			prompt := func(variant eval.Variant) string {
				r.task.Variant = variant
				g, _ := r.try()
				require.Equal(t, r.request[0].System, g.Transcript[0].Text)
				return strings.TrimSpace(r.request[0].System)
			}
			baseline := prompt(eval.Variant{})
			require.Greater(t, len(baseline), 5000)
			require.Equal(t, baseline, prompt(r.source.Variant(r.surface().Name)), "a new variant starts as the baseline")

			appended := prompt(eval.Variant{Mode: eval.ModeAppend, Text: "Be brief."})
			require.True(t, strings.HasPrefix(appended, baseline) && strings.HasSuffix(appended, "\nBe brief."))
			require.Equal(t, "Only $& {{this}}.", prompt(eval.Variant{Mode: eval.ModeReplace, Text: "Only $& {{this}}."}))
		}
	})
}

type engineFunc func(context.Context, engine.Request) (*engine.Result, error)

func (f engineFunc) Run(ctx context.Context, request engine.Request) (*engine.Result, error) {
	return f(ctx, request)
}

func TestToolsAreOffTheClock(t *testing.T) {
	t.Parallel()
	r := newRig(t, "", eval.Case{Artifact: scriptArtifact, Initial: tree("f/t/job.ts", "export async function main() { await Bun.sleep(1000) }")})
	var tested time.Duration
	actual, began := r.runs, time.Now()
	r.runs = engineFunc(func(ctx context.Context, request engine.Request) (*engine.Result, error) {
		defer func(from time.Time) { tested += time.Since(from) }(time.Now())
		return actual.Run(ctx, request)
	})
	// Whatever the machine's speed, the clock can only have run outside the test run.
	g := r.play(call("test_run_script", args{"args": "{}"}, "SUCCESS"))
	require.GreaterOrEqual(t, tested, time.Second)
	require.Less(t, *g.Effort.LatencyMS, float64((time.Since(began) - tested).Milliseconds()))
}

func TestLimits(t *testing.T) {
	t.Parallel()
	r := newRig(t, "", eval.Case{Artifact: scriptArtifact})
	edit, test := call("edit_code", args{"code": "export function main() { for (;;); }"}), call("test_run_script", args{"args": "{}"})
	r.limits.Turns = 1
	g, err := r.try(edit)
	require.Equal(t, run.ClassTurnLimit, run.FaultOf(err).Class)
	require.Len(t, g.Files, 1)

	actual := r.runs
	r.limits, r.runs = run.Limits{}, engineFunc(func(ctx context.Context, request engine.Request) (*engine.Result, error) {
		request.TimeLimit = time.Millisecond
		return actual.Run(ctx, request)
	})
	_, err = r.try(append([]step{edit}, slices.Repeat([]step{test}, maxTimeouts)...)...)
	require.Equal(t, run.ClassTimeLimit, run.FaultOf(err).Class)
	require.Len(t, r.request, 1+maxTimeouts)

	r.runs = engineFunc(func(context.Context, engine.Request) (*engine.Result, error) {
		return nil, run.Faultf(run.ClassSandbox, "no room")
	})
	_, err = r.try(edit, test)
	require.Equal(t, run.ClassSandbox, run.FaultOf(err).Class)
	require.Len(t, r.request, 2, "the model is not told of our outage")
}

// toyCheckout has the layout and entry points of a checkout, and one tool, which runs body.
func toyCheckout(t *testing.T, dir, prompt, body string) {
	const chat = "frontend/src/lib/components/copilot/chat/"
	require.NoError(t, tree(
		"version.txt", "9.9.9\n",
		"system_prompts/auto-generated/index.ts", "export * from './prompts'",
		"system_prompts/auto-generated/prompts.ts", "export const TEXT: string = '"+prompt+"'",
		"frontend/src/lib/scripts.ts", "import { Icon } from 'icons'; export const icons = [Icon.small()]; export const scriptLangToEditorLang = (l) => l",
		"frontend/src/lib/editorLangUtils.ts", "export const langToExt = (l) => l",
		"frontend/src/lib/novel.ts", "export const shout = (text) => text.toUpperCase()",
		"frontend/src/lib/browser.ts", "export const width = window.innerWidth",
		chat+"flow/inlineScriptsUtils.ts", "export const inlineScriptStore = {}",
		chat+"flow/core.ts", "import './inlineScriptsUtils'; export const flowTools = [], prepareFlowSystemMessage = () => ({content: 'flow'})",
		chat+"app/core.ts", "export const getAppTools = () => [], prepareAppSystemMessage = () => ({content: 'app'})",
		chat+"shared.ts", `export async function processToolCall({tools, helpers, toolCallbacks}) {
			try { return {content: await tools[0].fn({helpers, toolCallbacks})} } catch (e) { return {content: 'caught ' + e} } }`,
		chat+"script/core.ts", `import '../shared'; import '$lib/scripts'
			import { TEXT } from '$system_prompts'; import { shout } from '$lib/novel'; import { width } from '$lib/browser'
			import { ScriptService, UserService } from '$lib/gen'; import { aiChatManager } from '../AIChatManager.svelte'
			export const SUPPORTED_CHAT_SCRIPT_LANGUAGES = ['bun'], getLangContext = () => 'context'
			export const prepareScriptSystemMessage = () => ({content: TEXT}), prepareScriptUserMessage = (content) => ({content})
			export const prepareScriptTools = () => [{def: {function: {name: 'only'}}, async fn({helpers, toolCallbacks}) { `+body+` }}]`,
	).Write(dir))
}

func TestAnEditInACheckoutReachesTheNextRun(t *testing.T) {
	t.Parallel()
	dir, c := t.TempDir(), eval.Case{Artifact: scriptArtifact, Initial: tree("f/t/job.ts", "")}
	sources := func(prompt, body, result string) map[string]string {
		toyCheckout(t, dir, prompt, body)
		r := newRig(t, dir, c)
		g := r.play(call("only", args{}, result))
		require.Equal(t, prompt, r.request[0].System)
		return g.Trace.Sources
	}
	first := sources("one", "return 'quiet'", "quiet")
	require.Equal(t, "checkout 9.9.9", first["windmill-chat"])
	differing := func(later map[string]string) (names []string) {
		for name := range first {
			if later[name] != first[name] {
				names = append(names, name)
			}
		}
		return names
	}
	require.ElementsMatch(t, []string{"windmill-chat.code", "frontend-script.prompt"}, differing(sources("two", "return 'quiet'", "quiet")))
	require.ElementsMatch(t, []string{"windmill-chat.code"}, differing(sources("one", "return shout('quiet')", "QUIET")))
	dir = t.TempDir()
	require.Empty(t, differing(sources("one", "return 'quiet'", "quiet")))
}

func TestWhatWeDoNotSupplyIsOurError(t *testing.T) {
	t.Parallel()
	for body, named := range map[string]string{
		"try { await UserService.whoami() } catch {}":   "UserService of $lib/gen",
		"await ScriptService.deleteScript()":            "ScriptService.deleteScript",
		"if (aiChatManager.newFlag) return 'on'":        "aiChatManager.newFlag",
		"return helpers.newHelper?.()":                  "helpers.newHelper",
		"toolCallbacks.newCallback()":                   "toolCallbacks.newCallback",
		"return document.title":                         "document",
		"return String(width)":                          "$lib/browser",
		"await fetch('http://127.0.0.1:1/x')":           "http://127.0.0.1:1/x",
		"(await import('$lib/scripts')).icons[0].size;": "Icon of icons",
	} {
		dir := t.TempDir()
		toyCheckout(t, dir, "prompt", body)
		r := newRig(t, dir, eval.Case{Artifact: scriptArtifact})
		_, err := r.try(call("only", args{}))
		require.ErrorContains(t, err, named, body)
		require.Equal(t, run.ClassUnsupported, run.FaultOf(err).Class, body)
		require.Len(t, r.request, 1, body)
	}
}

func TestABadCheckoutIsTheUsersMistake(t *testing.T) {
	t.Parallel()
	tools, dir := ready.Toolchain(t, toolchain.Bun, toolchain.WindmillChat), t.TempDir()
	refused := func(want string) {
		_, err := Load(t.Context(), tools, dir)
		require.ErrorAs(t, err, new(*input.Error))
		require.ErrorContains(t, err, want)
	}
	refused("expected a checkout of Windmill")
	toyCheckout(t, dir, "it's", "")
	refused("system_prompts/prompts.ts:1:")
	toyCheckout(t, dir, "fine", "")
	require.NoError(t, os.Remove(filepath.Join(dir, "frontend/src/lib/components/copilot/chat/flow/inlineScriptsUtils.ts")))
	refused("an adapter for this version")
}
