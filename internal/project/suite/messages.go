package suite

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"

	"aievals/internal/project/input"
	"aievals/internal/project/input/document"
	"aievals/internal/run"
)

// With these limits a request stays within what the three vendors take, even once its images are in base64.
const (
	maxImageBytes  = 5 << 20
	maxImagesBytes = 20 << 20
	maxImages      = 100
)

var roles = []run.Role{run.RoleSystem, run.RoleUser, run.RoleAssistant, run.RoleTool}

// readMessages also gives the text of the user's last message. If that is all there is, the case is a plain one.
func readMessages(v input.Value, files fixtures) (prompt string, messages []run.Message) {
	items, before := v.List(), v.File().Mistakes()
	asked, calls := -1, 0
	// open lists the calls that await a result. Every API refuses a conversation that goes on without one.
	var open []run.ToolCall
	for i, item := range items {
		message := readMessage(item, files)
		if message.Role == run.RoleTool {
			at := slices.IndexFunc(open, func(call run.ToolCall) bool { return message.ToolCallID == "" || message.ToolCallID == call.ID })
			if at < 0 {
				item.Failf("this result answers no call: it must follow an assistant message that has the call in tool_calls")
				continue
			}
			message.ToolCallID = open[at].ID
			open = slices.Delete(open, at, at+1)
		} else if len(open) > 0 {
			item.Failf("expected the result of the call to %s first, in a message with role: tool", open[0].Name)
			open = nil
		}
		for j := range message.ToolCalls {
			// Nine letters and digits is the one form that Mistral takes.
			calls++
			message.ToolCalls[j].ID = cmp.Or(message.ToolCalls[j].ID, fmt.Sprintf("call%05d", calls))
		}
		if open = append(open, message.ToolCalls...); message.Role == run.RoleUser {
			asked = i
		}
		messages = append(messages, message)
	}
	switch {
	case v.File().Mistakes() > before:
		return "", nil
	case asked < 0:
		v.Failf("expected a list of messages with one from the user, such as [{role: user, content: Hello}]")
		return "", nil
	case !slices.Contains([]run.Role{run.RoleUser, run.RoleTool}, messages[len(messages)-1].Role):
		items[len(items)-1].Failf("the last message must be the user's or a tool's, for the model to answer; a right answer goes in reference")
	case len(open) > 0:
		items[len(items)-1].Failf("the call to %s has no result: add a message with role: tool", open[0].Name)
	case len(messages) == 1 && len(messages[0].Images) == 0:
		return messages[0].Text, nil
	}
	messages = run.AsGiven(messages)
	messages[asked].Given = false
	return messages[asked].Text, messages
}

func readMessage(v input.Value, files fixtures) (message run.Message) {
	if !v.IsMap() {
		v.Expected("a message such as {role: user, content: Hello}")
		return message
	}
	content := v.Get("content")
	switch role := input.OneOf(v.Get("role").Required("system, user, assistant or tool"), roles...); role {
	case "":
	case run.RoleTool:
		v.Map("role", "content", "tool_call_id")
		message = run.Message{Role: role, ToolCallID: v.Get("tool_call_id").Word(), Text: textOrJSON(content)}
	case run.RoleAssistant:
		calls := v.Map("role", "content", "tool_calls").Get("tool_calls").List()
		if len(calls) == 0 {
			content.Required("what the assistant said, or tool_calls")
		}
		message = readContent(content, role, files)
		for _, call := range calls {
			message.ToolCalls = append(message.ToolCalls, readCall(call))
		}
	default:
		v.Map("role", "content")
		message = readContent(content.Required("the message's text"), role, files)
	}
	return message
}

// readContent reads a text, or a list of texts and images.
func readContent(v input.Value, role run.Role, files fixtures) run.Message {
	message, parts := run.Message{Role: role}, v.List()
	if !v.IsList() && v.Given() {
		parts = []input.Value{v}
	} else if v.IsList() && len(parts) == 0 {
		v.Failf("expected text or an image, found an empty list")
	}
	for _, part := range parts {
		if part.IsMap() {
			input.OneOf(part.Map("text", "image", "type").Get("type"), "text")
			if file := part.Get("image"); file.Present() {
				if role != run.RoleUser || part.Get("text").Present() {
					file.Failf("an image is an item of its own, in a message of the user's")
				}
				image := files.image(file)
				image.At = len(message.Text)
				message.Images = append(message.Images, image)
				continue
			}
			part = part.Get("text").Required("text, or image with a file's path")
		}
		if message.Text != "" {
			message.Text += "\n"
		}
		message.Text += part.Text()
	}
	return message
}

// readCall also takes OpenAI's form, in which the name and the arguments are under function.
func readCall(v input.Value) run.ToolCall {
	if !v.IsMap() {
		v.Expected("a call such as {name: refund, arguments: {order: 7}}")
		return run.ToolCall{}
	}
	id := v.Get("id").Word()
	if v.Get("function").Present() {
		v = v.Map("id", "type", "function").Get("function")
	}
	arguments := v.Map("name", "arguments", "id").Get("arguments")
	call := run.ToolCall{ID: id, Name: readToolName(v.Get("name")), Arguments: cmp.Or(textOrJSON(arguments), "{}")}
	if json.Unmarshal([]byte(call.Arguments), new(map[string]any)) != nil {
		arguments.Expected("a mapping, or a JSON object as text")
	}
	return call
}

// textOrJSON leaves a text as it is.
func textOrJSON(v input.Value) string {
	if v.IsMap() || v.IsList() {
		return string(jsonAsWritten(v))
	}
	return v.Text()
}

// jsonAsWritten keeps keys in their order, since a model fills in a tool's parameters in the order of the schema.
func jsonAsWritten(v input.Value) json.RawMessage {
	var items []string
	switch {
	case v.IsList():
		for _, item := range v.List() {
			items = append(items, string(jsonAsWritten(item)))
		}
		return json.RawMessage("[" + strings.Join(items, ",") + "]")
	case v.IsMap():
		for _, key := range v.Keys() {
			items = append(items, string(document.Encode(key))+":"+string(jsonAsWritten(v.Get(key))))
		}
		return json.RawMessage("{" + strings.Join(items, ",") + "}")
	}
	return document.Encode(v.JSON())
}

// image reads a file once, however many cases show it.
func (f fixtures) image(v input.Value) run.Image {
	if written := v.Word(); strings.Contains(written, "://") || strings.HasPrefix(written, "data:") {
		v.Failf("expected a file's path, since what an address holds may change: save the image beside the case")
		return run.Image{}
	}
	name, ok := f.resolve(v)
	image, known := f.images[name]
	if ok && !known {
		var err error
		if image, err = readImage(f.fsys, name); err != nil {
			v.Failf("%s: %s", name, input.Cause(err))
			return image
		}
		if f.images == nil {
			f.images = map[string]run.Image{}
		}
		f.images[name] = image
	}
	image.Name = v.Word()
	return image
}

func readImage(fsys fs.FS, name string) (image run.Image, err error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return image, err
	case !info.Mode().IsRegular():
		return image, errors.New("expected a file")
	case info.Size() > maxImageBytes:
		return image, fmt.Errorf("it takes %.1f MiB, and the limit is %d MiB: scale it down", float64(info.Size())/(1<<20), maxImageBytes>>20)
	}
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return image, err
	}
	// The content decides, since providers refuse an image that is not what it is said to be.
	mediaType := http.DetectContentType(data)
	if !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType) {
		return image, fmt.Errorf("expected a PNG, JPEG, GIF or WebP image, found %s", mediaType)
	}
	return run.Image{MediaType: mediaType, SHA256: fmt.Sprintf("%x", sha256.Sum256(data)), Data: data}, nil
}
