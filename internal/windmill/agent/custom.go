package agent

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"aievals/internal/model/provider"
	"aievals/internal/project/config"
	"aievals/internal/run"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
)

func customProgram(name string, settings config.Agent) program {
	// The program's folder differs from machine to machine. fmt prints a map in the order of its keys.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", filepath.Base(settings.Command[0]), settings.Command[1:], settings.Env))
	p := program{name: name, version: fmt.Sprintf("settings %x", sum[:8]), apis: settings.APIs}
	if len(p.apis) == 0 {
		p.apis = provider.Names()
	}
	p.locate = func(context.Context, *toolchain.Toolchain) (toolchain.Program, error) { return locateCustom(settings) }
	p.command = func(l launch) (sandbox.Command, error) { return customCommand(settings, l) }
	return p
}

func locateCustom(settings config.Agent) (toolchain.Program, error) {
	path, err := exec.LookPath(settings.Command[0])
	if err == nil {
		// In the sandbox a link would be a copy, and an npm package's program would not find the files beside it.
		path, err = filepath.EvalSymlinks(path)
	}
	for _, granted := range settings.ReadOnly {
		if err == nil {
			_, err = os.Stat(granted)
		}
	}
	if err != nil {
		return toolchain.Program{}, run.Faultf(run.ClassAgent, "%s: the agent cannot be run: %v", settings.Place, err)
	}
	return toolchain.Program{Path: path, Files: append([]string{path}, settings.ReadOnly...)}, nil
}

func customCommand(settings config.Agent, l launch) (sandbox.Command, error) {
	promptFile := filepath.Join(l.workspace.home, "prompt.md")
	values := map[string]string{
		"{prompt}": l.prompt, "{prompt_file}": promptFile, "{model}": l.model.ID, "{api}": string(l.api),
		"{base_url}": l.origin + "/v1", "{origin}": l.origin, "{api_key}": l.token, "{workspace}": l.workspace.dir,
	}
	named := false
	fill := func(template string) string {
		return config.Placeholder.ReplaceAllStringFunc(template, func(found string) string {
			named = named || strings.HasPrefix(found, "{prompt")
			if value, ok := values[found]; ok {
				return value
			}
			return found
		})
	}
	command := sandbox.Command{
		Env: []string{
			"OPENAI_BASE_URL=" + l.origin + "/v1", "OPENAI_API_KEY=" + l.token, "ANTHROPIC_BASE_URL=" + l.origin, "ANTHROPIC_API_KEY=" + l.token,
		},
	}
	for _, argument := range settings.Command[1:] {
		command.Argv = append(command.Argv, fill(argument))
	}
	for name, value := range settings.Env {
		command.Env = append(command.Env, name+"="+fill(value))
	}
	if !named {
		command.Stdin = strings.NewReader(l.prompt)
	}
	return command, os.WriteFile(promptFile, []byte(l.prompt), 0o644)
}

// retold is the prompt of a follow-up for an agent whose sessions we cannot resume: what was said, and then the new message.
func retold(said []run.Message) string {
	var prompt strings.Builder
	prompt.WriteString("This continues a conversation. The project's files are as you left them.\n\n")
	for _, message := range said[:len(said)-1] {
		if message.Role == run.RoleUser || message.Role == run.RoleAssistant && len(message.ToolCalls) == 0 {
			fmt.Fprintf(&prompt, "<%s>\n%s\n</%[1]s>\n\n", message.Role, strings.TrimSpace(message.Text))
		}
	}
	return prompt.String() + "The user now says:\n\n" + said[len(said)-1].Text
}
