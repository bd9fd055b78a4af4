package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aievals/internal/model/provider"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// An answer, such as a case's reference, is one file tree. Its top holds the first turn, and TurnDir each later one.

// CallsFile lists the calls that an answer makes to a case's tools, as JSON of Call.
const CallsFile = "tool_calls.json"

// Call is a call in CallsFile.
type Call struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// TurnDir is the folder of an answer that holds a follow-up's files.
func TurnDir(index int) string { return fmt.Sprintf("turn-%d", index+1) }

// AnswerAt is the artifact as an answer has it after a turn. Files stay from turn to turn; a reply and its calls do not.
func (c *Case) AnswerAt(answer filetree.Tree, index int) filetree.Tree {
	files := maps.Clone(answer)
	for later := 1; later < c.Turns(); later++ {
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, TurnDir(later)+"/") })
	}
	for later := 1; later <= index; later++ {
		files = filetree.Overlay(c.lasting(files), answer.Sub(TurnDir(later)))
	}
	return files
}

// lasting is what a turn's artifact leaves to the next turn.
func (c *Case) lasting(files filetree.Tree) filetree.Tree {
	files = filetree.Overlay(files)
	if c.Artifact.Kind == run.KindText {
		delete(files, run.ReplyFile)
	}
	for _, name := range []string{CallsFile, run.ContextFile} {
		if _, given := c.Initial[name]; !given && (c.Artifact.Kind == run.KindText || name == CallsFile && len(c.Tools) > 0) {
			delete(files, name)
		}
	}
	return files
}

// StartOf is the files that a turn starts from, given the turns before it.
func (c *Case) StartOf(index int, turns []run.Turn) filetree.Tree {
	if index == 0 {
		return c.Initial
	}
	return c.lasting(turns[index-1].Files)
}

// Calls reads the calls of one turn's answer.
func Calls(tools []Tool, answer filetree.Tree) (calls []run.ToolCall, err error) {
	if len(tools) == 0 {
		return nil, nil
	}
	return readCalls(answer)
}

func readCalls(answer filetree.Tree) (calls []run.ToolCall, err error) {
	data, given := answer[CallsFile]
	if !given {
		return nil, nil
	}
	var listed []Call
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&listed); err != nil {
		return nil, fmt.Errorf(`expected a list such as [{"name": "refund", "arguments": {}}]: %w`, err)
	}
	for _, call := range listed {
		calls = append(calls, run.ToolCall{Name: call.Name, Arguments: cmp.Or(string(call.Arguments), "{}")})
	}
	return calls, nil
}

// Respond is what a case's tools say to a call. ends is true if it is to a tool that has no result.
func Respond(tools []Tool, call run.ToolCall) (result string, ends bool) {
	i := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Name == call.Name })
	switch {
	case i < 0:
		return fmt.Sprintf("Error: there is no tool named %q.", call.Name), false
	case tools[i].Result == nil:
		return "", true
	}
	return *tools[i].Result, false
}

// Ends reports whether one of the calls ends the attempt.
func Ends(tools []Tool, calls []run.ToolCall) bool {
	return slices.ContainsFunc(calls, func(call run.ToolCall) bool { _, ends := Respond(tools, call); return ends })
}

// Enact is the generation of a model that gives an answer. An error is a *run.Fault, and says what the answer lacks.
func (c *Case) Enact(answer filetree.Tree) (*run.Generation, error) {
	// Calls in an answer to a case that offers no tools are those of a target's own.
	reported := len(c.Tools) == 0 && c.Artifact.Kind == run.KindText && len(c.Initial) == 0 && len(answer.Glob("**/"+CallsFile)) > 0
	if c.IsPlain() && !reported {
		return &run.Generation{Files: answer, Reply: string(answer[run.ReplyFile])}, nil
	}
	whole := &run.Generation{}
	for index := range c.Turns() {
		files := filetree.Overlay(c.AnswerAt(answer, index))
		calls, err := Calls(c.Tools, files)
		if reported {
			calls, err = readCalls(files)
		}
		if err != nil {
			return nil, run.Faultf(run.ClassUnsupported, "%s: %v", InTurn(index, CallsFile), err)
		}
		text, replies := files[run.ReplyFile]
		ends := Ends(c.Tools, calls)
		if c.Artifact.Kind == run.KindText {
			if !replies && !ends {
				return nil, run.Faultf(run.ClassUnsupported, "the answer has no reply for turn %d", index+1)
			}
			files[run.ReplyFile] = text
		}
		turn := run.Generation{Files: files, Reply: string(text), Transcript: c.Turn(index).Brief().Conversation()}
		if reported {
			turn.Surface = run.SurfaceTarget
		}
		if reported || len(calls) > 0 {
			delete(files, CallsFile)
			turn.Transcript = append(turn.Transcript, run.Message{Role: run.RoleAssistant, ToolCalls: calls})
		}
		for i, call := range calls {
			calls[i].ID, turn.Trace.Tools = fmt.Sprintf("call_%d_%d", index, i), append(turn.Trace.Tools, call.Name)
			if result, _ := Respond(c.Tools, call); !ends && !reported {
				turn.Transcript = append(turn.Transcript, run.Message{Role: run.RoleTool, Text: result, ToolCallID: calls[i].ID})
			}
		}
		turn.Transcript = append(turn.Transcript, run.Message{Role: run.RoleAssistant, Text: turn.Reply})
		if ends {
			turn.Trace.StopReason = provider.StopToolCalls
		}
		if whole.AddTurn(turn); ends {
			break
		}
	}
	return whole, nil
}
