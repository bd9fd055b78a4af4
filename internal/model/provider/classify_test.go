package provider_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"aievals/internal/model/provider"
	"aievals/internal/run"
)

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		class  run.Class
		status int
		body   string
	}{
		{run.ClassLostCall, 408, ``},
		{run.ClassLostCall, 502, `<html>Bad gateway</html>`},
		{run.ClassLostCall, 504, ``},
		{run.ClassLostCall, 524, `<html>A timeout occurred</html>`},
		{run.ClassLostCall, 500, `{"error":{"message":"Request timed out."}}`},
		{run.ClassLostCall, 503, `upstream connect error or disconnect/reset before headers`},
		{run.ClassProvider, 503, ``},
		{run.ClassNoArtifact, 400, `{"error":{"code":"tool_use_failed","message":"Failed to call a function."}}`},
		{run.ClassBadRequest, 500, `{"error":{"code":500,"message":"Failed to parse input at pos 0: x"}}`},
		{run.ClassRefusal, 403, `{"error":{"code":"misalignment_policy_violation"}}`},
		{run.ClassRefusal, 200, `{"error":{"code":"bio_policy"}}`},
		{run.ClassProvider, 529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`},
		{run.ClassProvider, 500, `{"error":{"code":500,"message":"Context size has been exceeded.","type":"server_error"}}`},
		{run.ClassLostCall, 200, `{"error":{"code":502,"message":"upstream"}}`},
		{run.ClassLostCall, 200, `{"error":"something broke"}`},
		{run.ClassLostCall, 200, `{"choices":[{"error":{"code":"server_error","message":"gone"},"message":{"content":"half"}}]}`},
		{run.ClassProvider, 200, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`},

		{run.ClassRateLimit, 429, `{"error":{"code":"rate_limit_exceeded","message":"Rate limit reached"}}`},
		{run.ClassRateLimit, 429, `[{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing details.",
			"details":[{"violations":[{"quotaId":"GenerateRequestsPerMinutePerProjectPerModel"}]}]}}]`},
		{run.ClassRateLimit, 200, `{"error":{"code":429,"message":"slow"}}`},
		{run.ClassRateLimit, 200, `{"type":"response.failed","response":{"error":{"code":"rate_limit_exceeded","message":"slow"}}}`},
		{run.ClassRateLimit, 200, `{"type":"error","code":"rate_limit_exceeded","message":"slow"}`},

		{run.ClassAuth, 401, ``},
		{run.ClassAuth, 403, `{"error":{"message":"Country not supported"}}`},
		{run.ClassAuth, 400, `[{"error":{"code":400,"message":"no","details":[{"@type":"x"},{"reason":"API_KEY_INVALID"}]}}]`},

		{run.ClassCredit, 402, `{"error":{"message":"Insufficient Balance"}}`},
		{run.ClassCredit, 429, `{"error":{"type":"insufficient_quota","code":"anything"}}`},
		{run.ClassCredit, 429, `{"error":{"type":"anything","code":"project_spend_limit_exceeded"}}`},
		{run.ClassCredit, 429, `{"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}`},
		{run.ClassCredit, 429, `[{"error":{"details":[{"violations":[{"quotaId":"GenerateRequestsPerDayPerProjectPerModel"}]}]}}]`},
		{run.ClassCredit, 400, `{"error":{"message":"You have reached your specified API usage limits."}}`},
		{run.ClassCredit, 400, `{"error":{"message":"Your credit balance is too low to access the Anthropic API."}}`},

		{run.ClassUnknownModel, 404, `{"error":{"message":"model 'm' not found"}}`},
		{run.ClassUnknownModel, 400, `{"error":{"message":"a/b is not a valid model ID"}}`},

		{run.ClassContextLimit, 400, `{"error":{"code":"context_length_exceeded","message":"too much"}}`},
		{run.ClassContextLimit, 400, `{"error":{"message":"prompt is too long: 210000 tokens > 200000 maximum"}}`},
		{run.ClassContextLimit, 400, `{"object":"error","message":"This model's maximum context length is 4096 tokens."}`},
		{run.ClassContextLimit, 400, `[{"error":{"message":"The input token count (2000000) exceeds the maximum number of tokens allowed (1048576)."}}]`},
		{run.ClassContextLimit, 400, `{"error":{"message":"Provider returned error","metadata":{"raw":"Your input exceeds the context window of this model."}}}`},
		{run.ClassContextLimit, 200, `{"status":"failed","error":{"code":"context_length_exceeded","message":"too much"}}`},

		{run.ClassRefusal, 400, `{"error":{"code":"content_filter","message":"filtered"}}`},
		{run.ClassRefusal, 403, `{"error":{"code":403,"message":"a/b requires moderation. Your input was flagged for \"x\"."}}`},

		{run.ClassBadRequest, 400, `{"error":{"type":"invalid_request_error","message":"temperature is not supported for this model"}}`},
		{run.ClassBadRequest, 413, `<html>Request Entity Too Large</html>`},
		{run.ClassBadRequest, 422, `{"detail":[{"msg":"bad field","input":"Explain: prompt is too long, insufficient_quota"}]}`},
		{run.ClassBadRequest, 429, `{"error":{"code":"rate_limit_exceeded","message":"Request too large for m on tokens per min (TPM)"}}`},
	} {
		fault := provider.Endpoint{}.Classify(c.status, nil, []byte(c.body))
		require.NotNil(t, fault, c.body)
		require.Equal(t, c.class, fault.Class, "%d %s", c.status, c.body)
	}
	for _, body := range []string{`{"error":null}`, `{"error":{}}`, `{"error":""}`, `[DONE]`, `{"type":"response.completed","response":{"error":null}}`} {
		require.Nil(t, provider.Endpoint{}.Classify(200, nil, []byte(body)), body)
	}
}

func TestRetryAfter(t *testing.T) {
	const noon, later = "Fri, 25 Dec 2020 12:00:00 GMT", "Fri, 25 Dec 2020 12:01:30 GMT"
	for _, c := range []struct {
		header http.Header
		want   time.Duration
	}{
		{nil, 0},
		{http.Header{"Retry-After": {"7"}}, 7 * time.Second},
		{http.Header{"Retry-After": {"0.5"}}, 500 * time.Millisecond},
		{http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"250"}}, 250 * time.Millisecond},
		{http.Header{"Retry-After": {later}, "Date": {noon}}, 90 * time.Second},
		{http.Header{"Retry-After": {later}}, 0},
		{http.Header{"Retry-After": {"-3"}}, 0},
		{http.Header{"Retry-After": {"NaN"}}, 0},
		{http.Header{"Retry-After": {"1e30"}}, 24 * time.Hour},
	} {
		require.Equal(t, c.want, provider.Endpoint{}.Classify(429, c.header, nil).RetryAfter, c.header)
	}
	gemini := `[{"error":{"details":[{"reason":"x"},{"retryDelay":"12s"}]}}]`
	require.Equal(t, 12*time.Second, provider.Endpoint{}.Classify(429, nil, []byte(gemini)).RetryAfter)
	require.Equal(t, run.ClassRateLimit, provider.Endpoint{}.Classify(402, http.Header{"Retry-After": {"2"}}, nil).Class)
}
