package provider

import (
	"math"

	"github.com/tidwall/gjson"

	"aievals/internal/run"
)

// ReadUsage sorts the counts of an API's usage object into disjoint buckets. It returns nil, for unknown, when the
// object is absent, lacks a count, contradicts itself, or is all zeros, as from servers that do not count.
//
// A stream of Anthropic's spreads its usage over message_start and message_delta: pass both, in order. Later counts
// replace earlier ones.
func ReadUsage(api run.API, objects ...[]byte) *run.Usage {
	parsed := make([]gjson.Result, len(objects))
	for i, object := range objects {
		parsed[i] = parse(object)
	}
	return readUsage(api, parsed...)
}

func readUsage(api run.API, objects ...gjson.Result) *run.Usage {
	sound := true
	count := func(required bool, paths ...string) int64 {
		for i := len(objects) - 1; i >= 0; i-- {
			for _, path := range paths {
				if value := objects[i].Get(path); value.Type != gjson.Null {
					sound = sound && value.Type == gjson.Number && value.Num >= 0 && value.Num <= math.MaxInt32
					return value.Int()
				}
			}
		}
		sound = sound && !required
		return 0
	}
	var usage run.Usage
	switch api {
	case run.APIAnthropic:
		usage.Input, usage.Output = count(true, "input_tokens"), count(true, "output_tokens")
		usage.CacheRead, usage.CacheWrite = count(false, "cache_read_input_tokens"), count(false, "cache_creation_input_tokens")
	case run.APIOpenAIResponses:
		usage.CacheRead = count(false, "input_tokens_details.cached_tokens")
		usage.CacheWrite = count(false, "input_tokens_details.cache_write_tokens")
		usage.Input = count(true, "input_tokens") - usage.CacheRead - usage.CacheWrite
		usage.Output = count(true, "output_tokens")
	default:
		usage.CacheRead = count(false, "prompt_tokens_details.cached_tokens", "prompt_cache_hit_tokens")
		usage.CacheWrite = count(false, "prompt_tokens_details.cache_write_tokens")
		usage.Input = count(true, "prompt_tokens") - usage.CacheRead - usage.CacheWrite
		// Gemini counts reasoning in the total alone, and leaves out completion_tokens when there was nothing else.
		total := count(false, "total_tokens")
		usage.Output = max(count(total == 0, "completion_tokens"), total-usage.Prompt())
	}
	if !sound || usage.Input < 0 || usage == (run.Usage{}) {
		return nil
	}
	return &usage
}
