package provider

import (
	"bytes"
	"strings"

	"aievals/internal/run"
)

const (
	redacted = "[redacted]"
	// shortestSecret keeps stand-in keys for local servers, such as "x", "none" or "ollama", from being cut out of
	// answers, which would change scores.
	shortestSecret = 8
	// shortestInFault is lower, since a fault's message is not scored.
	shortestInFault = 4
	longestFault    = 1000
)

// scrub removes the key from text, which may be JSON.
func (e Endpoint) scrub(text string) string {
	if len(e.Key) < shortestSecret {
		return text
	}
	return e.redact(text)
}

// scrubBytes is scrub for a body or a whole event of a stream. It returns data itself when that holds no key.
func (e Endpoint) scrubBytes(data []byte) []byte {
	if !bytes.Contains(data, []byte(e.Key)) && !strings.Contains(e.Key, "/") || len(e.Key) < shortestSecret {
		return data
	}
	return []byte(e.redact(string(data)))
}

func (e Endpoint) redact(text string) string {
	text = strings.ReplaceAll(text, e.Key, redacted)
	// Some JSON writers escape the slashes of a base64 key.
	if strings.Contains(e.Key, "/") {
		text = strings.ReplaceAll(text, strings.ReplaceAll(e.Key, "/", `\/`), redacted)
	}
	return text
}

// scrubMessage also repairs the encoding, so that the text scored now is the text that JSON stores for a rescore.
func (e Endpoint) scrubMessage(message *Message) {
	clean := func(texts ...*string) {
		for _, text := range texts {
			*text = e.scrub(strings.ToValidUTF8(*text, "\uFFFD"))
		}
	}
	clean(&message.Text, &message.Reasoning)
	for i := range message.ToolCalls {
		call := &message.ToolCalls[i]
		clean(&call.ID, &call.Name, &call.Arguments)
	}
	message.Raw = e.scrubBytes(message.Raw)
}

// safe makes a fault fit to store. It scrubs before it shortens, or half a key could remain.
func (e Endpoint) safe(fault *run.Fault) *run.Fault {
	if len(e.Key) >= shortestInFault {
		fault.Message = e.redact(fault.Message)
	}
	if len(fault.Message) > longestFault {
		fault.Message = fault.Message[:longestFault] + "…"
	}
	fault.Message = strings.Join(strings.Fields(strings.ToValidUTF8(fault.Message, "")), " ")
	return fault
}
