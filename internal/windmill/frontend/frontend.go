// Package frontend drives Windmill's chat for scripts, flows and apps without a browser. The prompts and tools are
// production's own code, loaded at run time into a sandboxed bridge. This package plays the editor and the server.
package frontend

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/host"
	"aievals/internal/model/provider"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
)

// kinds maps each surface to the chat's name for its mode. For an editor, that is also what it makes.
var kinds = map[run.Surface]run.Kind{
	run.SurfaceFrontendScript: run.KindScript, run.SurfaceFrontendFlow: run.KindFlow, run.SurfaceFrontendApp: run.KindApp,
	run.SurfaceFrontendGlobal: globalMode,
}

// Driver holds the chats of one of the surfaces. Its tasks need the Assets of a Source.
type Driver struct {
	Name run.Surface
	Host *host.Host
}

// Generate implements eval.Driver.
func (s Driver) Generate(ctx context.Context, task eval.Task) (run.Generation, error) {
	turns, end := s.Session()
	defer end()
	return turns.Generate(ctx, task)
}

// Session implements eval.Resumer.
func (s Driver) Session() (eval.Driver, func()) {
	session := &session{driver: s}
	return session, session.end
}

// session is one chat, in a process of its own, since production keeps state in globals.
type session struct {
	driver  Driver
	editor  *editor
	bridge  *bridge
	chat    conversation
	sources map[string]string
	// resume starts the meter's clock. Neither the set-up nor the clean-up is the model's time.
	resume func()
}

func (s *session) end() {
	if s.bridge != nil {
		s.bridge.close()
	}
	if s.editor != nil {
		s.editor.databases.close()
	}
}

// open loads production's code, and returns the user's first message as that code writes it.
func (s *session) open(ctx context.Context, task eval.Task) (user string, err error) {
	s.resume = task.Model.Meter.Pause()
	e, err := newEditor(s.driver.Host, task)
	if err != nil {
		return "", err
	}
	s.editor = e
	name := s.driver.Name
	assets := task.Assets[string(name)]
	if err := json.Unmarshal(assets[sourcesFile], &s.sources); err != nil {
		return "", fmt.Errorf("the run's bundle lacks Windmill's chat for %s: %w", name, err)
	}
	bun, err := e.linter.Toolchain.Program(ctx, toolchain.Bun)
	if err != nil {
		return "", err
	}
	told, answerers := e.setting(task), e.answerers()
	if name == run.SurfaceFrontendGlobal {
		if err := openGlobal(e, task, &told, answerers); err != nil {
			return "", err
		}
	}
	if s.bridge, err = startBridge(ctx, e.linter.Sandbox, bun, assets[modulesFile], answerers); err != nil {
		return "", err
	}
	var opening struct{ System, User string }
	if err := s.bridge.exchange(ctx, order{Mode: kinds[name], Setting: told, Variant: task.Variant}, &opening); err != nil {
		return "", err
	}
	tools := toolbox{s.bridge, modelOf(task)}
	s.chat = newConversation(s.sources, opening.System, tools)
	return opening.User, requireTools(ctx, tools, task)
}

// blame fails an attempt that a checkout's own code crashed, as a target's crash does. Left unscored, such attempts would
// vanish from the rate of the very revision that broke them. Nobody is testing the pinned package, so there it is an error.
func (s *session) blame(err error) error {
	if _, crashed := errors.AsType[crash](err); crashed && strings.HasPrefix(s.sources[run.SourceChat], checkoutVersion) {
		return run.Faultf(run.ClassCrash, "%v", err)
	}
	return err
}

func (s *session) Generate(ctx context.Context, task eval.Task) (g run.Generation, err error) {
	defer func() { err = s.blame(err) }()
	user := run.Message{Role: run.RoleUser}
	if s.chat == nil {
		user.Text, err = s.open(ctx, task)
	} else {
		err = s.bridge.exchange(ctx, map[string]string{"followUp": task.Case.UserPrompt}, &user.Text)
	}
	if err != nil {
		return g, err
	}
	s.resume()
	g, err = s.chat.Turn(ctx, task.Model, user)
	s.resume = task.Model.Meter.Pause()
	// A copy, since the next turn goes on editing.
	g.Files = filetree.Overlay(s.editor.files)
	g.Trace.FilesChanged, g.Trace.Sources = g.Files.ChangedFrom(task.Case.Initial), s.sources
	if task.Case.Artifact.Kind == run.KindDrafts {
		return withReply(g), err
	}
	if _, missing := windmill.Find(g.Files, task.Case.Artifact); err == nil && errors.Is(missing, windmill.ErrNotFound) {
		err = run.Faultf(run.ClassNoArtifact, "the chat ended with nothing in the editor")
	}
	return g, err
}

// Windmill's names for Gemini's provider, and for any server that speaks OpenAI's protocol.
const googleProvider, otherProvider = "googleai", "customai"

// modelOf names a model as Windmill would, which decides its API, its defaults and how strict some tools' schemas are.
func modelOf(task eval.Task) modelInfo {
	if endpoint := task.Model.Endpoint; endpoint.Cloud == provider.Azure && endpoint.API != run.APIAnthropic {
		return modelInfo{"azure_openai", task.Model.Settings.ID}
	}
	byName := map[string]string{
		"openai": "openai", "gemini": googleProvider, "deepseek": "deepseek", "openrouter": "openrouter",
		"groq": "groq", "mistral": "mistral", "together": "togetherai",
	}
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
