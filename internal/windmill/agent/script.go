package agent

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/model/scripted"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// pieceBytes keeps a command that writes a file, once encoded, under Linux's limit on one argument.
const pieceBytes = 48 << 10

// Script implements eval.Scripter. The model loads the skills that the task calls for, writes the answer, and stops.
// It goes by the tools that each request offers, so it works through any agent that has a shell.
func (s *Driver) Script(task eval.Task, c *eval.Case, answer filetree.Tree) scripted.Script {
	project := layOver(filetree.Overlay(task.Assets[string(run.SurfaceCLI)], c.Workspace, c.Initial), task.Variant.Files)
	wanted, forbidden := check.Skills(c.Checks)
	wanted = append(wanted, map[run.Kind]string{
		run.KindScript: "write-script-" + c.Artifact.Language, run.KindFlow: "write-flow", run.KindApp: "raw-app",
	}[c.Artifact.Kind])
	skills := slices.DeleteFunc(skillsIn(project), func(name string) bool { return !slices.Contains(wanted, name) || slices.Contains(forbidden, name) })

	files, last := filetree.Overlay(answer), "Done."
	if c.Artifact.Kind == run.KindText {
		last = string(answer[run.ReplyFile])
		delete(files, run.ReplyFile)
	}
	if len(answer) == 0 {
		files = c.Initial
	}
	// An agent's tool for new files refuses one that exists, such as the package.json of `wmill init`.
	maps.DeleteFunc(project, func(name string, _ []byte) bool { _, written := files[name]; return !written })
	before := filetree.Overlay(project, c.Initial)
	return func(_ context.Context, request scripted.Request) scripted.Reply {
		turns, done := play(request.Tools, skills, before, files), request.Steps()
		switch {
		case done >= len(turns):
			return scripted.Reply{Text: last}
		case slices.ContainsFunc(turns[done], func(call run.ToolCall) bool { return call.Name == "" }):
			return scripted.Reply{Status: http.StatusBadRequest, Text: "the scripted models need a shell tool, named one of " + strings.Join(shellTools, ", ")}
		}
		return scripted.Reply{ToolCalls: turns[done]}
	}
}

// play lists the tool calls of each turn. New files go through the agent's own tool for that, as a model's would.
func play(tools, skills []string, before, after filetree.Tree) (turns [][]run.ToolCall) {
	var loads []run.ToolCall
	for _, name := range skills {
		loads = append(loads, skillCall(tools, name))
	}
	// The calls of one turn may run in any order, so each piece of a long file has a turn of its own.
	writes := [][]run.ToolCall{nil}
	for _, name := range after.ChangedFrom(before) {
		for i, call := range writeCalls(tools, name, before, after) {
			if i == len(writes) {
				writes = append(writes, nil)
			}
			writes[i] = append(writes[i], call)
		}
	}
	return slices.DeleteFunc(append([][]run.ToolCall{loads}, writes...), func(calls []run.ToolCall) bool { return len(calls) == 0 })
}

func skillCall(tools []string, name string) run.ToolCall {
	switch {
	case slices.Contains(tools, "Skill"):
		return toolCall("Skill", map[string]string{"skill": name})
	case slices.Contains(tools, "skill"):
		return toolCall("skill", map[string]string{"name": name})
	}
	return shellCall(tools, "cat "+quote(path.Join(sharedSkills, name, skillFile)))
}

func writeCalls(tools []string, name string, before, after filetree.Tree) (calls []run.ToolCall) {
	content, stays := after[name]
	_, existed := before[name]
	text := string(content)
	plain := utf8.Valid(content) && !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
	start := "mkdir -p -- " + quote(path.Dir(name)) + " && printf %s "
	switch {
	case !stays:
		return []run.ToolCall{shellCall(tools, "rm -- "+quote(name))}
	case plain && !existed && slices.Contains(tools, "Write"):
		return []run.ToolCall{toolCall("Write", map[string]string{"file_path": name, "content": text})}
	case plain && !existed && slices.Contains(tools, "write"):
		return []run.ToolCall{toolCall("write", map[string]string{"filePath": name, "content": text})}
	case plain && !existed && strings.HasSuffix(text, "\n") && slices.Contains(tools, "exec"):
		return []run.ToolCall{{Name: "exec", Arguments: fmt.Sprintf("text(await tools.apply_patch(%s))", document.Encode(patchAdding(name, text)))}}
	case plain && !existed && strings.HasSuffix(text, "\n") && slices.Contains(tools, "apply_patch") && slices.Contains(tools, "skill"):
		return []run.ToolCall{toolCall("apply_patch", map[string]string{"patchText": patchAdding(name, text)})}
	case plain && len(quote(text)) <= pieceBytes:
		return []run.ToolCall{shellCall(tools, start+quote(text)+" > "+quote(name))}
	}
	redirect := " > "
	for piece := range slices.Chunk(content, pieceBytes) {
		calls = append(calls, shellCall(tools, start+base64.StdEncoding.EncodeToString(piece)+" | base64 -d"+redirect+quote(name)))
		redirect = " >> "
	}
	return calls
}

// patchAdding is how OpenAI's models add a file. A patch always ends the file with a line break.
func patchAdding(name, text string) string {
	lines := strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n+")
	return "*** Begin Patch\n*** Add File: " + name + "\n+" + lines + "\n*** End Patch"
}

// shellCall has no name if the tools hold no shell that it knows.
func shellCall(tools []string, command string) run.ToolCall {
	if slices.Contains(tools, "exec") {
		arguments := document.Encode(map[string]string{"cmd": command})
		return run.ToolCall{Name: "exec", Arguments: fmt.Sprintf("text((await tools.exec_command(%s)).output)", arguments)}
	}
	for _, tool := range tools {
		if tool == "exec_command" {
			return toolCall(tool, map[string]string{"cmd": command})
		} else if slices.Contains(shellTools, strings.ToLower(tool)) {
			return toolCall(tool, map[string]string{"command": command, "description": "Work on the project"})
		}
	}
	return run.ToolCall{}
}

func toolCall(name string, arguments map[string]string) run.ToolCall {
	return run.ToolCall{Name: name, Arguments: string(document.Encode(arguments))}
}
