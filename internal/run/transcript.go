package run

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// Role says who wrote a message.
type Role string

// The roles.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Message is one entry of a transcript.
type Message struct {
	Role      Role       `json:"role"`
	Text      string     `json:"text,omitempty"`
	Reasoning string     `json:"reasoning,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// ToolCallID ties a tool's result to its call.
	ToolCallID string `json:"tool_call_id,omitempty"`
	// Images are a user's, in order.
	Images []Image `json:"images,omitempty"`
	// Given marks what was said before the turn began, as the case wrote it. No check credits the model with it.
	Given bool `json:"given,omitempty"`
}

// ToolCall is a model's request to run a tool.
type ToolCall struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is the model's own text, which need not be valid JSON.
	Arguments string `json:"arguments"`
}

// Image is a picture in a message.
type Image struct {
	// Name is its path, as the case wrote it.
	Name      string `json:"name"`
	MediaType string `json:"media_type"`
	SHA256    string `json:"sha256"`
	// At counts the bytes of the message's text that come before it.
	At int `json:"at,omitempty"`
	// Data is left out of transcripts, since the run's bundle holds it once for all attempts.
	Data []byte `json:"data,omitempty"`
}

// DataURL is the image as OpenAI's APIs take it.
func (i Image) DataURL() string {
	return "data:" + i.MediaType + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}

// Part is a stretch of a message's text or, if Image is set, an image.
type Part struct {
	Text  string
	Image *Image
}

// Parts lists a message's texts and images in the order written. No text is blank.
func (m Message) Parts() (parts []Part) {
	from := 0
	textUpTo := func(at int) {
		at = min(max(at, from), len(m.Text))
		if text := m.Text[from:at]; strings.TrimSpace(text) != "" {
			parts = append(parts, Part{Text: strings.Trim(text, "\n")})
		}
		from = at
	}
	for i, image := range m.Images {
		textUpTo(image.At)
		parts = append(parts, Part{Image: &m.Images[i]})
	}
	textUpTo(len(m.Text))
	return parts
}

// Shown is the text, with a line where each image was.
func (m Message) Shown() string {
	if len(m.Images) == 0 {
		return m.Text
	}
	var lines []string
	for _, part := range m.Parts() {
		if part.Image != nil {
			part.Text = fmt.Sprintf("[image: %s]", part.Image.Name)
		}
		lines = append(lines, part.Text)
	}
	return strings.Join(lines, "\n")
}

// WithText is the message with another text. Images that came first still do, and the others follow it.
func (m Message) WithText(text string) Message {
	if text != m.Text {
		m.Text, m.Images = text, slices.Clone(m.Images)
		for i := range m.Images {
			if m.Images[i].At > 0 {
				m.Images[i].At = len(text)
			}
		}
	}
	return m
}

// WithoutImageData is the message as a transcript keeps it.
func (m Message) WithoutImageData() Message {
	m.Images = slices.Clone(m.Images)
	for i := range m.Images {
		m.Images[i].Data = nil
	}
	return m
}

// AsGiven copies messages, and marks them as said before.
func AsGiven(messages []Message) []Message {
	messages = slices.Clone(messages)
	for i := range messages {
		messages[i].Given = true
	}
	return messages
}

// Fresh leaves out the messages that were given.
func Fresh(messages []Message) []Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m Message) bool { return m.Given })
}
