// Package chatlog makes a case of a logged conversation.
package chatlog

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aievals/internal/eval"
	"aievals/internal/project/input"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

// Log is a conversation that ends with the bad reply.
type Log struct {
	Messages []run.Message
	Tools    []eval.Tool
	// Context is what the application retrieved for that reply.
	Context []byte
}

// Read reads a file of JSON, or of JSON lines. line picks one of several conversations, and is otherwise 0.
func Read(name string, line int) (*Log, error) {
	text, err := input.ReadText(os.DirFS(filepath.Dir(name)), filepath.Base(name))
	if err != nil {
		return nil, err
	}
	record, err := pick(text, line)
	if err != nil {
		return nil, &input.Error{File: name, Line: line, Message: err.Error()}
	}
	log, err := parse(record)
	if err != nil {
		return nil, &input.Error{File: name, Line: line, Message: err.Error()}
	}
	return log, nil
}

func pick(text string, line int) (whole gjson.Result, _ error) {
	lines := strings.Split(text, "\n")
	if line > 0 {
		if line > len(lines) || !gjson.Valid(lines[line-1]) {
			return whole, errors.New("this line is not a whole conversation in JSON")
		}
		text = lines[line-1]
	}
	if gjson.Valid(text) {
		return gjson.Parse(text), nil
	}
	var records []string
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		} else if !gjson.Valid(line) {
			return whole, fmt.Errorf("expected JSON, or a JSON value on each line, and line %d is neither", i+1)
		}
		records = append(records, line)
	}
	if slices.ContainsFunc(records, func(line string) bool {
		return gjson.Parse(line).IsArray() || first(gjson.Parse(line), asked...).Exists()
	}) {
		return whole, fmt.Errorf("the file holds %d conversations: pick one with --line N", len(records))
	}
	return gjson.Parse("[" + strings.Join(records, ",") + "]"), nil
}

// asked lists where a record may have its request.
var asked = []string{"request", "body", "messages", "input", "transcript"}

func first(v gjson.Result, paths ...string) (found gjson.Result) {
	for _, path := range paths {
		if found = v.Get(path); found.Type != gjson.Null {
			return found
		}
	}
	return gjson.Result{}
}

// parse takes a list of messages, a request with its response beside or inside it, or one of our own attempts.
func parse(record gjson.Result) (*Log, error) {
	if record.Get("transcript").IsArray() {
		return parseAttempt(record)
	}
	log, request := &Log{}, first(record, "request.body", "request", "body", "@this")
	if system := first(request, "system", "instructions"); system.Exists() {
		if err := log.addContent(run.RoleSystem, system); err != nil {
			return nil, err
		}
	}
	items := first(request, "messages", "input").Array()
	if record.IsArray() {
		items = record.Array()
	}
	response := first(record, "response.body", "response", "@this")
	switch said := first(response, "choices.0.message", "output", "@this"); {
	case record.IsArray():
	case said.Type == gjson.String:
		items = append(items, gjson.Parse(`{"role": "assistant", "content": `+said.Raw+`}`))
	case said.IsArray(), said.Get("role").Exists():
		items = append(items, said.Array()...)
	}
	for i, item := range items {
		if err := log.add(item); err != nil {
			return nil, fmt.Errorf("message %d: %w", i+1, err)
		}
	}
	if len(log.Messages) == 0 {
		return nil, errors.New("expected OpenAI's or Anthropic's messages with the reply, or what `ai-evals show RUN ATTEMPT --json` prints")
	}
	for _, tool := range request.Get("tools").Array() {
		// A provider's own tool, such as its web search, has no schema that a case could offer.
		if tool = first(tool, "function", "@this"); first(tool, "parameters", "input_schema").Exists() || slices.Contains([]string{"", "function"}, tool.Get("type").Str) {
			log.Tools = append(log.Tools, eval.Tool{
				Name: tool.Get("name").Str, Description: tool.Get("description").Str, Strict: tool.Get("strict").Bool(),
				Parameters: json.RawMessage(first(tool, "parameters", "input_schema").Raw),
			})
		}
	}
	return log, nil
}

// parseAttempt leaves out the variant's system message, which is the thing under test and no part of a case.
func parseAttempt(record gjson.Result) (*Log, error) {
	var attempt struct {
		Transcript []run.Message `json:"transcript"`
		Files      filetree.Tree `json:"files"`
	}
	if err := json.Unmarshal([]byte(record.Raw), &attempt); err != nil {
		return nil, err
	}
	return OfAttempt(slices.DeleteFunc(attempt.Transcript, func(m run.Message) bool { return m.Role == run.RoleSystem && !m.Given }), nil, attempt.Files)
}

// OfAttempt makes a Log of what was said in an attempt, and its artifact.
func OfAttempt(said []run.Message, tools []eval.Tool, files filetree.Tree) (*Log, error) {
	reply, isText := files[run.ReplyFile]
	if !isText || len(said) == 0 {
		return nil, errors.New("the attempt has no text answer; `ai-evals show RUN ATTEMPT --files-to cases/ID/wrong/NAME` keeps any other as a wrong one")
	}
	// The artifact is the reply as the checks read it.
	if last := &said[len(said)-1]; last.Role == run.RoleAssistant {
		last.Text = string(reply)
	}
	return &Log{said, tools, files[run.ContextFile]}, nil
}

// add takes a message of any of the three APIs, or an item of the Responses API.
func (l *Log) add(item gjson.Result) error {
	if item.Get("message").IsObject() {
		item = item.Get("message")
	}
	switch role := run.Role(strings.ToLower(item.Get("role").Str)); role {
	case "":
		if item.Type == gjson.String {
			return l.addContent(run.RoleUser, item)
		}
		return l.addPart(run.RoleAssistant, item)
	case run.RoleTool:
		l.addResult(item.Get("tool_call_id"), item.Get("content"))
	case "developer":
		return l.addContent(run.RoleSystem, item.Get("content"))
	case run.RoleSystem, run.RoleUser, run.RoleAssistant:
		err := l.addContent(role, first(item, "content", "refusal"))
		for _, call := range item.Get("tool_calls").Array() {
			l.addCall(call.Get("id"), first(call, "function", "@this"))
		}
		return err
	default:
		return fmt.Errorf("unknown role %s", input.Quote(string(role)))
	}
	return nil
}

func (l *Log) addContent(role run.Role, content gjson.Result) error {
	l.Messages = append(l.Messages, run.Message{Role: role})
	for _, part := range content.Array() {
		if err := l.addPart(role, part); err != nil {
			return err
		}
	}
	return nil
}

// open returns the last message if it is that role's, and otherwise begins one.
func (l *Log) open(role run.Role) *run.Message {
	if len(l.Messages) == 0 || l.Messages[len(l.Messages)-1].Role != role {
		l.Messages = append(l.Messages, run.Message{Role: role})
	}
	return &l.Messages[len(l.Messages)-1]
}

// addPart refuses what a case cannot hold, since without it the case would ask something else.
func (l *Log) addPart(role run.Role, part gjson.Result) error {
	switch kind := part.Get("type").Str; {
	case part.Type == gjson.String, slices.Contains([]string{"text", "input_text", "output_text", "refusal"}, kind):
		message := l.open(role)
		if message.Text != "" {
			message.Text += "\n"
		}
		message.Text += first(part, "text", "refusal", "@this").String()
	case kind == "tool_use", kind == "function_call":
		l.addCall(first(part, "call_id", "id"), part)
	case kind == "tool_result", kind == "function_call_output":
		l.addResult(first(part, "tool_use_id", "call_id"), first(part, "content", "output"))
	case strings.Contains(kind, "image") && role == run.RoleUser:
		_, inline, _ := strings.Cut(first(part, "image_url.url", "image_url").Str, ";base64,")
		data, err := base64.StdEncoding.DecodeString(cmp.Or(inline, part.Get("source.data").Str))
		if err != nil || len(data) == 0 {
			return errors.New("an image is not in the log itself: put it there in base64, or take it out")
		}
		message := l.open(role)
		message.Images = append(message.Images, run.Image{At: len(message.Text), Data: data})
	case strings.Contains(kind, "thinking"), kind == "reasoning":
	default:
		return fmt.Errorf("a case cannot hold a part of type %s: take it out of the log", input.Quote(kind))
	}
	return nil
}

func (l *Log) addCall(id, call gjson.Result) {
	message := l.open(run.RoleAssistant)
	message.ToolCalls = append(message.ToolCalls, run.ToolCall{ID: id.Str, Name: call.Get("name").Str, Arguments: first(call, "arguments", "input").String()})
}

func (l *Log) addResult(id, content gjson.Result) {
	text := content.String()
	if parts := content.Get("#.text").Array(); len(parts) > 0 && content.Get("0.type").Exists() {
		text = ""
		for _, part := range parts {
			text += part.Str + "\n"
		}
		text = strings.TrimSuffix(text, "\n")
	}
	l.Messages = append(l.Messages, run.Message{Role: run.RoleTool, ToolCallID: id.Str, Text: text})
}
