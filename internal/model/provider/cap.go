package provider

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"aievals/internal/run"
)

// leastGuess ends the search for a cap that a server takes, when it will not say which.
const leastGuess = 256

// statedCaps remembers the most output that a server has said it allows, by address and model.
var statedCaps sync.Map

// MaxOutput is the cap on output that a request sets, for all of its n replies, or 0.
func (e Endpoint) MaxOutput(body []byte) int64 {
	return max(gjson.GetBytes(body, e.capField()).Int(), 0) * max(gjson.GetBytes(body, "n").Int(), 1)
}

// withFittingCap sends a request, and again with a lower cap on output if the provider refuses one that the user did
// not choose. A refused request is free. A cap that does not fit is never the model's failure.
func (e Endpoint) withFittingCap(model run.Model, body []byte, send func([]byte) (Reply, *run.Fault)) (Reply, *run.Fault) {
	field, key := e.capField(), [2]string{e.BaseURL, model.ID}
	_, chosen := model.ExtraBody[field]
	chosen = chosen || model.MaxOutputTokens > 0
	lower := func(to int64) bool {
		if chosen || to <= 0 || to >= gjson.GetBytes(body, field).Int() {
			return false
		}
		body, _ = sjson.SetBytes(body, field, to) // It fails only on a bad path.
		return true
	}
	if stated, ok := statedCaps.Load(key); ok {
		lower(stated.(int64))
	}
	for {
		reply, fault := send(body)
		// A reply with a role has been billed, and perhaps passed on.
		if fault == nil || reply.Message.Role != "" || fault.Class != run.ClassContextLimit && fault.Class != run.ClassBadRequest {
			return reply, fault
		}
		words, asked := strings.ToLower(fault.Message), gjson.GetBytes(body, field).Int()
		room, known := roomIn(words)
		stated := figure(statedCap, words)
		switch {
		case known && room <= 0:
			fault.Class = run.ClassContextLimit
			return reply, fault
		case known:
		case stated > 0:
			statedCaps.Store(key, stated)
			room = stated
		case asked == 0 || !blamesCap.MatchString(words) || fault.Class != run.ClassContextLimit && !tooHigh.MatchString(words):
			return reply, fault
		case asked/2 >= leastGuess:
			room = asked / 2
		case !chosen:
			// With a cap so low, the prompt itself is too long.
			return reply, fault
		}
		if !lower(room) {
			return reply, run.Faultf(run.ClassBadRequest, "the cap on output does not fit, so lower max_output_tokens: %s", fault.Message)
		}
	}
}

// These follow the wordings of Anthropic, OpenAI, OpenRouter, DeepSeek, Groq, Bedrock, vLLM, SGLang and TGI.
var (
	blamesCap = regexp.MustCompile(`max_?\w*tokens|output tokens|(or|the) completion`)
	tooHigh   = regexp.MustCompile(`too (large|high|big)|exceed|not be (greater|larger)|less than or equal|range|at most|[<>]`)
	statedCap = regexp.MustCompile(`> (\d+), which is the maximum|at most (\d+) (?:completion|output) tokens|maximum tokens you requested exceeds the model limit of (\d+)|` +
		`max_\w*tokens\W* (?:is|should be) \[1, ?(\d+)\]|max_\w*tokens\W* must be (?:less than or equal to|at most) \W?(\d+)`)

	windowSize = regexp.MustCompile(`context (?:length|size|window|limit)(?: is| of)?(?: only)? \(?(\d+)|must be <= (\d+)|\d \+ \d+ > (\d+)`)
	inputSize  = regexp.MustCompile(`(\d+) (?:\W?inputs?\W? tokens|tokens from the input|\+ \d+ >)`)
	totalSize  = regexp.MustCompile(`requested (?:about |a total of )?(\d+) tokens`)
	outputSize = regexp.MustCompile(`(\d+) (?:tokens )?(?:in|for) the (?:output|completion)`)
	// vLLM stops counting a prompt once it is too long for the cap.
	countStopped = regexp.MustCompile(`at least \d+ input tokens|upper bound for`)
	separator    = regexp.MustCompile(`(\d),(\d{3})\b`)
)

// roomIn reads from a refusal how much of the context the prompt leaves for output.
func roomIn(words string) (room int64, known bool) {
	words = separator.ReplaceAllString(separator.ReplaceAllString(words, "$1$2"), "$1$2")
	window, input := figure(windowSize, words), figure(inputSize, words)
	if total, output := figure(totalSize, words), figure(outputSize, words); total > 0 && (output > 0 || !blamesCap.MatchString(words)) {
		input = total - output
	}
	return window - input, window > 0 && input > 0 && (input >= window || !countStopped.MatchString(words) && (blamesCap.MatchString(words) || outputSize.MatchString(words)))
}

// figure returns the number in whichever group of the pattern matched, or 0.
func figure(pattern *regexp.Regexp, words string) (number int64) {
	if match := pattern.FindStringSubmatch(words); match != nil {
		number, _ = strconv.ParseInt(cmp.Or(match[1:]...), 10, 64)
	}
	return number
}
