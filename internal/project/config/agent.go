package config

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/model/provider"
	"aievals/internal/project/input"
	"aievals/internal/run"
)

// The built-in agents.
const (
	AgentClaudeCode = "claude-code"
	AgentCodex      = "codex"
	AgentOpencode   = "opencode"
)

// Agent is a program of the user's that works on the cli surface.
type Agent struct {
	// Command is the program, by a bare name or an absolute path, and its arguments. They and the values of Env may
	// hold placeholders.
	Command []string          `json:"command"`
	Env     map[string]string `json:"env"`
	// APIs lists those that it speaks. Empty means any.
	APIs []run.API `json:"apis"`
	// ReadOnly lists, by absolute paths, what the sandbox must let it read.
	ReadOnly []string `json:"-"`
	// Place is FILE:LINE.
	Place string `json:"-"`
}

// Placeholder matches what stands for a value in an agent's command. A shell's ${name} is none.
var Placeholder = regexp.MustCompile(`\$?\{[a-z_]+\}`)

var (
	placeholders = []string{"{prompt}", "{prompt_file}", "{model}", "{api}", "{base_url}", "{origin}", "{api_key}", "{workspace}"}
	agentName    = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN._-]*$`)
)

func (s *Settings) readAgents(agents input.Value) {
	s.Agents = map[string]Agent{}
	for _, name := range agents.Keys() {
		v := agentKeys.check(agents.Get(name))
		if slices.Contains([]string{AgentClaudeCode, AgentCodex, AgentOpencode}, name) {
			v.Failf("that is a built-in agent: give yours another name")
		} else if !agentName.MatchString(name) {
			v.Failf("expected a name of letters, digits and . _ -")
		}
		agent := Agent{Command: s.readCommand(v.Get("command")), Env: map[string]string{}, Place: v.Place()}
		for _, api := range v.Get("api").List() {
			agent.APIs = append(agent.APIs, input.OneOf(api.Required("an API"), provider.Names()...))
		}
		for _, variable := range v.Get("env").Keys() {
			value := v.Get("env").Get(variable)
			if !variableName.MatchString(variable) {
				value.Failf("expected the name of a variable")
			}
			agent.Env[variable] = readTemplate(value)
		}
		for _, item := range v.Get("read_only").List() {
			path := filepath.Clean(s.absolute(item.Required("a file or folder").Word()))
			inside, _ := filepath.Rel(s.Dir, path)
			if first, _, _ := strings.Cut(inside, "/"); first == "." || first == "cases" || first == "results" {
				item.Failf("this would show the agent the expected answers: name only the folder that holds its program")
			}
			agent.ReadOnly = append(agent.ReadOnly, path)
		}
		s.Agents[name] = agent
	}
}

func (s *Settings) readCommand(v input.Value) (command []string) {
	const what = `a list of the program and its arguments, such as [my-agent, --task, "{prompt}"]`
	for _, item := range v.Required(what).List() {
		command = append(command, readTemplate(item))
	}
	switch {
	case !v.Given():
	// No shell reads the command, so a prompt needs no quoting and cannot run as code.
	case len(command) == 0 || command[0] == "" || (!v.IsList() && strings.ContainsAny(command[0], " \n")):
		v.Expected(what)
	case strings.Contains(command[0], "/"):
		command[0] = s.absolute(command[0])
	}
	return command
}

func readTemplate(v input.Value) string {
	if v.IsMap() {
		v.Failf(`YAML reads bare braces as a mapping: quote the placeholder, as in "{prompt}"`)
		return ""
	}
	text := v.Text()
	for _, found := range Placeholder.FindAllString(text, -1) {
		if found[0] != '$' && !slices.Contains(placeholders, found) {
			v.Failf("unknown placeholder %s; %s", found, input.Suggest(found, placeholders))
		}
	}
	return text
}
