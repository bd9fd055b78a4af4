package chatlog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
)

const checksToAdd = `# Add a check that the reply in wrong/ fails, and prove it with "ai-evals verify". For example:
# artifact_checks:
#   - not_icontains: what it should not have said
`

type field = document.Field

var text = document.NewString

// Case makes a case's folder. It asks what was said up to the user's last message, and all that came after is a wrong answer.
// With reported, the log is taken to list every call, so that a check on tools can fail it for making none.
func (l *Log) Case(id string, checks []*document.Value, reported bool) (filetree.Tree, error) {
	said := slices.DeleteFunc(slices.Clone(l.Messages), isEmpty)
	asked := len(said)
	for asked > 0 && said[asked-1].Role != run.RoleUser {
		asked--
	}
	answer := said[asked:]
	if asked == 0 {
		return nil, errors.New("the conversation has no message of the user's")
	} else if len(l.Messages) == 0 || l.Messages[len(l.Messages)-1].Role != run.RoleAssistant {
		return nil, errors.New("the conversation does not end with the assistant's reply: add the response to the log")
	}

	files, fields := filetree.Tree{}, []field{{Key: "id", Value: text(id)}}
	if question := said[0]; asked == 1 && len(question.Images) == 0 {
		fields = append(fields, field{Key: "user_prompt", Value: text(question.Text)})
	} else {
		messages, err := messagesOf(said[:asked], files)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field{Key: "messages", Value: messages})
	}
	if len(l.Tools) > 0 {
		fields = append(fields, field{Key: "tools", Value: toolsOf(l.Tools, said)})
	}
	if len(checks) > 0 {
		fields = append(fields, field{Key: "artifact_checks", Value: document.NewArray(checks...)})
	}
	if files["case.yaml"] = document.NewObject(fields...).YAML(); len(checks) == 0 {
		files["case.yaml"] = append(files["case.yaml"], checksToAdd...)
	}

	reply, calls, name := l.Messages[len(l.Messages)-1].Text, []eval.Call{}, "logged"
	for _, message := range answer {
		for _, call := range message.ToolCalls {
			calls = append(calls, eval.Call{Name: call.Name, Arguments: jsonOrText(cmp.Or(call.Arguments, "{}")).JSON()})
		}
	}
	wrong := filetree.Tree{run.ReplyFile: []byte(reply)}
	if len(calls) > 0 || reported && len(l.Tools) == 0 {
		wrong[eval.CallsFile], _ = json.MarshalIndent(calls, "", "  ") // The arguments are JSON by now.
	}
	if len(l.Context) > 0 {
		wrong[run.ContextFile] = l.Context
	}
	if strings.TrimSpace(reply) == "" && (len(calls) == 0 || len(l.Tools) == 0) {
		name = "validity-" + name
	}
	return filetree.Overlay(files, wrong.Under(path.Join("wrong", name))), nil
}

func isEmpty(m run.Message) bool {
	return m.Role != run.RoleTool && strings.TrimSpace(m.Text) == "" && len(m.ToolCalls)+len(m.Images) == 0
}

func jsonOrText(written string) *document.Value {
	if value, err := document.ParseJSON([]byte(written)); err == nil {
		return value
	}
	return text(written)
}

// messagesOf adds the images to files. It leaves out a call whose result was not logged, which no API would take.
func messagesOf(said []run.Message, files filetree.Tree) (*document.Value, error) {
	var messages []*document.Value
	for i, m := range said {
		m.ToolCalls = slices.DeleteFunc(slices.Clone(m.ToolCalls), func(call run.ToolCall) bool { return resultOf(call, said[i+1:]) == nil })
		if isEmpty(m) {
			continue
		}
		fields, content := []field{{Key: "role", Value: text(string(m.Role))}}, text(m.Text)
		if len(m.Images) > 0 {
			var parts []*document.Value
			for _, part := range m.Parts() {
				if part.Image == nil {
					parts = append(parts, text(part.Text))
					continue
				} else if len(part.Image.Data) == 0 {
					return nil, errors.New("a transcript does not hold its images: use --from RUN --attempt ATTEMPT")
				}
				name := fmt.Sprintf("image-%d.%s", len(files)+1, path.Base(http.DetectContentType(part.Image.Data)))
				files[name], parts = part.Image.Data, append(parts, document.NewObject(field{Key: "image", Value: text(name)}))
			}
			content = document.NewArray(parts...)
		}
		if m.Text != "" || len(m.ToolCalls) == 0 {
			fields = append(fields, field{Key: "content", Value: content})
		}
		var calls []*document.Value
		for _, call := range m.ToolCalls {
			calls = append(calls, document.NewObject(
				field{Key: "id", Value: text(call.ID)}, field{Key: "name", Value: text(call.Name)}, field{Key: "arguments", Value: text(call.Arguments)}))
		}
		if calls != nil {
			fields = append(fields, field{Key: "tool_calls", Value: document.NewArray(calls...)})
		} else if m.ToolCallID != "" {
			fields = append(fields, field{Key: "tool_call_id", Value: text(m.ToolCallID)})
		}
		messages = append(messages, document.NewObject(fields...))
	}
	return document.NewArray(messages...), nil
}

// resultOf looks among the results that directly follow a call.
func resultOf(call run.ToolCall, later []run.Message) *string {
	for _, m := range later {
		if m.Role != run.RoleTool {
			break
		} else if m.ToolCallID == call.ID {
			return &m.Text
		}
	}
	return nil
}

// toolsOf gives each tool the last result that it has in the log, so that a model can go on as the logged one did.
func toolsOf(tools []eval.Tool, said []run.Message) *document.Value {
	var listed []*document.Value
	for _, tool := range tools {
		for i, m := range said {
			for _, call := range m.ToolCalls {
				if call.Name == tool.Name {
					tool.Result = cmp.Or(resultOf(call, said[i+1:]), tool.Result)
				}
			}
		}
		encoded, _ := json.Marshal(tool) // Its parameters came from JSON.
		listed = append(listed, jsonOrText(string(encoded)))
	}
	return document.NewArray(listed...)
}
