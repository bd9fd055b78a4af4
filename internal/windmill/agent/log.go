package agent

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"aievals/internal/model/provider"
	"aievals/internal/model/scripted"
	"aievals/internal/run"
)

var (
	shellTools = []string{"bash", "exec_command", "shell_command", "shell", "run_shell_command", "execute_bash", "run_command"}
	editTools  = []string{"write", "edit", "apply_patch", "todowrite"}
	// nestedCall finds the tools that Codex's models call from JavaScript.
	nestedCall = regexp.MustCompile(`\btools\.(\w+)\s*\(`)
	// declared finds where Codex offers them.
	declared = regexp.MustCompile(`tools: \{ (\w+)\(`)
)

// log builds the transcript and the trace from what passes the gateway, and so in one way for every agent.
type log struct {
	api       run.API
	workspace *workspace
	skills    []string
	untouched string

	mu     sync.Mutex
	made   run.Generation
	edited bool
	// offered names the tools of the first request that had any.
	offered []string
	// remembers: the first request held a reply of the model's, and so continued a session.
	remembers bool
	// read is how many skills the model had been given when it wrote its last reply.
	read int
}

func newLog(api run.API, w *workspace) *log {
	return &log{api: api, workspace: w, skills: skillsIn(w.laid), untouched: w.stamp()}
}

func (l *log) onCall(body []byte) func(provider.Reply) {
	request := scripted.ReadRequest(l.api, body)
	// A request repeats the conversation, so only what follows the model's last turn is new.
	fresh := len(request.Messages)
	for fresh > 0 && request.Messages[fresh-1].Role != run.RoleAssistant {
		fresh--
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.made.Transcript) == 0 {
		l.remembers = fresh > 0
	}
	if l.offered == nil {
		if l.offered = request.Tools; slices.Contains(request.Tools, "exec") {
			for _, match := range declared.FindAllSubmatch(body, -1) {
				l.offered = append(l.offered, string(match[1]))
			}
		}
	}
	if fresh == 0 && request.System != "" {
		l.made.Transcript = append(l.made.Transcript, run.Message{Role: run.RoleSystem, Text: request.System})
	}
	l.made.Transcript = append(l.made.Transcript, request.Messages[fresh:]...)
	l.lookForEdit()
	return l.onReply
}

// lookForEdit looks at the files and not at the tool calls, since a shell command can edit too. A skill that was asked
// for in the same turn as the edit came too late to guide it.
func (l *log) lookForEdit() {
	if !l.edited && l.workspace.stamp() != l.untouched {
		l.edited = true
		l.made.Trace.SkillsBeforeEdit = slices.Clone(l.made.Trace.Skills[:l.read])
	}
}

func (l *log) onReply(reply provider.Reply) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g, trace := &l.made, &l.made.Trace
	g.Transcript = append(g.Transcript, reply.Message.Message)
	g.Reply, trace.StopReason = reply.Message.Text, reply.StopReason
	l.read = len(trace.Skills)
	for _, call := range reply.Message.ToolCalls {
		tools := toolsOf(call)
		trace.Tools = append(trace.Tools, tools...)
		if command := commandOf(call); command != "" {
			trace.Commands = append(trace.Commands, command)
		}
		if !slices.ContainsFunc(tools, func(tool string) bool { return !slices.Contains(editTools, strings.ToLower(tool)) }) {
			continue
		}
		for _, skill := range l.skillsOf(call) {
			if !slices.Contains(trace.Skills, skill) {
				trace.Skills = append(trace.Skills, skill)
			}
		}
	}
}

// generation is for when the agent has ended.
func (l *log) generation() run.Generation {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lookForEdit(); !l.edited {
		l.made.Trace.SkillsBeforeEdit = l.made.Trace.Skills
	}
	return l.made
}

func toolsOf(call run.ToolCall) (tools []string) {
	if call.Name == "exec" {
		for _, match := range nestedCall.FindAllStringSubmatch(call.Arguments, -1) {
			tools = append(tools, match[1])
		}
	}
	if len(tools) == 0 {
		return []string{call.Name}
	}
	return tools
}

// skillPath matches the name of a skill in the path of its file, or of its folder. Braces name several, as in a shell.
var skillPath = regexp.MustCompile(`([\w.{},-]+)/SKILL\.md|skills/([\w.{},-]+)`)

// skillsOf names the project's skills that a call loads with a skill tool, or whose file it names: Codex has no such tool.
func (l *log) skillsOf(call run.ToolCall) (names []string) {
	if strings.EqualFold(call.Name, "skill") {
		for _, name := range gjson.GetMany(call.Arguments, "skill", "name") {
			names = append(names, strings.TrimPrefix(name.Str, "/"))
		}
	} else if strings.Contains(call.Arguments, skillFile) {
		for _, match := range skillPath.FindAllStringSubmatch(call.Arguments, -1) {
			for _, skill := range l.skills {
				if named, _ := doublestar.Match(match[1]+match[2], skill); named {
					names = append(names, skill)
				}
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(l.skills, name) })
}

// commandOf goes by the arguments too, since an agent of the settings may call its shell anything. With a path beside it,
// a command is an editor's, such as "view".
func commandOf(call run.ToolCall) string {
	if !slices.Contains(shellTools, strings.ToLower(call.Name)) && gjson.Get(call.Arguments, "path").Exists() {
		return ""
	}
	// gjson would also find an object in the JavaScript of Codex's exec.
	if !gjson.Valid(call.Arguments) {
		return ""
	}
	var words []string
	for _, given := range gjson.GetMany(call.Arguments, "command", "cmd") {
		for _, word := range given.Array() {
			words = append(words, word.Str)
		}
	}
	if script := shellScript(words); script != "" {
		return script
	}
	return strings.Join(words, " ")
}

// shellScript returns the SCRIPT of `bash -c SCRIPT`, or nothing.
func shellScript(words []string) string {
	if len(words) == 3 && strings.HasSuffix(path.Base(words[0]), "sh") && (words[1] == "-c" || words[1] == "-lc") {
		return words[2]
	}
	return ""
}
