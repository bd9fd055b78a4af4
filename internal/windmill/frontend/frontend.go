// Package frontend drives Windmill's chat for scripts, flows and apps without a browser. The prompts and tools are
// production's own code, loaded at run time into a sandboxed bridge. This package plays the editor and the server.
package frontend

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/model/chat"
	"aievals/internal/model/provider"
	"aievals/internal/run"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
)

// kinds maps each surface to what it makes, which is also the chat's name for the mode.
var kinds = map[run.Surface]run.Kind{
	run.SurfaceFrontendScript: run.KindScript, run.SurfaceFrontendFlow: run.KindFlow, run.SurfaceFrontendApp: run.KindApp,
}

// Driver holds the chats of one of the three surfaces. Its tasks need the Assets of a Source.
type Driver struct {
	Name run.Surface
	Host *host.Host
}

// Generate holds one chat, in a process of its own, since production keeps state in globals.
func (s Driver) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	resume := task.Model.Meter.Pause()
	defer resume()
	e, err := newEditor(s.Host, task)
	if err != nil {
		return run.Generation{}, err
	}
	defer e.databases.close()
	assets := task.Assets[string(s.Name)]
	var sources map[string]string
	if err := json.Unmarshal(assets[sourcesFile], &sources); err != nil {
		return run.Generation{}, fmt.Errorf("the run's bundle lacks Windmill's chat for %s: %w", s.Name, err)
	}
	bun, err := e.linter.Toolchain.Program(ctx, toolchain.Bun)
	if err != nil {
		return run.Generation{}, err
	}
	b, err := startBridge(ctx, e.linter.Sandbox, bun, assets[modulesFile], e.answerers())
	if err != nil {
		return run.Generation{}, err
	}
	defer b.close()
	var opening struct{ System, User string }
	if err := b.exchange(ctx, order{Mode: kinds[s.Name], Setting: e.setting(task), Variant: task.Variant}, &opening); err != nil {
		return run.Generation{}, err
	}
	tools := toolbox{b, modelOf(task)}
	if err := requireTools(ctx, tools, task); err != nil {
		return run.Generation{}, err
	}

	resume()
	g, err := (&chat.Conversation{System: opening.System, Toolbox: tools}).Turn(ctx, task.Model, run.Message{Role: run.RoleUser, Text: opening.User})
	// The clean-up is no more the model's time than the set-up, so the clock stays stopped.
	task.Model.Meter.Pause()
	g.Files, g.Trace.FilesChanged, g.Trace.Sources = e.files, e.files.ChangedFrom(e.task.Initial), sources
	if _, missing := windmill.Find(g.Files, e.task.Artifact); err == nil && errors.Is(missing, windmill.ErrNotFound) {
		err = run.Faultf(run.ClassNoArtifact, "the chat ended with nothing in the editor")
	}
	return g, err
}

// otherProvider is Windmill's name for any server that speaks OpenAI's protocol.
const otherProvider = "customai"

// modelOf names a model as Windmill would, which decides how strict some tools' schemas are.
func modelOf(task eval.Task) modelInfo {
	byName := map[string]string{"openai": "openai", "gemini": "googleai", "deepseek": "deepseek", "openrouter": "openrouter"}
	return modelInfo{cmp.Or(provider.Lookup(task.Model.Endpoint.API).Vendor, byName[task.Model.Settings.Provider], otherProvider), task.Model.Settings.ID}
}

// toolbox is production's tools.
type toolbox struct {
	bridge *bridge
	model  modelInfo
}

func (t toolbox) Tools(ctx context.Context) (tools []provider.Tool, err error) {
	err = t.bridge.exchange(ctx, none{}, &tools)
	if t.model.Provider == "anthropic" {
		// Production does not pass the flag on to this provider.
		for i := range tools {
			tools[i].Strict = nil
		}
	}
	return tools, err
}

func (t toolbox) Call(ctx context.Context, call run.ToolCall) (result string, err error) {
	err = t.bridge.exchange(ctx, map[string]any{"call": call}, &result)
	return result, err
}
