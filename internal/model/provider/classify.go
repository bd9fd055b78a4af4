package provider

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// Most providers have no code for these causes, so their wording is matched: only in the error's own codes and message,
// since the rest of a body may quote the prompt.
var (
	noCredit = regexp.MustCompile(`insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|billing_(error|hard_limit)|` +
		`credit balance is too low|specified (workspace )?api usage limits|perday`)
	badKey  = regexp.MustCompile(`api_key_invalid|invalid_api_key|api key not valid|pass a valid api key|api key expired`)
	noModel = regexp.MustCompile(`model_not_found|not a valid model|model not exist|invalid model name|model '[^']*' not found`)
	tooLong = regexp.MustCompile(`context_length_exceeded|exceed_context_size|maximum (context|prompt|model) length|(prompt|input) is too long|` +
		`exceeds? (the )?(available |model's )?context (size|window|limit|length)|input token count.* exceeds the maximum`)
	filtered = regexp.MustCompile(`content_filter|content_policy|invalid_prompt|content (management|filtering) policy|content exists risk|` +
		`requires moderation|was flagged|misalignment_policy|bio_policy|cyber_policy`)
	// brokenCall is Groq's word for a tool call that the model wrote badly.
	brokenCall = regexp.MustCompile(`tool_use_failed`)
	// unparsed is llama.cpp's for output that it cannot read. Asking until it can would flatter the model.
	unparsed = regexp.MustCompile(`failed to parse input at pos`)
	// cutShort is how a proxy says that it gave up on a call which the provider may have finished.
	cutShort = regexp.MustCompile(`timed? ?out|deadline|reset|disconnect|terminat`)
	// badTools matches a refusal of a tool's definition.
	badTools = regexp.MustCompile(`(?i)schema|tools[.\[]\d|function_declarations|function\.parameters`)
)

// lostStatuses are those of a proxy that had passed the request on, so that the provider may have billed it.
var lostStatuses = []int{http.StatusRequestTimeout, 499, http.StatusBadGateway, http.StatusGatewayTimeout, 520, 524, 527, 598, 599}

// RefusedTools reports whether an error says that the provider does not take the definition of a tool.
func RefusedTools(err error) bool {
	return err != nil && run.FaultOf(err).Class == run.ClassBadRequest && badTools.MatchString(err.Error())
}

// statusOfKind gives an error that came inside a 200 the status that it would have had.
var statusOfKind = map[string]int{
	"invalid_request_error": 400, "invalid_prompt": 400, "context_length_exceeded": 400, "exceed_context_size_error": 400,
	"content_filter": 400, "content_policy_violation": 400, "authentication_error": 401, "invalid_api_key": 401,
	"billing_error": 402, "permission_error": 403, "not_found_error": 404, "model_not_found": 404,
	"rate_limit_error": 429, "rate_limit_exceeded": 429, "slow_down": 429, "insufficient_quota": 429,
	"misalignment_policy_violation": 400, "bio_policy": 400, "cyber_policy": 400, "tool_use_failed": 400,
	"overloaded_error": 529, "server_is_overloaded": 503,
}

// classify turns a reply into a fault, or returns nil for a 2xx that holds no error. It knows the error shapes of all
// three APIs, since proxies mix them. For an event of a stream, pass the stream's status and the event's data.
func classify(status int, header http.Header, body gjson.Result, raw []byte) *run.Fault {
	failure := findError(body)
	label := "HTTP " + strconv.Itoa(status)
	if status < http.StatusMultipleChoices {
		if !failure.Exists() {
			return nil
		}
		label = "an error inside " + label
		code := failure.Get("code")
		if status = int(code.Int()); status < 400 || status > 599 {
			status = cmp.Or(statusOfKind[code.Str], statusOfKind[failure.Get("type").Str], http.StatusInternalServerError)
		}
		// The call had been accepted, and the model may have been at work.
		if status == http.StatusInternalServerError {
			status = http.StatusBadGateway
		}
	}
	if status < http.StatusBadRequest {
		return run.Faultf(run.ClassBadRequest, "%s: redirects are not followed, so base_url must be the final address; it leads to %q",
			label, header.Get("Location"))
	}

	// OpenRouter keeps the words of the provider behind it in metadata.raw.
	message := strings.TrimSpace(cmp.Or(failure.Str, failure.Get("message").Str) + " " + failure.Get("metadata.raw").Str)
	words := message
	for _, path := range []string{"type", "code", "details.error_code", "details.#.reason", "details.#.violations.#.quotaId"} {
		words += " " + failure.Get(path).String()
	}
	if !body.Exists() && status >= 500 {
		words += string(raw) // A proxy's own page quotes no prompt.
	}
	wait := retryAfter(header, failure)
	fault := run.Faultf(classOf(status, strings.ToLower(words), wait > 0), "%s: %s", label,
		cmp.Or(message, strings.TrimSpace(string(raw)), http.StatusText(status)))
	fault.RetryAfter = wait
	return fault
}

// findError returns the error of a body or an event: an object, a string, or nothing.
func findError(body gjson.Result) gjson.Result {
	if body.IsArray() { // Gemini
		body = body.Get("0")
	}
	for _, path := range []string{"error", "choices.0.error", "response.error"} {
		if failure := body.Get(path); failure.Str != "" || failure.IsObject() && len(failure.Map()) > 0 {
			return failure
		}
	}
	if body.Get("type").Str == "error" || body.Get("object").Str == "error" {
		return body
	}
	return gjson.Result{}
}

func classOf(status int, words string, toldToWait bool) run.Class {
	switch {
	case unparsed.MatchString(words):
		return run.ClassBadRequest
	case slices.Contains(lostStatuses, status) || status >= 500 && cutShort.MatchString(words):
		return run.ClassLostCall
	// Whatever a 5xx says, it is no score: llama.cpp speaks of the context there when other calls have filled it.
	case status >= 500 || status == http.StatusConflict:
		return run.ClassProvider
	case status == http.StatusUnauthorized || badKey.MatchString(words):
		return run.ClassAuth
	case noCredit.MatchString(words):
		return run.ClassCredit
	case status == http.StatusPaymentRequired && !toldToWait:
		return run.ClassCredit
	// One call that is larger than the account's tokens per minute can never pass, however long it waits.
	case status == http.StatusTooManyRequests && strings.HasPrefix(words, "request too large"):
		return run.ClassBadRequest
	case status == http.StatusTooManyRequests || status == http.StatusPaymentRequired:
		return run.ClassRateLimit
	case status == http.StatusNotFound || noModel.MatchString(words):
		return run.ClassUnknownModel
	case brokenCall.MatchString(words):
		return run.ClassNoArtifact
	case filtered.MatchString(words):
		return run.ClassRefusal
	case status == http.StatusForbidden:
		return run.ClassAuth
	case tooLong.MatchString(words):
		return run.ClassContextLimit
	default:
		return run.ClassBadRequest
	}
}

// RetryAfter reads the wait that a response's headers ask for, or returns 0.
func RetryAfter(header http.Header) time.Duration {
	return retryAfter(header, gjson.Result{})
}

// retryAfter reads the wait that a provider asks for, or returns 0.
func retryAfter(header http.Header, failure gjson.Result) time.Duration {
	if wait := duration(header.Get("Retry-After-Ms"), time.Millisecond); wait > 0 {
		return wait
	}
	value := header.Get("Retry-After")
	if until, err := http.ParseTime(value); err == nil {
		// The server's own clock, where it is given, makes a skewed one here harmless.
		now, err := http.ParseTime(header.Get("Date"))
		if err != nil {
			now = time.Now()
		}
		return min(max(until.Sub(now), 0), longestWait)
	}
	geminiDelay := strings.TrimSuffix(failure.Get("details.#(retryDelay).retryDelay").Str, "s")
	return duration(cmp.Or(value, geminiDelay), time.Second)
}

// longestWait keeps an absurd figure from overflowing.
const longestWait = 24 * time.Hour

func duration(number string, unit time.Duration) time.Duration {
	if count, err := strconv.ParseFloat(number, 64); err == nil && count > 0 {
		return time.Duration(min(count*float64(unit), float64(longestWait)))
	}
	return 0
}
