package eval

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/model/provider"
	"aievals/internal/run"
)

// Conversation is what a case has beyond one prompt and one answer. It is zero for a case that has no more.
type Conversation struct {
	// Messages is what was said so far. The case's UserPrompt is the text of the user's last, and all others are Given.
	Messages  []run.Message `json:"messages,omitempty"`
	Tools     []Tool        `json:"tools,omitempty"`
	FollowUps []FollowUp    `json:"follow_ups,omitempty"`
}

// Tool is a function that a case offers.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Parameters is a JSON Schema, or nil for none.
	Parameters json.RawMessage `json:"parameters,omitempty"`
	Strict     bool            `json:"strict,omitempty"`
	// Result answers every call. Without one, a call ends the attempt.
	Result *string `json:"result,omitempty"`
}

// FollowUp is what the user says once the model has answered, and the checks on the next answer.
type FollowUp struct {
	Message run.Message  `json:"message"`
	Checks  []check.Spec `json:"checks,omitempty"`
}

// IsPlain reports whether there is only the one prompt.
func (c Conversation) IsPlain() bool {
	return len(c.Messages)+len(c.Tools)+len(c.FollowUps) == 0
}

// Images lists those of every message.
func (c Conversation) Images() (images []run.Image) {
	for _, message := range c.Messages {
		images = append(images, message.Images...)
	}
	for _, followUp := range c.FollowUps {
		images = append(images, followUp.Message.Images...)
	}
	return images
}

// size is about how many bytes it adds to a bundle.
func (c Conversation) size() (size int) {
	for _, image := range c.Images() {
		size += len(image.Data)
	}
	for _, message := range c.Messages {
		size += message.Size()
	}
	return size
}

// hashed is the form that a case's hash covers. An image counts by its content and place, whatever its name.
func (c Conversation) hashed(withChecks bool) Conversation {
	hashed := func(m run.Message) run.Message {
		m = m.WithoutImageData()
		for i, image := range m.Images {
			m.Images[i].Name, m.Images[i].At = "", len(hashedText(m.Text[:min(image.At, len(m.Text))]))
		}
		m.Text = hashedText(m.Text)
		return m
	}
	form := Conversation{Tools: c.Tools}
	for _, message := range c.Messages {
		form.Messages = append(form.Messages, hashed(message))
	}
	for _, followUp := range c.FollowUps {
		var checks []check.Spec
		if withChecks {
			checks = slices.SortedFunc(slices.Values(followUp.Checks), func(a, b check.Spec) int { return strings.Compare(hashOf(a), hashOf(b)) })
		}
		form.FollowUps = append(form.FollowUps, FollowUp{hashed(followUp.Message), checks})
	}
	return form
}

// Turns counts the messages that the model must answer.
func (c *Case) Turns() int { return 1 + len(c.FollowUps) }

// AllChecks lists the checks of every turn.
func (c *Case) AllChecks() []check.Spec {
	checks := slices.Clip(c.Checks)
	for _, followUp := range c.FollowUps {
		checks = append(checks, followUp.Checks...)
	}
	return checks
}

// Turn is the case that one turn is by itself, with that turn's prompt, checks and reference. The first has index 0.
func (c *Case) Turn(index int) *Case {
	if len(c.FollowUps) == 0 {
		return c
	}
	turn := *c
	turn.FollowUps, turn.Reference = nil, nil
	if index > 0 {
		followUp := c.FollowUps[index-1]
		turn.UserPrompt, turn.Messages, turn.Checks = followUp.Message.Text, []run.Message{followUp.Message}, followUp.Checks
	}
	if c.Reference != nil {
		turn.Reference = c.AnswerAt(c.Reference, index)
	}
	return &turn
}

// InTurn names a check of a turn, so that those of two turns differ.
func InTurn(index int, name string) string {
	if index == 0 {
		return name
	}
	return fmt.Sprintf("turn %d: %s", index+1, name)
}

// EndsInCall reports whether a turn ended with a call that nothing answers. An agent answers its own.
func EndsInCall(turn *run.Generation) bool {
	return turn.Trace.StopReason == provider.StopToolCalls && !HasAgents(SurfaceOf(turn.Surface))
}

// Excuses reports whether a turn may leave no artifact. One that is followed up and checks nothing may ask a question first.
func (c *Case) Excuses(index int, turn *run.Generation) bool {
	return index < len(c.FollowUps) && c.Artifact.Kind != run.KindText && len(c.Turn(index).Checks) == 0 &&
		(turn.Failure == nil || turn.Failure.Class == run.ClassNoArtifact && turn.Trace.StopReason == provider.StopEnd)
}
